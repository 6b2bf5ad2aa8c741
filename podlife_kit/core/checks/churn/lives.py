"""Each workload's short-lived pods, summed up, with what may explain them.

Many short lives are not yet churn, since one scale-down ends many pods at once. So they are counted in two more ways:

    rounds   the longest chain of pods of which each was made after the one before it was ended
    waves    how often a pod was made after a pause, which also counts pods whose lives overlap
"""

from datetime import datetime, timedelta

import polars as pl
from msgspec import Struct

from podlife_kit.common.units import parse_duration
from podlife_kit.core.capture.expressions import WORKLOAD, collected, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.probe_kill import FAILURES, KILLS
from podlife_kit.core.frames.deletions import lives_cut_short
from podlife_kit.core.frames.pod_events import Events, events_like, with_events
from podlife_kit.core.frames.pod_states import container_states, pod_states
from podlife_kit.core.frames.structs import frame_of, structs_by_workload
from podlife_kit.core.judge.findings import citations

FAILED_DAEMONS = Events(["FailedDaemonPod"])

_SAME_WAVE_S = 5  # a controller makes the pods of one step within moments of each other
_LATELY = timedelta(minutes=30)  # operators that bring a cluster up have stopped changing a workload for this long
_MAX_DELETERS_NAMED = 2
_DOES_NOT_FIT = "^OutOf|Node|Ports|Taint|Evicted"  # the rejections that another node might not give


class _Life(Struct, frozen=True):
    created: datetime
    ended: datetime
    undated_revision: str | None  # its revision, if the time of its deletion is not known


class _Rounds(Struct, frozen=True):
    namespace: str | None
    subject: str
    rounds: int
    late_rounds: int


def short_lives_by_workload(capture: Capture, max_lifetime_s: float) -> pl.LazyFrame:
    """One row for each workload that has a pod which was deleted or rejected within `max_lifetime_s`."""
    pods = _short_lived_pods(capture, max_lifetime_s)
    workloads = collected(_summed_up(pods)).lazy()
    # All the pods of these workloads, the long-lived too.
    family = capture.lives.lazy().join(workloads.select(*WORKLOAD, "middle", "span_s"), on=WORKLOAD, nulls_equal=True)
    contexts = (
        _rounds(pods, capture.clock.now),
        _sibling_that_stayed(family),
        _probe_settings(family, capture),
        _poll_intervals(capture),
        _failing_daemon_sets(capture),
    )
    for context in contexts:
        workloads = workloads.join(context, on=WORKLOAD, how="left", nulls_equal=True)
    return workloads


def _short_lived_pods(capture: Capture, max_lifetime_s: float) -> pl.DataFrame:
    lives = lives_cut_short(capture).lazy().filter(pl.col("lived_at_most_s") <= max_lifetime_s)
    states = pod_states(capture, "event_reasons").lazy().select("uid", "shows_status", "event_reasons")
    pods = lives.join(states, on="uid").pipe(with_events, capture, FAILURES, "failure_")
    return collected(with_events(pods, capture, KILLS, "kill_").sort("created", "name", "uid"))


