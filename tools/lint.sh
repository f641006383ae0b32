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
headers=-isystem$(dirname "$(command -v clang-tidy)")/../include

# clang-tidy cannot read the compiler's precompiled headers, so it gets its own, from the same commands.
own=$build/lint
mkdir -p "$own"
sed -E "s|-Winvalid-pch -include [^ ]*/([^ /]*)\.dir/cmake_pch.hxx|-include-pch $own/\1.pch|" \
  "$build/compile_commands.json" >"$own/compile_commands.json"
sed -nE 's|.*"command": "[^ ]* (.*) -Winvalid-pch -x c\+\+-header -include ([^ ]*) .*|\2 \1|p' "$build/compile_commands.json" |
  while read -r header options; do
    pch=$own/$(basename "${header%.dir/*}").pch
    [[ $pch -nt $header && $pch -nt environment.yml ]] ||
      sed -E 's/\\(.)/\1/g' <<<"$options" |
      xargs clang++-22 "$headers" -fpch-instantiate-templates -Xclang -include -Xclang "$header" \
        -x c++-header "$header.cxx" -o "$pch"
  done

tidy() {
  local options=(--quiet -p "$own" --extra-arg="$headers")
  # The public headers are C, so they are checked where they are compiled as C.
  [[ $1 != *.c ]] || options+=(--exclude-header-filter='^$' '--checks=-modernize-macro-to-enum,-misc-use-internal-linkage')
  clang-tidy "${options[@]}" "$1"
}
export -f tidy
export own headers

if (($# == 0)); then
  # The largest first, so that all cores finish together.
  mapfile -t sources < <(find apps bench src tests -regex '.*\.c\(pp\)?' -printf '%s %p\n' | sort -rn | cut -d' ' -f2)
  set -- "${sources[@]}"
fi
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\0' "$@" | xargs -0 -P "$(nproc)" -n 1 bash -c 'tidy "$0"' 2>&1 | sed '/^[0-9]* warnings\? generated\.$/d'
echo "lint: clean"
