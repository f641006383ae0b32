#!/usr/bin/env bash
# usage: test.sh BUILD GODOT [RUN...]
# Unpacks the built add-on into a fresh project, and checks it in a real Godot, under Xvfb and the validation layers.
# The runs are forward_plus, mobile, compatibility, editor, export and lint; by default, all of them.
set -euo pipefail
build=$1 godot=$2
shift 2
(($#)) || set -- forward_plus mobile compatibility editor export lint
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
out=$build/godot
project=$out/project
results=$out/results

# Godot's settings and its compiled shaders stay out of the user's home, and last from run to run.
export XDG_CONFIG_HOME=$out/home/config XDG_DATA_HOME=$out/home/data XDG_CACHE_HOME=$out/home/cache
export GODOT_SILENCE_ROOT_WARNING=1 VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
export VK_KHRONOS_VALIDATION_VALIDATE_SYNC=1 VK_KHRONOS_VALIDATION_REPORT_FLAGS=error
export VK_KHRONOS_VALIDATION_ENABLE_MESSAGE_LIMIT=0
# Checking Godot's shaders takes most of a run, and the library's tests check its own.
export VK_KHRONOS_VALIDATION_CHECK_SHADERS=${VK_KHRONOS_VALIDATION_CHECK_SHADERS:-0}
# Lavapipe would take longer to optimise Godot's shaders than to draw these small pictures.
export GALLIVM_PERF=nopt
unset WAYLAND_DISPLAY

fail() {
  echo "godot: $1" >&2
  exit 1
}

start_display() {
  coproc XVFB { exec Xvfb -displayfd 1 -screen 0 1024x600x24 -nolisten tcp -noreset 2>"$results/xvfb.log"; }
  # shellcheck disable=SC2064 # bash unsets the variable when the process ends
  trap "kill $XVFB_PID" EXIT
  read -r -u "${XVFB[0]}" number || fail "Xvfb did not start; see $results/xvfb.log"
  export DISPLAY=:$number
}

# usage: logged NAME COMMAND...
logged() {
  local log=$results/$1.log
  shift
  timeout 1200 "$@" &>"$log" || fail "$(grep -E '^FAIL|ERROR|error' "$log")"$'\n'"$1 failed; see $log"
}

make_project() {
  local model
  rm -rf "$project"
  cp -r "$checkout/godot/tests" "$project"
  mkdir "$project"/{bad,models}
  logged model "$godot" --headless --path "$project" --script make_model.gd
  for model in skinned/CesiumMan vegetation/CommonTree_1; do
    cp "$checkout/../shared/models/$model.glb" "$project/models" 2>/dev/null || echo "skipped: ../shared has no $model"
  done
  for model in "$project"/models/*.glb; do logged build "$build/bin/myriad" build "$model" -o "${model%.glb}.myr"; done

  model=$project/models/rings.myr
  : >"$project/bad/empty.myr"
  head -c 3000 "$model" >"$project/bad/truncated.myr"
  cp "$project/project.godot" "$project/bad/text.myr"
  # The tables come first, so this file opens.
  head -c $(($(stat -c%s "$model") / 4)) "$model" >"$project/bad/bad_pages.myr"
  truncate --reference "$model" "$project/bad/bad_pages.myr"

  cmake -E chdir "$project" cmake -E tar xf "$out/myriad-godot.zip"
  logged import "$godot" --headless --path "$project" --import
  if grep -A1 ERROR "$results/import.log"; then fail "the import had errors"; fi
}

# usage: check NAME virtual|ordinary COMMAND...
check() {
  local name=$1 kind=$2 log=$results/$1.log validation=$results/$1/validation.log messages=0
  shift 2
  mkdir "$results/$name"
  VK_KHRONOS_VALIDATION_LOG_FILENAME=$validation logged "$name" "$@" --audio-driver Dummy -- "$kind" "$results/$name"
  grep -qx '0 checks failed' "$log" || fail "$name ended early; see $log"
  if grep 'ERROR' "$log" | grep -v 'Myriad: .*res://bad/'; then fail "$name had errors; see $log"; fi
  [[ $kind == virtual ]] || messages=1
  (($(grep -c 'WARNING: Myriad' "$log") == messages)) || fail "$name should give $messages warnings; see $log"
  [[ $kind == ordinary || -f $validation ]] || fail "the validation layers did not run"
  # Godot has hazards between its own frames: of copies, with no add-on, and of render passes, which Myriad never has.
  if grep -sA1 '^Validation' "$validation" |
    grep -Ev -e '^(--|Validation)' -e 'WRITE_AFTER_WRITE.* vkCmdCopyBuffer .* another vkCmdCopyBuffer ' \
      -e 'WRITE_AFTER_WRITE.* vkCmdBeginRenderPass .* by vkCmdEndRenderPass '; then
    fail "$name had validation errors; see $validation"
  fi
  echo "$name: $(grep -c '^ok ' "$log") checks passed"
}

check_editor() {
  # As in a project that the add-on has just been copied to.
  rm -r "$project/.godot"/{editor,extension_list.cfg,global_script_class_cache.cfg}
  check first_start ordinary "$godot" --path "$project" --editor res://edited.tscn
  check editor virtual "$godot" --path "$project" --editor res://edited.tscn
}

check_export() {
  local game=$out/exported template=${GODOT_TEMPLATE:-$godot-template-release}
  [[ -f $template ]] || fail "set GODOT_TEMPLATE to the path of Godot's release template for Linux"
  rm -rf "$game"
  mkdir "$game"
  ln -s "$(realpath "$template")" "$project/template"
  logged exporting "$godot" --headless --path "$project" --export-release Linux "$game/game.x86_64"
  check export virtual "$game/game.x86_64"
}

# The sources need Godot's header, so `./dev lint` cannot read them. As there, they are joined and checked as one.
lint() {
  local joined=$out/joined.cpp flags
  find "$checkout/godot/src" -name '*.cpp' | sort |
    while read -r file; do echo '#undef MYR_NEXT_FILE' && cat "$file"; done >"$joined"
  read -ra flags < <(sed -nE 's|.*"command": "[^ ]* (.*) -o .*|\1|p' "$out/compile_commands.json")
  clang-tidy --quiet --config-file="$checkout/.clang-tidy" --header-filter="^$checkout/godot/src/" "$joined" \
    -- "${flags[@]}" -isystem "$(dirname "$(command -v clang-tidy)")/../include"
  echo "lint: clean"
}

run() {
  case $1 in
    forward_plus | mobile) check "$1" virtual "$godot" --path "$project" --rendering-method "$1" ;;
    compatibility) check "$1" ordinary "$godot" --path "$project" --rendering-method gl_compatibility ;;
    editor) check_editor ;;
    export) check_export ;;
    lint) lint ;;
    *) fail "there is no run called $1" ;;
  esac
}

rm -rf "$results"
mkdir -p "$results"
if [[ $* != lint ]]; then
  start_display
  make_project
fi
status=0
for name; do
  # In the background, so that a failure ends this run alone.
  run "$name" &
  wait $! || status=1
done
exit $status
