#!/usr/bin/env bash
# usage: build.sh BUILD ENVIRONMENT GODOT
# Installs the package in BUILD/godot/package, and against that builds the add-on, BUILD/godot/myriad-godot.zip.
set -euo pipefail
build=$1 environment=$2 godot=$3
out=$build/godot
package=$out/package

if [[ ! $package/installed -nt $build/bin/myriad ]]; then
  cmake --install "$build" --prefix "$package" >/dev/null
  touch "$package/installed"
fi
[[ -f $out/build.ninja ]] ||
  CXX=$environment/bin/c++ cmake -G Ninja -S "$(dirname "${BASH_SOURCE[0]}")/.." -B "$out" --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 -DCMAKE_COMPILE_WARNING_AS_ERROR=ON \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_PREFIX_PATH="$environment" -Dmyriad_ROOT="$package" -DGODOT="$godot"
ninja -C "$out"
rm -rf "$out/addons"
cmake --install "$out" --prefix "$out" --strip >/dev/null
# The environment's compiler adds its own folder to the path.
# shellcheck disable=SC2016 # the dynamic linker expands it
patchelf --set-rpath '$ORIGIN' "$out"/addons/myriad/bin/{libmyriad_godot.so,myriad_import}
cp -r "$package/share/doc/myriad/licences" "$out/addons/myriad"
cmake -E chdir "$out" cmake -E tar cf myriad-godot.zip --format=zip addons
echo "godot: the add-on is $out/myriad-godot.zip"
