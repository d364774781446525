"""Each character's murmur: one note of an instrument, cut into syllables and bent like speech."""

from collections import namedtuple
from functools import partial

import numpy as np

import midi
from shaping import RATE, at_level, band, between, fade, fold, line, mix, reverberate, samples, swell
from sources import flutter

# `tune` holds a semitone step for each syllable, `rhythm` their lengths in beats (a space is a beat's rest),
# `slide` the semitones that each one bends by, and `quiver` the depth of a bleating tremble.
Voice = namedtuple("Voice", "program key brightness beat rhythm tune slide quiver", defaults=[0])

CAST = {
    "pepe": Voice(70, 53, 1700, 0.125, "112112 11213 ", (0, 2, 4, 2, 0, 2, 0, 4, 5, 2, 0), -1),  # bassoon
    "remedios": Voice(68, 67, 1900, 0.115, "11111 11112 112 ", (2, 2, 2, 2, 0, 2, 2, 2, 4, 0, 2, 2, -3), -0.3),  # oboe
    "bruna": Voice(65, 61, 1400, 0.16, "3124 213 ", (4, 2, 0, -2, 3, 0, -3), -2.5),  # alto saxophone
    "nico": Voice(42, 50, 1400, 0.15, "2113 1124 ", (0, 2, 3, 5, 0, -2, 2, 5), 1.2),  # cello
    "ulises": Voice(58, 43, 1000, 0.17, "213 1123 ", (2, 0, 3, 0, 2, 0, -2), -1.5),  # tuba
    "soplo": Voice(59, 62, 1800, 0.118, "112 112 111112 ", (0, 0, 5, 0, 0, 5, 0, 2, 4, 5, 4, 7), 1),  # muted trumpet
    "senator": Voice(69, 64, 2000, 0.15, "14 1143 ", (0, 3, 0, 0, 2, -1), -1.5, 0.7),  # cor anglais
    "quima": Voice(53, 56, 800, 0.19, "214 123 ", (0, 2, -1, 0, 1, -3), -1),  # hummed voice
    "severo": Voice(41, 56, 1700, 0.11, "2111 2111 3113 ", (6, 1, 0, 0, 7, 1, 1, 0, 8, 3, 1, -2), -2),  # viola
    "baltasar": Voice(57, 48, 1300, 0.13, "2122 21213 ", (0, 0, 5, 5, 0, 0, 4, 0, 5), 0.4),  # trombone
    "wind": Voice(73, 71, 2200, 0.16, "3123 214 ", (0, 4, 2, -1, 5, 2, -2), -2),  # flute
}


def syllable(voice, dark, bright, seconds, step):
    """The mouth opens from the dark note to the bright one, and shuts again."""
    bend = line(seconds, step - 0.8, step, step + voice.slide / 2, step + voice.slide)
    position = samples(0.1) + np.cumsum(2 ** (bend / 12))
    shut, wide = (np.interp(position, np.arange(len(note)), note) for note in (dark, bright))
    sound = at_level(shut + swell(wide - shut, between(0.25, 0.5))) * flutter(seconds, 11, voice.quiver)
    return fade(sound, 0.03, seconds * 0.55) * between(0.75, 1)


def murmur(voice):
    note = midi.play(voice.program, [midi.Note(0, 2, voice.key, 70)])[:2 * RATE]
    dark, bright = band(note, 70, voice.brightness / 2.5), band(note, 70, voice.brightness)
    time, events, steps = voice.beat / 2, [], iter(voice.tune)  # The loop's seam falls in the middle of its last rest.
    for mark in voice.rhythm:
        seconds = voice.beat * (1 if mark == " " else int(mark))
        if mark != " ":
            events.append((time, syllable(voice, dark, bright, seconds, next(steps))))
        time += seconds
    return fold(reverberate(mix(*events), 0.25, 0.12), time - voice.beat / 2)


SOUNDS = {name: partial(murmur, voice) for name, voice in CAST.items()}
