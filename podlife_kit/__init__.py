"""Rebuilds each pod's life from a dump, a live cluster or pasted text, to find, chart and measure lifecycle bugs.

>>> import podlife_kit as pk
>>> pk.check(pk.load("example:churn")).verdicts["churn"]
'found'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from podlife_kit.errors import PodlifeError
from podlife_kit.version import __version__

if TYPE_CHECKING:
    from podlife_kit.capture import Capture
    from podlife_kit.charts import timeline
    from podlife_kit.checks.model import Evidence, Finding, Outcome
    from podlife_kit.checks.result import Result
    from podlife_kit.checks.run import check
    from podlife_kit.live import record
    from podlife_kit.loading import load, read_text
    from podlife_kit.measures.events import repeated_events
    from podlife_kit.measures.latency import percentiles, shutdown_latency, startup_latency
    from podlife_kit.measures.story import explain
    from podlife_kit.redaction.redactor import redact
    from podlife_kit.reports import report
    from podlife_kit.sharing.batches.fleet import load_fleet
    from podlife_kit.sharing.batches.running import batch
    from podlife_kit.sharing.comparison.judge import compare
    from podlife_kit.store import save

# Names load on first use, so that a command pays only for what it needs.
_HOMES = {
    "capture": ("Capture",),
    "charts": ("timeline",),
    "checks.model": ("Evidence", "Finding", "Outcome"),
    "checks.result": ("Result",),
    "checks.run": ("check",),
    "live": ("record",),
    "loading": ("load", "read_text"),
    "measures.events": ("repeated_events",),
    "measures.latency": ("percentiles", "shutdown_latency", "startup_latency"),
    "measures.story": ("explain",),
    "redaction.redactor": ("redact",),
    "reports": ("report",),
    "sharing.batches.fleet": ("load_fleet",),
    "sharing.batches.running": ("batch",),
    "sharing.comparison.judge": ("compare",),
    "store": ("save",),
}

__all__ = [
    "Capture",
    "Evidence",
    "Finding",
    "Outcome",
    "PodlifeError",
    "Result",
    "__version__",
    "batch",
    "check",
    "compare",
    "explain",
    "load",
    "load_fleet",
    "percentiles",
    "read_text",
    "record",
    "redact",
    "repeated_events",
    "report",
    "save",
    "shutdown_latency",
    "startup_latency",
    "timeline",
]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
