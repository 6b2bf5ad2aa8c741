"""How long pods took to start and to stop, with unfinished ones counted as censored."""

from collections.abc import Sequence
from datetime import timedelta

import polars as pl

from podlife_kit.common.errors import not_among
from podlife_kit.core.capture.expressions import collected, seconds
from podlife_kit.core.capture.model import Capture

STARTUP_STAGES = ("scheduling", "sandbox", "pull", "init", "readiness", "total")
_POD = ("namespace", "subject", "node", "name", "uid")
# A pod that turns Ready later than this after its start, plus a period for each failed probe, was likely Ready before.
_SLOW_START_S, _PROBE_PERIOD_S = 120, 10
_SKEW = timedelta(seconds=2)  # times of one moment, in whole seconds and from two clocks, can differ by this
_ROUNDING = 1e-9  # a product of floats may fall just short of the share that it equals
_QUANTILES = {"p50": 0.5, "p95": 0.95, "p99": 0.99}


def startup_latency(capture: Capture) -> pl.DataFrame:
    """One row per pod and stage: `seconds`, and whether that is `censored`, meaning "at least this long".

    Stages run from creation to scheduling, on to the sandbox, on to the main containers' start (split into `pull` and
    `init`), and on to Ready. A stage whose ends are not in the data has no row.

    >>> from podlife_kit import load
    >>> startup_latency(load("example:stuck-terminating")).filter(stage="total")["seconds"].to_list()
    [19.0]
    """
    pods = _milestones(capture)
    until = pl.min_horizontal("deletion_requested", "finished", "last_seen")
    # An object that shows no milestone has not reached it. Events may simply have expired.
    sees_progress = pl.col("shows_transitions")
    has_run = pl.col("phase").is_in(["Running", "Succeeded"]) | pl.col("started").is_not_null()
    is_waiting = ~has_run.fill_null(False) & (sees_progress | pl.col("gone").is_null() & pl.col("only_in_events"))
    never_ready = sees_progress & (pl.col("role") == "service") & pl.col("never_ready")
    pulling = pl.col("pull_s").fill_null(0)

    def stage(name: str, start: str, end: str, is_unfinished: pl.Expr, less: pl.Expr | float = 0) -> pl.LazyFrame:
        finish = pl.coalesce(end, pl.when(is_unfinished).then(until))
        return _rows(pods, name, seconds(finish, start) - less, pl.col(end).is_null())

    stages = [
        stage("scheduling", "created", "scheduled", is_waiting & pl.col("node").is_null()),
        stage("sandbox", "scheduled", "sandbox", is_waiting & pl.col("any_start").is_null()),
        _rows(pods, "pull", pl.col("pull_s"), pl.col("still_pulling")),
        stage("init", "sandbox", "started", is_waiting & ~pl.col("still_pulling").fill_null(False), less=pulling),
        stage("readiness", "started", "ready", never_ready),
        stage("total", "created", "ready", never_ready),
    ]
    return pl.concat(stages).sort("namespace", "subject", "name", "uid", maintain_order=True).pipe(collected)


def shutdown_latency(capture: Capture) -> pl.DataFrame:
    """From the deletion request to the containers' end (`stopping`) and to the object's removal (`total`).

    Pods that only events name have no rows: no event marks the end of a shutdown.
    """
    was_running = (pl.col("finished") >= pl.col("deletion_requested")).fill_null(True)
    pods = capture.lives.lazy().filter(
        ~pl.col("only_in_events"), pl.col("deletion_requested").is_not_null(), was_running
    )

    def stage(name: str, end: pl.Expr) -> pl.LazyFrame:
        return _rows(pods, name, seconds(pl.coalesce(end, "last_seen"), "deletion_requested"), end.is_null())

    stages = [stage("stopping", pl.coalesce("finished", "gone")), stage("total", pl.col("gone"))]
    return pl.concat(stages).sort("namespace", "subject", "name", "uid", maintain_order=True).pipe(collected)


