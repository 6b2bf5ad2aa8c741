"""Does a pod keep losing readiness? A watch counts each loss. A snapshot has only its probe's failures to go by."""

import polars as pl

from podlife_kit.core.capture.expressions import TIME, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.window import is_recent

_FAILURES_PER_FLAP = 3  # the default failureThreshold
# A slow start fails nearly every probe, and a blip fails few. A pod that flaps lies between.
_FLAPPING_SHARE = (0.2, 0.7)


def with_flapping(pods: pl.LazyFrame, capture: Capture, min_s: float, min_flaps: int, recent_s: float) -> pl.LazyFrame:
    """Takes pods with the events of their readiness probe, and the time at which their present `run_began`."""
    failures, span_s = pl.col("failures"), seconds("last", "first")
    failed_lately = is_recent(capture, "last", recent_s)
    is_of_this_run = ~(pl.col("restarts") > 0) | (pl.col("run_began") < pl.col("first"))
    fails_often = (failures >= min_flaps * _FAILURES_PER_FLAP) & (span_s >= min_s) & failed_lately & is_of_this_run
    # A table of events prints no counts, but a failure long after the start is not the start's.
    fails_late = pl.col("uncounted") & failed_lately & (seconds("last", "run_began") > min_s)

    changed_since_start = seconds("ready_changed", "run_began") > min_s
    changed_lately = is_recent(capture, "ready_changed", recent_s) & changed_since_start
    failing_share = failures * pl.col("readiness_period_s") / span_s
    seems_to_flap = ~pl.col("watched") & fails_often & changed_lately & failing_share.is_between(*_FLAPPING_SHARE)
    return pods.join(_losses_seen(capture, recent_s), on="uid", how="left", maintain_order="left").with_columns(
        keeps_flapping=((pl.col("flaps") >= min_flaps) | seems_to_flap).fill_null(False),
        seems_to_flap=seems_to_flap,
        may_flap_unseen=~pl.col("watched") & changed_lately.fill_null(True),
        probe_keeps_failing=fails_often | fails_late,
    )


def _losses_seen(capture: Capture, recent_s: float) -> pl.LazyFrame:
    """How often a watch saw each pod lose readiness while all its containers ran on."""
    if capture.pod_revisions.height == capture.pods.height:
        return pl.LazyFrame(schema={"uid": pl.String, "flaps": pl.UInt32, "first_flap": TIME})
    runs = capture.tables["container_revisions"].lazy().filter(pl.col("role") != "init").group_by("revision")
    revisions = capture.pod_revisions.lazy().join(
        runs.agg(pl.sum("restarts"), all_run=(pl.col("state") == "running").all()), on="revision", maintain_order="left"
    )
    same_run = (pl.col("uid") == pl.col("uid").shift()) & (pl.col("restarts").diff().fill_null(0) == 0)
    losses = revisions.filter(same_run, pl.col("ready").shift(), ~pl.col("ready"), ~pl.col("deleting"), "all_run")
    summary = losses.group_by("uid").agg(flaps=pl.len(), first_flap=pl.min("at"), last_flap=pl.max("at"))
    return summary.filter(is_recent(capture, "last_flap", recent_s)).drop("last_flap")
