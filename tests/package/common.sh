# shellcheck shell=bash
# For scripts that use the package as a stranger would. It takes `build`, and moves to a new folder outside the checkout.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
export CCACHE_BASEDIR=$work MYRIAD_CACHE=$work/cache

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# The value of a variable in the build's CMake cache.
cached() { sed -n "s/^$1:[A-Z]*=//p" "${build:?}/CMakeCache.txt"; }

# Runs a command, and shows what it printed only if it fails.
quietly() { "$@" >"$work/quiet.log" 2>&1 || { cat "$work/quiet.log" && fail "$*"; }; }

# usage: build_host SOURCE FOLDER [CMAKE_OPTION...]
# It has the build's compilers. With no build type it is not optimised, which is quickest.
build_host() {
  quietly cmake -G Ninja -S "$1" -B "$2" -DCMAKE_PREFIX_PATH="$(cached CMAKE_PREFIX_PATH)" \
    -DCMAKE_C_COMPILER="$(cached CMAKE_C_COMPILER)" -DCMAKE_CXX_COMPILER="$(cached CMAKE_CXX_COMPILER)" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$(cached CMAKE_CXX_COMPILER_LAUNCHER)" "${@:3}"
  quietly cmake --build "$2" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

# usage: check_paths FILE...
# Installed with their dependencies, these load nothing but those and the system's, and name no folder of this machine.
check_paths() {
  [[ $(cached MYRIAD_INSTALL_DEPENDENCIES) == ON ]] || return 0
  ! ldd "$@" | grep '=>' | grep -vE "=> ($work|/lib|/usr/lib)" || fail "these are not in the package"
  ! "$(cached CMAKE_READELF)" --dynamic "$@" | grep -E 'PATH.*(\[|:)[^$ ]' || fail "these search outside the package"
}

# usage: make_ball NAME LUMPS
make_ball() { awk -v name="$1" -v lumps="$2" -f "$checkout/tests/package/ball.awk"; }

# Runs a host under the validation layers, and prints its output. Any message from them fails.
validated() {
  VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_KHRONOS_VALIDATION_VALIDATE_SYNC=1 \
    VK_KHRONOS_VALIDATION_REPORT_FLAGS=error,warn VK_KHRONOS_VALIDATION_LOG_FILENAME=$work/validation.log "$@" || fail "$*"
  [[ -f $work/validation.log ]] || fail "the validation layers did not run"
  [[ ! -s $work/validation.log ]] || fail "$(cat "$work/validation.log")"
  rm "$work/validation.log"
}

# usage: check_smallest CLI MODEL COMMAND...
# The CLI builds the model, and the smallest host draws that. It must match the source as drawn with ordinary meshes.
check_smallest() {
  local cli=$1 model=$2 said x y z
  quietly "$cli" build "$model" -o "模型 é.myr"
  said=$("${@:3}" "模型 é.myr" smallest.ppm | tr -d '\r')
  IFS=, read -r x y z <<<"${said##* }"
  quietly "$cli" render "$model" --reference --no-shadows -o reference.png --size 480x320 --fov 60 \
    --eye="$x,$y,$z" --target="$x,$y,$(awk "BEGIN { printf \"%.9g\", $z - 1 }")"
  "$build/bin/myriad_check_picture" smallest.ppm reference.png
}
