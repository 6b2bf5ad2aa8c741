"""Decides for each workload whether a rollout fell under its floor."""

from datetime import datetime

import polars as pl
from msgspec import Struct

from podlife_kit.core.capture.expressions import WORKLOAD, collected
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.rollout_availability.dips import Count, Dip, Doubt, Pod, Workload, dips_of
from podlife_kit.core.checks.rollout_availability.floor import Spec
from podlife_kit.core.frames.availability import availability
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.structs import WorkloadKey, frame_of, structs_by_workload
from podlife_kit.core.frames.workload_states import workload_states
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.judge.declaration import Recheck
from podlife_kit.core.judge.findings import citations

_NO_PROMISE = "its pods were replaced, and the data does not show what floor it promises. Give one as `floor`"
_UNPACED = "several of its pods were down at once, and its strategy promises no floor. Give one as `floor`"
_STALE_LISTING = "its new pods were listed before the old ones went, and only a watch shows if they were Ready"
_UNWATCHED = "some of its pods were replaced, and only a watch shows the readiness of pods that are gone"


class _Span(Struct, frozen=True):
    start: datetime
    end: datetime


class _Rollout(Struct, frozen=True):
    """The row of a workload that has dips. It tells of the gravest kind of them, with the worst one's figures."""

    namespace: str | None
    subject: str
    fell_under: bool  # for long enough to count
    is_breach: bool  # and nothing casts doubt on that
    is_unpaced: bool  # it fell under, and its strategy promises nothing
    is_listing_stale: bool  # it fell under, by a listing that may be out of date
    is_open: bool
    was_watched: bool
    start: datetime
    end: datetime
    spans: list[_Span]  # of the breaches
    below_floor_s: float
    floor: int
    replicas: int
    basis: str
    is_assumed: bool
    min_available: int
    naive_ready: int
    max_terminating_ready: int
    pods: list[str]
    on_nodes: list[str | None]


def rows(capture: Capture, floor: int = 0, min_breach_s: float = 2) -> pl.LazyFrame:
    """A `floor` above 0 replaces the one that the strategy gives."""
    pods = _replaced_pods(capture)
    rollouts = frame_of(_rollouts(capture, pods, floor, min_breach_s), _Rollout).lazy()
    departed = pods.lazy().filter("left_ready")
    cited = departed.group_by(WORKLOAD).agg(citations("metadata.deletionTimestamp, status.conditions[Ready]"))
    workloads = (
        workload_states(capture, "has_unwatched_end", "strategy")
        .lazy()
        .drop("replicas")
        .join(rollouts, on=WORKLOAD, how="left", nulls_equal=True)
        .join(cited, on=WORKLOAD, how="left", nulls_equal=True)
    )
    is_breach, is_assumed = pl.col("is_breach"), pl.col("is_assumed")
    # A stricter strategy than the one assumed would make any dip a breach.
    may_be_breach = pl.col("fell_under") | (is_assumed & (pl.col("min_available") < pl.col("replicas")))
    never_rolls = (pl.col("role") != "service") | pl.col("workload_kind").eq_missing("Pod")
    return decide(
        workloads,
        (is_breach, True),
        (pl.col("is_unpaced"), _UNPACED),
        (pl.col("is_listing_stale"), _STALE_LISTING),
        (may_be_breach, _NO_PROMISE),
        # A rollout that kept its floor does not answer for others, so the rest asks whether all would have shown.
        (never_rolls & pl.col("shows_status"), False),
        (pl.col("strategy").eq_missing("Recreate") & (floor == 0), False),
        (~pl.col("shows_status") & ~pl.col("pods_listed"), "the data does not show its pods' readiness"),
        (pl.col("has_unwatched_end") & ~never_rolls, _UNWATCHED),
        (pl.col("is_watched") | pl.col("shows_history"), False),
        otherwise="only a watch or a list of events would show an earlier rollout, and there is neither",
    ).select(
        *(*WORKLOAD, "holds", "why", "is_young", "start", "end", "spans", "pods", "on_nodes", "evidence"),
        *("is_breach", "basis", "floor", "replicas", "min_available", "naive_ready", "max_terminating_ready"),
        noted=pl.col("was_watched") | pl.col("fell_under") | (pl.col("max_terminating_ready") > 0),
        severity=first_fitting({"error": pl.col("is_open") & ~is_assumed}, "warning"),
        how=first_fitting({"assumed": is_assumed}, "observed"),
        is_assumed_breach=is_assumed & is_breach,
        # A snapshot shows that there is a breach, and not for how long.
        below_floor_s=pl.when(pl.col("was_watched") | ~is_breach).then("below_floor_s"),
        pods_under_floor=(pl.col("floor") - pl.col("min_available")).clip(0),
    )


