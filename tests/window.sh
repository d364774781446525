#!/usr/bin/env bash
# Plays the real window under Xvfb with software Vulkan: clicks, edits the speed curve, and checks the saves and the screen.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh
prepare_window

passed=0
pass() {
    echo "ok: $1"
    passed=$((passed + 1))
}

# measure GEOMETRY FORMAT: what ImageMagick says of that part of the screen.
measure() {
    screenshot "$work/screen.png"
    convert "$work/screen.png" -crop "$1" +repage -format "$2" info:
}
screen_has() { [[ $(measure "$1" "%[fx:$2]") == 1 ]]; }
is_drawn() { (($(measure "$1" %k) > 5000)); }
shows_verbs() { screen_has 440x100+30+598 'mean.r > 0.8 && mean.b > 0.6'; }
shows_error() { screen_has 200x6+540+9 'mean.r > 0.7 && mean.g < 0.35'; }
shows_no_error() { ! shows_error; }

quick_save() {
    rm -f "$work/saves/quick.save.ron"
    xdotool key F5
    wait_for "a quick save" test -f "$work/saves/quick.save.ron"
}
saved() { sed -n "s/^ *$1: \(.*\),$/\1/p" "$work/saves/quick.save.ron" | head -n 1; }
saves_with() { quick_save && grep -q "$1" "$work/saves/quick.save.ron"; }
is_at() { quick_save && awk "BEGIN { exit ($(saved x) - $1)^2 + ($(saved y) - $2)^2 > 1 }"; }

set_speed() {
    echo "<Tuning><Curve Name=\"Max speed per stamina\" Input=\"0 1\" Output=\"$1 $1\"/></Tuning>" >"$work/data/assets/curves/pepe.xml"
}
reloads() { (($(grep -c '^reloaded assets/curves/pepe.xml$' "$work/log") >= $1)); }
# Pixels for each second of game time, from two saves, so that a slow machine gives the same answer.
measure_speed() {
    local x seconds
    quick_save
    x=$(saved x) seconds=$(saved seconds_played)
    sleep 0.7
    quick_save
    awk "BEGIN { print ($x - $(saved x)) / ($(saved seconds_played) - $seconds) }"
}

open_game
wait_for "the title picture" is_drawn 1280x720+0+0
pass "the title is drawn"

click 200 436
wait_for "the choice of stories" screen_has 200x40+540+90 'mean.r > 0.8 && mean.g > 0.7'
click 640 214
wait_for "a new game" eval 'xdotool key F5; test -f "$work/saves/quick.save.ron"'
wait_for "the opening scene" is_drawn 1280x540+0+0
xdotool key Escape
wait_for "the verbs" shows_verbs
wait_for "the post office" is_drawn 1280x540+0+0
pass "a new game shows the room and the verbs"

wait_for "Pepe to arrive" eval 'click 900 490; is_at 900 490'
pass "a click moves Pepe there"

xdotool key w
click 610 370
wait_for "the mailing tube" saves_with '"tube"'
wait_for "its icon" screen_has 120x50+824+590 'maxima.r > 0.8'
pass "a verb's key and a click pick a thing up"
wait_for "the end of the scene" eval 'click 1000 490; is_at 1000 490'

set_speed 0.5
wait_for "the first reload" reloads 1
click 300 490 --repeat 2 --delay 50 1
sleep 0.5
slow=$(measure_speed)
set_speed 1
wait_for "the second reload" reloads 2
sleep 0.5
fast=$(measure_speed)
awk "BEGIN { exit !($slow > 0 && ($fast / $slow - 2)^2 < 0.01) }" || fail "twice the speed gave $slow, then $fast pixels a second"
pass "saving the curve doubles his speed in mid-stride ($slow to $fast px/s)"

set_speed 3O
wait_for "the error in the log" grep -q 'pepe.xml:1: "3O" is not a number' "$work/log"
wait_for "the error in the window" shows_error
cp assets/curves/pepe.xml "$work/data/assets/curves/pepe.xml"
wait_for "the error to go" shows_no_error
pass "a bad save is shown until it is mended"

xdotool search --name '^Second Wind$' windowmove 0 0 windowsize 640 720
wait_for "black bars" screen_has 640x170+0+0 'maxima == 0'
wait_for "a click in the small window" eval 'click 400 425; is_at 800 490'
pass "a resized window is letterboxed, and takes clicks in the right place"

kill "$game_pid"
wait "$game_pid" || true
! grep panicked "$work/log" || fail "the game panicked"

script=$'run 900 480 for 0.3\nprint\nwalk 700 500\nprint'
in_window=$(run_game replay - 2>"$work/log" <<<"screenshot $work/first.png"$'\n'"$script"$'\n'"screenshot $work/replay.png")
[[ $in_window == "$(run_game replay - --headless <<<"$script")" ]] || fail "a replay in the window printed $in_window"
[[ $(identify -format '%wx%h' "$work/replay.png") == 1280x720 && $(identify -format %k "$work/replay.png") -gt 5000 ]] || fail "no screenshot"
[[ $(convert "$work/first.png" -crop 1280x540+0+0 -format '%[fx:mean > 0.2]' info:) == 1 ]] || fail "the first frame of play lacks its room"
pass "a replay plays the same in a window as headless, and takes a screenshot"

echo "window: $passed passed, 0 failed"
