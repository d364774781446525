#!/usr/bin/env bash
# contact-sheet.sh FOLDER [REFERENCE.png]
# Photographs every room, character and menu in the real window, and lays them out as FOLDER/sheet.png.
# GAME_LANGUAGE=es takes it in Spanish.
set -euo pipefail
out=$(realpath -m "${1:?name a folder for the pictures}")
reference=${2:+$(realpath "$2")}
cd "$(dirname "$0")/.."
source scripts/common.sh
prepare_window
xdotool mousemove 640 715
mkdir -p "$out"
rm -f "$out"/{room,sequel,cast,menu}-*.png

# Saves the solution on first reaching each room.
photograph_rooms() {
    local prefix=$1
    shift
    run_game check --solution "$@" | grep -v '^#' >"$work/solution"
    sed 's/$/\nprint/' "$work/solution" | run_game replay - --headless "$@" | sed 's/room=\([^ ]*\).*/\1/' >"$work/rooms"
    paste "$work/rooms" "$work/solution" | awk -F '\t' '{ print $2 } !seen[$1]++ { print "save " $1 }' | run_game replay - --headless "$@"
    mapfile -t rooms < <(awk '!seen[$0]++' "$work/rooms")

    for number in "${!rooms[@]}"; do
        printf 'load %s\nwait 0.7\nscreenshot %s/%s-%02d-%s.png\n' "${rooms[number]}" "$out" "$prefix" "$number" "${rooms[number]}"
    done | run_game replay - 2>"$work/log"
}
photograph_rooms sequel --story second-post
photograph_rooms room

# A close-up of each character, around the hotspot that has their id.
for picture in "$out"/room-*.png; do
    room=$(basename "$picture" .png | cut -d - -f 3-)
    for who in $(basename -s .ron assets/art/cast/*.ron); do
        read -r x y < <(grep "\"$who\": (shape" "levels/$room/geometry.ron" | sed 's/\].*//' | grep -oE '[0-9.]+' | paste - - |
            awk '{ x += $1; y += $2 } END { if (NR) print int(x / NR), int(y / NR) }') || continue
        convert "$picture" -crop "480x270+$((x > 240 ? x - 240 : 0))+$((y > 135 ? y - 135 : 0))" +repage "$out/cast-$who-$room.png"
    done
done

photograph() {
    sleep 2
    screenshot "$out/menu-$1.png"
}
mv "$work/saves/${rooms[-6]}.save.ron" "$work/saves/quick.save.ron"
open_game
sleep 3
photograph title
click 170 494 && photograph load
xdotool key Escape F9 sleep 3
xdotool keydown Tab && photograph hotspots && xdotool keyup Tab
for sheet in h:hints t:tasks m:map l:log Escape:pause; do
    xdotool key "${sheet%:*}" && photograph "${sheet#*:}"
    [[ $sheet == *pause ]] || xdotool key Escape
done
click 640 222 && photograph save
click 640 612 && sleep 1
click 640 328 && photograph settings

montage $reference "$out"/{room,sequel,cast,menu}-*.png -tile 5x -geometry 640x360+4+4 -background '#1c1434' "$out/sheet.png"
echo "$out/sheet.png"
