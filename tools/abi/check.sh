#!/usr/bin/env bash
# usage: check.sh MYRIAD [--record]
# Compares the headers and the CLI with abi.txt. What is recorded there may never change or go; what is new must be
# recorded, which --record does. docs/integration.md says how to add to the API.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
record=$here/abi.txt
now=$(mktemp)
trap 'rm -f "$now"' EXIT

"$here/describe_api.sh" >"$now"
"$here/describe_cli.sh" "$1" >>"$now"

# Prints each difference, after "removed", "changed" or "new".
compare() {
  awk '
    { name = substr($0, 1, index($0, ": ") - 1); what = substr($0, length(name) + 3) }
    FILENAME == ARGV[1] { was[name] = what; next }
    { seen[name] }
    !(name in was) { print "new      " $0; next }
    what == was[name] { next }
    what ~ /^at least/ && was[name] ~ /^at least/ && substr(what, 10) + 0 > substr(was[name], 10) + 0 { print "new      " $0; next }
    { print "changed  " name ": was " was[name] ", is " what }
    END { for (name in was) if (!(name in seen)) print "removed  " name ": " was[name] }' "$record" "$now" | sort
}

differences=$(compare)
if grep -v '^new\|^$' <<<"$differences" >&2; then
  echo "abi: this breaks programs that were written for an earlier release. Keep the old, and add beside it." >&2
  exit 1
elif [[ ${2:-} == --record ]]; then
  cat "$now" >"$record"
  echo "abi: recorded $(grep -c ^new <<<"$differences") additions"
elif [[ -n $differences ]]; then
  echo "$differences" >&2
  echo "abi: these are not recorded. If they are to stay for good, run ./dev abi --record" >&2
  exit 1
else
  echo "abi: as recorded"
fi
