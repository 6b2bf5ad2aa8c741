"""The table of built-in checks, in the order in which they are shown."""

from importlib import import_module

from podlife_kit.core.judge.declaration import Check

BUGS = ("churn", "stuck-terminating", "quota-stall", "rollout-availability", "stale-status")
_EVERYDAY = ("node-lost", "crash-loop", "probe-kill", "image-pull", "unschedulable", "start-blocked", "eviction")
# A plugin may have had any later check's name first, and keeps it.
FIRST_RELEASE = frozenset((*BUGS, *_EVERYDAY))
_LATER = ("not-ready", "init-stuck", "rollout-stalled", "create-denied", "job-failed", "drain-blocked", "slow-shutdown")
CHECKS: dict[str, Check] = {
    name: import_module(f"{__package__}.{name.replace('-', '_')}").CHECK
    for name in (*BUGS, *_EVERYDAY, *_LATER, "unexplained")
}
