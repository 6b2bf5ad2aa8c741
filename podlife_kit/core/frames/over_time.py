"""Public frames of what changed over time. docs/api.md describes their columns."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames import quota
from podlife_kit.core.frames.availability import availability
from podlife_kit.core.frames.caching import once_per_capture
from podlife_kit.core.kube.reasons import FINISHED_PHASES

_POD = (*WORKLOAD, "name", "uid", "node")


def restarts(capture: Capture) -> pl.DataFrame:
    """One row for each run of a container that ended and was, or is about to be, followed by another."""
    runs = capture.container_revisions.drop_nulls("last_finished").select(
        "uid",
        "container",
        time="last_finished",
        ran_s=seconds("last_finished", "last_started"),
        reason="last_reason",
        exit_code="last_exit_code",
        # The kubelet counts a restart once the next run has begun.
        number=pl.col("restarts") + pl.col("state").eq_missing("waiting"),
    )
    once = runs.unique(["uid", "container", "time"], keep="first", maintain_order=True)
    return capture.lives.select(_POD).join(once, on="uid").sort("time", "uid", "container")


def readiness_changes(capture: Capture) -> pl.DataFrame:
    """One row for each time that a pod became Ready or stopped being so, with how long that `lasted_s`."""
    known = capture.spans.drop_nulls("ready").filter(~pl.col("state").is_in(FINISHED_PHASES))
    known = known.with_columns(spell=pl.struct("uid", "ready").rle_id())
    spells = known.group_by("spell", maintain_order=True).agg(
        pl.first(*_POD, "ready", "deleting", "how"), time=pl.first("start"), end=pl.last("end")
    )
    # Starting unready is no change, nor is finishing. An assumed time is only when the pod began.
    is_change = (pl.col("ready") | (pl.col("uid") == pl.col("uid").shift())) & (pl.col("how") != "assumed")
    return spells.filter(is_change).select(*_POD, "time", "ready", "deleting", "how", lasted_s=seconds("end", "time"))


@once_per_capture
def readiness_losses(capture: Capture) -> pl.DataFrame:
    """One row for each time that a watch saw a pod stop being Ready while all its containers ran on.

    So a crash or a deletion is no loss. `lasted_s` runs until it `recovered`, or else until it was last seen.
    """
    runs = capture.tables["container_revisions"].lazy().filter(pl.col("role") != "init").group_by("revision")
    revisions = capture.pod_revisions.lazy().join(
        runs.agg(pl.sum("restarts"), all_run=(pl.col("state") == "running").all()), on="revision", maintain_order="left"
    )
    # Revisions are in order of pod and then of time, so `shift` gives the one before.
    same_run = (pl.col("uid") == pl.col("uid").shift()) & (pl.col("restarts").diff().fill_null(0) == 0)
    losses = (
        revisions.with_columns(recovered=pl.when("ready").then("at").backward_fill().over("uid"))
        .filter(same_run, pl.col("ready").shift(), ~pl.col("ready"), ~pl.col("deleting"), "all_run")
        .select("uid", "recovered", time="at")
    )
    of_pods = losses.join(capture.lives.lazy().select(*_POD, "last_seen"), on="uid", maintain_order="left")
    lasted_s = seconds(pl.coalesce("recovered", "last_seen"), "time")
    return of_pods.select(*_POD, "time", "recovered", lasted_s=lasted_s).collect()


def quota_use(capture: Capture) -> pl.DataFrame:
    """One row for each time that a quota stated its use of a resource."""
    time = pl.coalesce(pl.when(pl.col("change").is_not_null()).then("at"), "changed", "last_seen")
    stated = capture.tables["quota_revisions"].drop_nulls("used")
    return stated.select("namespace", pl.col("name").alias("quota"), "resource", time.alias("time"), "used", "hard")


def quota_holders(capture: Capture) -> pl.DataFrame:
    """Each pod, and when it counted against its namespace's quotas. `held_to` is null while it still does."""
    return quota.holders(capture).select(*_POD, "role", "held_from", "held_to")


