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

is_portable() { [[ $(cached MYRIAD_INSTALL_DEPENDENCIES) == ON ]]; }

# usage: build_with C_COMPILER CXX_COMPILER SOURCE FOLDER [CMAKE_OPTION...]
# With no build type it is not optimised, which is quickest.
build_with() {
  quietly cmake -G Ninja -S "$3" -B "$4" -DCMAKE_C_COMPILER="$1" -DCMAKE_CXX_COMPILER="$2" "${@:5}"
  quietly cmake --build "$4" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

# The system's own compiler of this name, for a package that is portable; otherwise the build's, which is in VARIABLE.
# usage: host_compiler NAME VARIABLE
host_compiler() {
  if is_portable && [[ -x /usr/bin/$1 || -v CI ]]; then echo "/usr/bin/$1"; else cached "$2"; fi
}

# usage: build_host SOURCE FOLDER [CMAKE_OPTION...]
# Of the environment, the host of a portable package sees only Vulkan's headers: its libraries would hide what is missing.
build_host() {
  local found
  found=-DCMAKE_PREFIX_PATH=$(cached CMAKE_PREFIX_PATH)
  ! is_portable || found=-DVulkanHeaders_DIR=$(cached VulkanHeaders_DIR)
  build_with "$(host_compiler cc CMAKE_C_COMPILER)" "$(host_compiler c++ CMAKE_CXX_COMPILER)" "$1" "$2" "$found" "${@:3}"
}

# usage: check_package FOLDER
# A portable one loads nothing but its own and the system's, and has the licence of each library that it carries.
check_package() {
  is_portable || return 0
  local files library name
  mapfile -t files < <(find "$1" -type f \( -path "$1/bin/*" -o -name '*.so' -o -name '*.so.*' \))
  ! ldd "${files[@]}" | grep '=>' | grep -vE "=> ($work|/lib|/usr/lib)" || fail "these are not in the package"
  ! "$(cached CMAKE_READELF)" --dynamic "${files[@]}" | grep -E 'PATH.*(\[|:)[^$ ]' ||
    fail "these search outside the package"
  ! grep -rlF -e "$checkout" -e "$(realpath "$checkout")" -e "$(cached CMAKE_PREFIX_PATH)" -e "$build" -e "$work" "$1" ||
    fail "these name a folder of this machine"
  ! grep -rlF feedstock_root "$1"/lib* || fail "these name the folder that conda-forge built them in"
  ! ldd "$1"/lib*/libmyriad_{runtime,headless}.so | grep stdc++ || fail "a game would need this"

  local licences=$1/share/doc/myriad/licences
  for library in "$1"/lib*/myriad/* glm.hpp json.hpp xxhash.h; do
    library=${library##*/}
    name=$(grep -F "${library/-myriad/}" "$licences/README.md" | cut -d' ' -f2) || fail "$library has no licence"
    grep -rqiE 'copyright|permission' "$licences/$name" || fail "$licences/$name lacks the text"
  done
}

# usage: check_exports PACKAGE
check_exports() {
  local library headers
  for library in "$1"/lib*/libmyriad_*.so; do
    case $library in
      *_runtime.so) mapfile -t headers < <(find "$1"/include/myriad/*.h ! -name builder.h ! -name environment_file.h ! -name headless.h) ;;
      *_builder.so) headers=("$1"/include/myriad/{builder,environment_file}.h) ;;
      *) headers=("$1/include/myriad/$(basename "${library##*_}" .so).h") ;;
    esac
    diff <(grep -ohP '^MYR_API [^(]*\K\bmyr\w+' "${headers[@]}" | sort) \
      <(nm --dynamic --defined-only --format=just-symbols "$library" | sort) ||
      fail "$library must export its API, and nothing else"
  done
}

# usage: make_ball NAME LUMPS
make_ball() { awk -v name="$1" -v lumps="$2" -f "$checkout/tests/package/ball.awk"; }

# Runs a host under the validation layers, and prints its output. Any message from them fails.
# They and Vulkan's loader lie in the environment, where a host of the system's compiler would not look.
validated() {
  VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_KHRONOS_VALIDATION_VALIDATE_SYNC=1 \
    LD_LIBRARY_PATH=$(cached CMAKE_PREFIX_PATH)/lib \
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
