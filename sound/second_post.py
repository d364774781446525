"""The places, voices and effects of Second Post. Its scores lie with the others."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import ambience
import effects
import midi
import music
import shaping
import sources
import voices
from ambience import SECONDS, gull, gust, lap, room_tone, timber, trickle
from midi import DRUMS, Note
from voices import Voice

Sound = NDArray[np.float64]
Recipe = Callable[[], Sound]
Maker = Callable[..., Sound]

# The other scripts have no annotations, so what is called from them gets its type here.
scattered: Maker = ambience.scattered
steady: Maker = ambience.steady
phrase: Maker = effects.phrase
ratchet: Maker = effects.ratchet
rustle: Maker = effects.rustle
splash: Maker = effects.splash
play: Maker = midi.play
at_peak: Maker = shaping.at_peak
fade: Maker = shaping.fade
fold: Maker = shaping.fold
line: Maker = shaping.line
mix: Maker = shaping.mix
pan: Maker = shaping.pan
reverberate: Maker = shaping.reverberate
swell: Maker = shaping.swell
bell: Maker = sources.bell
bubble: Maker = sources.bubble
crackle: Maker = sources.crackle
creak: Maker = sources.creak
flutter: Maker = sources.flutter
metal: Maker = sources.metal
noise: Maker = sources.noise
puff: Maker = sources.puff
rush: Maker = sources.rush
tap: Maker = sources.tap
throat: Maker = sources.throat
thump: Maker = sources.thump
water: Maker = sources.water
wood: Maker = sources.wood
between: Callable[..., Any] = shaping.between  # a number, or an array of them if given a count
samples: Callable[[float], int] = shaping.samples

CLARINET, SNARE_KEY, BASS_DRUM_KEY = 71, 38, 36


def bee(seconds: float, *hertz: float) -> Sound:
    """One bee, wavering about a glide through the given pitches."""
    return throat(line(seconds, *hertz) * (1 + 0.04 * noise(seconds, 0, 12)), (450, 1200, 2400))


def hive() -> Sound:
    """Each bee overlaps the next, so the drone has no gap."""
    return scattered(36, lambda: swell(bee(4, *between(200, 260, 5))))


def rigging() -> Sound:
    """Wind singing in a stay."""
    pitch = between(600, 900)
    return swell(rush(4, 18, pitch, pitch * 1.25, pitch * 0.95))


def halyard() -> Sound:
    return mix(*[(n * between(0.3, 0.36), metal(940, 0.2) * 0.75**n) for n in range(4)])


def breaker() -> Sound:
    """A wave hits the stones, and drains out of them."""
    return mix(
        (0, swell(noise(3, 70, 700), 0.25)),
        (0.5, swell(noise(3.5, 700, 4000), 0.15) * 0.45),
        (1.2, swell(water(2.5, 90, 500, 2400), 0.3) * 0.25),
    )


def hull() -> Sound:
    return creak(between(1.2, 1.9), wood(between(95, 150), 0.08), 12, between(25, 40), 10)


def pipes() -> Sound:
    return mix(*[(n * 0.21, metal(210, 0.25) * 0.7**n) for n in range(3)])


def mantel_clock() -> Sound:
    """Quicker and smaller than the clock in `room`, and a little lame."""
    ticks = [(0.2 + n / 2 + n % 2 * 0.04, wood(1250 if n % 2 else 1500, 0.05)) for n in range(2 * SECONDS)]
    return pan(fold(mix(*ticks), SECONDS), 0.4)


def foam() -> Sound:
    return steady(lambda: crackle(SECONDS, 700, 2500, 6000))


# Laid out as in ambience.py.
PLACES = {
    "deck": (0.7, 0.2, [(0, scattered, 7, gust), (-4, scattered, 12, lap), (-9, scattered, 4, timber),
                        (-12, scattered, 3, rigging), (-13, scattered, 3, halyard), (-12, scattered, 2, gull)]),
    "hold": (0.9, 0.5, [(-2, room_tone), (-1, scattered, 5, hull), (-4, trickle, 16, 130, 420),
                        (-14, scattered, 4, ambience.drip), (-17, scattered, 2, ambience.mouse)]),
    "bath": (1.3, 0.8, [(-3, room_tone), (-2, scattered, 11, ambience.drip), (-3, scattered, 4, lap),
                        (-14, foam), (-11, scattered, 2, pipes)]),
    "bees": (0.7, 0.2, [(0, hive), (-2, scattered, 6, gust), (-8, scattered, 3, lambda: swell(bee(2, 290, 280, 230))),
                        (-12, scattered, 2, ambience.lark)]),
    "kitchen": (0.45, 0.4, [(0, room_tone), (-4, mantel_clock), (-9, trickle, 22, 200, 520),
                            (-15, scattered, 5, lambda: crackle(0.8, 6, 900, 3500)),
                            (-16, scattered, 2, ambience.sparrow)]),
    "mole": (1.0, 0.25, [(0, scattered, 8, gust), (0, scattered, 4, breaker), (-13, scattered, 3, gull),
                         (-16, scattered, 2, lambda: bell(440, 2.5))]),
}

CAST = {
    "peso": Voice(56, 60, 1700, 0.1, "113 113 11113 ", (0, 0, 5, 0, 0, 5, 0, 0, 4, 4, 7), 0.2),  # trumpet
    "mayor": Voice(60, 48, 1100, 0.17, "3114 1124 ", (5, 2, 2, 0, 2, 4, 7, 0), -2.2, 0.2),  # French horn
    "melisa": Voice(53, 64, 520, 0.2, "325 24 ", (0, 2, 0, 3, 2), 0.3),  # hummed voice
    "anselmo": Voice(67, 46, 1200, 0.15, "2222 2224 ", (0, 0, 0, 0, 0, 0, 0, -1), -0.4),  # baritone saxophone
    "paca": Voice(71, 65, 1700, 0.14, "2113 21124 ", (4, 2, 2, 0, 5, 4, 2, 2, -1), -1.6, 0.4),  # clarinet
    "chico": Voice(79, 76, 2400, 0.095, "1112 112 111113 ", (0, 0, 2, 5, 0, 2, 5, 0, 2, 0, 2, 4, 7), 1.5),  # ocarina
}


def buzz() -> Sound:
    """A swarm takes offence."""
    bees = [(between(0, 0.25), swell(bee(1.4, *between(0.85, 1.2) * np.array([200, 300, 330, 250])))) for _ in range(7)]
    return mix(*bees)


def salute() -> Sound:
    """A sleeve whips up, a boot comes down, and the heels meet."""
    return mix(
        (0, swell(rush(0.16, 500, 700, 2200), 0.8) * 0.5),
        (0.17, thump(120, 0.14)),
        (0.3, wood(640, 0.07)),
        (0.31, metal(2300, 0.18) * 0.3),
    )


def horn() -> Sound:
    """The mail boat: a short blast and a long one, on two pipes a minor third apart."""

    def blast(seconds: float) -> Sound:
        pressure = line(seconds, 0.96, *[1] * 8, 0.98)
        chord = sum(throat(pressure * hertz, (300, 620, 1100)) for hertz in (131, 156))
        return fade(chord + noise(seconds, 500, 2500) * 0.12, 0.06, 0.15)

    return reverberate(mix((0, blast(0.4)), (0.55, blast(1.2))), 1.2, 0.35)


def clock() -> Sound:
    """The harbour clock gathers itself, and strikes four."""
    stroke = mix((0, bell(392, 2)), (0, bell(196, 2.2) * 0.4), (0, metal(700, 0.06) * 0.3))
    return mix((0, ratchet(5, 0.05) * 0.25), *[(0.35 + n * 0.7, stroke) for n in range(4)])


def papers() -> Sound:
    """Many sheets take to the air."""

    def sheet() -> Sound:
        seconds = between(0.3, 0.6)
        return rustle(seconds, 0.3) * flutter(seconds, between(13, 24)) ** 2

    sheets = [(n * 0.09 + between(0, 0.06), sheet() * (1 - n / 18)) for n in range(14)]
    return mix((0, swell(rush(1.5, 250, 400, 800, 450), 0.25) * 0.3), *sheets)


def procession() -> Sound:
    """A solemn band obliged to trot, with the statue's handbell."""
    beat = 0.16
    tune = (69, 2), (69, 1), (70, 1), (73, 2), (70, 1), (69, 1), (67, 1), (70, 1), (69, 4)
    snare = [Note(n * beat, 0.1, SNARE_KEY, 55) for n in (0, 1, 1.5, 2, 3, 4, 5, 5.5, 6, 7, 8, 9, 9.5, 10)]
    drum = [Note(n * beat, 0.2, BASS_DRUM_KEY) for n in range(0, 12, 2)]
    band = mix(
        (0, phrase(effects.TRUMPET, beat, *tune)),
        (0, phrase(CLARINET, beat, *[(key - 12, beats) for key, beats in tune]) * 0.6),
        (0, play(DRUMS, snare + drum) * 0.7),
        (10 * beat, bell(1760, 1) * 0.3),
    )
    return fade(band[: samples(2.8)], fall=0.4)


