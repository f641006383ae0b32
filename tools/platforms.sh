#!/usr/bin/env bash
# usage: platforms.sh BUILD [windows|arm64] [MODEL]
# Cross-builds and installs the runtime, builds the smallest host on that, and has it draw a .myr that was built here.
# docs/platforms.md says what it needs. What it fetches and builds stays in .dev/cross and build/.
set -euo pipefail
build=$1 platforms=${2:-windows arm64} model=${3:+$(realpath "$3")}
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tests/package/common.sh"
cross=$checkout/.dev/cross
export PATH=$PATH:$cross/tools/bin CCACHE_BASEDIR=$checkout

need() { command -v "$1" >/dev/null || fail "this needs $1, from the package $2"; }

# usage: fetch FOLDER PLATFORM PACKAGE...
fetch() {
  [[ -d $cross/$1/conda-meta ]] ||
    quietly micromamba create --yes --no-rc --channel conda-forge --prefix "$cross/$1" --platform "$2" "${@:3}"
}

# usage: cross_build PLATFORM ZSTD_PREFIX SHARED
# Leaves the package and the host in $work/PLATFORM.
cross_build() {
  local folder=$checkout/build/$1
  local options=(-G Ninja --toolchain "$checkout/cmake/toolchains/$1.cmake" -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_PREFIX_PATH="$2;$(cached CMAKE_PREFIX_PATH)" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON)
  quietly cmake -S "$checkout" -B "$folder" "${options[@]}" -DBUILD_SHARED_LIBS="$3" -DMYRIAD_BUILDER=OFF \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
  quietly cmake --build "$folder"
  quietly cmake --install "$folder" --prefix "$work/$1"
  quietly cmake -S "$checkout/examples/smallest" -B "$1/host" "${options[@]}" -Dmyriad_ROOT="$work/$1"
  quietly cmake --build "$1/host"
}

# usage: build_file_check COMPILER OUTPUT
build_file_check() {
  "$1" -std=c++20 -static -I "$checkout/src" -o "$2" "$checkout/tests/package/check_files.cpp" \
    "$checkout"/src/core/{file*,formatted}.cpp
}

# Wine reaches Vulkan through X. A C program gets its arguments in the code page, so they are spelled as that would
# read them, and the library receives the bytes of UTF-8.
under_wine() {
  local argument arguments=()
  for argument; do arguments+=("$(iconv -f cp1252 -t utf-8 <<<"$argument")"); done
  wine "${arguments[@]}"
}

check_windows() {
  need wine wine
  fetch win-64 win-64 zstd=1.5.7
  cross_build windows "$cross/win-64/Library" ON
  cp windows/bin/*.dll "$cross/win-64/Library/bin/zstd.dll" windows/host
  build_file_check x86_64-w64-mingw32-g++ check_files.exe

  local display
  mkfifo number
  Xvfb -displayfd 3 -nolisten tcp 3>number 2>xvfb.log &
  x_server=$!
  trap 'wineserver --wait; kill "$x_server"; rm -rf "$work"' EXIT
  read -r display <number
  export DISPLAY=:$display LC_ALL=C.UTF-8 WINEPREFIX=$cross/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
  wine check_files.exe
  check_smallest "$build/bin/myriad" "$model" under_wine windows/host/smallest.exe
}

# The default processor has pointer authentication, which is very slow to emulate.
under_qemu() {
  local root=$cross/debian-arm64
  qemu-aarch64 -cpu cortex-a72 -L "$root" -E LD_LIBRARY_PATH="$cross/linux-aarch64/lib" -U VK_ADD_LAYER_PATH \
    -E VK_DRIVER_FILES="$root/usr/share/vulkan/icd.d/lvp_icd.json" "$@"
}

check_arm64() {
  need qemu-aarch64 qemu-user
  fetch linux-aarch64 linux-aarch64 zstd=1.5.7
  # Debian 12's lavapipe aborts in LLVM there.
  [[ -d $cross/debian-arm64 ]] ||
    quietly "$checkout/tools/unpack_debian.sh" "$cross/debian-arm64" arm64 mesa-vulkan-drivers libvulkan1
  cross_build arm64 "$cross/linux-aarch64" OFF
  build_file_check aarch64-conda-linux-gnu-g++ check_files
  under_qemu check_files
  check_smallest "$build/bin/myriad" "$model" under_qemu arm64/host/smallest
}

need micromamba micromamba
fetch tools linux-64 gxx_impl_win-64=15.2.0 gxx_impl_linux-aarch64=15.2.0
[[ -n $model ]] || { make_ball lumpy 0.15 && model=lumpy.obj; }
for platform in $platforms; do
  [[ $platform == windows || $platform == arm64 ]] || fail "$platform: the platforms are windows and arm64"
  echo "== $platform"
  "check_$platform"
  cp smallest.ppm "$checkout/build/$platform"
done
