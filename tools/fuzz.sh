#!/usr/bin/env bash
# usage: ./dev exec tools/fuzz.sh gltf|ply|obj|stl|fbx|image|livery|myr [SECONDS [LIBFUZZER_OPTION...]]
# Fuzzes one reader with libFuzzer, under AddressSanitizer and UBSan. Only the readers are compiled. The corpus and any
# finding stay in build/fuzz/READER. Seeds come from ../shared/models, or $MYRIAD_MODELS, and those of `image` from its
# tests, which cut the KTX2 samples down to size. That and `myr` need ./dev build first.
set -euo pipefail
reader=$1 seconds=${2:-60}
shift $(($# < 2 ? $# : 2))
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
models=${MYRIAD_MODELS:-$root/../shared/models}/formats
prefix=$(dirname "$(command -v clang++-22)")/..
mkdir -p "$root/build/fuzz/$reader"
cd "$root/build/fuzz"

write_rules() {
  cat <<RULES
sanitize = -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
flags = -std=c++20 -O1 -gline-tables-only -ffunction-sections -D_GLIBCXX_ASSERTIONS -DMYRIAD_VERSION='""' \$sanitize \$
  -fsanitize=fuzzer-no-link -I$root/include -I$root/src -I$root/tests -isystem $prefix/include \$
  -isystem $prefix/include/Imath -isystem $prefix/include/OpenEXR
rule compile
  command = clang++-22 \$flags \$more -MMD -MF \$out.d \$in -o \$out
  depfile = \$out.d
  description = \$out
# These files also hold calls to the builder and the compressor, which no reader reaches.
rule link
  command = clang++-22 \$sanitize -fsanitize=fuzzer \$in -o \$out -no-pie -Wl,--unresolved-symbols=ignore-in-object-files \$
    -Wl,-rpath,$prefix/lib -L$prefix/lib \$
    -ldraco -lIex -lmeshoptimizer -lOpenEXR -losdCPU -lpng -lsimdjson -ltbb -ltiff -lturbojpeg -lwebp -lz -lzstd
build common.pch: compile common.h
  more = -x c++-header -fpch-instantiate-templates
RULES
  local objects=()
  while read -r source; do
    objects+=("${source//\//_}.o")
    printf 'build %s: compile %s | common.pch\n  more = -c -include-pch common.pch\n' "${objects[-1]}" "$root/$source"
  done < <(cd "$root" && find src/{core,format,import,livery} tests/fuzz \
    -name '*.cpp' ! -name compression.cpp ! -name '*_writer.cpp')
  echo "build fuzz: link ${objects[*]}"
}

# Prints the seed that a small model makes, in the form that tests/fuzz/readers.cpp takes.
seed_from() {
  case $reader:$1 in
    gltf:*.gltf) sed -E 's/"uri"( *: *"[^"]*\.bin")/"_"\1/' "$1" && printf '\0' && cat "${1%.gltf}.bin" ;;
    gltf:*.glb)
      local json=$(($(od -An -tu4 -j12 -N4 "$1")))
      head -c $((20 + json)) "$1" | tail -c +21 && printf '\0' && tail -c +$((29 + json)) "$1"
      ;;
    obj:*.obj) sed 's/^mtllib.*/mtllib input.mtl/' "$1" && printf '\0' && cat "${1%.obj}.mtl" ;;
    ply:*.ply | stl:*.stl | fbx:*.fbx) cat "$1" ;;
    image:*) cat "$1" ;;
    livery:*.json) cat "$1" ;;
    myr:*.glb | myr:*.stl) "$root/build/release/bin/myriad" build "$1" -o built.myr && cat built.myr ;;
  esac
}

[[ -f common.h ]] || printf '#include <%s>\n' algorithm filesystem format functional map glm/glm.hpp >common.h
write_rules >build.ninja
ninja ${MYRIAD_JOBS:+-j "$MYRIAD_JOBS"} fuzz
cd "$reader"
if [[ ! -d corpus ]]; then
  mkdir corpus
  folders=("$models" "$root/docs/livery.json")
  if [[ $reader == image ]]; then
    mkdir -p seeds
    MYRIAD_IMAGE_SEEDS=$PWD/seeds "$root/build/release/bin/myriad_cpu_tests" \
      '--gtest_filter=ImageFiles.Read*:Ktx2*.Read*' >/dev/null
    folders=(seeds)
  fi
  while read -r model; do
    seed_from "$model" >"corpus/${model##*/}.$reader" 2>/dev/null || true
  done < <(find "${folders[@]}" -type f -size -70k)
  find corpus -empty -type f -delete
fi
MYRIAD_FUZZ=$reader ASAN_OPTIONS=allocator_may_return_null=1 \
  exec ../fuzz corpus -max_total_time="$seconds" -max_len=32768 -timeout=20 -rss_limit_mb=4096 "$@"
