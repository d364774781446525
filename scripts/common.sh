# Shared by the scripts that run the real window. Source it from the top of the checkout.

WINDOW_PACKAGES=(xvfb xdotool mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 imagemagick)

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Installs those Debian packages that are missing. Some have had "t64" added to their names.
need_packages() {
    local missing=() package as_root=()
    for package in "$@"; do
        [[ "$(dpkg-query -W -f '${Status}' "$package" "${package}t64" 2>/dev/null || true)" == *'ok installed'* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

target_folder() {
    cargo metadata --format-version 1 --no-deps | sed 's/.*"target_directory":"\([^"]*\)".*/\1/'
}

# Sets $work to a folder that goes, with every process that the script started, when the script ends.
start_work() {
    work=$(mktemp -d)
    trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$work"' EXIT
}

# Waits for a command to succeed. The limit bounds a hang, and measures nothing.
wait_for() {
    local what=$1 deadline=$((SECONDS + 90))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || fail "waited in vain for $what$(tail -n 20 "$work/log" 2>/dev/null | sed 's/^/\n  /')"
        sleep 0.2
    done
}

# Builds the game as $game, unless SECOND_WIND names a binary, and gives it a display and a copy of the data.
prepare_window() {
    need_packages "${WINDOW_PACKAGES[@]}"
    [[ -n "${SECOND_WIND:-}" ]] || cargo build --quiet
    game=${SECOND_WIND:-$(target_folder)/debug/second-wind}
    start_work
    mkdir "$work/data"
    cp -r assets levels "$work/data"
    start_display 1280x720
}

# start_display WIDTHxHEIGHT
start_display() {
    Xvfb -noreset -displayfd 3 -screen 0 "$1x24" 3>"$work/display" 2>/dev/null &
    wait_for "a display" test -s "$work/display"
    unset WAYLAND_DISPLAY
    export DISPLAY=":$(cat "$work/display")" XDG_RUNTIME_DIR=$work
}

# Runs the game on the copied data.
run_game() {
    "$game" --data "$work/data" --saves "$work/saves" --language "${GAME_LANGUAGE:-en}" "$@"
}

# Opens the game in the background as $game_pid. With no window manager, the window has to be handed the keyboard.
open_game() {
    "$game" --data "$work/data" --saves "$work/saves" --language "${GAME_LANGUAGE:-en}" "$@" 2>"$work/log" &
    game_pid=$!
    wait_for "the window" focus_game
}

focus_game() {
    xdotool search --onlyvisible --name '^Second Wind$' windowfocus 2>/dev/null
}

# click X Y [xdotool's arguments for a click]
click() {
    local x=$1 y=$2
    shift 2
    xdotool mousemove "$x" "$y" sleep 0.3 click "${@:-1}"
}

screenshot() {
    import -window root "$1"
}