def bath_splash() -> Sound:
    """A large man shifts in a tin bath, and some of it reaches the tiles."""
    slop = mix(
        (0, swell(water(0.6, 70, 160, 600), 0.4)),
        (0.2, metal(170, 0.5) * 0.3),
        (0.25, splash(0.6) * 0.8),
        (0.7, tap(0.2, 900, 4500) * 0.4),
        (1, bubble(1100) * 0.3),
    )
    return reverberate(slop, 0.9, 0.5)


def gasp() -> Sound:
    """A sharp breath in, with a catch of voice at the top."""
    catch = swell(throat(line(0.3, 190, 250, 310), (750, 1300)), 0.7)
    return mix((0, puff(0.42, (850, 1400, 2600), 0.75)), (0.1, catch * 0.25))


def peel() -> Sound:
    """A thumb goes into an orange, and the rind comes away in three pulls."""

    def pull(seconds: float) -> Sound:
        rind = creak(seconds, tap(0.014, 500, 2600), 55, 130, 90)
        return at_peak(mix((0, rind), (0, swell(noise(seconds, 2500, 6000)) * 0.15)))

    return mix((0, bubble(380) * 0.5), (0.1, pull(0.25) * 0.7), (0.45, pull(0.3) * 0.8), (0.85, pull(0.45)))


