#!/usr/bin/env python3
"""Renders assets/sound. With no arguments, everything; otherwise the kinds or sounds named: music effects/door."""

import subprocess
import sys
import zlib
from collections import namedtuple
from functools import partial
from pathlib import Path

import numpy as np

import ambience
import body
import effects
import music
import second_post
import voices
from shaping import RATE, at_level, chance, gain

OUTPUT = Path(__file__).resolve().parent.parent / "assets" / "sound"
CEILING = -3  # dBFS, which leaves the encoder room to overshoot

Job = namedtuple("Job", "make level quality")  # level in dBFS RMS, quality as oggenc counts it

JOBS = {
    **{f"music/{name}": Job(make, -23, 3) for name, make in music.SOUNDS.items()},
    **{f"ambience/{name}": Job(make, -36, 3) for name, make in ambience.SOUNDS.items()},
    **{f"voices/{name}": Job(make, -29, 4) for name, make in voices.SOUNDS.items()},
    **{f"steps/{name}": Job(partial(effects.finish, make), -32, 4) for name, make in body.STEPS.items()},
    **{f"effects/{name}": Job(make, -22 - effects.SOFTER.get(name, 0), 4) for name, make in effects.SOUNDS.items()},
    "breath": Job(body.panting, -30, 4),
    **{f"music/{name}": Job(music.SOUNDS[name], -23, second_post.MUSIC_QUALITY) for name in second_post.SCORES},
    **{f"ambience/{name}": Job(make, -36, second_post.AMBIENCE_QUALITY)
       for name, make in second_post.AMBIENCE.items()},
    **{f"voices/{name}": Job(make, -29, 4) for name, make in second_post.VOICES.items()},
    **{f"effects/{name}": Job(make, -22 - second_post.SOFTER.get(name, 0), 4)
       for name, make in second_post.EFFECTS.items()},
}


def render(name, job):
    seed = zlib.crc32(name.encode()) >> 1
    chance.seed(seed)
    sound = at_level(job.make(), job.level)
    sound *= min(1, gain(CEILING) / np.abs(sound).max())
    path = OUTPUT / f"{name}.ogg"
    path.parent.mkdir(parents=True, exist_ok=True)
    options = f"--quiet --raw --raw-chan {sound.ndim} --raw-rate {RATE} --quality {job.quality} --serial {seed}"
    pcm = np.round(sound * 32767).astype("<i2").tobytes()
    subprocess.run(["oggenc", *options.split(), "-o", path, "-"], input=pcm, check=True)


def select(word):
    names = [name for name in JOBS if word in (name, name.split("/")[0])]
    if not names:
        raise SystemExit(f"There is no sound or kind called {word}.\n{__doc__}")
    return names


def main():
    for name in [name for word in sys.argv[1:] for name in select(word)] or JOBS:
        render(name, JOBS[name])
        print(name, flush=True)


if __name__ == "__main__":
    main()
