#!/bin/sh
# The first process of one node's own process and mount namespaces. When it ends, so do the node's programs,
# containers and mounts, as in a power cut. What the node keeps in its folder, $1, is its disk and stays.
set -eu
[ $$ = 1 ] || { echo "this runs only as the first process of a node's namespaces" >&2; exit 1; }

mount() {
    command mount --no-mtab "$@"
}

# /proc is still the testbed's, so this is the number by which the supervisor knows us.
read -r outer_pid _ < /proc/self/stat

# The node's own /proc keeps the stand-ins for the kernel's settings that isolate.sh made.
mkdir -p "$1/proc"
mount -t proc proc "$1/proc"
mount --rbind /proc/sys "$1/proc/sys"
mount --move "$1/proc" /proc

cat /proc/sys/kernel/random/uuid > "$1/boot_id"
mount --bind "$1/boot_id" /proc/sys/kernel/random/boot_id

# What a machine keeps in memory: the state of its containers, and its pods' networks.
for folder in /run/containerd /run/netns; do
    mkdir -p "$folder"
    mount -t tmpfs tmpfs "$folder"
done
mount --make-rshared /run

echo "booted as process $outer_pid"
# While a shell waits it also collects the orphans that it inherits, such as containerd's shims.
while sleep 3600; do :; done
