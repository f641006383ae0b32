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

clang-tidy --quiet -p "$build" --exclude-header-filter='^$' --checks='-modernize-macro-to-enum' tests/api/from_c.c
if (($# == 0)); then
  mapfile -t sources < <(find apps src tests -name '*.cpp' | sort)
  set -- "${sources[@]}"
fi
printf '%s\0' "$@" | xargs -0 -P "$(nproc)" -n 4 clang-tidy --quiet -p "$build" 2>&1 |
  sed '/^[0-9]* warnings\? generated\.$/d'
echo "lint: clean"
