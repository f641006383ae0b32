# shellcheck shell=bash
# For the scripts that run Godot on a project of this folder. They set `build` and `godot` first.
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
out=${build:?}/godot
export MYRIAD_MODELS=${MYRIAD_MODELS:-$checkout/../shared/models}
export GODOT_SILENCE_ROOT_WARNING=1

fail() {
  echo "godot: $1" >&2
  exit 1
}

# usage: logged LOG COMMAND...
logged() {
  local log=$1
  shift
  timeout 3600 "$@" &>"$log" || fail "$(grep -E '^FAIL|ERROR' "$log")"$'\n'"$1 failed; see $log"
}

# usage: copy_project NAME
# Copies godot/NAME to $out/NAME, over what is there, and unpacks the add-on's zip into it.
copy_project() {
  rm -rf "${out:?}/$1/addons"
  mkdir -p "$out/$1"
  cp -r "$checkout/godot/$1/." "$out/$1"
  cmake -E chdir "$out/$1" cmake -E tar xf "$out/myriad-godot.zip"
}

# usage: import_as_asset FILE [OPTION=VALUE...]
# As choosing Myriad Asset in the Import dock does.
import_as_asset() {
  printf '[remap]\nimporter="myriad"\n[params]\n' >"$1.import"
  printf '%s\n' "${@:2}" >>"$1.import"
}

# usage: export_game NAME
# To $out/NAME-game/game.x86_64.
export_game() {
  local template=${GODOT_TEMPLATE:-${godot:?}-template-release}
  [[ -f $template ]] || fail "set GODOT_TEMPLATE to the path of Godot's release template for Linux"
  rm -rf "${out:?}/$1-game"
  mkdir "$out/$1-game"
  ln -sf "$(realpath "$template")" "$out/$1/template"
  cp "$checkout/godot/tools/export_presets.cfg" "$out/$1"
  logged "$out/$1-export.log" "$godot" --headless --path "$out/$1" --export-release Linux "$out/$1-game/game.x86_64"
}

# usage: start_display LOG
start_display() {
  coproc XVFB { exec Xvfb -displayfd 1 -screen 0 1024x600x24 -nolisten tcp -noreset 2>"$1"; }
  # shellcheck disable=SC2064 # bash unsets the variable when the process ends
  trap "kill $XVFB_PID" EXIT
  read -r -u "${XVFB[0]}" number || fail "Xvfb did not start; see $1"
  export DISPLAY=:$number
  unset WAYLAND_DISPLAY
}
