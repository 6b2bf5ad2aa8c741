#!/bin/sh
# runc, as the testbed's containerd calls it.

# A container's terminals belong to group 5, which does not exist where only the user's own group is mapped.
for argument; do
    if [ "$previous" = --bundle ]; then sed -i 's/,"gid=5"//' "$argument/config.json"; fi
    previous=$argument
done

# In rootless mode runc does without cgroups.
exec runc --rootless=true "$@"
