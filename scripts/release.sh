#!/usr/bin/env bash
# Makes an archive that unpacks into ~/.local: the binary, a desktop entry, an icon and the licences.
# Arguments go to `cargo build`.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh
need_packages python3
start_work

cargo build --release --locked "$@"
binary=$(target_folder)/release/second-wind
host=$(rustc -vV | sed -n 's/^host: //p')
name=$("$binary" --version | tr ' ' -)-$host
share=$work/$name/share

install -D "$binary" "$work/$name/bin/second-wind"
install -Dm644 packaging/second-wind.desktop -t "$share/applications"
install -Dm644 assets/art/ui/icon.svg "$share/icons/hicolor/scalable/apps/second-wind.svg"
install -Dm644 LICENSE docs/playing.md -t "$share/doc/second-wind"
python3 scripts/licences.py "$host" >"$share/doc/second-wind/THIRD-PARTY-LICENCES.txt"

archive=$(target_folder)/$name.tar.gz
tar --owner=0 --group=0 -czf "$archive" -C "$work" "$name"
echo "$archive"
