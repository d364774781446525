"""Performs the ABC scores. Under each `V:` line, `% mix LEVEL SIDE` gives that player's dB and place in the stereo."""

import re
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import midi
from shaping import band, between, fade, fold, gain, pan, reverberate, samples, start_at_lull

SCORES = Path(__file__).parent / "scores"


def read_score(path):
    """The score's length in seconds, and its tracks. Any complaint from abc2midi stops the render."""
    text = path.read_text()
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "score.mid")
        report = subprocess.run(["abc2midi", path, "-o", output], check=True, capture_output=True, text=True).stdout
        if re.search("Warning|Error", report):
            raise SystemExit(f"{path.name}: {report}")
        tempo = int(re.search(r"^Q:1/4=(\d+)", text, re.M)[1])
        tracks = midi.read(output.read_bytes(), tempo)
    bar_counts = {voice.count("|") for voice in text.split("\nV:")[1:]}
    if len(bar_counts) != 1:
        raise SystemExit(f"{path.name}: the voices have different numbers of bars")
    beats = int(re.search(r"^M:(\d+)/4", text, re.M)[1])
    return bar_counts.pop() * beats * 60 / tempo, tracks


def humanise(notes):
    """Loosens the timing, and leans on the higher notes as a player would."""
    middle = np.mean([note.key for note in notes])
    for note in notes:
        late = between(0, 0.012)
        velocity = round(note.velocity + 0.4 * (note.key - middle) + between(-4, 4))
        yield midi.Note(note.start + late, note.length - late - 0.002, note.key, velocity)


def level_while_playing(sound):
    window = samples(0.4)
    power = np.mean(sound[:len(sound) // window * window].reshape(-1, window) ** 2, axis=1)
    return np.sqrt(power[power > power.max() / 100].mean())


def perform(path):
    seconds, tracks = read_score(path)
    desk = re.findall(r"^% mix (\S+) (\S+)", path.read_text(), re.M)
    total = 0
    for (program, notes), (level, side) in zip(tracks, desk, strict=True):
        part = midi.play(program, list(humanise(notes)))
        total += pan(fold(part, seconds) * gain(float(level)) / level_while_playing(part), float(side))
    loop = start_at_lull(band(fold(reverberate(total, 1.7, 0.38), seconds), 35, 11000), -0.06, -0.01)
    return fade(loop.T, 0.003, 0.003).T  # Vorbis errs differently at a file's two ends, unless both are at zero.


SOUNDS = {path.stem: partial(perform, path) for path in sorted(SCORES.glob("*.abc"))}
