"""Pepe's footfalls and his panting."""

from shaping import fold, line, mix, swell
from sources import crackle, puff, tap, throat, thump, wood

STEPS = {
    "stone": lambda: mix((0, thump(130, 0.08) * 0.6), (0, tap(0.06, 400, 2600)), (0.04, tap(0.1, 700, 3500) * 0.4)),
    "wood": lambda: mix((0, wood(150, 0.17)), (0, thump(95, 0.1) * 0.5), (0.045, wood(215) * 0.35)),
    "tile": lambda: mix((0, wood(720, 0.05)), (0, thump(150, 0.07) * 0.6), (0.04, tap(0.09, 1200, 4500) * 0.35)),
    "dirt": lambda: mix((0, thump(90, 0.1) * 0.7), (0, swell(crackle(0.15, 60, 500, 3200), 0.2) * 0.7)),
}


def panting():
    """Four unequal breaths, out and in, with a little voice in each sigh."""
    events = []
    for start, strength, pitch in ((0.02, 1, 150), (0.72, 0.85, 142), (1.44, 0.95, 154), (2.13, 0.8, 138)):
        sigh = swell(throat(line(0.26, pitch, pitch * 0.8), (600, 1050)), 0.25) * 0.15
        events.append((start, (mix((0, puff(0.37, (pitch * 4.4, 1150, 2400), 0.25)), (0, sigh))) * strength))
        events.append((start + 0.37, puff(0.3, (950, 1700, 2700), 0.55) * strength * 0.45))
    return fold(mix(*events), 2.83)
