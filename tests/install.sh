#!/usr/bin/env bash
# Installs the last commit from a git URL and from its package, and plays each binary from an empty folder.
# Arguments go to `cargo install`: --debug reuses a development build.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh

# `cargo install` does not read .cargo/config.toml, so ALSA and udev are found the usual way.
need_packages libasound2-dev libudev-dev pkg-config
export CARGO_TARGET_DIR=$(target_folder)
checkout=$PWD
start_work

try() {
    local game=$1/bin/second-wind
    [[ $(ls "$1/bin") == second-wind ]] || fail "more than one binary was installed"
    cd "$(mktemp -d -p "$work")"
    "$game" check --solution >solution.txt
    "$game" replay solution.txt --headless --saves saves
    "$game" unpack mine
    sed -i '/"Max speed per stamina"/s/Output="[^"]*"/Output="41 41 41 41 41"/' mine/assets/curves/pepe.xml
    [[ $("$game" replay - --headless --data mine <<<print) == *max_speed=41.000* ]] || fail "the unpacked curve was not used"
    echo "ok: $2"
}

cargo package --quiet --no-verify
tar -xzf "$CARGO_TARGET_DIR"/package/second-wind-*.crate -C "$work"

cd "$work"
cargo install --quiet --locked --root "$work/from-git" --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)" "$@"
cargo install --quiet --locked --root "$work/from-package" --path "$work"/second-wind-* "$@"
rm -r "$work"/second-wind-*
# Cargo would take the package's build for the checkout's own, and skip the test of the outside meshes.
(cd "$checkout" && cargo clean --quiet --package second-wind)
try "$work/from-git" "installed from git, it plays to the end and unpacks"
try "$work/from-package" "installed from the package, it plays to the end and unpacks"
echo "install: 2 passed, 0 failed"
