#!/usr/bin/env bash
# usage: lint.sh BUILD [FILE...]
# Checks formatting, the layers and the scripts, then runs clang-tidy on the files given, or on all.
set -euo pipefail
build=$1
shift
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools/format.sh --dry-run
tools/check_layers.sh
shellcheck dev .ci/run tools/*.sh

# The environment's compiler finds its headers without being told, so they are not in its commands.
tidy=(clang-tidy --quiet -p "$build" --extra-arg="-isystem$(dirname "$(command -v clang-tidy)")/../include")
"${tidy[@]}" --exclude-header-filter='^$' --checks=-modernize-macro-to-enum,-misc-use-internal-linkage tests/api/from_c.c
if (($# == 0)); then
  mapfile -t sources < <(find apps bench src tests -name '*.cpp' | sort)
  set -- "${sources[@]}"
fi
printf '%s\0' "$@" | xargs -0 -P "$(nproc)" -n 4 "${tidy[@]}" 2>&1 |
  sed '/^[0-9]* warnings\? generated\.$/d'
echo "lint: clean"
