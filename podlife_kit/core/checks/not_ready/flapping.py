"""Does a pod keep losing readiness? A watch counts each loss. A snapshot has only its probe's failures to go by."""

import polars as pl

from podlife_kit.core.capture.expressions import TIME, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.over_time import readiness_losses
from podlife_kit.core.frames.window import is_recent

_FAILURES_PER_FLAP = 3  # the default failureThreshold
# A slow start fails nearly every probe, and a blip fails few. A pod that flaps lies between.
_FLAPPING_SHARE = (0.2, 0.7)


def with_flapping(pods: pl.LazyFrame, capture: Capture, min_s: float, min_flaps: int, recent_s: float) -> pl.LazyFrame:
    """Takes pods with the events of their readiness probe, and the time at which their present `run_began`."""
    pods = pods.join(_losses_seen(capture, recent_s), on="uid", how="left", maintain_order="left")
    pods = _with_signs_in_a_snapshot(pods, capture, min_s, min_flaps, recent_s)
    was_seen_to_flap = pl.col("flaps") >= min_flaps
    return pods.with_columns(keeps_flapping=(was_seen_to_flap | pl.col("seems_to_flap")).fill_null(False))


def _losses_seen(capture: Capture, recent_s: float) -> pl.LazyFrame:
    """How often a watch saw each pod lose readiness while all its containers ran on, and for how long in all."""
    each_pod_was_seen_once = capture.pod_revisions.height == capture.pods.height
    if each_pod_was_seen_once:  # so there is no history to search
        return pl.LazyFrame(schema={"uid": pl.String, "flaps": pl.UInt32, "lost_s": pl.Float64, "first_flap": TIME})
    losses = readiness_losses(capture).lazy().group_by("uid")
    summary = losses.agg(flaps=pl.len(), lost_s=pl.sum("lasted_s"), first_flap=pl.min("time"), last_flap=pl.max("time"))
    return summary.filter(is_recent(capture, "last_flap", recent_s)).drop("last_flap")


def _with_signs_in_a_snapshot(
    pods: pl.LazyFrame, capture: Capture, min_s: float, min_flaps: int, recent_s: float
) -> pl.LazyFrame:
    """Without a watch there are two signs: a probe that keeps failing, and a Ready condition that changed lately.

    With both, and a probe that also passes for part of the time, a pod `seems_to_flap`. Only a Ready condition that has
    stood still rules flapping out; any other pod `may_flap_unseen`.
    """
    is_unwatched = ~pl.col("watched")
    failed_lately = is_recent(capture, "last", recent_s)
    fails_often = _has_failed_often(min_s, min_flaps) & failed_lately
    # A table of events prints no counts, but a failure long after the start is not the start's.
    fails_late = pl.col("uncounted") & failed_lately & _is_after_the_start("last", min_s)
    failing_share = pl.col("failures") * pl.col("readiness_period_s") / seconds("last", "first")
    ready_changed_lately = is_recent(capture, "ready_changed", recent_s) & _is_after_the_start("ready_changed", min_s)
    return pods.with_columns(
        seems_to_flap=is_unwatched & fails_often & ready_changed_lately & failing_share.is_between(*_FLAPPING_SHARE),
        may_flap_unseen=is_unwatched & ready_changed_lately.fill_null(True),
        probe_keeps_failing=fails_often | fails_late,
    )


def _has_failed_often(min_s: float, min_flaps: int) -> pl.Expr:
    """Often enough for `min_flaps` losses, over `min_s` or more, and all since its last restart."""
    is_enough = (pl.col("failures") >= min_flaps * _FAILURES_PER_FLAP) & (seconds("last", "first") >= min_s)
    is_of_this_run = (pl.col("restarts") == 0) | (pl.col("run_began") < pl.col("first"))
    return is_enough & is_of_this_run


def _is_after_the_start(time: str, min_s: float) -> pl.Expr:
    return seconds(time, "run_began") > min_s
