"""Churn that shows only in the counts of a controller's events, because they name no pod or always the same one."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, collected, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_events import Events, events_like

# An autoscaler also scales often, but not to or from zero.
_SCALINGS = Events(["ScalingReplicaSet"], r"(?:to|from) 0\b")
_MEMBERS = Events(["SuccessfulCreate"], "in StatefulSet")
COUNTED = (_SCALINGS, _MEMBERS)
_MIN_SCALING_SPAN_S, _MAX_SCALING_GAP_S = 3600, 300


def churn_by_counts(capture: Capture, min_pods: int, max_lifetime_s: float, min_scalings: int) -> list[pl.LazyFrame]:
    count, span_s = pl.col("count"), seconds("last", "first")
    scaled = events_like(capture, _SCALINGS).filter(
        count >= min_scalings, span_s.is_between(_MIN_SCALING_SPAN_S, count * _MAX_SCALING_GAP_S)
    )
    scaled = scaled.with_columns(
        subject="Deployment/" + pl.coalesce("name", pl.col("message").str.extract(r"replica set (\S+)-\w+ ")),
        scalings=count,
        mean_gap_s=span_s / count,
        cause=pl.lit("rollouts"),
    )
    # Each new pod of a name proves that the one before it is gone.
    members = (
        events_like(capture, _MEMBERS)
        .group_by("namespace", "pod", subject="StatefulSet/" + pl.col("message").str.extract(r"in StatefulSet (\S+)"))
        .agg(pl.sum("count"), pl.min("first", "reason", "message", "source", "line"), pl.max("last"))
        .with_columns(mean_gap_s=span_s / (count - 1), short_lived_pods=count - 1, creations=count, latest_pod="pod")
        .filter(count > min_pods, pl.col("mean_gap_s") <= max_lifetime_s, pl.col("pod").is_not_null())
        .with_columns(cause=pl.lit("deleted"), pods=pl.concat_list("pod"))
    )
    return [_as_rows(events.lazy()) for events in map(collected, (scaled, members)) if events.height]


def _as_rows(events: pl.LazyFrame) -> pl.LazyFrame:
    most_counted = events.drop_nulls("subject").sort("count", "message").unique(WORKLOAD, keep="last")
    return most_counted.select(
        *WORKLOAD,
        pl.col("^(?:cause|scalings|mean_gap_s|short_lived_pods|creations|latest_pod|pods)$"),
        pl.col("reason", "source", "line").name.prefix("event_"),
        holds=True,
        said="message",
        start="first",
        end="last",
        span_s=seconds("last", "first"),
        how=pl.lit("inferred"),
    )
