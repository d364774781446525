"""Reads the notes of a MIDI file, and plays notes on the soundfont."""

import os
import struct
import subprocess
import tempfile
from collections import namedtuple
from pathlib import Path

import numpy as np

from shaping import RATE, at_peak

SOUNDFONT = os.environ.get("SOUNDFONT", "/usr/share/sounds/sf2/FluidR3_GM.sf2")
DRUMS = "drums"
DRUM_CHANNEL = 9
NOTE_OFF, NOTE_ON, PROGRAM, PRESSURE, META = 0x80, 0x90, 0xC0, 0xD0, 0xFF
END_OF_TRACK = bytes([0, META, 0x2F, 0])

Note = namedtuple("Note", "start length key velocity", defaults=[80])


def read_number(stream):
    number = 0
    for byte in stream:
        number = number << 7 | byte & 0x7F
        if byte < 0x80:
            break
    return number


def read_track(data, seconds_per_tick):
    stream, time, program, held, notes = iter(data), 0, 0, {}, []
    while True:
        time += read_number(stream) * seconds_per_tick
        status, first = next(stream), next(stream)
        kind = status & 0xF0
        if status == META:
            for _ in range(read_number(stream)):
                next(stream)
            if first == END_OF_TRACK[2]:
                return program, sorted(notes)
        elif kind == PROGRAM:
            program = first
        elif kind != PRESSURE:
            velocity = next(stream)
            if kind == NOTE_ON and velocity:
                held[first] = time, velocity
                program = DRUMS if status & 0x0F == DRUM_CHANNEL else program
            elif kind in (NOTE_ON, NOTE_OFF) and first in held:
                start, velocity = held.pop(first)
                notes.append(Note(start, time - start, first, velocity))


def read(data, tempo):
    """The (program, notes) of each sounding track that abc2midi wrote, at `tempo` crotchets a minute."""
    seconds_per_tick = 60 / tempo / int.from_bytes(data[12:14], "big")
    tracks, at = [], 14
    while at < len(data):
        end = at + 8 + int.from_bytes(data[at + 4:at + 8], "big")
        tracks.append(read_track(data[at + 8:end], seconds_per_tick))
        at = end
    return [(program, notes) for program, notes in tracks if notes]


def write(program, notes):
    """A one-track MIDI file whose tick is a millisecond, with three seconds left for the last note to ring."""
    channel = DRUM_CHANNEL if program == DRUMS else 0
    events = [(note.start, [NOTE_ON | channel, note.key, note.velocity]) for note in notes]
    events += [(note.start + note.length, [NOTE_OFF | channel, note.key, 0]) for note in notes]
    events.append((max(events)[0] + 3, [NOTE_OFF | channel, 0, 0]))
    track, now = bytes([0, PROGRAM | channel, 0 if program == DRUMS else program]), 0
    for tick, message in sorted((round(time * 1000), message) for time, message in events):
        wait, now = tick - now, tick
        track += bytes([wait >> 14 | 0x80, wait >> 7 & 0x7F | 0x80, wait & 0x7F, *message])
    track += END_OF_TRACK
    return struct.pack(">4sIHHH4sI", b"MThd", 6, 0, 1, 500, b"MTrk", len(track)) + track


def play(program, notes):
    """The notes on one General MIDI instrument: dry, mono, peaking at 1."""
    with tempfile.TemporaryDirectory() as folder:
        score, sound = Path(folder, "notes.mid"), Path(folder, "notes.raw")
        score.write_bytes(write(program, notes))
        options = f"-niq -R 0 -C 0 -r {RATE} -T raw -O float -o synth.dynamic-sample-loading=1".split()
        subprocess.run(["fluidsynth", *options, "-F", sound, SOUNDFONT, score], check=True, capture_output=True)
        mono = np.fromfile(sound, np.float32).reshape(-1, 2).mean(axis=1, dtype=float)
    if np.abs(mono).max() < 1e-4:
        raise SystemExit(f"{SOUNDFONT} plays nothing for program {program}")
    return at_peak(mono)
