#!/usr/bin/env bash
# usage: bench.sh BUILD GODOT [SIDE [WIDTH HEIGHT [CAMERA...]]]
# Exports godot/bench as a game, and runs it. It prints the table of docs/godot.md.
# OCCLUDER_SECONDS limits the rows with Godot's occluders.
set -euo pipefail
build=$1 godot=$2
# shellcheck source=godot/tools/project.sh
source "$(dirname "${BASH_SOURCE[0]}")/project.sh"
scan=$MYRIAD_MODELS/scans/three_graces_425k.glb
[[ -f $scan ]] || fail "there is no $scan. Set MYRIAD_MODELS to the folder of test models"

copy_project bench
if [[ ! -f $out/bench/virtual.glb ]]; then
  cp "$scan" "$out/bench/ordinary.glb"
  cp "$scan" "$out/bench/virtual.glb"
  import_as_asset "$out/bench/virtual.glb"
fi
logged "$out/bench.log" "$godot" --headless --path "$out/bench" --import
export_game bench
[[ -v DISPLAY || -v WAYLAND_DISPLAY ]] || start_display "$out/xvfb.log"
game=("$out/bench-game/game.x86_64" --audio-driver Dummy --disable-crash-handler -- "$out/bench-game")
"${game[@]}" main "${@:3}"

c++ -O2 -shared -fPIC "$checkout/godot/tools/align_embree.cpp" -o "$out/bench-game/align_embree.so" -ldl
seconds=${OCCLUDER_SECONDS:-300} status=0
timeout --kill-after 5 "$seconds" env LD_PRELOAD="$out/bench-game/align_embree.so" "${game[@]}" occluders "${@:3}" || status=$?
case $status in
  0) ;;
  124 | 137) echo "Godot's occluders were stopped after $seconds seconds, so rows of theirs are missing." ;;
  *) echo "Godot's occluders ended with status $status, so rows of theirs are missing." ;;
esac
