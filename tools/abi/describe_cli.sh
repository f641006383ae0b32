#!/usr/bin/env bash
# usage: describe_cli.sh MYRIAD
# Prints what a script can rely on in the CLI, a fact a line, as "NAME: WHAT". It reads the help, and runs each command
# that prints JSON.
set -euo pipefail
myriad=$(realpath "$1")
model=$(realpath "$(dirname "${BASH_SOURCE[0]}")/triangle.gltf")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export MYRIAD_CACHE=$work

run() { "$myriad" "$@" 2>messages || { cat messages >&2 && return 1; }; }

# usage: options [COMMAND]
# In the help, an option's form fills the first 30 columns, or else its line. Those that take a NAME may list them.
options() {
  run "$@" --help | awk -v command="cli ${1:-myriad} " '
    function endOption(    names, count, i) {
      sub(/ +$/, "", help)
      if (!sub(/^[^:[]*: /, "", help) || form !~ /^NAME/) return
      count = split(help, names, / *, */)
      for (i = 1; i <= count; ++i) print command option " " names[i] ": a choice"
    }
    substr($0, 1, 30) !~ /[^ ]/ { help = help " " substr($0, 31); next }
    /^ +[-A-Z]/ {
      endOption()
      is_short = substr($0, 30, 1) == " " && !/ $/
      form = is_short ? substr($0, 1, 30) : $0
      help = is_short ? substr($0, 31) : ""
      sub(/ (Excludes|Needs):.*/, "", form); gsub(/ +/, " ", form); gsub(/^ | $/, "", form)
      if (match(form, /^-., /)) { print command substr(form, 1, 2) ": short"; form = substr(form, 5) }
      option = form
      sub(/ .*/, "", option)
      form = substr(form, length(option) + 2)
      print command option ": " (form != "" ? form : option ~ /^-/ ? "a flag" : "optional")
    }
    END { endOption() }'
}

# usage: keys OUTPUT
# Reads JSON, and prints the path and the type of each key, but for those in an array that a key holds.
keys() {
  grep -oE '"([^"\\]|\\.)*":?|[][{}]|[-0-9a-z.+]+' | awk -v output="json $1 " '
    NR == 1 && /^\[/ { next }
    /:$/ { key = substr($0, 2, length($0) - 3); next }
    key != "" && arrays == 0 {
      print output path[depth] key ": " (/^\{/ ? "object" : /^\[/ ? "array" : /^"/ ? "string" : /^[tf]/ ? "boolean" : "number")
    }
    /^\{/ { ++depth; path[depth] = key == "" ? "" : path[depth - 1] key "." }
    /^\}/ { --depth }
    /^\[/ { ++arrays }
    /^\]/ { --arrays }
    { key = "" }'
}

options
for command in $(run --help | sed -nE '/^SUBCOMMANDS/,$ s/^  ([a-z]+) .*/\1/p'); do options "$command"; done

view=("$model" --size 16x16 --samples 1 --no-shadows --budget 8)
run info "$model" --json | keys info
run export "$model" -o cut.ply | keys export
run render "${view[@]}" -o picture.png --stats stats.json
keys render <stats.json
# The passes may differ from one release to the next.
run bench "${view[@]}" --json --frames 2 --path --cuts | keys bench |
  grep -vP 'gpu_ms\.(?!(visibility|shadows|shading|total|update|plants):)'
run bench "${view[@]}" --json --frames 2 --compare 0.1 --counts --cameras 0 | keys bench |
  grep -E ' (camera|counts|difference)[.:]'
run bench "${view[@]}" --json --dolly | keys "bench --dolly"
