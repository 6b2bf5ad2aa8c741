"""How each pod stands, and what the data shows of it. Most checks start here; docs/frames.md describes each column.

A pod is judged by its last revision before it began to stop. One that was crash-looping and is now Terminating still
shows the crash loop, and not the exits of its shutdown.
"""

from collections.abc import Sequence
from datetime import timedelta

import polars as pl

from podlife_kit.common.errors import not_among
from podlife_kit.core.capture.expressions import WORKLOAD, collected
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.caching import once_per_capture
from podlife_kit.core.frames.window import covers, has_all
from podlife_kit.core.kube.kinds import KEEPS_PODS
from podlife_kit.core.kube.reasons import FINISHED_PHASES, STARTING

POD_COLUMNS = (
    *("namespace", "subject", "name", "uid", "node", "role"),
    *("phase", "waits", "restarts", "is_live", "is_ready", "is_unbound", "is_starting", "deleting"),
    *("created", "first_seen", "until", "gone"),
    *("serving", "is_down"),
    *("shows_status", "shows_states", "shows_history", "pods_listed"),
    *("how", "source", "line"),
)
# These tell how a pod ended, so they come from its very last revision.
_OF_THE_END = (
    *("reason", "message", "disruption", "disruption_message", "disrupted"),
    *("finalizers", "within_grace", "grace_s", "toleration_s"),
)
_PROGRESS_EVENTS = {
    "last_pulling": "Pulling",
    "last_pulled": "Pulled",
    "last_created": "Created",
    "last_start": "Started",
}
# Events are kept for an hour or more, so a pod that is younger than this must still have some.
_TOO_NEW_TO_HAVE_NO_EVENTS = timedelta(minutes=30)

_HAS_FINISHED = pl.col("phase").is_in(FINISHED_PHASES).fill_null(False)


def pod_states(capture: Capture, *more: str) -> pl.DataFrame:
    """One row for each pod, deleted ones included. `more` names further columns, such as any of `lives` or `pods`.

    >>> from podlife_kit import load
    >>> pod_states(load("example:stale-status"), "reason").select("name", "is_live", "reason").row(0)
    ('slow-init', False, 'DeadlineExceeded')
    """
    return narrowed(_with_every_column(capture), POD_COLUMNS, more)


@once_per_capture
def container_states(capture: Capture) -> pl.DataFrame:
    """The containers of the revisions that `pod_states` goes by. `container` is null where the source names none."""
    revisions = _judged_revisions(capture).select("uid", "revision")
    containers = revisions.join(capture.tables["container_revisions"], on="revision", maintain_order="left_right")
    return containers.with_columns(pl.col("container").replace("", None))


def narrowed(frame: pl.DataFrame, always: Sequence[str], more: Sequence[str]) -> pl.DataFrame:
    available = frame.columns
    for name in more:
        if name not in available:
            raise not_among("column", name, available)
    return frame[list(dict.fromkeys([*always, *more]))]


@once_per_capture
def _with_every_column(capture: Capture) -> pl.DataFrame:
    judged = _judged_revisions(capture).rename({"ready": "is_ready"})
    facts = [
        judged.lazy().select("uid", pl.exclude(*capture.lives.columns, *_OF_THE_END)),
        capture.pods.lazy().select("uid", *_OF_THE_END),
        _of_containers(capture),
        _of_events(capture),
    ]
    pods = capture.lives.lazy()
    for more in facts:
        pods = pods.join(more, on="uid", how="left", maintain_order="left")
    pods = pods.with_columns(pl.col("^shows_.*$", "gated", "has_run", "is_running").fill_null(False))
    return collected(pods.pipe(_with_state, capture).pipe(_with_owner).pipe(_with_what_is_shown, capture))


@once_per_capture
def _judged_revisions(capture: Capture) -> pl.DataFrame:
    revisions = capture.pod_revisions
    if revisions.height == capture.pods.height:
        return revisions
    is_live = ~pl.col("deleting") & ~_HAS_FINISHED
    # A pod that finished by itself is best shown by its end, and so is one that was never seen alive.
    goes_by_its_end = ~pl.col("deleting").any().over("uid") | ~is_live.any().over("uid")
    return revisions.filter(is_live | goes_by_its_end).unique("uid", keep="last", maintain_order=True)


def _of_containers(capture: Capture) -> pl.LazyFrame:
    containers = container_states(capture).lazy()
    # While one container cannot start, those after it wait as PodInitializing. The one with a real reason speaks.
    waiting = (
        containers.filter(state="waiting")
        .sort(pl.col("reason").is_in(STARTING), maintain_order=True, nulls_last=True)
        .unique("uid", keep="first")
        .select("uid", waits="reason", wait_message="message", wait_container="container", wait_image="image")
    )
    of_any = containers.select(
        "uid",
        "startup_budget_s",
        failed_container=pl.when(pl.col("exit_code") != 0).then("container"),
        has_run=pl.col("state").is_in(["running", "terminated"]) | (pl.col("restarts") > 0),
        is_running=pl.col("state") == "running",
        has_readiness_probe=pl.col("readiness_period_s").is_not_null(),
        has_killing_probe=pl.coalesce("startup_threshold", "liveness_threshold").is_not_null(),
    )
    return of_any.group_by("uid").max().join(waiting, on="uid", how="left")


