"""Churn that shows only in the counts of a controller's events, because they name no pod or always the same one."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_events import Events, events_like

# "Scaled down replica set web-6c7d94b5f8 to 0". An autoscaler also scales often, but not to or from zero.
SCALINGS = Events(["ScalingReplicaSet"], r"(?:to|from) 0\b")
# "create Pod db-0 in StatefulSet db successful"
MEMBER_CREATIONS = Events(["SuccessfulCreate"], "in StatefulSet")

# People also roll out in bursts, and many times over weeks. Only a machine keeps it up for an hour at this pace.
_MIN_SCALING_SPAN_S, _MAX_SCALING_GAP_S = 3600, 300

_COUNT, _SPAN_S = pl.col("count"), seconds("last", "first")


def rescaled_deployments(capture: Capture, min_scalings: int) -> pl.LazyFrame:
    deployment = pl.coalesce("name", pl.col("message").str.extract(r"replica set (\S+)-\w+ "))
    return (
        events_like(capture, SCALINGS)
        .filter(min_scalings <= _COUNT, _SPAN_S.is_between(_MIN_SCALING_SPAN_S, _COUNT * _MAX_SCALING_GAP_S))
        .with_columns(subject="Deployment/" + deployment)
        .pipe(_as_rows, cause=pl.lit("rollouts"), scalings=_COUNT, mean_gap_s=_SPAN_S / _COUNT)
    )


def recreated_members(capture: Capture, min_pods: int, max_lifetime_s: float) -> pl.LazyFrame:
    ended = _COUNT - 1  # each new pod of a name proves that the one before it is gone
    return (
        events_like(capture, MEMBER_CREATIONS)
        .drop_nulls("pod")
        .with_columns(subject="StatefulSet/" + pl.col("message").str.extract(r"in StatefulSet (\S+)"))
        .group_by(*WORKLOAD, "pod")
        .agg(pl.sum("count"), pl.min("first", "reason", "message", "source", "line"), pl.max("last"))
        .filter(ended >= min_pods, _SPAN_S / ended <= max_lifetime_s)
        .pipe(
            _as_rows,
            cause=pl.lit("deleted"),
            creations=_COUNT,
            short_lived_pods=ended,
            mean_gap_s=_SPAN_S / ended,
            latest_pod=pl.col("pod"),
            pods=pl.concat_list("pod"),
        )
    )


def _as_rows(events: pl.LazyFrame, /, **particulars: pl.Expr) -> pl.LazyFrame:
    """The most repeated event speaks for its workload."""
    in_order = events.drop_nulls("subject").sort("count", "message", "last", "line")
    return in_order.unique(WORKLOAD, keep="last").select(
        *WORKLOAD,
        pl.col("reason", "source", "line").name.prefix("event_"),
        holds=True,
        said="message",
        start="first",
        end="last",
        span_s=_SPAN_S,
        how=pl.lit("inferred"),
        **particulars,
    )
