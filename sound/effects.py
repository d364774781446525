"""The sounds that the story plays by name."""

from functools import partial

import numpy as np

from midi import Note, play
from shaping import at_peak, band, between, die_away, fade, gain, line, mix, reverberate, samples, swell
from sources import PENTATONIC, bell, bubble, crackle, creak, flutter, metal, noise, phase, puff, rod, rush, shower
from sources import tap, throat, thump, tone, water, wood

GLOCKENSPIEL, MARIMBA, HARP, TRUMPET, TROMBONE, BASSOON = 9, 12, 46, 56, 57, 70


def phrase(program, beat, *notes):
    """Plays (key, beats) pairs one after another."""
    starts = np.cumsum([0] + [beats for _, beats in notes]) * beat
    return play(program, [Note(start, beats * beat * 0.9, key) for start, (key, beats) in zip(starts, notes)])


def solved():
    theme = (64, 1), (67, 1), (72, 1), (71, 1), (72, 1), (76, 4)
    sparkle = phrase(GLOCKENSPIEL, 0.095, *[(key + 12, beats) for key, beats in theme])
    return fade(mix((0, phrase(HARP, 0.095, *theme)), (0, sparkle * 0.5))[:samples(1.8)], fall=0.8)


def fanfare():
    tune = phrase(TRUMPET, 0.13, (64, 3), (67, 1), (72, 2), (71, 1), (72, 1), (76, 7))
    second = phrase(TRUMPET, 0.13, (60, 3), (64, 1), (69, 2), (67, 1), (69, 1), (72, 7))
    bass = phrase(TROMBONE, 0.13, (48, 4), (53, 4), (48, 7))
    return reverberate(mix((0, tune), (0.008, second * 0.6), (0, bass * 0.6)), 1.2, 0.3)


def latch(pitch=900):
    return mix((0, metal(pitch * 1.3, 0.06) * 0.6), (0.06, metal(pitch, 0.12)), (0.06, wood(260) * 0.6))


def ratchet(count, gap):
    return mix(*[(n * gap, metal(between(680, 760), 0.08) * (1 if n % 4 == 0 else 0.6)) for n in range(count)])


def rustle(seconds, crest=0.5):
    return at_peak(swell(noise(seconds, 900, 4500) * (0.5 + np.abs(noise(seconds, 0, 35))), crest))


def pour():
    filling = [(time, bubble(between(380, 700) * (1 + time)) * between(0.3, 1)) for time in between(0, 1.1, 90)]
    return mix((0, at_peak(mix(*filling))), (0, swell(noise(1.2, 1200, 4000)) * 0.14))


def splash(seconds):
    spray = fade(die_away(noise(seconds, 500, 5000)), 0.015)
    return mix((0, bubble(210) * 0.7), (0.01, spray), (0.06, swell(water(seconds, 90, 450, 2400), 0.1) * 0.6))


def whistle():
    pea = np.sin(phase(line(0.55, 30, 40, 34)))
    blast = np.sin(phase(line(0.55, 1900, 2100, 2100, 2080, 2000) + 90 * pea)) * (1 + 0.4 * pea)
    return fade(blast + rush(0.55, 500, 2100) * 0.35, 0.03, 0.09)


def bleat():
    tremble = flutter(0.85, 10.5)
    pitch = line(0.85, 290, 350, 345, 335, 320, 280) * (0.95 + 0.09 * tremble)
    vowel = throat(pitch, (700, 1750, 2600)) * (0.35 + 0.65 * tremble)
    return mix((0, swell(throat(line(0.14, 260, 290), (280,))) * 0.35), (0.06, fade(vowel, 0.05, 0.25)))


def snore():
    rattle = creak(1, mix((0, wood(130, 0.04)), (0, tap(0.02, 300, 1000) * 0.7)), 26, 38, 42, 30)
    sigh = mix((0, puff(0.8, (600, 1300)) * 0.25), (0.05, swell(tone(0.7, 1150, 1000, 720), 0.3) * 0.08))
    return mix((0, rattle), (0, puff(1, (450, 900), 0.6) * 0.25), (1.15, sigh))


