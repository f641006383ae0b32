#!/usr/bin/env bash
# Tries to get a break past the check of the API, in a copy that has no git history.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

start() {
  rm -rf tools
  mkdir tools
  cp -r "$root/tools/abi" tools
  cp "$root/CHANGELOG.md" .
  cp tools/abi/abi.txt facts
}

# usage: expect STATUS TEXT [--record]
expect() {
  local status=0
  tools/abi/compare.sh facts "${@:3}" &>said || status=$?
  [[ $status == "$1" ]] && grep -qF "$2" said && return
  echo "line ${BASH_LINENO[0]}: wanted status $1 and \"$2\", and got $status and:" && cat said && exit 1
}

start
expect 0 "as recorded"

# A function goes, and then its line in each record in turn.
gone='/^function myrDestroySource:/d'
sed -i "$gone" facts
expect 1 "removed  function myrDestroySource"
sed -i "$gone" tools/abi/abi.txt
expect 1 "removed  function myrDestroySource"
expect 1 "removed  function myrDestroySource" --record
sed -i "$gone" tools/abi/released/*
expect 1 "Restore it"
rm tools/abi/released/*
expect 1 "Restore it"

# A field moves. Only an upgrade step that names it lets that pass.
start
sed -i 's/^\(field MyrMap.image: .* at \).*/\199/' facts tools/abi/abi.txt
expect 1 "changed  field MyrMap.image"
step="- \`field MyrMap.image\` has moved."
echo "$step" >>CHANGELOG.md
expect 1 "changed  field MyrMap.image"
sed -i "0,/^## /s//## Unreleased\n### Upgrade steps\n$step\n&/" CHANGELOG.md
expect 0 "as recorded"

# What is new must be recorded, and may go again until it is released.
start
echo "function myrNew: void (void)" >>facts
expect 1 "not recorded"
expect 0 "recorded 1" --record
sed -i '$d' facts
expect 1 "not recorded"
expect 0 "recorded 1" --record
