#!/usr/bin/env bash
# Fails if a folder includes one that it may not use. docs/architecture.md explains the layers.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"

declare -A may_use=(
  [include]='myriad vulkan render/passes'  # material.glsl brings in the rest of its shader
  [src/layout]='layout'
  [src/core]='core'
  [src/format]='format core layout'
  [src/blocks]='blocks core'
  [src/import]='import blocks core'
  [src/builder]='builder blocks core format layout'
  [src/animation]='animation core'
  [src/livery]='livery core myriad'
  [src/scene]='scene core format layout'
  [src/streaming]='streaming blocks core format layout'
  [src/gpu]='gpu core vulkan'
  [src/render]='render blocks core format gpu layout scene streaming myriad/shaders'
  [src/api]='api animation builder core format gpu import layout livery myriad render scene streaming'
  [src/headless]='headless layout/portable.h core myriad vulkan api/boundary.h api/calls.h'  # the renderer only through the public API
  [python/src]='animation binding commands common export host myriad paint'
  [godot/src]='assets binding layer myriad scene server.h vulkan'
  [examples]='myriad vulkan engine game'
  # The apps see only the public API, and only the commands know the demos.
  [apps/common]='common myriad'
  [apps/animation]='animation common myriad'
  [apps/export]='export animation common myriad'
  [apps/paint]='paint animation common myriad'
  [apps/host]='host animation common myriad vulkan'
  [apps/plants]='plants common host myriad'
  [apps/reference]='reference animation common host myriad vulkan'
  [apps/demos]='demos animation common myriad paint plants/staging.h'
  [apps/commands]='commands animation common demos export host myriad paint plants'
  [apps/viewer]='viewer commands common demos host myriad paint reference vulkan'
  [apps/cli]='cli commands common demos export host myriad paint reference viewer/entry.h'
)

status=0
complain() {
  echo "$1" >&2
  status=1
}

for folder in {src,apps}/*/; do
  [[ -v may_use[${folder%/}] ]] || complain "$folder: not in the table in $0"
done

for folder in "${!may_use[@]}"; do
  while IFS=: read -r file line; do
    path=${line#*[\"<]}
    path=${path%[\">]*}
    allowed=false
    for prefix in ${may_use[$folder]}; do [[ $path/ != "$prefix"/* ]] || allowed=true; done
    $allowed || complain "$file: may not include $path"
    if [[ $file =~ ^src/(render/passes/[^/]*/) && $path == render/passes/* && $path != "${BASH_REMATCH[1]}"* ]]; then
      complain "$file: a pass may not include another, $path"
    fi
  done < <(grep -rE '^#include ("[^"]*/|<(myriad|vulkan)/)' "$folder")
done

if grep -rn '^#include <vulkan/' include | grep -v '^include/myriad/device.h'; then
  complain "of the public headers, only device.h may include Vulkan"
fi
exit $status