def proof(after: Recheck) -> str | None:
    """A fix shows only in a whole rollout that was watched, and that promised a floor."""
    pods = after.pods.filter("watched", pl.col("revision").is_not_null()).sort("first_seen", maintain_order=True)
    old = pods.filter(pl.col("revision") != pl.col("revision").last())
    if not old["deleting"].any():
        return "No rollout of it was watched in AFTER."
    if not old["deleting"].all():
        return "AFTER ends before its rollout does."
    if after.rows["floor"].max():
        return None
    return "AFTER shows no floor for it: its strategy is not in the data, or promises none, as Recreate does."


def _replaced_pods(capture: Capture) -> pl.DataFrame:
    """The lives of the workloads that have several pods, of which one has ended. It has the fields of `Pod`."""
    is_serving = (pl.col("role") == "service") & pl.col("shows_status") & pl.col("first_seen").is_not_null()
    has_ended = pl.col("deleting") | pl.col("gone").is_not_null()
    pods = pod_states(capture).lazy().filter(is_serving)
    pods = pods.filter(has_ended.any().over(WORKLOAD), pl.len().over(WORKLOAD) > 1)

    by_revisions = (
        capture.pod_revisions.lazy()
        .join(pods, on="uid", how="semi", maintain_order="left")
        .with_columns(was_seen_leaving=_was_seen_leaving())
        .group_by("uid")
        .agg(
            pl.any("was_seen_leaving", "shows_status"),
            is_ready=pl.last("ready"),
            was_evicted=pl.col("disruption").is_not_null().any(),
        )
    )
    # Listings show it in two ways. A pod that is listed as Terminating and later gone is neither: nothing shows what
    # else became Ready in between.
    is_gone = pl.col("gone").is_not_null()
    is_still_terminating = pl.col("deleting") & ~is_gone
    vanished_between_listings = ~pl.col("deleting") & is_gone
    was_listed_leaving = pl.col("is_ready") & (is_still_terminating | vanished_between_listings)
    left_ready = (pl.col("was_seen_leaving") | was_listed_leaving).fill_null(False) & ~pl.col("was_evicted")
    lives = capture.lives.lazy().join(by_revisions, on="uid").with_columns(left_ready=left_ready)
    return collected(lives.sort("first_seen", "name", "uid"))


def _was_seen_leaving() -> pl.Expr:
    """Of `pod_revisions`. They are in order of pod and then of time, so `shift` gives the revision before."""
    is_same_pod = pl.col("uid").shift() == pl.col("uid")
    served_just_before = is_same_pod & pl.col("ready").shift() & ~pl.col("deleting").shift()
    # Pasted rows have no earlier revision of a pod that had not changed until it was deleted.
    is_pasted_as_ready = pl.col("ready") & (pl.col("times_from") == "ages")
    is_from_a_watch = pl.col("change").is_not_null()
    is_going = pl.col("deleting") | pl.col("change").eq_missing("DELETED")
    return is_from_a_watch & is_going & (served_just_before | is_pasted_as_ready)


