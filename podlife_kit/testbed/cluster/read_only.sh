#!/bin/sh
# Runs its arguments with all of the host's files read-only, except for the current folder.
# A hostPath volume is a view of these mounts, so no pod can write to the host either.
set -eu
[ $$ = 1 ] || { echo "this runs only as the first process of the testbed's namespaces" >&2; exit 1; }

shared=$(pwd -P)
mount --no-mtab --bind "$shared" "$shared"

findmnt --raw --noheadings --output TARGET | while read -r escaped; do
    target=$(env printf %b "$escaped")  # findmnt writes a space as \x20
    # The new /proc holds the private network's settings. A mount that we cannot reach, no pod can.
    if [ "$target" != "$shared" ] && [ "$target" != /proc ] && mountpoint -q "$target"; then
        mount --no-mtab -o remount,bind,ro "$target"
    fi
done

# A disk's device can be written even on a read-only mount.
find /dev -xdev -type b 2> /dev/null | while read -r disk; do
    mount --no-mtab --bind /dev/null "$disk"
done

# The kubelet remounts what it binds for a subPath, which would make that writable again. But the kernel locks the
# flags of mounts that are copied into another user namespace, even against root: see mount_namespaces(7).
# So a helper makes such a copy, and we go on in a copy of the helper's.
helper=$(unshare --user --map-root-user --mount sh -c 'echo $$; exec sleep infinity >&-' &)
exec nsenter --target "$helper" --mount unshare --mount \
    sh -ec 'kill "$1"; cd "$2"; shift 2; exec "$@"' sh "$helper" "$shared" "$@"
