#!/bin/sh
# Usage: on_disk.sh ignoring-case|no-hard-links COMMAND...
# Runs a command, as root on Debian, with TMPDIR on a new disk:
#   ignoring-case  ZFS that ignores letter case and Unicode form, as a Mac's disk does
#   no-hard-links  exFAT, which ignores case too, and has neither links nor permissions
# TMPDIR lies behind a link, as on macOS. The disk, its mounts and its processes end with the command's namespaces.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
tools=$(cd "$here/../../.." && pwd)/.cache/platforms/disks

if [ "$1" != --inside ]; then
  "$here/../unpack_debs.sh" "$tools" zfs-fuse exfat-fuse exfatprogs iproute2
  exec unshare --mount --net --pid --fork --kill-child --mount-proc "$0" --inside "$@"
fi
kind=$2
shift 2

tool() {
  triplet=$(uname -m)-linux-gnu
  PATH=$tools/sbin:$tools/usr/sbin:$tools/bin:$tools/usr/bin:$PATH:/usr/sbin \
    LD_LIBRARY_PATH=$tools/lib/$triplet:$tools/usr/lib/$triplet env "$@" >&2
}

mount_zfs() {
  mkdir /run/lock /run/zfs
  tool zfs-fuse --no-daemon --no-kstat-mount &
  for _ in $(seq 100); do
    [ -S /run/zfs/zfs_socket ] || sleep 0.1
  done
  tool zpool create -o cachefile=none -O casesensitivity=insensitive -O normalization=formD -m "$2" disk "$1"
}

mount_exfat() {
  tool mkfs.exfat "$1"
  device=$(losetup --find --show "$1")
  status=0
  tool mount.exfat-fuse "$device" "$2" || status=$?
  # A device that is in use is detached when its last user ends.
  losetup --detach "$device"
  return $status
}

tool ip link set lo up
mount -t tmpfs none /run
mkdir /run/disk
truncate --size 1G /run/disk.img
case $kind in
  ignoring-case) mount_zfs /run/disk.img /run/disk ;;
  no-hard-links) mount_exfat /run/disk.img /run/disk ;;
  *) echo "on_disk.sh: there is no kind of disk called $kind" >&2 && exit 2 ;;
esac
mkdir /run/disk/tmp
ln -s disk /run/link
# This shell stays, since the first process of a namespace has to collect those that lose their parents.
TMPDIR=/run/link/tmp "$@"
