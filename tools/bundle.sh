#!/usr/bin/env bash
# usage: bundle.sh BUILD PREFIX OUT.tar.xz
# Packs the CLI, the benchmarks, the game's too, and the GPU tests, with their libraries and the validation layers.
# The other machine needs only glibc and a Vulkan driver, and Python for the suite of benchmarks.
# The viewer's module stays behind, as it needs a desktop.
set -euo pipefail
build=$1 prefix=$2 out=$3

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
top=$work/myriad
mkdir -p "$top"/{bin,lib,layers}

cp "$build"/bin/myriad{,_gpu_tests,_bench_*} "$top/bin"
cp "$build/examples/game/game_bench" "$top/bin"
layer=libVkLayer_khronos_validation.so
cp -L "$prefix/lib/$layer" "$top/lib"
sed "s|\"library_path\": *\"[^\"]*\"|\"library_path\": \"../lib/$layer\"|" \
  "$prefix/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json" >"$top/layers/validation.json"

# The environment may be reached through a link, so a library is known by what it is, not by how its path is spelled.
ldd "$top"/bin/* "$prefix/lib/$layer" | awk '$2 == "=>" { print $1, $3 }' | sort -u -k1,1 |
  while read -r name path; do
    [[ $(realpath "$path") != "$(realpath "$prefix")"/* ]] || cp -L "$path" "$top/lib/$name"
  done

strip=("$prefix"/bin/*-conda-linux-gnu-strip)
for file in "$top"/bin/* "$top"/lib/*; do
  "${strip[0]}" --strip-unneeded "$file"
  # shellcheck disable=SC2016 # the loader expands it
  patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$file"
done

cp -r "$build/examples/game/data" "$top/bin"

cat >"$top/myriad" <<'LAUNCHER'
#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
VK_ADD_LAYER_PATH=$here/layers exec "$here/bin/myriad" "$@"
LAUNCHER
# NVIDIA's driver stops loading after about 30 instances in one process, so the tests run in shards.
cat >"$top/test" <<'LAUNCHER'
#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
export VK_ADD_LAYER_PATH="$here/layers" GTEST_TOTAL_SHARDS=16
seq 0 15 | xargs -P 2 -I {} env GTEST_SHARD_INDEX={} "$here/bin/myriad_gpu_tests" "$@"
LAUNCHER
chmod +x "$top"/{myriad,test}
root=$(dirname "${BASH_SOURCE[0]}")/..
cp "$root/LICENSE" "$top"
libraries=("$top"/lib/*)
python3 "$root/cmake/licences.py" "$prefix" "$top/licences" "${libraries[@]##*/}" \
  include/{CLI/CLI.hpp,fast_float/fast_float.h,glm/glm.hpp,nlohmann/json.hpp,vulkan/vulkan.h,xxhash.h}

mkdir "$top/suite"
cp "$root"/bench/suite/*.py "$top/suite"
cat >"$top/bench" <<'LAUNCHER'
#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
exec python3 -B "$here/suite" --programs "$here/bin" "$@"
LAUNCHER
chmod +x "$top/bench"

tar -C "$work" -c myriad | xz --threads=0 >"$work/bundle"
mv "$work/bundle" "$out"
echo "$out: $(du -h --apparent-size "$out" | cut -f1). Unpack it, then run myriad/myriad, myriad/test or myriad/bench." >&2
