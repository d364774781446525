"""Synthesised raw material: noise, tones, struck things, water, throats. Each peaks at about 1."""

import numpy as np

from shaping import RATE, at_peak, band, between, chance, clock, convolve, die_away, fade, line, mix, samples, swell

PENTATONIC = (1047, 1175, 1319, 1568, 1760, 2093)


def noise(seconds, low, high):
    return at_peak(band(chance.randn(samples(seconds)), low, high))


def phase(hertz):
    return 2 * np.pi * np.cumsum(hertz) / RATE


def tone(seconds, *hertz):
    """A sine that glides through the given pitches."""
    return np.sin(phase(line(seconds, *hertz)))


def flutter(seconds, hertz, depth=1):
    return 1 - depth * (0.5 + 0.5 * np.cos(2 * np.pi * hertz * clock(seconds)))


def rush(seconds, width, *hertz):
    """Moving air: a band of noise whose centre glides."""
    angle = phase(line(seconds, *hertz))
    return at_peak(noise(seconds, 0, width) * np.sin(angle) + noise(seconds, 0, width) * np.cos(angle))


def tap(seconds, low, high):
    return at_peak(die_away(noise(seconds, low, high)))


def struck(seconds, hertz, ratios):
    """A body ringing in several modes; the higher ones are fainter and shorter."""
    modes = [die_away(tone(seconds / (1 + 0.5 * n), hertz * ratio)) / (1 + n) for n, ratio in enumerate(ratios)]
    return at_peak(mix(*[(0, mode) for mode in modes]))


def wood(hertz, seconds=0.1):
    return at_peak(mix((0, struck(seconds, hertz, (1, 1.58, 2.43, 3.7, 5.2))), (0, tap(0.025, hertz, 3500) * 0.6)))


def metal(hertz, seconds=0.15):
    return at_peak(mix((0, struck(seconds, hertz, (1, 1.47, 2.09, 2.76, 3.9))), (0, tap(0.015, 1500, 6000) * 0.6)))


def bell(hertz, seconds):
    return struck(seconds, hertz, (1, 2.0, 1.004, 2.4, 3.01, 4.2))


def rod(hertz, seconds):
    return struck(seconds, hertz, (1, 2.76, 1.003, 5.4))


def thump(hertz, seconds):
    body = die_away(tone(seconds, hertz * 1.4, hertz, hertz * 0.8, hertz * 0.7))
    return at_peak(mix((0, body), (0, tap(seconds / 2, 120, 900) * 0.7)))


def bubble(hertz):
    return die_away(tone(0.02 + 45 / hertz, hertz, hertz * 1.7))


def shower(seconds, count, make):
    """`count` sounds from `make`, at random times and strengths."""
    return at_peak(mix(*[(between(0, seconds), make() * between(0.3, 1) ** 2) for _ in range(count)]))


def water(seconds, per_second, low, high):
    return shower(seconds, round(seconds * per_second), lambda: bubble(low * (high / low) ** between(0, 1)))


def crackle(seconds, count, low, high):
    return shower(seconds, count, lambda: tap(between(0.008, 0.03), low, high))


def creak(seconds, body, *slips):
    """Something that sticks and slips, so many times a second, and rings `body` each time."""
    turns = np.cumsum(line(seconds, *slips) * (1 + 0.15 * noise(seconds, 0, 40))) / RATE
    pulses = np.diff(np.floor(turns), prepend=0) * (1 + 0.6 * noise(seconds, 0, 30))
    return at_peak(convolve(fade(pulses, seconds / 4, seconds / 3), body))


def throat(hertz, formants):
    """A vowel sung along the pitch curve `hertz`."""
    angle = phase(hertz)
    total = np.zeros(len(hertz))
    for n in range(1, int(4000 / hertz.mean()) + 1):
        strength = sum(1 / (1 + ((n * hertz - formant) / (70 + formant * 0.06)) ** 2) for formant in formants)
        total += np.sin(n * angle) * strength / n**0.7
    return at_peak(total)


def puff(seconds, formants, crest=0.3):
    """A whispered vowel."""
    air = sum(noise(seconds, formant * 0.85, formant * 1.15) / (1 + n) for n, formant in enumerate(formants))
    return at_peak(swell(air, crest))
