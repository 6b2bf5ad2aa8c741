"""How much a capture could see: which kinds it holds in full, and how near its "now" is to the truth."""

from collections.abc import Callable
from datetime import timedelta
from functools import cache, partial

import polars as pl

from podlife_kit.core.capture import coverage
from podlife_kit.core.capture.expressions import moment, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.caching import once_per_capture

# With events on this many objects in its last minute, a dump's latest time is close to when it was made.
_BUSY_OBJECTS = 5


def covers(capture: Capture, kind: str, how: str = "listed") -> pl.Expr:
    """Whether the kind was `listed`, or `watched`, in a row's namespace."""
    return _covers_of(capture)(kind, how)


def has_all(capture: Capture, kind: str) -> pl.Expr:
    """Whether the kind was either listed or watched in a row's namespace, so that what is not there does not exist."""
    return covers(capture, kind) | covers(capture, kind, "watched")


def is_recent(capture: Capture, time: pl.Expr | str, recent_s: float) -> pl.Expr:
    """Whether a time is at most so long before the capture. An unknown time may be."""
    return (seconds(moment(capture.clock.now), time) <= recent_s).fill_null(True)


@once_per_capture
def clock_is_tight(capture: Capture) -> bool:
    """Whether "now" is near the time of capture.

    A dump that states no time gets the latest time in it. On a quiet cluster that may be hours too early, and then
    trouble that looks young may be old.
    """
    has_ages = "ages" in capture.pods["times_from"]  # which count back from the true time of capture
    if capture.clock.how != "inferred" or not capture.clock.dated or has_ages:
        return True
    last_minute = capture.events.filter(pl.col("last") >= capture.clock.now - timedelta(seconds=60))
    return last_minute["name"].n_unique() >= _BUSY_OBJECTS


def watched_s(capture: Capture) -> float:
    """For how long the pods were watched."""
    watches = capture.coverage.filter(coverage.IS_WATCHED, kind="Pod")
    start, end = watches.select(pl.min("watched_from"), pl.max("watched_to")).row(0)
    return capture.seconds_covered(start, end) if start and end else 0


@once_per_capture
def _covers_of(capture: Capture) -> Callable[[str, str], pl.Expr]:
    return cache(partial(coverage.covers, capture.coverage))
