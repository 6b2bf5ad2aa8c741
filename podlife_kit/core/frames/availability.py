"""How many of a workload's pods were available over time, counted rightly and naively."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD
from podlife_kit.core.capture.lives.spans import pod_spans


def availability(lives: pl.DataFrame, revisions: pl.DataFrame, workloads: pl.DataFrame) -> pl.DataFrame:
    """One row at each change: `available` pods are Ready and not Terminating; `naive` adds `terminating_ready`."""
    spans = pod_spans(lives, revisions.join(lives, on="uid", how="semi", maintain_order="left"))
    is_last = pl.col("uid").ne_missing(pl.col("uid").shift(-1))
    ready = spans.with_columns(is_last=is_last).filter("ready").join(lives.select("uid", "gone"), on="uid")
    ready = _after_min_ready(ready, workloads)
    # Clocks give whole seconds, and changes within one second cannot be put in order.
    starts = ready.select(*WORKLOAD, "deleting", time=pl.col("start").dt.truncate("1s"), step=1)
    # The last span of a pod that is still there ends only because the data does.
    ended = ready.filter(~pl.col("is_last") | pl.col("gone").is_not_null())
    ends = ended.select(*WORKLOAD, "deleting", time=pl.col("end").dt.truncate("1s"), step=-1)
    # Each workload's count opens at zero, when its first pod appears.
    openings = lives.group_by(WORKLOAD).agg(time=pl.col("first_seen").min().dt.truncate("1s"))
    steps = pl.concat([starts, ends, openings.select(*WORKLOAD, deleting=False, time="time", step=0)])
    return (
        steps.drop_nulls("time")
        .group_by(*WORKLOAD, "time")
        .agg(
            available=(pl.col("step") * ~pl.col("deleting")).sum(),
            terminating_ready=(pl.col("step") * pl.col("deleting")).sum(),
        )
        .sort(*WORKLOAD, "time")
        .with_columns(pl.col("available", "terminating_ready").cum_sum().over(WORKLOAD))
        .with_columns(naive=pl.col("available") + pl.col("terminating_ready"))
    )


def _after_min_ready(ready: pl.DataFrame, workloads: pl.DataFrame) -> pl.DataFrame:
    """A pod counts only once it has been Ready for its workload's minReadySeconds."""
    waits = workloads.filter(pl.col("min_ready_s") > 0).select(
        "namespace", "min_ready_s", subject=pl.format("{}/{}", "kind", "name")
    )
    if waits.is_empty():
        return ready
    # Spans that touch are one stretch of readiness, and the wait begins anew with each stretch.
    stretch = (pl.col("start") != pl.col("end").shift()).fill_null(True).cum_sum().over("uid")
    ready = ready.join(
        waits.unique(WORKLOAD, keep="last"), on=WORKLOAD, how="left", nulls_equal=True, maintain_order="left"
    )
    counts_from = pl.col("start").min().over("uid", "stretch") + pl.duration(seconds=pl.col("min_ready_s").fill_null(0))
    delayed = ready.with_columns(stretch=stretch).with_columns(start=pl.max_horizontal("start", counts_from))
    return delayed.filter(pl.col("start") <= pl.col("end"))
