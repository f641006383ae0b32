#!/usr/bin/env bash
# usage: fetch_content.sh BUILD
# Builds the smallest host on shared libraries that FetchContent takes from a git URL, and checks its picture.
# Then it does the same on those as an installed package, with the system's compiler.
set -euo pipefail
build=$1
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# A repository of the sources as they are now, committed or not.
git init --quiet --initial-branch=main origin
cp -r "$checkout"/{CMakeLists.txt,LICENSE,README.md,cmake,docs,examples,include,src} origin
git -C origin add --all
git -C origin -c user.name=test -c user.email=test@localhost commit --quiet --no-gpg-sign --message=Snapshot

build_with "$(cached CMAKE_C_COMPILER)" "$(cached CMAKE_CXX_COMPILER)" "$checkout/tests/package/fetched" game \
  -DCMAKE_PREFIX_PATH="$(cached CMAKE_PREFIX_PATH)" -DCMAKE_CXX_COMPILER_LAUNCHER="$(cached CMAKE_CXX_COMPILER_LAUNCHER)" \
  -DURL="file://$work/origin" -DBUILD_SHARED_LIBS=ON -DCMAKE_UNITY_BUILD=ON \
  -DMYRIAD_INSTALL=ON -DMYRIAD_INSTALL_DEPENDENCIES="$(cached MYRIAD_INSTALL_DEPENDENCIES)" \
  -DCMAKE_DISABLE_FIND_PACKAGE_{meshoptimizer,OpenSubdiv,TBB}=ON

make_ball lumpy 0.15
check_smallest "$build/bin/myriad" lumpy.obj validated game/smallest

echo "The shared libraries, installed and then moved"
quietly cmake --install game --strip --prefix "$work/installed"
mv installed moved
rm -r game
check_package "$work/moved"
check_exports "$work/moved"
build_host moved/share/myriad/examples/smallest host -Dmyriad_ROOT="$work/moved"
validated host/smallest "模型 é.myr" moved.ppm
"$build/bin/myriad_check_picture" moved.ppm reference.png