def _rollouts(capture: Capture, pods: pl.DataFrame, given_floor: int, min_breach_s: float) -> list[_Rollout]:
    scrape_s = capture.coverage.select(pl.max("resolution_s").fill_null(0)).item()
    rollouts = []
    for key, workload in _workloads(capture, pods).items():
        dips = [dip for dip in dips_of(workload, given_floor) if not _is_in_a_gap(capture, dip.start)]
        # One series that comes a scrape late takes one pod away for that long. Such a dip may never have been.
        may_be_late_series = not any(pod.watched for pod in workload.pods) and all(dip.margin >= -1 for dip in dips)
        shortest_s = max(min_breach_s, scrape_s) if may_be_late_series else min_breach_s
        if dips:
            rollouts.append(_rollout(capture, key, workload, dips, shortest_s))
    return rollouts


def _workloads(capture: Capture, pods: pl.DataFrame) -> dict[WorkloadKey, Workload]:
    if not pods["left_ready"].any():
        return {}
    lives = capture.lives.join(pods, on="uid", how="semi", maintain_order="left")
    counts = structs_by_workload(availability(lives, capture.pod_revisions, capture.workloads), Count)
    revisions = capture.tables["workload_revisions"].with_columns(subject=pl.format("{}/{}", "kind", "name"))
    own_revisions = revisions.join(pods, on=WORKLOAD, how="semi", nulls_equal=True, maintain_order="left")
    specs = structs_by_workload(own_revisions, Spec)
    return {key: Workload(own, counts[key], specs.get(key, [])) for key, own in structs_by_workload(pods, Pod).items()}


def _is_in_a_gap(capture: Capture, time: datetime) -> bool:
    return any(gap.start <= time <= gap.end for gap in capture.pod_gaps)


def _rollout(capture: Capture, key: WorkloadKey, workload: Workload, dips: list[Dip], shortest_s: float) -> _Rollout:
    under, breaches, telling = _by_gravity(dips, shortest_s)
    worst = min(telling, key=lambda dip: dip.margin)
    start, end = telling[0].start, telling[-1].end
    involved = _present(workload.pods, start, end)
    return _Rollout(
        *key,
        fell_under=bool(under),
        is_breach=bool(breaches),
        is_unpaced=any(dip.doubt is Doubt.UNPACED_STRATEGY for dip in under),
        is_listing_stale=any(dip.doubt is Doubt.STALE_LISTING for dip in under),
        is_open=telling[-1].is_open,
        was_watched=all(dip.was_watched for dip in telling),
        start=start,
        end=end,
        spans=[_Span(dip.start, dip.end) for dip in breaches],
        below_floor_s=sum(capture.seconds_covered(dip.start, dip.end) for dip in breaches),
        floor=worst.floor.pods,
        replicas=worst.floor.replicas,
        basis=worst.floor.basis,
        is_assumed=worst.floor.is_assumed,
        min_available=worst.lowest.available,
        naive_ready=worst.lowest.naive,
        max_terminating_ready=max(count.terminating_ready for count in workload.counts_from(start)),
        pods=[pod.name for pod in involved],
        on_nodes=[pod.node for pod in involved],
    )


def _by_gravity(dips: list[Dip], shortest_s: float) -> tuple[list[Dip], list[Dip], list[Dip]]:
    """The dips that stayed under the floor, the breaches among those, and the dips that a finding tells of."""
    under = [dip for dip in dips if dip.margin < 0 and (dip.is_open or dip.length_s >= shortest_s)]
    breaches = [dip for dip in under if dip.doubt is None]
    held = [dip for dip in dips if dip.margin >= 0]
    # A dip that was too short to count is told of only if there is no other.
    return under, breaches, breaches or under or held or dips


def _present(pods: list[Pod], start: datetime, end: datetime) -> list[Pod]:
    return [pod for pod in pods if pod.first_seen.replace(microsecond=0) <= end and (pod.gone or start) >= start]
