#!/usr/bin/env bash
# usage: fetch_content.sh BUILD
# Builds the smallest host on a shared runtime that FetchContent takes from a git URL, and checks its picture.
# Then it does the same on that runtime as an installed package.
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

runtime=game/_deps/myriad-build/src/libmyriad_runtime.so
declared=$(cat "$checkout"/include/myriad/*.h | grep -oP '^MYR_API [^(]*\K\bmyr\w+' |
  grep -vFwf <(grep -oP '^MYR_API [^(]*\K\bmyr\w+' "$checkout/include/myriad/builder.h") | sort)
diff <(echo "$declared") <(nm --dynamic --defined-only --format=just-symbols "$runtime" | sort) ||
  fail "the runtime must export its API, and nothing else"

make_ball lumpy 0.15
check_smallest "$build/bin/myriad" lumpy.obj validated game/smallest

echo "The shared runtime, installed and then moved"
quietly cmake --install game --prefix "$work/installed"
mv installed moved
rm -r game
check_paths "$work"/moved/lib*/libmyriad_runtime.so.1
build_host moved/share/myriad/examples/smallest host -Dmyriad_ROOT="$work/moved"
host/smallest "模型 é.myr" moved.ppm
"$build/bin/myriad_check_picture" moved.ppm reference.png
