#!/usr/bin/env python3
"""Measures every Ogg under assets/sound, or under the folder given, and exits with 1 if any is at fault."""

import math
import subprocess
import sys
from array import array
from collections import namedtuple
from pathlib import Path

RATE = 44100
PEAK_LIMIT = -1  # dBFS
SIZE_LIMIT = 13_000_000  # bytes, all files together
CLICK_LIMIT = 2  # times the sharpest corner near the seam
JUMP_ALLOWANCE = 3  # dB

Kind = namedtuple("Kind", "quietest loudest loops")  # dBFS RMS over the whole file
KINDS = {
    "music": Kind(-25, -21, True),
    "ambience": Kind(-38, -34, True),
    "voices": Kind(-31, -27, True),
    "breath": Kind(-32, -28, True),
    "steps": Kind(-34, -30, False),
    "effects": Kind(-28, -20, False),
}


def decode(path):
    """The left and right channels; a mono file gives the same twice."""
    command = ["sox", path, "-t", "f32", "-r", str(RATE), "-c", "2", "-"]
    both = array("f", subprocess.run(command, check=True, capture_output=True).stdout)
    return both[0::2], both[1::2]


def decibels(amplitude):
    return 20 * math.log10(max(amplitude, 1e-6))


def level(channels, start, end):
    return decibels(math.hypot(*(math.hypot(*side[start:end]) for side in channels)) / math.sqrt(2 * (end - start)))


def whole_level(channels):
    energy = sum(math.hypot(*side[at:at + RATE]) ** 2 for side in channels for at in range(0, len(side), RATE))
    return decibels(math.sqrt(energy / (2 * len(channels[0]))))


def click(side):
    """The corner that the waveform turns at the seam, against the sharpest in the 10 ms on either side."""
    reach = RATE // 100
    joined = side[-reach:] + side[:reach]
    corners = [abs(a - 2 * b + c) for a, b, c in zip(joined, joined[1:], joined[2:])]
    inaudible = 0.001
    return max(corners[reach - 2:reach]) / max(*corners[:reach - 2], *corners[reach:], inaudible)


def jump(channels, loudness):
    """The change of level across the seam, and the most allowed: a downbeat may be as strong as the loop's others."""
    window, length = RATE // 5, len(channels[0])
    starts = [*range(0, length - 2 * window, window), length - window]
    levels = [max(level(channels, start, start + window), loudness - 20) for start in starts]
    changes = sorted(abs(a - b) for a, b in zip(levels, levels[1:]))
    return abs(levels[0] - levels[-1]), max(JUMP_ALLOWANCE, changes[len(changes) * 49 // 50])


def measure(path, kind):
    """A row of the table, and the file's faults."""
    try:
        channels = decode(path)
    except subprocess.CalledProcessError:
        return "", ["cannot be decoded"]
    seconds = len(channels[0]) / RATE
    if seconds < (1 if kind.loops else 0.01):
        return "", ["too short"]
    peak = decibels(max(max(max(side), -min(side)) for side in channels))
    loudness = whole_level(channels)
    row = f"{seconds:8.2f}{peak:7.1f}{loudness:7.1f}"
    faults = {"clips": peak > PEAK_LIMIT, "too quiet": loudness < kind.quietest, "too loud": loudness > kind.loudest}
    if kind.loops:
        corner = max(click(side) for side in channels)
        change, allowed = jump(channels, loudness)
        row += f"{corner:7.2f}{change:7.1f}{allowed:9.1f}"
        faults |= {"clicks at the seam": corner > CLICK_LIMIT, "jumps at the seam": change > allowed}
    return row, [fault for fault, found in faults.items() if found]


def main():
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parent.parent / "assets" / "sound"
    paths = sorted(folder.rglob("*.ogg"))
    if not paths:
        raise SystemExit(f"There are no Ogg files under {folder}.")
    print(f"{'sound':26} seconds   peak    RMS  click   jump  allowed")
    faulty = 0
    for path in paths:
        name = path.relative_to(folder).with_suffix("")
        kind = KINDS.get(name.parts[0])
        row, faults = measure(path, kind) if kind else ("", ["of no known kind"])
        print(f"{name.as_posix():26}{row}" + (f"  FAULT: {', '.join(faults)}" if faults else ""))
        faulty += bool(faults)
    size = sum(path.stat().st_size for path in paths)
    print(f"{len(paths)} files, {faulty} at fault, {size:,} bytes of the {SIZE_LIMIT:,} allowed")
    return 1 if faulty or size > SIZE_LIMIT else 0


if __name__ == "__main__":
    sys.exit(main())
