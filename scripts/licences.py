"""Prints the licence of every crate that goes into the binary for a target, each distinct text once."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|unlicense", re.IGNORECASE)


def cargo(*arguments):
    return subprocess.run(["cargo", *arguments, "--locked"], check=True, capture_output=True, text=True).stdout


def main(target):
    # Build dependencies count too: the typeface comes from one.
    tree = cargo("tree", "--edges", "normal,build", "--target", target, "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines() if line}
    packages = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]
    users = defaultdict(list)
    print("Second Wind is built from these crates. The typeface, Libertinus Serif, is in the notice of typst-assets.")
    print("The music is played on the Fluid (R3) soundfont by Frank Wen, under the MIT licence.\n")
    for package in sorted(packages, key=lambda package: package["name"]):
        if package["source"] and (package["name"], "v" + package["version"]) in used:
            print(f"{package['name']} {package['version']}: {package['license']}")
            for file in sorted(Path(package["manifest_path"]).parent.iterdir()):
                if file.is_file() and LICENCE_FILE.match(file.name):
                    users[file.read_text(errors="replace").strip()].append(package["name"])
    for text, names in users.items():
        print(f"\n{'=' * 100}\n{', '.join(names)}\n{'=' * 100}\n{text}")


if __name__ == "__main__":
    main(sys.argv[1])
