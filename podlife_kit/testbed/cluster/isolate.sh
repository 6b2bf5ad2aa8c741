#!/bin/sh
# Gives the testbed places of its own to write to, since read_only.sh has closed the host's.
# Runs in the shared folder. $1 is the folder of the Kubernetes release, and $2 that of CoreDNS, if it is installed.
set -eu
[ "$PPID" = 1 ] || { echo "only the testbed's supervisor runs this" >&2; exit 1; }

# Left to itself, mount keeps notes in the host's /run.
mount() {
    command mount --no-mtab "$@"
}

# All state lives in memory under /run, and goes with the namespace. The host folders that we
# need are bound into it first, since they may lie under a folder that is about to be covered.
mkdir run
mount -t tmpfs tmpfs run
mkdir -p run/podlife/release run/podlife/coredns run/podlife/shared run/podlife/tunables
install -m 755 "${0%/*}/runc.sh" run/podlife/runc
install "${0%/*}/boot.sh" run/podlife/boot.sh
mount --bind "$1" run/podlife/release
if [ -d "$2" ]; then mount --bind "$2" run/podlife/coredns; fi
mount --bind . run/podlife/shared
mount --move run /run
mount --make-rshared /run
for folder in /var/lib /var/log /tmp /dev/shm; do
    mount -t tmpfs tmpfs "$folder"
done

# The kubelet insists on these kernel settings, and is shown stand-ins that already have them.
for group in vm kernel; do
    mount --bind "/proc/sys/$group" "/proc/sys/$group"
    mount -o remount,bind,ro "/proc/sys/$group"
done
for tunable in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    name=${tunable%=*}
    echo "${tunable#*=}" > "/run/podlife/tunables/${name##*/}"
    mount --bind "/run/podlife/tunables/${name##*/}" "/proc/sys/$name"
done

# It also follows the kernel's log, which is the host's, and closed to most users.
if [ -e /dev/kmsg ]; then mount --bind /dev/null /dev/kmsg; fi

ip link set lo up