def rubble():
    bricks = shower(1, 34, lambda: mix((0, wood(between(220, 800), 0.06)), (0, tap(0.09, 200, 2200))))
    return mix((0, thump(70, 0.5) * 0.8), (0, fade(bricks, fall=0.6)), (0, tap(1.7, 50, 350) * 0.7),
               (0.3, swell(crackle(1.1, 70, 900, 4000), 0.2) * 0.2))


def drain():
    glugs = [(n * 0.15 + between(0, 0.05), bubble(330 - 14 * n) * (1 - n / 18)) for n in range(13)]
    return mix((0, swell(water(2, 170, 300, 1600), 0.2) * 0.7), (0, swell(rush(2, 300, 1100, 400), 0.2) * 0.3), *glugs)


RECIPES = {
    "pick-up": lambda: mix((0, rustle(0.1) * 0.15), (0.02, phrase(MARIMBA, 0.08, (72, 1), (79, 2)))),
    "solved": solved,
    "fail": lambda: phrase(BASSOON, 0.19, (55, 1), (54, 1), (53, 1), (48, 3)),
    "door": lambda: mix((0, latch() * 0.6), (0.1, creak(0.4, wood(420, 0.025), 70, 150, 110) * 0.4),
                        (0.52, wood(115, 0.25)), (0.54, metal(800, 0.07) * 0.3)),
    "page": lambda: mix((0, rustle(0.28, 0.7) * 0.7), (0.24, tap(0.12, 400, 3000))),
    "stamp": lambda: mix((0, thump(150, 0.1) * 0.45), (0.22, thump(105, 0.2)), (0.22, wood(290) * 0.7)),
    "bell": lambda: mix(*[(n * 0.16, bell(988, 1.3) * (0.7 if n % 2 else 1)) for n in range(5)]),
    "bolt": lambda: mix((0, creak(0.2, metal(1000, 0.03), 90, 190) * 0.4), (0.2, metal(480, 0.2)), (0.2, wood(170))),
    "pour": pour,
    "spill": lambda: mix((0, metal(1900, 0.12) * 0.5), (0.08, splash(0.3)), (0.45, bubble(900) * 0.4)),
    "sip": lambda: mix((0, swell(rush(0.4, 350, 1300, 1700, 2500) * flutter(0.4, 32, 0.8), 0.7) * 0.7),
                       (0.5, bubble(220)), (0.75, puff(0.4, (750, 1200)) * 0.35)),
    "splash": lambda: splash(0.8),
    "clink": lambda: mix((0, metal(2100, 0.3)), (0.1, metal(2130, 0.4) * 0.5)),
    "till": lambda: mix((0, latch(700)), (0.16, bell(1760, 1.1)), (0.2, ratchet(6, 0.03) * 0.4), (0.42, wood(190)),
                        (0.43, shower(0.2, 7, lambda: metal(between(2200, 3200))) * 0.35)),
    "sticky": lambda: mix((0, creak(0.35, bubble(900), 25, 50, 110) * 0.6), (0.37, bubble(420)),
                          (0, swell(crackle(0.35, 40, 900, 3500)) * 0.3)),
    "assemble": lambda: mix((0, wood(420)), (0.12, wood(530)), (0.22, ratchet(4, 0.04) * 0.6), (0.44, rod(1047, 0.6))),
    "turn": lambda: mix((0, swell(rush(0.28, 350, 600, 1500, 900)) * 0.7), (0.27, wood(380)), (0.36, wood(400) * 0.4)),
    "squirt": lambda: mix((0, swell(rush(0.25, 500, 3000, 1300) * flutter(0.25, 45, 0.6), 0.15)),
                          (0, bubble(500) * 0.6), (0.22, splash(0.2) * 0.7)),
    "scribble": lambda: mix(*[(start, swell(rush(length, 700, *between(1700, 3300, 2)))) for start, length in
                              ((0, 0.1), (0.1, 0.08), (0.19, 0.13), (0.36, 0.08), (0.44, 0.09), (0.57, 0.28))]),
    "bellows": lambda: mix((0, creak(0.25, wood(330, 0.02), 45, 80) * 0.25), (0, puff(0.3, (900, 1800), 0.7) * 0.3),
                           (0.3, swell(rush(0.55, 400, 900, 650, 450), 0.2)), (0.76, wood(200) * 0.25)),
    "ding": lambda: bell(1319, 1.4),
    "whistle": whistle,
    "gate": lambda: mix((0, latch(620) * 0.7), (0.15, creak(0.7, metal(780, 0.03), 170, 330, 390, 260) * 0.5),
                        (0.88, metal(290, 0.7))),
    "bleat": bleat,
    "munch": lambda: mix(*[(n * 0.26, mix((0, swell(crackle(0.14, 45, 600, 3200), 0.2)), (0, thump(140, 0.1) * 0.4)))
                           for n in range(4)]),
    "creak": lambda: mix((0, creak(0.85, wood(240, 0.05), 22, 55, 90, 60)),
                         (0.9, creak(0.6, wood(200, 0.05), 65, 40, 18) * 0.7)),
    "crank": lambda: mix((0, ratchet(12, 0.09)), (0, creak(1.1, wood(160, 0.05), 30, 50, 30, 50) * 0.35)),
    "drain": drain,
    "flood": lambda: mix((0, swell(rush(2, 400, 400, 1000, 800), 0.55) * 0.7), (0, swell(water(2.1, 260, 250, 2600)))),
    "chime": lambda: mix(*[(n * 0.13 + between(0, 0.06), rod(PENTATONIC[which], 1.8) * between(0.6, 1))
                           for n, which in enumerate((2, 3, 5, 4, 1, 3, 0))]),
    "oil": lambda: mix((0, metal(520, 0.07)), (0.1, bubble(650)), (0.32, metal(560, 0.07)), (0.42, bubble(780))),
    "unlock": lambda: mix((0, crackle(0.14, 10, 1500, 4500) * 0.4), (0.2, ratchet(3, 0.05) * 0.5), (0.36, latch(760))),
    "tear": lambda: mix((0, creak(0.45, tap(0.012, 900, 5000), 70, 130, 280)), (0, rustle(0.47, 0.7) * 0.6)),
    "rubble": rubble,
    "flame": lambda: mix((0, swell(rush(0.7, 170, 180, 420, 220), 0.18)), (0.1, crackle(0.7, 12, 1200, 4500) * 0.3)),
    "snore": snore,
    "knock": lambda: mix(*[(n * 0.19, wood(pitch, 0.14)) for n, pitch in enumerate((205, 195, 200))]),
    "thud": lambda: mix((0, thump(80, 0.35)), (0, wood(140, 0.15) * 0.5), (0.15, thump(95, 0.15) * 0.25)),
    "gust": lambda: swell(rush(2.4, 260, 300, 850, 700, 320) + rush(2.4, 25, 500, 980, 820, 520) * 0.3
                          + noise(2.4, 1200, 4500) * 0.2, 0.35),
    "fanfare": fanfare,
    "click": lambda: wood(950, 0.045),
}

# Heard very often, or high enough to seem louder than they measure: dB below the other effects.
SOFTER = {"click": 5, "whistle": 3, "page": 3, "scribble": 4, "tear": 2, "clink": 3, "ding": 2, "pick-up": 2}


def finish(recipe):
    """Puts a one-off sound in a small room, rounds off its sharpest peaks, and trims the silence round it."""
    padded = mix((0.1, reverberate(recipe(), 0.3, 0.16)))  # Keeps the filter from wrapping the attack onto the tail.
    sound = np.tanh(1.3 * at_peak(band(padded, 45, 9000)))
    audible = np.flatnonzero(np.abs(sound) > gain(-44))
    return fade(sound[audible[0]:audible[-1]], 0.0005)


SOUNDS = {name: partial(finish, recipe) for name, recipe in RECIPES.items()}