def _of_events(capture: Capture) -> pl.LazyFrame:
    """When each pod last made each step of a start, and how much of its events the data holds."""
    reason, is_event = pl.col("reason"), pl.col("is_event")
    events = capture.events.lazy().filter(kind="Pod")
    by_reason = events.group_by("pod_uid", "reason", is_event=~pl.col("is_incidental")).agg(pl.max("last"))
    # A kubelet's log has no line for a pull or a creation, but a start proves them.
    proves_every_step = ~is_event & (reason == "Started")
    lasts = {
        name: pl.when((reason == step) | proves_every_step).then("last").max()
        for name, step in _PROGRESS_EVENTS.items()
    }
    return by_reason.group_by(uid="pod_uid").agg(
        event_reasons=reason.filter(is_event).n_unique().replace(0, None),
        has_progress_events=(is_event & reason.is_in(list(_PROGRESS_EVENTS.values()))).any(),
        **lasts,
    )


def _with_state(pods: pl.LazyFrame, capture: Capture) -> pl.LazyFrame:
    shows_a_kubelet = (
        pl.any_horizontal(pl.col("node", "scheduled", "started", "waits").is_not_null())
        | pl.col("has_run")
        | pl.col("printed_status").str.starts_with("Init:").fill_null(False)
    )
    is_unbound = ~shows_a_kubelet & (pl.col("phase").fill_null("Pending") == "Pending")
    has_no_container = ~pl.col("is_running") & pl.col("waits").is_in(STARTING).fill_null(True)
    # A pod that only events name is taken to be there now, unless they show its end.
    last_known = pl.when("shows_status").then("last_seen").otherwise(capture.clock.now)
    down_nodes = capture.nodes.filter(pl.col("unreachable") | (pl.col("ready") == "False"))["name"]
    return pods.with_columns(
        is_live=~pl.col("deleting") & pl.col("gone").is_null() & ~_HAS_FINISHED,
        is_unbound=is_unbound,
        is_starting=pl.col("phase").eq_missing("Pending") & ~is_unbound & has_no_container,
        until=pl.min_horizontal(last_known, "deletion_requested", "finished"),
        node_is_down=pl.col("node").is_in(down_nodes.implode()).fill_null(False),
    )


def _with_owner(pods: pl.LazyFrame) -> pl.LazyFrame:
    """What follows from the pod's owner, and from its siblings."""
    is_of_a_job = pl.col("owner_kind").is_in(["Job", "Build"]).fill_null(False)
    has_keeper = (pl.col("owner_kind").is_in(KEEPS_PODS) & (pl.col("owner_how") == "observed")).fill_null(False)
    return pods.with_columns(
        serving=(pl.col("is_live") & pl.col("is_ready").fill_null(False)).sum().over(WORKLOAD),
        # A pod that is meant to finish may do its work without ever being Ready, unless it has a probe for that.
        should_be_ready=(pl.col("role") != "task") | (pl.col("has_readiness_probe").fill_null(False) & ~is_of_a_job),
        # Deleting any other pod loses it for good, or counts against its Job.
        would_be_replaced=has_keeper & (pl.col("role") == "service"),
    ).with_columns(is_down=pl.col("shows_status") & pl.col("is_live") & (pl.col("serving") == 0))


def _with_what_is_shown(pods: pl.LazyFrame, capture: Capture) -> pl.LazyFrame:
    # kubectl's STATUS names a container's trouble, unless it says Terminating. A column of bare phases does neither.
    status_would_tell = pl.col("printed_status").ne("Terminating").fill_null(False) & pl.col("shows_deletion")

    is_new = (pl.col("created") > capture.clock.now - _TOO_NEW_TO_HAVE_NO_EVENTS).fill_null(False)
    is_gated = pl.col("gated") | pl.col("unscheduled_reason").eq_missing("SchedulingGated")
    lacks_its_events = is_new & (pl.col("role") != "static") & ~is_gated & pl.col("event_reasons").is_null()
    events_were_read = has_all(capture, "Event")
    # A list of warnings alone would lack the kubelet's Normal events, and so would one event that a ticket quotes.
    has_normal_events = pl.col("has_progress_events").fill_null(False)

    return pods.with_columns(
        shows_states=pl.col("shows_containers") | pl.col("is_ready").fill_null(False) | status_would_tell,
        shows_history=events_were_read & ~lacks_its_events.any().over(WORKLOAD),
        shows_own_events=has_normal_events & (events_were_read | (pl.col("event_reasons") > 1)),
        pods_listed=covers(capture, "Pod"),
        how=pl.when("shows_transitions").then(pl.lit("observed")).otherwise(pl.lit("inferred")),
    ).drop("has_progress_events")
