"""Filters, envelopes, mixing and reverberation. A sound is an array of samples, with two columns if stereo."""

import numpy as np

RATE = 44100
chance = np.random.RandomState()  # Seeded afresh for each file, so that editing one sound leaves the others alone.
between = chance.uniform


def samples(seconds):
    return round(seconds * RATE)


def clock(seconds):
    return np.arange(samples(seconds)) / RATE


def gain(decibels):
    return 10 ** (decibels / 20)


def rms(sound):
    return np.sqrt(np.mean(sound**2))


def at_level(sound, decibels=0):
    return sound * gain(decibels) / rms(sound)


def at_peak(sound, peak=1):
    return sound * peak / np.abs(sound).max()


def line(seconds, *values):
    """A curve through evenly spaced values."""
    return np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values)


def swell(sound, crest=0.5):
    """Rises smoothly from silence until `crest` of the way through, and falls back."""
    return sound * np.sin(np.interp(np.linspace(0, 1, len(sound)), [0, crest, 1], [0, np.pi / 2, np.pi])) ** 2


def fade(sound, rise=0.002, fall=0.02):
    time = np.arange(sound.shape[-1]) / RATE
    return sound * np.minimum(1, time / rise) * np.minimum(1, time[::-1] / fall)


def die_away(sound):
    """A sharp start, then a fall of 50 dB over the sound's length."""
    return fade(sound * gain(np.linspace(0, -50, len(sound))), 0.0007, 0.005)


def band(sound, low, high):
    """Keeps `low` to `high` Hz. The filter wraps round the ends, so a loop stays a loop."""
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE) + 1e-6
    response = 1 / np.sqrt((1 + (low / hertz) ** 6) * (1 + (hertz / high) ** 6))
    return np.fft.irfft(np.fft.rfft(sound.T) * response, len(sound)).T


def convolve(sound, response):
    length = len(sound) + len(response)
    size = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))[:length]


def mix(*events):
    """Adds up (start in seconds, sound) pairs."""
    length = max(samples(start) + len(sound) for start, sound in events)
    total = np.zeros((length, *events[0][1].shape[1:]))
    for start, sound in events:
        total[samples(start):samples(start) + len(sound)] += sound
    return total


def fold(sound, seconds):
    """Makes a loop by laying whatever rings past the end over the start."""
    loop = np.zeros((samples(seconds), *sound.shape[1:]))
    for start in range(0, len(sound), len(loop)):
        piece = sound[start:start + len(loop)]
        loop[:len(piece)] += piece
    return loop


def pan(sound, side):
    """Places a mono sound between -1 (left) and 1 (right)."""
    angle = (side + 1) * np.pi / 4
    return np.outer(sound, [np.cos(angle), np.sin(angle)])


def reverberate(sound, seconds, wet):
    """Adds a room whose echo lasts `seconds`, and dulls as it fades. The result is longer by the tail."""
    if sound.ndim == 2:
        return np.stack([reverberate(side, seconds, wet) for side in sound.T], axis=1)
    dull = die_away(band(chance.randn(samples(seconds)), 180, 2200))
    bright = die_away(band(chance.randn(samples(seconds / 2)), 2200, 6000))
    room = mix((0.018, dull), (0.012, bright * 0.6))
    return mix((0, sound), (0, convolve(sound, room * wet / np.linalg.norm(room))))


def start_at_lull(loop, earliest, latest):
    """Turns a stereo loop to start at its smoothest moment between two times, where encoding marks the seam least."""
    window = samples(0.02)
    roughness = np.sum((loop - np.roll(loop, 1, axis=0)) ** 2, axis=1)
    starts = range(samples(earliest), samples(latest), window // 4)
    best = min(starts, key=lambda at: roughness.take(range(at - window, at + window), mode="wrap").sum())
    return np.roll(loop, -best, axis=0)
