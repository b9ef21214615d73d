#!/usr/bin/env bash
# Processor time that the real window spends on a cursor move, a zoom and idling, in software at 1440×900.
# Needs Linux, Xvfb (with xvfb-run) and xdotool.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ${1:-} != --on-display ]]; then
    cargo build --release
    exec xvfb-run --auto-servernum --server-args="-screen 0 1440x900x24" "$PWD/benches/window.sh" --on-display
fi

scratch=$(mktemp -d)
XDG_DATA_HOME=$scratch target/release/oblong --renderer software &
program=$!
trap 'kill $program; rm -rf "$scratch"' EXIT
sleep 6
xdotool windowfocus "$(xdotool search --name Oblong | tail -n 1)"

# Nanoseconds on the processor: for the whole program, or with "main" for the thread that draws.
spent() {
    if [[ ${1:-} == main ]]; then
        cut -d ' ' -f 1 "/proc/$program/schedstat"
    else
        awk -v tick="$(getconf CLK_TCK)" '{ printf "%.0f\n", ($14 + $15) * 1e9 / tick }' "/proc/$program/stat"
    fi
}

report() { awk -v what="$1" -v spent="$2" -v count="$3" 'BEGIN { printf "%-26s %6.1f ms\n", what, spent / 1e6 / count }'; }

before=$(spent main)
for step in $(seq 100); do
    xdotool mousemove $((400 + 4 * step)) 300
    sleep 0.05
done
report "A cursor move" $(($(spent main) - before)) 100

before=$(spent main)
for key in plus plus plus plus plus plus minus minus minus minus minus minus; do
    xdotool key "$key"
    sleep 0.1
done
report "A zoom" $(($(spent main) - before)) 12

sleep 6
before=$(spent)
sleep 5
report "A second of idling" $(($(spent) - before)) 5
awk '/VmHWM/ { printf "%-26s %6.0f MB\n", "Peak memory", $2 * 1024 / 1e6 }' "/proc/$program/status"
