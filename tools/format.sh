#!/usr/bin/env bash
# Runs clang-format over all C, C++ and GLSL with the options given: -i to format, or --dry-run to check.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

git ls-files -z --cached --others --exclude-standard --deduplicate \
  '*.c' '*.h' '*.cpp' '*.hpp' '*.glsl' '*.comp' '*.mesh' '*.vert' '*.frag' |
  while IFS= read -r -d '' file; do [[ ! -f $file ]] || printf '%s\0' "$file"; done |
  xargs -0 clang-format --Werror "$@"
