#!/usr/bin/env bash
# usage: unpack_debian.sh FOLDER ARCHITECTURE PACKAGE...
# Unpacks packages of Debian 13, with all that they depend on, into a folder that does not exist yet. They come from the
# system's mirror, so this needs Debian, of any release; it leaves the system's own packages and lists alone.
# DEBIAN_RELEASE names another release to take them from.
set -euo pipefail
folder=$1 architecture=$2
shift 2
work=$(mktemp -d "$folder.XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{{lists,archives}/partial,unpacked}
: >"$work/status"

# shellcheck disable=SC2016 # apt expands it
mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
  awk -v own="$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" '$1 == own && !found++ { print $2 }')
keys=/usr/share/keyrings/debian-archive-keyring.gpg
echo "deb [signed-by=$keys] $mirror ${DEBIAN_RELEASE:-trixie} main" >"$work/sources.list"
options=(-qq -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" -o Debug::NoLocking=1
  -o Acquire::Languages=none -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=-
  -o Dir::State::Lists="$work/lists" -o Dir::State::status="$work/status" -o Dir::Cache="$work")
apt-get "${options[@]}" --error-on=any update
apt-get "${options[@]}" install --yes --download-only --no-install-recommends "$@"
for package in "$work"/archives/*.deb; do dpkg-deb --extract "$package" "$work/unpacked"; done
ln -s usr/lib "$work/unpacked/lib"
mv "$work/unpacked" "$folder"