def _summed_up(pods: pl.DataFrame) -> pl.LazyFrame:
    gap_s = seconds("created", pl.col("created").shift())
    has_events = pl.col("event_reasons").is_not_null().any()
    is_inferred = pl.any_horizontal(pl.col("created_how", "deletion_requested_how") == "inferred")
    was_deleted_by_its_owner = (pl.col("deleted_by") == pl.format("{}/{}", "owner_kind", "owner_name")).fill_null(False)
    by_workload = pods.lazy().group_by(WORKLOAD)
    return by_workload.agg(
        # Which pods
        pl.first("workload"),
        pods="name",
        on_nodes="node",
        latest_pod=pl.last("name"),
        short_lived_pods=pl.len().cast(pl.Int64),
        revisions=pl.col("revision").drop_nulls().n_unique(),
        evidence=citations("metadata.deletionTimestamp"),
        # When, and at what pace
        start=pl.min("created"),
        middle=pl.median("created"),
        end=pl.coalesce(pl.max("deletion_requested"), pl.max("finished"), pl.max("created")),
        how=pl.when(is_inferred.any()).then(pl.lit("inferred")),
        span_s=seconds(pl.max("created"), pl.min("created")),
        median_gap_s=gap_s.median(),
        waves=(gap_s > _SAME_WAVE_S).sum(),
        median_lifetime_s=pl.median("lifetime_s"),
        oldest_s=seconds("last_seen", "created").max(),
        pod_seconds=pl.when(pl.col("lifetime_s").count() > 0).then(pl.sum("lifetime_s")).round(1),
        # What ended them
        probe_failures=pl.when(has_events).then(pl.max("failure_count").fill_null(0)),
        probe_kills=pl.when(has_events).then(pl.sum("kill_count")),
        probe_killed_pods=pl.col("kill_count").count(),
        rejected_pods=pl.col("rejection").count(),
        rejections=pl.col("rejection").drop_nulls().unique().sort(),
        does_not_fit=pl.col("rejection").str.contains(_DOES_NOT_FIT).any(),
        deleters=pl.col("deleted_by").drop_nulls().unique(maintain_order=True).head(_MAX_DELETERS_NAMED),
        were_deleted_by_owner=was_deleted_by_its_owner.all(),
    )


def _rounds(pods: pl.DataFrame, now: datetime) -> pl.LazyFrame:
    rejected = pl.when(pl.col("rejection").is_not_null()).then("created")
    lives = pods.with_columns(
        ended=pl.coalesce("deletion_requested", rejected, "last_seen"),
        undated_revision=pl.when(pl.col("deletion_requested").is_null()).then("revision"),
    )
    counted = [
        _Rounds(*workload, _rounds_of(own), _rounds_of([life for life in own if life.created >= now - _LATELY]))
        for workload, own in structs_by_workload(lives.sort("ended", "created"), _Life).items()
    ]
    return frame_of(counted, _Rounds).lazy()


def _rounds_of(lives: list[_Life]) -> int:
    """`lives` are in the order of their ends, so taking each one that fits gives the longest chain."""
    rounds, last_end = 0, None
    for life in lives:
        if last_end is None or (life.created >= last_end and life.ended > last_end):
            rounds, last_end = rounds + 1, life.ended
    # A listing gives no times of deletion, but each pod template in it was a round.
    return max(rounds, len({life.undated_revision for life in lives} - {None}))


def _sibling_that_stayed(family: pl.LazyFrame) -> pl.LazyFrame:
    """The longest-lived pod that was there in the middle of the churn, and for more than half of it."""
    stayed_s, half_s = seconds("last_seen", "first_seen"), pl.col("span_s") / 2
    return (
        family.filter(
            pl.col("middle").is_between("first_seen", "last_seen"),
            stayed_s > half_s,
            (pl.col("lifetime_s") > half_s).fill_null(True),
            pl.col("rejection").is_null(),
        )
        .sort(stayed_s, "name")
        .unique(WORKLOAD, keep="last")
        .select(*WORKLOAD, sibling="name")
    )


def _probe_settings(family: pl.LazyFrame, capture: Capture) -> pl.LazyFrame:
    """Of the strictest probe that can kill a young container. A startup probe holds off the liveness probe."""
    return (
        family.join(container_states(capture).lazy(), on="uid")
        .group_by(WORKLOAD)
        .agg(
            failure_threshold=pl.coalesce(pl.min("startup_threshold"), pl.min("liveness_threshold")),
            probe_budget_s=pl.coalesce(pl.min("startup_budget_s"), pl.min("liveness_budget_s")),
        )
    )


def _poll_intervals(capture: Capture) -> pl.LazyFrame:
    catalogs = capture.workloads.filter(kind="CatalogSource").unique(["namespace", "name"], keep="last")
    intervals = pl.Series(map(parse_duration, catalogs["poll_interval"]), dtype=pl.Float64)
    return catalogs.select("namespace", subject="CatalogSource/" + pl.col("name"), poll_interval_s=intervals).lazy()


def _failing_daemon_sets(capture: Capture) -> pl.LazyFrame:
    events = events_like(capture, FAILED_DAEMONS)
    return events.select("namespace", subject="DaemonSet/" + pl.col("name"), has_failed_daemons=True).unique()
