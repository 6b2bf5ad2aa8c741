"""What most checks start from: how each pod and each workload stands, and what the data shows of it."""

from collections.abc import Callable
from datetime import timedelta
from functools import cache, partial, wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

import polars as pl

from podlife_kit.core.capture import coverage, shown
from podlife_kit.core.capture.expressions import TIME, WORKLOAD, collected, moment, seconds
from podlife_kit.core.capture.lives import owners
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge.declaration import Events
from podlife_kit.core.kube.kinds import KEEPS_PODS
from podlife_kit.core.kube.reasons import FINISHED_PHASES, STARTING
from podlife_kit.core.kube.schema import UNNAMED

Made = TypeVar("Made")

_OF_STATE = (
    *("ready_changed", "ready_reason", "containers_ready", "printed_status", "accepted", "gated"),
    *("scheduling_gates", "unscheduled_reason", "unscheduled_message", "restart_policy", *shown.SHOWS),
    *("readiness_gates", "ready_message", "claims", "template_hash"),
)
_OF_LATEST = ("reason", "message", "disruption", "disruption_message", "disrupted", "finalizers", "within_grace")
_PROGRESS = {"last_pulling": "Pulling", "last_pulled": "Pulled", "last_created": "Created", "last_start": "Started"}
_OF_EVENTS = {"count": pl.Int64(), "first": TIME, "last": TIME, "uncounted": pl.Boolean(), "event_line": pl.Int64()}
_OF_EVENTS |= dict.fromkeys(("said", "event_reason", "event_container", "event_source"), pl.String())
_NO_EVENTS = {name: pl.lit(None, dtype) for name, dtype in _OF_EVENTS.items()}
_UNEXPIRED = timedelta(minutes=30)  # events are kept for an hour or more
_BUSY_OBJECTS = 5


def once_per_capture(function: Callable[[Capture], Made]) -> Callable[[Capture], Made]:
    made = WeakKeyDictionary[Capture, Made]()

    @wraps(function)
    def cached(capture: Capture) -> Made:
        if capture not in made:
            made[capture] = function(capture)
        return made[capture]

    return cached


def covers(capture: Capture, kind: str, how: str = "listed") -> pl.Expr:
    """Whether the kind was `listed`, or `watched`, in a row's namespace."""
    return _covers_of(capture)(kind, how)


@once_per_capture
def _covers_of(capture: Capture) -> Callable[[str, str], pl.Expr]:
    return cache(partial(coverage.covers, capture.coverage))


@once_per_capture
def pod_states(capture: Capture) -> pl.DataFrame:
    """Each life, with the last state in which it was neither stopping nor finished, where one was seen."""
    states = _last_live_revisions(capture).lazy().select("uid", *_OF_STATE, is_ready="ready")
    latest = capture.pods.lazy().select("uid", *_OF_LATEST, "grace_s", "toleration_s")
    pods = (
        capture.lives.lazy()
        .join(states, on="uid", how="left", maintain_order="left")
        .join(latest, on="uid", how="left", maintain_order="left")
        .join(_container_summary(capture), on="uid", how="left", maintain_order="left")
        .join(_progress(capture), on="uid", how="left", maintain_order="left")
        .with_columns(pl.col(*shown.SHOWS, "gated", "has_run", "is_running").fill_null(False))
    )
    is_live = ~pl.col("deleting") & pl.col("gone").is_null() & ~pl.col("phase").is_in(FINISHED_PHASES).fill_null(False)
    is_ready = pl.col("is_ready").fill_null(False)
    is_unbound = pl.all_horizontal(pl.col("node", "scheduled", "started", "waits").is_null()) & ~pl.col("has_run")
    is_unbound &= ~pl.col("printed_status").str.starts_with("Init:").fill_null(False)
    is_new = (pl.col("created") > capture.clock.now - _UNEXPIRED).fill_null(False) & (pl.col("role") != "static")
    is_new &= ~pl.col("gated") & pl.col("unscheduled_reason").ne_missing("SchedulingGated")
    down_nodes = capture.nodes.filter(pl.col("unreachable") | (pl.col("ready") == "False"))["name"]
    pods = pods.with_columns(
        is_live=is_live,
        # Deleting any other pod loses it for good, or counts against its Job.
        would_be_replaced=(pl.col("owner_kind").is_in(KEEPS_PODS) & (pl.col("owner_how") == "observed")).fill_null(
            False
        )
        & (pl.col("role") == "service"),
        serving=(is_live & is_ready).sum().over(WORKLOAD),
        is_unbound=is_unbound & pl.col("phase").fill_null("Pending").eq("Pending"),
        # kubectl's STATUS would name a container's trouble. A bare phase would not, and never says Terminating.
        shows_states=pl.col("shows_containers")
        | is_ready
        | (pl.col("printed_status").ne("Terminating").fill_null(False) & pl.col("shows_deletion")),
        until=pl.min_horizontal(
            pl.when("shows_status").then("last_seen").otherwise(capture.clock.now), "deletion_requested", "finished"
        ),
        pods_listed=covers(capture, "Pod"),
        shows_history=_has_events(capture) & ~(is_new & pl.col("event_reasons").is_null()).any().over(WORKLOAD),
        # A list of warnings, or one stray event, would not hold the kubelet's Normal events.
        shows_own_events=pl.col("has_progress_events").fill_null(False)
        & (_has_events(capture) | (pl.col("event_reasons") > 1)),
        node_is_down=pl.col("node").is_in(down_nodes.implode()).fill_null(False),
        how=pl.when(shown.LIFE_IS_WHOLE).then(pl.lit("observed")).otherwise(pl.lit("inferred")),
    )
    has_no_container = ~pl.col("is_running") & pl.col("waits").is_in(STARTING).fill_null(True)
    return collected(
        pods.with_columns(
            is_down=pl.col("shows_status") & pl.col("is_live") & (pl.col("serving") == 0),
            # A pod that is meant to finish may do its work without ever being Ready, unless its probe says otherwise.
            should_be_ready=(pl.col("role") != "task")
            | (
                pl.col("has_readiness_probe") & ~pl.col("owner_kind").is_in(["Job", "Build"]).fill_null(False)
            ).fill_null(False),
            is_starting=pl.col("phase").eq_missing("Pending") & ~pl.col("is_unbound") & has_no_container,
        )
    )


