"""Rebuilds each pod's life from a dump, a live cluster or pasted text, to find, chart and measure lifecycle bugs.

>>> import podlife_kit as pk
>>> pk.check(pk.load("example:churn")).verdicts["churn"]
'found'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.version import __version__

if TYPE_CHECKING:
    from podlife_kit.core.api import Result, availability, check, explain
    from podlife_kit.core.capture.loading import load, read_text
    from podlife_kit.core.capture.model import Capture
    from podlife_kit.core.capture.store import save
    from podlife_kit.core.charts import timeline
    from podlife_kit.core.frames.latency import percentiles, shutdown_latency, startup_latency
    from podlife_kit.core.frames.over_time import quota_holders, quota_refusals, quota_use, readiness_changes, restarts
    from podlife_kit.core.frames.pod_events import Events, with_events
    from podlife_kit.core.frames.pod_states import container_states, pod_states
    from podlife_kit.core.frames.repeated_events import repeated_events
    from podlife_kit.core.frames.workload_states import workload_states
    from podlife_kit.core.judge.deciding import decide, first_fitting
    from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure
    from podlife_kit.core.judge.model import Evidence, Finding, Outcome
    from podlife_kit.core.live import record
    from podlife_kit.share.batches.fleet import load_fleet
    from podlife_kit.share.batches.running import batch
    from podlife_kit.share.comparison.judge import compare
    from podlife_kit.share.redaction.redactor import redact
    from podlife_kit.share.reports import report

# Names load on first use, so that a command pays only for what it needs.
_HOMES = {
    "core.api": ("Result", "availability", "check", "explain"),
    "core.capture.model": ("Capture",),
    "core.charts": ("timeline",),
    "core.judge.declaration": ("Alert", "Cause", "CausedBy", "Check", "Figure"),
    "core.judge.deciding": ("decide", "first_fitting"),
    "core.frames.pod_events": ("Events", "with_events"),
    "core.frames.pod_states": ("container_states", "pod_states"),
    "core.frames.workload_states": ("workload_states",),
    "core.judge.model": ("Evidence", "Finding", "Outcome"),
    "core.live": ("record",),
    "core.capture.loading": ("load", "read_text"),
    "core.frames.repeated_events": ("repeated_events",),
    "core.frames.latency": ("percentiles", "shutdown_latency", "startup_latency"),
    "core.frames.over_time": ("quota_holders", "quota_refusals", "quota_use", "readiness_changes", "restarts"),
    "share.redaction.redactor": ("redact",),
    "share.reports": ("report",),
    "share.batches.fleet": ("load_fleet",),
    "share.batches.running": ("batch",),
    "share.comparison.judge": ("compare",),
    "core.capture.store": ("save",),
}

__all__ = [
    "Alert",
    "Capture",
    "Cause",
    "CausedBy",
    "Check",
    "Events",
    "Evidence",
    "Figure",
    "Finding",
    "Outcome",
    "PodlifeError",
    "Result",
    "__version__",
    "availability",
    "batch",
    "check",
    "compare",
    "container_states",
    "decide",
    "explain",
    "first_fitting",
    "load",
    "load_fleet",
    "percentiles",
    "pod_states",
    "quota_holders",
    "quota_refusals",
    "quota_use",
    "read_text",
    "readiness_changes",
    "record",
    "redact",
    "repeated_events",
    "report",
    "restarts",
    "save",
    "shutdown_latency",
    "startup_latency",
    "timeline",
    "with_events",
    "workload_states",
]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
