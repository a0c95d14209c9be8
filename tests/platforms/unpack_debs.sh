#!/bin/sh
# Usage: unpack_debs.sh FOLDER PACKAGE...
# Unpacks Debian's packages into a new folder, with those that they need and this machine lacks. Nothing is installed,
# so no service starts. Does nothing if the folder is there.
set -eu
folder=$1
shift
[ -d "$folder" ] && exit

mkdir -p "$(dirname "$folder")"
work=$(mktemp -d "$folder.XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/archives/partial" "$work/lists/partial" "$work/files"

# With lists and archives of its own, apt changes nothing on the machine and waits for no other apt.
apt() {
  apt-get -qq -o "Dir::Cache=$work" -o "Dir::State::Lists=$work/lists" -o APT::Sandbox::User=root \
    -o Debug::NoLocking=1 "$@" >&2
}
apt update
apt install --download-only --reinstall --no-install-recommends "$@"
for package in "$work"/archives/*.deb; do dpkg-deb --extract "$package" "$work/files"; done
# Another run may have finished first.
mv -T "$work/files" "$folder" || [ -d "$folder" ]
