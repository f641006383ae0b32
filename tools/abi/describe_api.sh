#!/usr/bin/env bash
# Prints what a program can rely on in include/, a fact a line, as "NAME: WHAT". Clang reads the C.
# It fails if the headers break a rule that lets them grow.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../include"

clang() {
  printf '#include <%s>\n' myriad/*.h |
    clang-22 -x c -std=c99 -pedantic -I. -isystem "$(dirname "$(command -v clang-22)")/../include" "$@" -
}
dump() { clang -fsyntax-only -Xclang -ast-dump -Xclang "-ast-dump-filter=$1"; }

if grep -rnwE '(my|MY)_\w*' ../src myriad | grep -v '^myriad/shaders/material.glsl:' >&2; then
  echo "material.glsl leaves names like these to the host" >&2
  exit 1
fi

grep -r '^#include [<"]myriad/' myriad | sed -E 's|^myriad/(.*):#include .myriad/(.*).$|header \1 includes \2: yes|' | sort
grep -oP '^MYR_API [^(]*\K\bmyr\w+' myriad/*.h | sed -E 's|^myriad/(.*):(.*)|header \1 declares \2: yes|'
sed -nE 's/^using (\w+) = (.*);/handle myriad::\1: \2/p' myriad/handles.hpp

clang -E -dM | sed -nE '/MYR_API|MYR_VERSION_(MINOR|PATCH)/d; s/^#define (MYR_\w+) /macro \1: /p' | sort

dump myr | awk -F"'" '
  function endFunction() {
    if (name == "" || comment ~ /Any thread|One thread/) return
    print name ": its comment must say which threads may call it" >"/dev/stderr"
    failed = 1
  }
  /^FunctionDecl/ { endFunction(); name = $1; sub(/ $/, "", name); sub(/.* /, "", name); comment = ""; print "function " name ": " $2 }
  /TextComment/ { sub(/.*Text="/, ""); sub(/"$/, ""); comment = comment $0 }
  END { endFunction(); exit failed }'

dump Myr | awk -F"'" '
  function lastWord(text) { sub(/ $/, "", text); sub(/.* /, "", text); return text }
  /^EnumDecl/ { type = lastWord($0) }
  /EnumConstantDecl/ { name = lastWord($1) }
  /value: Int/ && name != "" { print "enum " type " " name ": " lastWord($0); name = "" }
  /^TypedefDecl/ && $2 !~ /^(struct|enum) / { print "type " lastWord($1) ": " $2 }'

# A layout lists each field under its offset, and the fields of nested structs further in.
# Padding must have a name: what has none may hold anything, so no later field could take its place.
clang -fsyntax-only -Wpadded -Werror -Xclang -fdump-record-layouts-complete | awk -F' *[|] ' '
  $2 ~ /^struct / { name = $2 ~ /^struct Myr/ ? substr($2, 8) : ""; grows = 0 }
  name != "" && $2 ~ /^  [^ ]/ {
    field = type = substr($2, 3)
    sub(/.* /, "", field); sub(/ [^ ]*$/, "", type); sub(/^struct /, "", type); gsub(/_Bool/, "bool", type)
    grows = grows || field == "struct_size"
    if (field !~ /^reserved/) print "field " name "." field ": " type " at " $1 + 0
  }
  name != "" && $2 ~ /sizeof=/ { split($2, size, /[=,]/); print "struct " name ": " (grows ? "at least " : "") size[2] " bytes" }'

# A host calls the constructors of GLSL's structs, so their order counts; but it only reads a MyrPoint.
for file in myriad/shaders/*.glsl; do
  sed 's| *//.*||' "$file" | awk -v file="glsl ${file##*/} " '
    /^struct / { name = $2; members = ""; next }
    /^};/ { if (name != "MyrPoint") print file name ":" members; name = "" }
    name == "MyrPoint" { sub(/;/, ""); print file name "." $2 ": " $1 }
    name != "" { members = members " " $1 " " $2 }
    /^const / { print file $3 ": " $2 }
    /^[a-zA-Z0-9]+ myr[A-Z]/ {
      while ($0 !~ /\)/ && (getline rest) > 0) $0 = $0 rest
      sub(/\).*/, ")"); sub(/\(/, " ("); gsub(/ [a-z_0-9]+,/, ","); sub(/ [a-z_0-9]+\)/, ")")
      called = $2; $2 = ""; $0 = $0; $1 = $1
      print file called ": " $0
    }'
done