def percentiles(latency: pl.DataFrame, by: str | Sequence[str] = ()) -> pl.DataFrame:
    """`p50`, `p95` and `p99` of each stage, as Kaplan-Meier estimates. `by` is "workload", "node" or any columns.

    A percentile is null where too many pods are unfinished to reach it; it then lies beyond `longest_s`.
    """
    asked = [by] if isinstance(by, str) else list(by)
    keys = [column for name in asked for column in (("namespace", "subject") if name == "workload" else (name,))]
    for key in keys:
        if key not in _POD:
            raise not_among("grouping", key, ("workload", *_POD))
    keys = [*dict.fromkeys(keys), "stage"]
    at_risk = (pl.len() - pl.int_range(pl.len())).over(keys)
    survival = pl.when("censored").then(1.0).otherwise(1 - 1 / at_risk)
    order = pl.col("stage").replace_strict(
        {name: rank for rank, name in enumerate(("stopping", *STARTUP_STAGES))}, return_dtype=pl.Int8
    )
    return (
        latency.lazy()
        .sort("seconds", "censored")
        .with_columns(survival=survival)
        .with_columns(done=1 - pl.col("survival").cum_prod().over(keys))
        .group_by(keys)
        .agg(
            pods=pl.len(),
            censored=pl.col("censored").sum(),
            **{
                name: pl.when(pl.col("done") >= share - _ROUNDING).then("seconds").min()
                for name, share in _QUANTILES.items()
            },
            longest_s=pl.col("seconds").max(),
        )
        .sort(*keys[:-1], order)
        .pipe(collected)
    )


def _rows(pods: pl.LazyFrame, stage: str, length: pl.Expr, censored: pl.Expr) -> pl.LazyFrame:
    # Whole seconds from different clocks can put a stage's end just before its start.
    return pods.select(*_POD, stage=pl.lit(stage), seconds=length.clip(0).round(3), censored=censored).drop_nulls(
        "seconds"
    )


def _milestones(capture: Capture) -> pl.LazyFrame:
    """Lives with their `sandbox`, their pulls, and a `ready` that is known to be the first."""
    stated = (
        capture.pod_revisions.lazy()
        .group_by("uid")
        .agg(
            pl.col("sandbox_ready").min(),
            streamed=pl.col("change").is_not_null().any(),
            readiness_has_changed=(pl.col("ready_changed") > pl.col("accepted") + _SKEW).any(),
        )
    )
    first_runs = capture.containers.lazy().filter(restarts=0).group_by("uid").agg(any_start=pl.min("started"))
    unhealthy = capture.events.lazy().filter(reason="Unhealthy")
    failed_probes = unhealthy.group_by(uid="pod_uid").agg(failed_probes=pl.sum("count"))
    # A snapshot keeps only the latest change of readiness. A late one is the first only if probes failed all along.
    probing_s = _PROBE_PERIOD_S * pl.col("failed_probes").fill_null(0)
    is_first_ready = seconds("ready", "started") <= _SLOW_START_S + probing_s
    # After a restart, a snapshot's times are those of a later run.
    is_first_time = pl.col("streamed").fill_null(False) | (pl.col("restarts").fill_null(0) == 0)
    return (
        capture.lives.lazy()
        .filter(pl.col("role") != "static", pl.col("times_from").ne_missing("ages"))
        .join(_pulls(capture), on="uid", how="left")
        .join(stated, on="uid", how="left")
        .join(first_runs, on="uid", how="left")
        .join(failed_probes, on="uid", how="left")
        .with_columns(
            # The kubelet reports the sandbox late, with the first container's status.
            sandbox=pl.when(is_first_time)
            .then(pl.min_horizontal("sandbox_ready", "began", "any_start"))
            .otherwise("began"),
            ready=pl.when(pl.col("streamed") | (is_first_time & is_first_ready)).then("ready"),
            never_ready=pl.col("ready").is_null()
            & (pl.col("streamed") | ~pl.col("readiness_has_changed").fill_null(False)),
        )
    )


def _pulls(capture: Capture) -> pl.LazyFrame:
    """For each pod, when its kubelet `began` on a container, and how long it pulled images before its first start."""
    on_node = capture.events.lazy().filter(pl.col("reason").is_in(["Pulling", "Pulled", "Created", "Started"]))
    per_container = on_node.group_by("pod_uid", "container").agg(
        began=pl.col("first").min(),
        pulling=pl.col("first").filter(pl.col("reason") == "Pulling").min(),
        # The kubelet drops events when there are many, so any later step shows that the pull ended.
        pulled=pl.col("first").filter(pl.col("reason") != "Pulling").min(),
    )
    return (
        per_container.join(capture.lives.lazy().select("last_seen", "started", pod_uid="uid"), on="pod_uid")
        .filter((pl.col("began") <= pl.col("started") + _SKEW).fill_null(True))
        .with_columns(pulled=pl.coalesce("pulled", "started"))
        .group_by(uid="pod_uid")
        .agg(
            began=pl.col("began").min(),
            pull_s=seconds(pl.coalesce("pulled", "last_seen"), "pulling").clip(0).sum(),
            still_pulling=(pl.col("pulling").is_not_null() & pl.col("pulled").is_null()).any(),
        )
    )
