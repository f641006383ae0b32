#!/usr/bin/env bash
# usage: lint.sh BUILD PYTHON [FILE...]
# Checks formatting, the layers and the scripts, then runs clang-tidy on the files given, or on all.
set -euo pipefail
build=$1 python=$2
shift 2
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools/format.sh --dry-run
tools/check_layers.sh
shellcheck dev .ci/run tools/*.sh tools/abi/*.sh godot/tools/*.sh tests/{package,tools}/*.sh
ruff check --quiet
ruff format --check --quiet
mypy --no-error-summary --python-executable "$python"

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
  local options=(--quiet -p "$own" --config-file=.clang-tidy --extra-arg="$headers")
  # The public headers are C, so they are checked where they are compiled as C.
  [[ $1 != *.c ]] || options+=(--exclude-header-filter='^$' '--checks=-modernize-macro-to-enum,-misc-use-internal-linkage')
  clang-tidy "${options[@]}" "$1"
}

members() { sed -nE 's|^#include "(.*)"$|\1|p' "$1"; }

# Most of a file's time is the same for every file, so a unity build is checked a unit at a time. Some checks look only
# at the main file, so the unit's files are joined, not included. Findings come from each file alone, with its lines.
tidy_unit() {
  local files file status=0 joined=${1%.cxx}.joined.cpp
  mapfile -t files < <(members "$1")
  # A change of macros tells readability-duplicate-include that a header may be included again.
  awk -F'"' '!/^#include/ { print; next } { print "#undef MYR_NEXT_FILE"; while ((getline line <$2) > 0) print line }' "$1" >"$joined"
  if ((${#files[@]} > 1)) && tidy "$joined" &>"$joined.log"; then return; fi
  for file in "${files[@]}"; do tidy "$file" || status=1; done
  return $status
}
export -f tidy members tidy_unit
export own headers

mapfile -t units < <(sed -nE 's|.*"file": "(.*/Unity/.*_cxx\.cxx)".*|\1|p' "$build/compile_commands.json")

# Each unit's command serves its joined text and each of its files.
for unit in "${units[@]}"; do
  entry=$(grep -B2 -F "\"file\": \"$unit\"" "$own/compile_commands.json")
  { echo "${unit%.cxx}.joined.cpp" && members "$unit"; } |
    while read -r file; do printf ',{%s "output": ""}\n' "${entry//"$unit"/$file}"; done
done >"$own/members.json"
{ sed '$d' "$own/compile_commands.json" && cat "$own/members.json" && echo ']'; } >"$own/all.json"
mv "$own/all.json" "$own/compile_commands.json"

if (($# == 0)); then
  # The units and then the largest files first, so that all cores finish together.
  mapfile -t sources < <(find "$PWD"/{apps,bench,examples,python,src,tests} -name released -prune -o -regex '.*\.c\(pp\)?' -printf '%s %p\n' |
    sort -rn | cut -d' ' -f2- | grep -vxFf <(for unit in "${units[@]}"; do members "$unit"; done))
  set -- "${units[@]}" "${sources[@]}"
fi
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\0' "$@" | xargs -0 -P "$(nproc)" -n 1 bash -c 'if [[ $0 == *.cxx ]]; then tidy_unit "$0"; else tidy "$0"; fi' 2>&1 |
  sed '/^[0-9]* warnings\? generated\.$/d'
echo "lint: clean"