@once_per_capture
def quota_refusals(capture: Capture) -> pl.DataFrame:
    """One row for each known time at which a quota refused a workload's pod.

    A watch saw each rewrite of an event, where a snapshot has only its first and last time. So `count` is
    the refusals that a row stands for: those since its event's time before.
    """
    refused = quota.refusals(capture.tables["event_revisions"], capture.workloads)
    at_first = refused.with_columns(time="first", count=pl.lit(1, pl.Int64))
    times = pl.concat([refused.with_columns(time="last"), at_first]).drop_nulls("time")
    so_far = pl.col("count").cum_max()
    added = (so_far - so_far.shift(fill_value=0)).over("uid")
    steps = times.sort("time", "count", maintain_order=True).with_columns(count=added).filter(pl.col("count") > 0)
    return steps.group_by(*WORKLOAD, "time", maintain_order=True).agg(pl.last("quota", "message"), pl.sum("count"))


@once_per_capture
def pod_counts(capture: Capture) -> pl.DataFrame:
    """Each workload's serving pods, counted in four ways, from each change to the next."""
    services = capture.lives.filter(pl.col("role") == "service")
    pods = services.filter(~pl.col("only_in_events")).drop_nulls("first_seen")
    ready = availability(pods, capture.pod_revisions, capture.workloads).drop("terminating_ready")
    counts = (
        ready.join(_existing(pods), on=[*WORKLOAD, "time"], how="full", coalesce=True, nulls_equal=True)
        .sort(*WORKLOAD, "time")
        .with_columns(pl.exclude(*WORKLOAD, "time").forward_fill().over(WORKLOAD).fill_null(0).cast(pl.Int64))
        .join(_knowable(services), on=WORKLOAD, nulls_equal=True, maintain_order="left")
        .with_columns(start=pl.max_horizontal("time", "known_from"))
        .unique([*WORKLOAD, "start"], keep="last", maintain_order=True)
    )
    end = pl.col("start").shift(-1).over(WORKLOAD).fill_null(pl.max_horizontal("known_to", "start"))
    return counts.select(*WORKLOAD, "start", end.alias("end"), "available", "naive", "active", "terminating")


def _existing(pods: pl.DataFrame) -> pl.DataFrame:
    """How many pods were `active`, and how many `terminating`, after each change."""
    asked = pl.coalesce("deletion_requested", pl.when("deleting").then("last_seen"))
    finished = pl.coalesce(
        "finished", pl.when(pl.col("phase").is_in(FINISHED_PHASES) & ~pl.col("deleting")).then("first_seen")
    )
    steps = [
        pods.select(*WORKLOAD, time="first_seen", active=1, terminating=0),
        pods.select(*WORKLOAD, time=pl.min_horizontal(asked, finished, "gone"), active=-1, terminating=0),
        pods.select(*WORKLOAD, time=asked, active=0, terminating=1),
        pods.filter("deleting").select(*WORKLOAD, time="gone", active=0, terminating=-1),
    ]
    net = pl.concat(steps).drop_nulls("time").group_by(*WORKLOAD, pl.col("time").dt.truncate("1s")).sum()
    return net.sort("time").with_columns(pl.col("active", "terminating").cum_sum().over(WORKLOAD))


def _knowable(services: pl.DataFrame) -> pl.DataFrame:
    """The span in which each workload's counts are right.

    It begins after the last pod whose readiness is unknown. If a deletion has no time, it is only the last moment.
    """
    is_unseen = pl.col("only_in_events")
    known_to = pl.col("last_seen").filter(~is_unseen).max()
    is_undated = (~is_unseen & pl.col("deleting") & pl.col("deletion_requested").is_null()).any()
    known_from = pl.when(is_undated).then(known_to).otherwise(pl.col("last_seen").filter(is_unseen).max())
    return services.group_by(WORKLOAD).agg(known_from=known_from.clip(upper_bound=known_to), known_to=known_to)
