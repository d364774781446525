"""What each place sounds like. The air is dead still in all of them but `breeze`."""

from functools import partial

import numpy as np

from shaping import at_level, band, between, chance, fade, fold, line, mix, pan, reverberate, start_at_lull, swell
from sources import PENTATONIC, bell, bubble, crackle, creak, flutter, metal, noise, rod, rush, throat, tone
from sources import water, wood

SECONDS = 20


def scattered(count, make):
    """`count` calls spread unevenly round the loop and across the stereo."""
    starts = (np.arange(count) + between(0.1, 0.8, count)) * SECONDS / count
    return fold(mix(*[(start, pan(make() * between(0.5, 1), between(-0.8, 0.8))) for start in starts]), SECONDS)


def steady(make):
    return np.stack([fold(make(), SECONDS) for _ in range(2)], axis=1)


def hum(*pitches):
    """Whole numbers of hertz meet themselves at the seam."""
    return steady(lambda: sum(tone(SECONDS, pitch) * flutter(SECONDS, chance.randint(1, 5) / SECONDS, 0.5)
                              for pitch in pitches))


def room_tone():
    return steady(lambda: noise(SECONDS, 50, 170))


def trickle(per_second, low, high):
    return steady(lambda: water(SECONDS, per_second, low, high))


def ticking():
    ticks = [(second + 0.5, wood(820 if second % 2 else 1050, 0.08)) for second in range(SECONDS)]
    return pan(fold(mix(*ticks), SECONDS), -0.3)


def sparrow():
    pitch = between(2700, 3500)
    return mix(*[(n * 0.15, swell(tone(0.07, pitch, pitch * between(1.15, 1.35), pitch * 0.9)))
                 for n in range(chance.randint(2, 5))])


def lark():
    return mix(*[(n * 0.085, swell(tone(0.07, *between(2400, 4000, 3)))) for n in range(chance.randint(8, 16))])


def dove():
    coos = ((0, 0.22), (0.32, 0.5), (1, 0.25))
    return mix(*[(start, swell(throat(line(length, 440, 500, 430), (470,)), 0.3)) for start, length in coos])


def gull():
    pitch = between(800, 950)
    cry = swell(throat(line(0.32, pitch, pitch * 1.4, pitch * 1.2, pitch * 0.9), (1200, 2300)), 0.25)
    return mix((0, cry), (0.42, cry * 0.7), (0.8, cry * 0.4))


def curlew():
    return mix(*[(start, swell(tone(0.5, 1350, 1400, 1900, 2050), 0.7)) for start in (0, 0.7)])


def frog():
    return mix(*[(start, creak(0.16, wood(between(600, 750), 0.02), 50, 70)) for start in (0, 0.24)])


def cricket(pitch):
    return swell(tone(0.2, pitch) * flutter(0.2, 25))


def bee():
    return swell(throat(line(5, *between(185, 225, 12)), (420, 1100)))


def lap():
    seconds = between(0.9, 1.6)
    slop = swell(water(seconds, 45, 220, 900), 0.3)
    return mix((0, slop), (0.2, swell(water(seconds, 160, 900, 3200), 0.3) * 0.25))


def drip():
    return bubble(between(700, 1700))


def timber():
    return creak(between(0.5, 1), wood(between(170, 300), 0.05), between(14, 25), between(30, 55), 18)


def mouse():
    return mix((0, crackle(0.5, 14, 1500, 4000)), (0.6, swell(tone(0.06, 3600, 4300, 3900)) * 0.3))


def crockery():
    pitch = between(1600, 2400)
    return mix((0, metal(pitch, 0.25)), (between(0.07, 0.14), metal(pitch, 0.35) * 0.5))


def goat_bell():
    return mix(*[(n * between(0.2, 0.26), metal(620, 0.5) * 0.7**n) for n in range(3)])


def chain():
    return mix(*[(between(0, 0.4), metal(between(1100, 2200), 0.1)) for _ in range(6)])


def glass_note():
    return swell(tone(6, chance.choice((349, 392, 523, 698))))


def gust():
    return swell(rush(7, 220, between(300, 400), between(550, 900), 350) + 0.2 * noise(7, 1200, 4500))


def flapping():
    return swell(noise(1.5, 150, 1300) * flutter(1.5, between(7, 10)) ** 3)


def chimes():
    return mix(*[(between(0, 1.2), fade(rod(chance.choice(PENTATONIC), 2), 0.003)) for _ in range(4)])


# A place is (seconds of echo, share of echo, its layers); a layer is (dB, function, arguments).
PLACES = {
    "plaza": (0.9, 0.3, [(0, trickle, 130, 500, 2800), (-6, scattered, 5, sparrow), (-7, scattered, 2, dove)]),
    "quay": (0.8, 0.3, [(0, scattered, 14, lap), (-10, trickle, 25, 250, 900), (-11, scattered, 2, gull),
                        (-12, scattered, 3, timber)]),
    "room": (0.5, 0.4, [(0, room_tone), (-2, ticking)]),
    "cafe": (0.6, 0.45, [(-2, room_tone), (-1, trickle, 45, 180, 600), (-9, scattered, 4, crockery),
                         (-17, scattered, 3, lambda: swell(noise(2, 2500, 5500), 0.2))]),
    "hill": (0.9, 0.3, [(-3, scattered, 60, lambda: cricket(3900)), (-2, scattered, 4, lark),
                        (-2, scattered, 3, goat_bell), (-6, scattered, 5, bee)]),
    "mill": (1.0, 0.45, [(0, room_tone), (-3, scattered, 4, timber), (-13, scattered, 3, mouse),
                         (-7, scattered, 2, dove)]),
    "lagoon": (1.2, 0.3, [(0, trickle, 35, 300, 1400), (-2, scattered, 8, lap), (-7, scattered, 6, frog),
                          (-9, scattered, 2, curlew)]),
    "dungeon": (1.5, 0.6, [(0, room_tone), (-5, scattered, 8, drip), (-12, scattered, 2, chain),
                           (-15, scattered, 14, lambda: crackle(0.6, 4, 800, 3500))]),
    "cave": (3.2, 1.0, [(-2, hum, 73, 110, 147), (-1, scattered, 19, drip), (-11, trickle, 18, 600, 2200)]),
    "summit": (3.0, 0.8, [(-3, hum, 175, 262), (-1, scattered, 9, glass_note),
                          (-8, scattered, 26, lambda: cricket(3400)), (-13, scattered, 2, lambda: bell(523, 3))]),
    "breeze": (1.0, 0.25, [(0, scattered, 6, gust), (-10, scattered, 6, flapping), (-10, scattered, 4, chimes),
                           (-15, scattered, 2, gull)]),
}


def place(echo, wet, layers):
    dry = sum(at_level(make(*arguments), level) for level, make, *arguments in layers)
    return start_at_lull(band(fold(reverberate(dry, echo, wet), SECONDS), 40, 8000), 0, SECONDS)


SOUNDS = {name: partial(place, *recipe) for name, recipe in PLACES.items()}
