#!/usr/bin/env bash
# Makes the Windows zip, and plays it under Wine: both stories, a live curve edit, a save and a load, and the real window.
# It needs the Rust target x86_64-pc-windows-gnu. PROFILE=dev is quicker to build.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh
need_packages gcc-mingw-w64-x86-64 wine wine64 python3 "${WINDOW_PACKAGES[@]}"

archive=$(scripts/release.sh x86_64-pc-windows-gnu)
start_work
python3 -m zipfile -e "$archive" "$work"
exe=$(echo "$work"/second-wind-*/second-wind.exe)
start_display 1400x900
cd "$work"
game() { wine "$exe" --data data --saves saves "$@"; }
headless() { game replay - --headless "$@" | tr -d '\r'; }

passed=0
pass() {
    echo "ok: $1"
    passed=$((passed + 1))
}

headers=$(x86_64-w64-mingw32-objdump -p "$exe")
[[ $headers == *"(Windows GUI)"* && $headers == *"Entry: ID: 0x00000e"* ]] || fail "the program has a console, or no icon"
[[ $(wine "$exe" --version) == second-wind* ]] || fail "the command line prints nothing"
pass "it has an icon and no console, and the command line prints"

wine "$exe" unpack data 2>"$work/log"
for story in "" second-post; do
    game check --solution ${story:+--story "$story"} >solution.txt
    grep -q '^expect ended' solution.txt || fail "there is no solution"
    headless ${story:+--story "$story"} <solution.txt
    pass "the solution of ${story:-the first story} wins"
done

[[ $(headless <<<$'go plaza\nsave one\ngo cafe\nsave one\ngo plaza\nload one\nprint') == room=cafe* ]] || fail "a save was lost"
pass "a save is written over, and loads"

mkfifo script
game replay - --headless <script >printed 2>"$work/log" &
exec 4>script
prints() { echo print >&4 && grep -q "$1" printed; }
wait_for "the first speed" prints max_speed=30
sed -i 's/Output="10 12 18 25 30"/Output="41 41 41 41 41"/' data/assets/curves/pepe.xml
wait_for "the new speed" prints max_speed=41
exec 4>&-
wait $!
pass "a saved curve reloads"

mv data/assets/sound/effects/{door,Door}.ogg
! game check --story second-post 2>"$work/log" >/dev/null || fail "a file in the wrong case passed"
grep -q 'door.ogg is missing' "$work/log" || fail "the file was not named"
mv data/assets/sound/effects/{Door,door}.ogg
pass "a file in the wrong case is named, as it would be elsewhere"

game --room post-office 2>"$work/log" &
saved() { sed -n "s/^ *$1: \(.*\),.*$/\1/p" saves/quick.save.ron 2>/dev/null | head -n 1; }
# The window's place is Wine's to choose, so he must only follow the click from the door to the left half of the floor.
walks_left() {
    click 420 600
    xdotool key F5 sleep 1
    awk -v x="$(saved x)" 'BEGIN { exit !(x != "" && x < 640) }'
}
wait_for "a click to move Pepe" walks_left
screenshot "${SCREENSHOT:-$work/screen.png}"
(($(convert "${SCREENSHOT:-$work/screen.png}" -crop 900x400+250+200 -format %k info:) > 5000)) || fail "the room is not drawn"
! grep panicked "$work/log" || fail "the game panicked"
wineserver -k
pass "the window is drawn, and takes clicks and keys"

echo "wine: $passed passed, 0 failed"
