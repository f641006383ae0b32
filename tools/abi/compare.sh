#!/usr/bin/env bash
# usage: compare.sh FACTS [--record]
# What a release had may never change or go. All else must be as in abi.txt, which --record writes.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
now=$1

# A release copies abi.txt into released/, and adds the copy here. Its sum shows any later edit, with no need for git.
releases=(
  "1.0 2a87b9aaa16a99df3cdca20d3ecf0db02528d95664bdb0fe88de71993b74e18d"
  "1.1 a6f07cdac96a4cfa4476650bdee4715770c5ce1a683a1477108dcc49a25b4305"
)

# usage: differences RECORD
# Prints each, after "removed", "changed" or "new".
differences() {
  awk '
    { name = substr($0, 1, index($0, ": ") - 1); what = substr($0, length(name) + 3) }
    FILENAME == ARGV[1] { was[name] = what; next }
    { seen[name] }
    !(name in was) { print "new      " $0; next }
    what == was[name] { next }
    what ~ /^at least/ && was[name] ~ /^at least/ && substr(what, 10) + 0 > substr(was[name], 10) + 0 { print "new      " $0; next }
    { print "changed  " name ": was " was[name] ", is " what }
    END { for (name in was) if (!(name in seen)) print "removed  " name ": " was[name] }' "$1" "$now" | sort
}

# usage: unannounced RELEASE
# Passes on the breaks whose names are not quoted by the upgrade steps of any later release in the changelog.
unannounced() {
  awk -v heading="## $1." '
    FILENAME == ARGV[1] { reached += index($0, heading) == 1; if (/^#/) is_step = !reached && /Upgrade steps/; if (is_step) steps = steps $0; next }
    !/^new/ && !index(steps, "`" substr($0, 10, index($0, ": ") - 10) "`")' "$here/../../CHANGELOG.md" -
}

for line in "${releases[@]}"; do
  read -r release sum <<<"$line"
  frozen=$here/released/$release.txt
  if ! sha256sum --check --status <<<"$sum  $frozen"; then
    echo "abi: $frozen is not what release $release recorded. Restore it: it never changes." >&2
    exit 1
  fi
  breaks=$(differences "$frozen" | unannounced "$release")
  if [[ -n $breaks ]]; then
    echo "$breaks" >&2
    echo "abi: this breaks programs that were written for release $release. Keep the old, and add beside it." >&2
    exit 1
  fi
done

unrecorded=$(differences "$here/abi.txt")
if [[ ${2:-} == --record ]]; then
  cat "$now" >"$here/abi.txt"
  echo "abi: recorded $(grep -c . <<<"$unrecorded") differences"
elif [[ -n $unrecorded ]]; then
  echo "$unrecorded" >&2
  echo "abi: these are not recorded. If they are meant, run ./dev abi --record" >&2
  exit 1
else
  echo "abi: as recorded, with all that was released"
fi
