#!/usr/bin/env bash
# usage: demo.sh BUILD GODOT [PICTURE.jpg]
# Makes the demo's models, the first time, and opens it in the editor. Given a file, it saves the picture there instead.
set -euo pipefail
build=$1 godot=$2
# shellcheck source=godot/tools/project.sh
source "$(dirname "${BASH_SOURCE[0]}")/project.sh"
project=$out/demo

copy_project demo
mkdir -p "$project/models"
[[ -f $project/models/mechs.myr ]] || "$build/bin/myriad" build demo:mechs --demo-size 0.5 -o "$project/models/mechs.myr"
[[ -f $project/models/forest.myr ]] || "$build/bin/myriad" build demo:forest --demo-size 0.1 -o "$project/models/forest.myr"
[[ -f $project/models/knot.ply ]] || logged "$out/demo.log" "$godot" --headless --path "$project" --script make_knot.gd
logged "$out/demo.log" "$godot" --headless --path "$project" --import

(($# > 2)) || exec "$godot" --path "$project" --editor res://demo.tscn
[[ -v DISPLAY || -v WAYLAND_DISPLAY ]] || start_display "$out/xvfb.log"
"$godot" --path "$project" --audio-driver Dummy --resolution 64x64 res://picture.tscn -- "$(realpath "$3")"
