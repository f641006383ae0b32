#!/usr/bin/env bash
# usage: game.sh BUILD PREFIX
# Installs the package in BUILD/game/package, and builds examples/game against that, in BUILD/game.
set -euo pipefail
build=$1 prefix=$2
game=$build/game
package=$game/package

if [[ ! $package/installed -nt $build/bin/myriad ]]; then
  cmake --install "$build" --prefix "$package" >/dev/null
  touch "$package/installed"
fi
[[ -f $game/build.ninja ]] ||
  CC=$prefix/bin/cc CXX=$prefix/bin/c++ cmake -G Ninja -S "$(dirname "${BASH_SOURCE[0]}")/../examples/game" -B "$game" \
    --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -Dmyriad_ROOT="$package" -DCMAKE_PREFIX_PATH="$prefix"
ninja -C "$game" game
