#!/usr/bin/env bash
# release.sh [TARGET]
# Makes what a player downloads, for this machine or for a Rust target: an archive that unpacks into ~/.local on Linux,
# a zip on Windows, and a zipped app on macOS. Prints its path. PROFILE=dev packs a development build.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh
start_work

target=${1:-$(rustc -vV | sed -n 's/^host: //p')}
profile=${PROFILE:-dist}
cargo build --locked --profile "$profile" ${1:+--target "$1"}
binary=$(target_folder)/${1:+$1/}${profile/#dev/debug}/second-wind
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
name=second-wind-$version-$target
top=$work/$name
archive=$(target_folder)/$name.zip

# put FILE PATH: copies a file to a path within the archive.
put() {
    mkdir -p "$(dirname "$top/$2")"
    cp "$1" "$top/$2"
}

put_documents() {
    put LICENSE "$1/LICENSE"
    put docs/playing.md "$1/playing.md"
    PYTHONUTF8=1 python3 scripts/licences.py "$target" >"$top/$1/THIRD-PARTY-LICENCES.txt"
}

case $target in
*-windows-*)
    put "$binary.exe" second-wind.exe
    put_documents .
    python3 -m zipfile -c "$archive" "$top"
    ;;
*-apple-*)
    contents="Second Wind.app/Contents"
    put "$binary" "$contents/MacOS/second-wind"
    put_documents "$contents/Resources"
    sed "s/VERSION/$version/" packaging/Info.plist >"$top/$contents/Info.plist"
    sips -s format icns packaging/icon.png --out "$top/$contents/Resources/icon.icns" >/dev/null
    # Apple silicon runs nothing without a signature, but takes one that names nobody.
    codesign --force --sign - "$top/Second Wind.app"
    ditto -c -k --keepParent "$top/Second Wind.app" "$archive"
    ;;
*)
    put "$binary" bin/second-wind
    put packaging/second-wind.desktop share/applications/second-wind.desktop
    put assets/art/ui/icon.svg share/icons/hicolor/scalable/apps/second-wind.svg
    put_documents share/doc/second-wind
    archive=${archive%.zip}.tar.gz
    tar --owner=0 --group=0 -czf "$archive" -C "$work" "$name"
    ;;
esac
echo "$archive"