@once_per_capture
def container_states(capture: Capture) -> pl.DataFrame:
    """The containers of `pod_states`."""
    revisions = _last_live_revisions(capture).select("uid", "revision")
    return revisions.join(capture.tables["container_revisions"], on="revision", maintain_order="left_right")


@once_per_capture
def controllers(capture: Capture) -> pl.DataFrame:
    """Workload objects that still exist, each with the `subject` of its top owner."""
    objects = capture.workloads.filter(pl.col("change").ne_missing("DELETED"))
    as_owners = objects.with_columns(owner_kind="kind", owner_name="name")
    return owners.with_top_owner(as_owners, capture.workloads).with_columns(
        is_top=pl.col("kind").eq_missing(pl.col("workload_kind"))
    )


@once_per_capture
def workload_states(capture: Capture) -> pl.DataFrame:
    """One row for each top owner that has a pod or an object in the data."""
    of_pods = (
        pod_states(capture)
        .lazy()
        .group_by(WORKLOAD)
        .agg(
            # A pod is taken to stand alone by its name, so one without a name may have any owner.
            pl.when(pl.col("workload") != UNNAMED).then("workload_kind").first(),
            pl.first("workload", "serving", "shows_history"),
            pl.when(pl.col("workload_kind").is_in(KEEPS_PODS))
            .then(pl.lit("service"))
            .otherwise("role")
            .min()
            .alias("role"),
            pl.any("shows_status"),
            live_pods=pl.sum("is_live"),
            unready_pods=(pl.col("is_live") & pl.col("is_ready").ne_missing(True)).sum(),
            has_unwatched_end=((pl.col("deleting") | pl.col("gone").is_not_null()) & ~pl.col("watched")).any(),
            latest_change=pl.max_horizontal("created", "deletion_requested").max(),
        )
    )
    # Where the top owner's object was not read, its largest part stands in.
    of_objects = (
        controllers(capture)
        .lazy()
        .drop("owner_kind", "owner_name", "uid")
        .sort("is_top", "replicas", "created", "name")
        .unique(WORKLOAD, keep="last")
        .rename({"name": "object_name"})
    )
    joined = of_pods.join(of_objects, on=WORKLOAD, how="full", coalesce=True, nulls_equal=True)
    workloads = joined.with_columns(
        *(pl.coalesce(name, f"{name}_right") for name in ("workload_kind", "workload")),
        pl.col("serving", "live_pods", "unready_pods").fill_null(0),
        pl.col("shows_status", "has_unwatched_end").fill_null(False),
        shows_history=pl.col("shows_history").fill_null(_has_events(capture)),
        pods_listed=covers(capture, "Pod"),
        is_watched=covers(capture, "Pod", "watched"),
    )
    return collected(workloads.drop("workload_kind_right", "workload_right").sort(WORKLOAD))


