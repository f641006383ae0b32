#!/usr/bin/env bash
# usage: test.sh BUILD GODOT [RUN...]
# Unpacks the built add-on into a fresh project, and checks it in a real Godot, under Xvfb and the validation layers.
# The runs are forward_plus, mobile, compatibility, fallbacks, editor, export, help and lint; by default, all of them.
# TOPICS may name some of those in godot/tests/topics, with commas between them.
set -euo pipefail
build=$1 godot=$2
shift 2
(($#)) || set -- forward_plus mobile compatibility fallbacks editor export help lint
# shellcheck source=godot/tools/project.sh
source "$(dirname "${BASH_SOURCE[0]}")/project.sh"
project=$out/tests
results=$out/results
expected='ERROR: Myriad: (Faulty|.*res://bad/)' # The errors that the checks provoke.
# Godot's own: of a BoneAttachment3D in the release template, and of a render thread as it ends.
expected+="|Signal: 'skeleton_updated', callable: ''|function .finalize. can only be called from the render thread"

# Godot's settings and its compiled shaders stay out of the user's home, and last from run to run.
export XDG_CONFIG_HOME=$out/home/config XDG_DATA_HOME=$out/home/data XDG_CACHE_HOME=$out/home/cache
export VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
export VK_KHRONOS_VALIDATION_VALIDATE_SYNC=1 VK_KHRONOS_VALIDATION_REPORT_FLAGS=error
export VK_KHRONOS_VALIDATION_ENABLE_MESSAGE_LIMIT=0
# Checking Godot's shaders takes most of a run, and the library's tests check its own.
export VK_KHRONOS_VALIDATION_CHECK_SHADERS=${VK_KHRONOS_VALIDATION_CHECK_SHADERS:-0}
# Lavapipe would take longer to optimise Godot's shaders than to draw these small pictures.
export GALLIVM_PERF=nopt

# Each model is there twice: in models/ for Godot's own importer, and in assets/ for Myriad's.
make_project() {
  local model
  rm -rf "$project"
  mkdir "$project"
  cp "$checkout/godot/tests/"{make_models.gd,project.godot} "$project"
  mkdir "$project"/{assets,bad,models}
  logged "$results/model.log" "$godot" --headless --path "$project" --script make_models.gd
  for model in skinned/{CesiumMan,RobotExpressive} vegetation/CommonTree_1; do
    cp "$MYRIAD_MODELS/$model.glb" "$project/models" 2>/dev/null || echo "skipped: there is no $model"
  done
  cp "$project"/models/*.glb "$project/assets"
  for model in "$project"/assets/*.glb; do import_as_asset "$model"; done
  import_as_asset "$project/assets/wall.glb" as_pieces=true
  import_as_asset "$project/assets/tree.glb" foliage=1
  # Godot cannot make tangents for this one, which has no UVs.
  printf '[params]\nmeshes/ensure_tangents=false\n' >"$project/models/RobotExpressive.glb.import"
  echo "This is no model." >"$project/bad/text.ply"

  model=$project/assets/rings.myr
  logged "$results/build.log" "$build/bin/myriad" build "$project/models/rings.glb" -o "$model"
  : >"$project/bad/empty.myr"
  head -c 3000 "$model" >"$project/bad/truncated.myr"
  cp "$project/project.godot" "$project/bad/text.myr"
  # The tables come first, so this file opens.
  head -c $(($(stat -c%s "$model") / 4)) "$model" >"$project/bad/bad_pages.myr"
  truncate --reference "$model" "$project/bad/bad_pages.myr"

  copy_project tests
  chmod -x "$project/addons/myriad/bin/myriad_import" # As Godot's own installer leaves it.
  logged "$results/import.log" "$godot" --headless --path "$project" --import
  if grep ERROR "$results/import.log" | grep -Ev "$expected"; then fail "the import had errors"; fi
}

# usage: check NAME virtual|ordinary COMMAND...
check() {
  local name=$1 kind=$2 log=$results/$1.log validation=$results/$1/validation.log messages=0
  shift 2
  mkdir "$results/$name"
  VK_KHRONOS_VALIDATION_LOG_FILENAME=$validation logged "$log" "$@" --audio-driver Dummy -- \
    "$kind" "$results/$name" "${TOPICS:-}"
  grep -qx '0 checks failed' "$log" || fail "$name ended early; see $log"
  if grep 'ERROR' "$log" | grep -Ev "$expected"; then fail "$name had errors; see $log"; fi
  [[ $kind == virtual ]] || messages=1
  (($(grep -c 'WARNING: Myriad shows' "$log") == messages)) || fail "$name should give $messages warnings; see $log"
  [[ $kind == ordinary || -f $validation ]] || fail "the validation layers did not run"
  # Godot has hazards between its own frames: of copies, with no add-on, and of render passes, which Myriad never has.
  # Its reflection probes also have a wrong barrier, its VoxelGI has a linear sampler for an image of integers, and its
  # SDFGI has an array of images for a sky that is one.
  if grep -sA1 '^Validation' "$validation" |
    grep -Ev -e '^(--|Validation)' -e '^vkCmdPipelineBarrier.*SHADER_READ_BIT. is not supported .*FRAGMENT_TESTS' \
      -e '^vkCmdDispatch.* Set 0, Binding 14, .* VK_FILTER_LINEAR ' \
      -e '^vkCmdDispatch.* Set 1, Binding 0, .* VK_IMAGE_VIEW_TYPE_2D_ARRAY but ' \
      -e 'WRITE_AFTER_WRITE.* vkCmdCopyBuffer .* another vkCmdCopyBuffer ' \
      -e 'WRITE_AFTER_WRITE.* vkCmdBeginRenderPass .* by vkCmdEndRenderPass '; then
    fail "$name had validation errors; see $validation"
  fi
  echo "$name: $(grep -c '^ok ' "$log") checks passed"
}

# usage: check_game NAME virtual|ordinary [OPTION...]
check_game() {
  check "$1" "$2" "$godot" --path "$project" --fixed-fps 30 "${@:3}"
}

check_fallbacks() {
  check_without_library
  # With such a thread Godot never ends its device, of which the validation layers would list every object.
  TOPICS=rays VK_INSTANCE_LAYERS='' check_game render_thread ordinary --render-thread separate
  # A device that has too little for the renderer. Runs are subshells, so the trap is this one's alone.
  trap 'rm "$project/override.cfg"' EXIT
  printf '[rendering]\nmyriad/budget_mib=100000000\n' >"$project/override.cfg"
  TOPICS=rays check_game weak_device ordinary
}

# As on a platform that has none.
check_without_library() {
  local bare=$results/without_library
  mkdir "$bare"
  cp -r "$project"/{addons,project.godot} "$bare"
  rm -r "$bare/addons/myriad/bin"
  logged "$bare.log" "$godot" --headless --path "$bare" --import
  grep -q 'Myriad: its library has not loaded' "$bare.log" || fail "nothing says that the library is missing; see $bare.log"
  echo "without_library: the editor says why"
}

# Godot's built-in help is made from the same comments.
check_help() {
  local pages=$results/help
  mkdir "$pages"
  logged "$results/help.log" "$godot" --headless --path "$project" --doctool "$pages" --gdscript-docs res://addons/myriad
  python3 "$checkout/godot/tools/check_help.py" "$pages"/Myriad*.xml
}

check_editor() {
  # As in a project that the add-on has just been copied to.
  rm -r "$project/.godot"/{editor,extension_list.cfg,global_script_class_cache.cfg}
  check first_start ordinary "$godot" --path "$project" --editor res://edited.tscn
  check editor virtual "$godot" --path "$project" --editor res://edited.tscn
}

check_export() {
  export_game tests
  grep -q 'WARNING: Myriad: res://bad/text.ply' "$out/tests-export.log" || fail "the export did not warn of a bad model"
  TOPICS=${TOPICS:-characters,failures,plants} check export virtual "$out/tests-game/game.x86_64" --fixed-fps 30
}

# The sources need Godot's header, so `./dev lint` cannot read them. As there, they are joined and checked as one.
lint() {
  local joined=$out/joined.cpp flags
  find "$checkout/godot/src" -name '*.cpp' | sort |
    while read -r file; do echo '#undef MYR_NEXT_FILE' && cat "$file"; done >"$joined"
  read -ra flags < <(sed -nE 's|.*"command": "[^ ]* (.*) -o .*myriad_godot.dir.*|\1|p' "$out/compile_commands.json")
  clang-tidy --quiet --config-file="$checkout/.clang-tidy" --header-filter="^$checkout/godot/src/" "$joined" \
    -- "${flags[@]}" -isystem "$(dirname "$(command -v clang-tidy)")/../include"
  echo "lint: clean"
}

run() {
  case $1 in
    forward_plus | mobile) check_game "$1" virtual --rendering-method "$1" ;;
    compatibility) check_game "$1" ordinary --rendering-method gl_compatibility ;;
    fallbacks) check_fallbacks ;;
    editor) check_editor ;;
    export) check_export ;;
    help) check_help ;;
    lint) lint ;;
    *) fail "there is no run called $1" ;;
  esac
}

rm -rf "$results"
mkdir -p "$results"
if [[ $* != lint ]]; then
  start_display "$results/xvfb.log"
  make_project
fi
status=0
for name; do
  # In the background, so that a failure ends this run alone.
  run "$name" &
  wait $! || status=1
done
exit $status
