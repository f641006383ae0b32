#!/usr/bin/env bash
# usage: get_godot.sh FOLDER ENVIRONMENT
# Puts Debian unstable's Godot and its export template in FOLDER/bin. They run on that release's C library, and on the
# environment's Vulkan loader.
set -euo pipefail
folder=$1 environment=$2
[[ ! -x $folder/bin/godot ]] || exit 0
if ! grep -sqx ID=debian /etc/os-release; then
  echo "dev: only on Debian can this get Godot. Set GODOT to the path of Godot 4.6." >&2
  exit 1
fi
echo "dev: getting Godot into $folder (about 200 MB, once)" >&2
rm -rf "$folder"
DEBIAN_RELEASE=sid "$(dirname "${BASH_SOURCE[0]}")/../../tools/unpack_debian.sh" "$folder" amd64 \
  godot godot-template-release libgl1 >&2

# A launcher would not do, since the editor starts games by its own path.
adopt() {
  patchelf --set-interpreter "$folder/usr/lib64/ld-linux-x86-64.so.2" --force-rpath \
    --set-rpath "$libraries:$libraries/pulseaudio:$environment/lib" --output "$folder/bin/$1" "$folder/usr/bin/$1"
  chmod +x "$folder/bin/$1"
}
libraries=$folder/usr/lib/x86_64-linux-gnu
# A path of its own would hide the program's.
patchelf --remove-rpath "$libraries"/libpulse.so.0.*
mkdir "$folder/bin"
adopt godot-template-release
adopt godot