@once_per_capture
def clock_is_tight(capture: Capture) -> bool:
    """An inferred "now" is the latest time in the data. Only on a busy cluster is that near the time of capture."""
    if capture.clock.how != "inferred" or not capture.clock.dated or capture.pods.select(shown.GIVES_AGES.any()).item():
        return True
    last_minute = capture.events.filter(pl.col("last") >= capture.clock.now - timedelta(seconds=60))
    return last_minute["name"].n_unique() >= _BUSY_OBJECTS


def watched_s(capture: Capture) -> float:
    """For how long the pods were watched."""
    watches = capture.coverage.filter(coverage.IS_WATCHED, kind="Pod")
    start, end = watches.select(pl.min("watched_from"), pl.max("watched_to")).row(0)
    return capture.seconds_covered(start, end) if start and end else 0


def claimed(capture: Capture, claim: Events) -> pl.LazyFrame:
    events = capture.events if _reasons(capture).intersection(claim.reasons) else capture.events.clear()
    return events.lazy().filter(claim.match)


def with_events(pods: pl.LazyFrame, capture: Capture, claim: Events, prefix: str = "") -> pl.LazyFrame:
    """Adds each pod's `count`, `first` and `last` of such events, and what the most telling one `said`."""
    if not _reasons(capture).intersection(claim.reasons):
        return pods.with_columns(null.alias(prefix + name) for name, null in _NO_EVENTS.items())
    is_telling = ~pl.col("message").str.contains(claim.vague) if claim.vague else pl.col("message") != ""
    summary = (
        claimed(capture, claim)
        .sort(is_telling, "last", "message")
        .group_by(uid="pod_uid")
        .agg(
            pl.sum("count"),
            pl.min("first"),
            pl.max("last"),
            pl.last("reason", "container", "source", "line").name.prefix("event_"),
            said=pl.last("message"),
            uncounted=shown.MAY_BE_UNCOUNTED.any(),
        )
        .select("uid", pl.exclude("uid").name.prefix(prefix))
    )
    return pods.join(summary, on="uid", how="left", maintain_order="left")


def is_recent(capture: Capture, time: pl.Expr | str, recent_s: float) -> pl.Expr:
    return (seconds(moment(capture.clock.now), time) <= recent_s).fill_null(True)


@once_per_capture
def _reasons(capture: Capture) -> frozenset[str]:
    return frozenset(capture.events["reason"].unique())


def _has_events(capture: Capture) -> pl.Expr:
    return covers(capture, "Event") | covers(capture, "Event", "watched")


@once_per_capture
def _last_live_revisions(capture: Capture) -> pl.DataFrame:
    revisions = capture.pod_revisions
    if revisions.height == capture.pods.height:
        return revisions
    is_live = ~pl.col("deleting") & ~pl.col("phase").is_in(FINISHED_PHASES).fill_null(False)
    # A pod that finished by itself is best shown by its end.
    is_kept = is_live | ~pl.col("deleting").any().over("uid") | ~is_live.any().over("uid")
    return revisions.filter(is_kept).unique("uid", keep="last", maintain_order=True)


def _container_summary(capture: Capture) -> pl.LazyFrame:
    containers = container_states(capture).lazy()
    waiting = (
        containers.filter(state="waiting")
        .sort(pl.col("reason").is_in(STARTING), maintain_order=True, nulls_last=True)
        .unique("uid", keep="first")
        .select("uid", "container", "image", waits="reason", wait_message="message")
    )
    summary = containers.select(
        "uid",
        "startup_budget_s",
        has_run=pl.col("state").is_in(["running", "terminated"]) | (pl.col("restarts") > 0),
        is_running=pl.col("state") == "running",
        has_readiness_probe=pl.col("readiness_period_s").is_not_null(),
        has_probe=pl.coalesce("startup_threshold", "liveness_threshold").is_not_null(),
    )
    return summary.group_by("uid").max().join(waiting, on="uid", how="left")


def _progress(capture: Capture) -> pl.LazyFrame:
    events = capture.events.lazy().filter(pl.col("kind") == "Pod")
    # A kubelet's log shows progress too, but not that the pod's events were collected. It has no line for a pull.
    by_reason = events.group_by("pod_uid", "reason", is_event=~shown.IS_PARTIAL).agg(pl.max("last"))
    reason, is_event = pl.col("reason"), pl.col("is_event")
    is_like = {one: (reason == one) | (~is_event & (reason == "Started")) for one in _PROGRESS.values()}
    lasts = {name: pl.when(is_like[one]).then("last").max() for name, one in _PROGRESS.items()}
    return by_reason.group_by(uid="pod_uid").agg(
        event_reasons=reason.filter(is_event).n_unique().replace(0, None),
        has_progress_events=(is_event & reason.is_in(list(_PROGRESS.values()))).any(),
        **lasts,
    )
