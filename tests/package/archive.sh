#!/usr/bin/env bash
# usage: archive.sh BUILD
# Unpacks CPack's archive elsewhere, runs its CLI, builds the examples that it holds with the system's compiler, and
# checks their pictures.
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
check_package "$package"
! is_portable || check_exports "$package"

echo "The main job, with the installed CLI"
make_ball lumpy 0.15
quietly "$cli" build lumpy.obj -o lumpy.myr
quietly "$cli" verify lumpy.myr
quietly "$cli" render lumpy.myr -o lumpy.png --size 480x320

if [[ -f $package/bin/myriad-viewer.so ]]; then
  echo "The viewer loads, and gets as far as looking for a display"
  ! env -u DISPLAY -u WAYLAND_DISPLAY "$cli" view lumpy.myr 2>viewer.log || fail "it opened a window"
  grep -q 'there is no display' viewer.log || fail "$(cat viewer.log)"
fi

# The engines need glm, glslc and Vulkan's loader, and lavapipe needs the environment's C++ library.
build_host "$package/share/myriad/examples" examples -Dmyriad_ROOT="$package" -DCMAKE_PREFIX_PATH="$(cached CMAKE_PREFIX_PATH)"
! ldd examples/smallest/smallest | grep -E 'meshoptimizer|osdCPU|tbb|vulkan' || fail "the headless library links these"

echo "The smallest host"
# shellcheck disable=SC2016 # they are Markdown's
sed -n '/^```c$/,/^```$/{/^```/!p}' "$checkout/README.md" | diff - "$checkout/examples/smallest/main.c" ||
  fail "the README must show this example as it is"
check_smallest "$cli" lumpy.obj validated examples/smallest/smallest

echo "The smallest host, built with pkg-config"
read -ra flags < <(PKG_CONFIG_PATH=$(echo "$package"/lib*/pkgconfig):$(cached CMAKE_PREFIX_PATH)/lib/pkgconfig \
  pkg-config --cflags --libs myriad-headless)
"$(host_compiler cc CMAKE_C_COMPILER)" -std=c99 -pedantic-errors -o plain "$package/share/myriad/examples/smallest/main.c" \
  "${flags[@]}" -isystem "$(cached CMAKE_PREFIX_PATH)/include" -Wl,-rpath,"$package/lib"
./plain lumpy.myr plain.ppm
"$build/bin/myriad_check_picture" plain.ppm reference.png

# Its structs are smaller than today's, and it makes its own device.
echo "The smallest host of release 1.0, built with that release's headers"
old=$checkout/tests/package/released/1.0
environment=$(cached CMAKE_PREFIX_PATH)
read -ra flags < <(PKG_CONFIG_PATH=$(echo "$package"/lib*/pkgconfig):$environment/lib/pkgconfig pkg-config --libs myriad)
"$(cached CMAKE_C_COMPILER)" -std=c99 -o old "$old/smallest.c" -I "$old" -isystem "$environment/include" "${flags[@]}" \
  -L "$environment/lib" -lvulkan -Wl,-rpath,"$package/lib"
! is_portable || ldd old | grep -F "libmyriad_runtime.so.1 => $package/" >/dev/null || fail "it must load the package's library"
check_smallest "$cli" lumpy.obj validated ./old

make_ball ball 0
quietly "$cli" build ball.obj -o ball.myr
for engine in deferred forward; do
  echo "The $engine engine"
  validated "examples/$engine/$engine" ball.myr "$engine.ppm"
  cp "$engine.ppm" "$build"
  "$build/bin/myriad_check_picture" "$engine.ppm" "$engine"
done

echo "Tools that link the builder"
build_host "$checkout/tests/package/tool" tool -Dmyriad_ROOT="$package"
tool/tool lumpy.obj tool.myr
cmp tool.myr tool/by_cli.myr
printf 'newmtl picture\nmap_Kd lumpy.png\n' >flag.mtl
printf 'mtllib flag.mtl\nusemtl picture\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n' >flag.obj
tool/host flag.obj host.myr
quietly "$cli" build flag.obj -o flag.myr
cmp host.myr flag.myr
