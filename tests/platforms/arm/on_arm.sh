#!/bin/sh
# Usage: on_arm.sh COMMAND...
# Runs a command where Linux starts arm64 programs under qemu. That holds only inside the command's own namespaces,
# which needs Linux 6.7 or later. The programs find their libraries through QEMU_LD_PREFIX.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
tools=$(cd "$here/../../.." && pwd)/.cache/platforms/arm

if [ "$1" != --inside ]; then
  "$here/../unpack_debs.sh" "$tools" qemu-user-static libc6-arm64-cross libgcc-s1-arm64-cross libstdc++6-arm64-cross
  exec unshare --map-root-user --mount --net --pid --fork --kill-child --mount-proc "$0" --inside "$@"
fi
shift

# An ELF file names its processor at byte 18, and 183 stands for arm64.
mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
printf '%s' ":arm64:M:18:\\xb7\\x00::$tools/usr/bin/qemu-aarch64-static:" > /proc/sys/fs/binfmt_misc/register
QEMU_LD_PREFIX=$tools/usr/aarch64-linux-gnu "$@"