RECIPES: dict[str, Recipe] = {
    "buzz": buzz,
    "salute": salute,
    "horn": horn,
    "drip": lambda: mix((0, bubble(820)), (0, tap(0.02, 800, 3000) * 0.25), (0.07, bubble(1350) * 0.2)),
    "clock": clock,
    "flutter": papers,
    "procession": procession,
    "bath-splash": bath_splash,
    "gasp": gasp,
    "peel": peel,
}

# dB below the other effects, as in effects.py.
SOFTER = {"buzz": 2, "drip": 5, "flutter": 3, "gasp": 3, "peel": 3}

# The long loops are encoded below the first story's quality, to keep the download small.
MUSIC_QUALITY, AMBIENCE_QUALITY = 1, 0
SCORES = ("fair-wind", "short-of-breath", "parcels", "forty-paces", "footwriting", "last-sentence", "dinner")


def soften_seam(perform: Recipe) -> Sound:
    """A longer fade at both ends than music.py gives, without which the encoder leaves a click there."""
    return fade(perform().T, 0.015, 0.015).T


# render.py takes every score from music.SOUNDS.
music.SOUNDS.update({name: partial(soften_seam, music.SOUNDS[name]) for name in ("parcels", "footwriting")})

AMBIENCE: dict[str, Recipe] = {name: partial(ambience.place, *recipe) for name, recipe in PLACES.items()}
VOICES: dict[str, Recipe] = {name: partial(voices.murmur, voice) for name, voice in CAST.items()}
EFFECTS: dict[str, Recipe] = {name: partial(effects.finish, recipe) for name, recipe in RECIPES.items()}
