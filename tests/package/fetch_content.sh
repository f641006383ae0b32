#!/usr/bin/env bash
# usage: fetch_content.sh BUILD
# Builds the smallest host on shared libraries that FetchContent takes from a git URL, and checks its picture.
# Then it does the same on those as an installed package.
set -euo pipefail
build=$1
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# A repository of the sources as they are now, committed or not.
git init --quiet --initial-branch=main origin
cp -r "$checkout"/{CMakeLists.txt,LICENSE,README.md,cmake,docs,examples,include,src} origin
git -C origin add --all
git -C origin -c user.name=test -c user.email=test@localhost commit --quiet --no-gpg-sign --message=Snapshot

build_host "$checkout/tests/package/fetched" game -DURL="file://$work/origin" -DBUILD_SHARED_LIBS=ON -DCMAKE_UNITY_BUILD=ON \
  -DMYRIAD_INSTALL=ON -DMYRIAD_INSTALL_DEPENDENCIES="$(cached MYRIAD_INSTALL_DEPENDENCIES)" \
  -DCMAKE_DISABLE_FIND_PACKAGE_{meshoptimizer,OpenSubdiv,TBB}=ON

# usage: check_exports LIBRARY HEADER...
check_exports() {
  diff <(grep -ohP '^MYR_API [^(]*\K\bmyr\w+' "${@:2}" | sort) \
    <(nm --dynamic --defined-only --format=just-symbols "game/_deps/myriad-build/src/libmyriad_$1.so" | sort) ||
    fail "the $1 library must export its API, and nothing else"
}
mapfile -t headers < <(find "$checkout"/include/myriad/*.h ! -name builder.h ! -name headless.h)
check_exports runtime "${headers[@]}"
check_exports headless "$checkout/include/myriad/headless.h"

make_ball lumpy 0.15
check_smallest "$build/bin/myriad" lumpy.obj validated game/smallest

echo "The shared libraries, installed and then moved"
quietly cmake --install game --prefix "$work/installed"
mv installed moved
rm -r game
check_paths "$work"/moved/lib*/libmyriad_{runtime,headless}.so.1
build_host moved/share/myriad/examples/smallest host -Dmyriad_ROOT="$work/moved"
host/smallest "模型 é.myr" moved.ppm
"$build/bin/myriad_check_picture" moved.ppm reference.png
