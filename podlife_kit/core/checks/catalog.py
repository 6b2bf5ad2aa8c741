"""The built-in checks, in the order in which they are shown."""

from collections.abc import Iterable, Mapping
from importlib import import_module

from podlife_kit.core.judge import choosing
from podlife_kit.core.judge.declaration import Check
from podlife_kit.core.judge.plugins import Plugin

BUGS = ("churn", "stuck-terminating", "quota-stall", "rollout-availability", "stale-status")
_EVERYDAY = (
    *("node-lost", "crash-loop", "probe-kill", "image-pull", "unschedulable", "start-blocked", "eviction"),
    *("not-ready", "init-stuck", "rollout-stalled", "create-denied", "job-failed", "drain-blocked", "slow-shutdown"),
    *("no-endpoints", "invariant"),
)
# Each is the `CHECK` of the file or folder that bears its name.
CHECKS: dict[str, Check] = {
    name: import_module(f"{__package__}.{name.replace('-', '_')}").CHECK for name in (*BUGS, *_EVERYDAY, "unexplained")
}


def choose(
    checks: str | Iterable[str] | None, settings: Mapping[str, object], plugins: Iterable[Plugin]
) -> choosing.Choice:
    """From these and the plugins. Commands call it before they read, so that a typo does not cost a long wait."""
    return choosing.choose(CHECKS, checks, settings, plugins)
