#!/usr/bin/env bash
# usage: archive.sh BUILD
# Unpacks CPack's archive elsewhere, runs its CLI, builds the examples that it holds, and checks their pictures.
set -euo pipefail
build=$1
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

quietly cpack --config "$build/CPackConfig.cmake" -B packed -D CPACK_ARCHIVE_COMPRESSION_LEVEL=1
package=$work/unpacked
mkdir "$package"
tar -xf packed/myriad-*.tar.gz -C "$package" --strip-components=1
cli=$package/bin/myriad

! grep -rlF -e "$checkout" "$package"/lib*/{cmake,pkgconfig} || fail "these name the checkout"
check_paths "$package"/bin/*

echo "The main job, with the installed CLI"
make_ball lumpy 0.15
quietly "$cli" build lumpy.obj -o lumpy.myr
quietly "$cli" verify lumpy.myr
quietly "$cli" render lumpy.myr -o lumpy.png --size 480x320

build_host "$package/share/myriad/examples" examples -Dmyriad_ROOT="$package"
! ldd examples/smallest/smallest | grep -E 'meshoptimizer|osdCPU|tbb|vulkan' || fail "the headless library links these"

echo "The smallest host"
# shellcheck disable=SC2016 # they are Markdown's
sed -n '/^```c$/,/^```$/{/^```/!p}' "$checkout/README.md" | diff - "$checkout/examples/smallest/main.c" ||
  fail "the README must show this example as it is"
check_smallest "$cli" lumpy.obj validated examples/smallest/smallest

echo "The smallest host, built with pkg-config"
read -ra flags < <(PKG_CONFIG_PATH=$(echo "$package"/lib*/pkgconfig):$(cached CMAKE_PREFIX_PATH)/lib/pkgconfig \
  pkg-config --cflags --libs myriad-headless)
"$(cached CMAKE_C_COMPILER)" -std=c99 -pedantic-errors -o plain "$package/share/myriad/examples/smallest/main.c" \
  "${flags[@]}" -Wl,-rpath,"$package/lib"
./plain lumpy.myr plain.ppm
"$build/bin/myriad_check_picture" plain.ppm reference.png

make_ball ball 0
quietly "$cli" build ball.obj -o ball.myr
for engine in deferred forward; do
  echo "The $engine engine"
  validated "examples/$engine/$engine" ball.myr "$engine.ppm"
  cp "$engine.ppm" "$build"
  "$build/bin/myriad_check_picture" "$engine.ppm" "$engine"
done

echo "A tool that links the builder"
build_host "$checkout/tests/package/tool" tool -Dmyriad_ROOT="$package"
tool/tool lumpy.obj tool.myr
cmp tool.myr tool/by_cli.myr
