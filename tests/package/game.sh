#!/usr/bin/env bash
# usage: game.sh BUILD
# Installs the package elsewhere, builds the game that it holds, and plays that with no window.
set -euo pipefail
build=$1
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

quietly cmake --install "$build" --prefix "$work/package"
build_host package/share/myriad/examples/game game -Dmyriad_ROOT="$work/package" \
  -DCMAKE_PREFIX_PATH="$(cached CMAKE_PREFIX_PATH)" -DGAME_DETAIL=0.01
! ldd game/game | grep -E 'myriad_builder|meshoptimizer|tbb' || fail "the game needs only the runtime"
validated game/game_check "$build/game_pictures"
