"""All trouble that shows, whether or not another check knows it: in pods, in workloads and in Warning events."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, seconds
from podlife_kit.core.capture.lives.owners import family
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.nodes import no_worker_is_ready
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import clock_is_tight, is_recent
from podlife_kit.core.frames.workload_states import controllers, workload_states
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.kube import reasons
from podlife_kit.core.kube.kinds import JUDGED_KINDS, KEEPS_PODS

_REJECTIONS = Events([*reasons.REJECTED, "OutOfcpu", "OutOfmemory", "OutOfpods"])

_LONG_AGO_S = 86400  # a pod that failed before this is only a record
_JOB_BACK_OFF_S = 360  # a Job waits at most so long before it makes the next pod
_SLOWEST_REPEAT_S = 600  # a warning that comes more seldom than this is many troubles, and not one that goes on
_LIVELY_SHARE = 1 / 4  # of `recent_s`: the kubelet repeats itself so often that a longer silence may be the end
_POD_RANK, _WORKLOAD_RANK, _WARNING_RANK = 2, 1, 0  # the most particular leads a finding

_COLUMNS = (*WORKLOAD, "holds", "why", "is_young", "noted", "cause", "start", "end", "said", "source", "line")
_SPAN_S = seconds("end", "start")
_HAS_FAILED = pl.col("phase").eq_missing("Failed") & ~pl.col("deleting") & pl.col("gone").is_null()


def rows(capture: Capture, min_s: float = 180, min_repeats: int = 5, recent_s: float = 600) -> pl.LazyFrame:
    parts = [_pods(capture, min_s), _short_workloads(capture, min_s), _warnings(capture, min_s, min_repeats, recent_s)]
    # Where the start is only the object's creation, the span is its age, and the trouble may be much younger.
    is_only_age = pl.col("may_have_been_ready").fill_null(False)
    return pl.concat(parts, how="diagonal_relaxed").with_columns(
        lasted_s=pl.when(~is_only_age).then(_SPAN_S.clip(0)), age_s=pl.when(is_only_age).then(_SPAN_S.clip(0))
    )


def _pods(capture: Capture, min_s: float) -> pl.LazyFrame:
    """Those that stay unready, that failed and were not replaced, or whose STATUS is no word of Kubernetes."""
    is_strange = ~pl.col("status").str.contains(reasons.IS_STATUS) & pl.col("is_ready").ne_missing(True)
    is_not_running = pl.col("phase").is_in(["Pending", "Unknown"])
    is_unready = pl.col("is_live") & (is_not_running | (~pl.col("is_ready") & pl.col("should_be_ready")))
    is_unreplaced = _HAS_FAILED & ~pl.col("is_made_good")
    pods = decide(
        _with_trouble_dated(capture),
        (is_unreplaced & (pl.col("owner_kind") == "Job") & (_SPAN_S < _JOB_BACK_OFF_S), rules.TOO_YOUNG),
        (is_unreplaced & is_recent(capture, "start", _LONG_AGO_S), True),
        (is_strange & (pl.col("is_live") | is_unreplaced), True),
        (is_unready & (min_s + pl.col("startup_budget_s").fill_null(0) <= _SPAN_S), True),
        (is_unready & pl.col("start").is_null(), "it is not Ready, and the data does not say since when"),
        (is_unready, rules.TOO_YOUNG),
        rules.HAS_ENDED,
        (pl.col("is_ready") | (pl.col("shows_status") & ~pl.col("should_be_ready")), False),
        otherwise=rules.NOT_SHOWN,
    )
    was_rejected = _HAS_FAILED & pl.col("rejection").is_not_null()
    was_shut_down = _HAS_FAILED & pl.coalesce("reason", "printed_status").is_in(reasons.SHUT_DOWN)
    causes = {"status": is_strange, "rejected": was_rejected, "shutdown": was_shut_down, "failed": _HAS_FAILED}
    causes["no-ready-node"] = pl.col("is_unbound") & no_worker_is_ready(capture)
    return (
        pods.with_columns(
            cause=first_fitting(causes, "unready"),
            noted=is_unreplaced | was_rejected | was_shut_down | (is_unready & pl.col("holds").is_null()),
        )
        .filter(rules.IS_JUDGED)
        .select(
            *(*_COLUMNS, "name", "uid", "node", "status", "is_down", "how", "shows_status", "may_have_been_ready"),
            container="failed_container",
            failed_pods=_HAS_FAILED.sum().over(WORKLOAD),
            has_earlier_failures=(_HAS_FAILED & pl.col("is_made_good")).any().over(WORKLOAD),
            rank=_POD_RANK,
        )
    )


def _with_trouble_dated(capture: Capture) -> pl.LazyFrame:
    """Each pod with its `status` in a word, since when it has stood so, and whether a failure `is_made_good`."""
    of_state = ("rejection", "printed_status", "reason", "message", "wait_message", "should_be_ready")
    of_time = ("accepted", "ready_changed", "finished", "last_seen", "startup_budget_s")
    pods = pod_states(capture, *of_state, *of_time, "owner_kind", "owner_name", "failed_container").lazy()
    pods = pods.join(
        _complete_jobs(capture), on=["namespace", "owner_kind", "owner_name"], how="left", maintain_order="left"
    )
    is_working = pl.col("phase").ne_missing("Failed") & (pl.col("is_live") | (pl.col("phase") == "Succeeded"))
    latest_working = pl.when(is_working).then(pl.coalesce("created", "last_seen")).max().over("namespace", family())
    has_successor = (latest_working >= pl.col("created")).fill_null(False) | (pl.col("serving") > 0)
    return with_events(pods, capture, _REJECTIONS).with_columns(
        status=pl.coalesce("rejection", "printed_status", "reason", "waits", "phase"),
        said=pl.coalesce("message", "wait_message", "said"),
        start=pl.when(_HAS_FAILED).then("finished").otherwise(pl.coalesce("ready_changed", "created", "accepted")),
        end="last_seen",
        may_have_been_ready=~_HAS_FAILED & pl.col("ready_changed").is_null() & pl.col("phase").ne_missing("Pending"),
        is_made_good=has_successor | pl.col("job_is_complete").fill_null(False),
    )


def _complete_jobs(capture: Capture) -> pl.LazyFrame:
    """A Job can be Complete beside pods that failed last, as when it has met its successPolicy."""
    stated = capture.workloads.lazy().filter(kind="Job", phase="Complete").select("namespace", "kind", "name")
    reported = capture.events.lazy().filter(kind="Job", reason="Completed").select("namespace", "kind", "name")
    jobs = pl.concat([stated, reported]).unique()
    return jobs.select("namespace", owner_kind="kind", owner_name="name", job_is_complete=True)


def _short_workloads(capture: Capture, min_s: float) -> pl.LazyFrame:
    """Those that have fewer pods than they want."""
    replicas, serving, listed = pl.col("replicas"), pl.col("serving"), pl.col("pods_listed")
    stated = pl.coalesce("ready", "current")  # by the workload's own status
    have = pl.when(listed & pl.col("shows_status")).then(serving).otherwise(pl.max_horizontal(stated, serving))
    is_short = (stated.is_not_null() | listed) & (have < replicas) & (stated < replicas).fill_null(True)
    # A count of pods that exist can prove a shortage, and not that they are Ready.
    shows_ready = pl.col("ready").is_not_null() | listed | (serving >= replicas)
    # In a rollout the old pods may make up the number, while the new one fails.
    has_unseen_unready_pod = (pl.col("ready") < pl.col("current")) & ~pl.col("shows_status") & ~listed
    workloads = decide(
        _without_a_pod_to_blame(capture),
        (is_short & (min_s <= _SPAN_S), True),
        (is_short & pl.col("start").is_not_null() & clock_is_tight(capture), rules.TOO_YOUNG),
        (is_short, "it is short of pods, and the data does not say for how long"),
        ((pl.col("ready") < replicas) & (min_s <= _SPAN_S), "it counts fewer pods Ready than the pods themselves show"),
        (has_unseen_unready_pod, "it has a pod that is not Ready, and the data does not show that pod"),
        (replicas.is_not_null() & (shows_ready | (replicas == 0)), False),
        otherwise=rules.NOT_SHOWN,
    )
    # A sound workload that has pods is already counted by their rows.
    adds_something = pl.col("holds").ne_missing(False) | (pl.col("live_pods") == 0)
    return (
        workloads.filter(adds_something)
        .with_columns(cause=pl.lit("short"), noted=is_short, said="message")
        .select(
            *_COLUMNS,
            "replicas",
            have=have,
            may_have_been_ready=pl.col("start") == pl.col("created"),
            is_down=have == 0,
            rank=_WORKLOAD_RANK,
        )
    )


def _without_a_pod_to_blame(capture: Capture) -> pl.LazyFrame:
    """The workloads that keep pods, except where a pod that is unready, or stuck on a lost node, speaks for itself."""
    stuck = pod_states(capture, "node_is_down").lazy().filter("deleting", pl.col("gone").is_null(), "node_is_down")
    of_time = ("created", "changed", "latest_change", "unavailable_since", "failing_since", "last_seen")
    return (
        workload_states(capture, "kind", "current", "ready", "message", *of_time)
        .lazy()
        .filter(pl.col("kind").is_in(KEEPS_PODS), (pl.col("unready_pods") == 0) | ~pl.col("shows_status"))
        .join(stuck, on=WORKLOAD, how="anti", nulls_equal=True)
        .with_columns(
            start=pl.coalesce("unavailable_since", "failing_since", pl.max_horizontal("changed", "latest_change")),
            end="last_seen",
        )
    )


def _warnings(capture: Capture, min_s: float, min_repeats: int, recent_s: float) -> pl.LazyFrame:
    """Those that keep coming, except of pods that have ended, and the kubelet's of pods that are Ready again."""
    pods = pod_states(capture).lazy().select("subject", "node", "is_live", "is_ready", pod_uid="uid")
    owners = controllers(capture).lazy().select("namespace", "kind", "name", owner="subject").unique()
    is_usual_for_pods = pl.col("reason").is_in(reasons.POD_EVENTS)
    warnings = (
        _repeated_warnings(capture, min_s, min_repeats)
        .filter(is_recent(capture, "end", recent_s))
        .join(pods, on="pod_uid", how="left")
        .join(owners, on=["namespace", "kind", "name"], how="left", nulls_equal=True)
        .filter(pl.col("is_live").fill_null(True), ~(is_usual_for_pods & pl.col("is_ready").fill_null(False)))
    )
    has_gone_quiet = ~is_recent(capture, "end", recent_s * _LIVELY_SHARE)
    warnings = decide(
        warnings,
        (is_usual_for_pods & pl.col("subject").is_not_null() & has_gone_quiet, "its warnings may have stopped"),
        (pl.col("kind").is_in(list(JUDGED_KINDS)).fill_null(True), True),
        otherwise="the warning is about no pod, workload or node",
    )
    its_object = pl.concat_str("kind", "name", separator="/", ignore_nulls=True)
    return (
        warnings.with_columns(subject=pl.coalesce("subject", "owner", its_object), cause=pl.lit("warning"), noted=True)
        # Of one object's warnings, the most repeated leads the finding.
        .sort(-pl.col("count"), "reason", "kind", "name")
        .select(
            *(*_COLUMNS, "node", "count"),
            uid="pod_uid",
            name=pl.when(kind="Pod").then("name"),
            warning="reason",
            target=its_object.str.to_lowercase(),
            rank=_WARNING_RANK,
        )
    )


def _repeated_warnings(capture: Capture, min_s: float, min_repeats: int) -> pl.LazyFrame:
    """One row for each object and reason."""
    is_steady = _SPAN_S.is_between(min_s, pl.col("count") * _SLOWEST_REPEAT_S).fill_null(True)
    return (
        capture.events.lazy()
        .filter(pl.col("type") == "Warning", ~pl.col("reason").is_in(reasons.HARMLESS_WARNINGS))
        .sort("last", "message", maintain_order=True)
        .group_by("namespace", "kind", "name", "reason")
        .agg(
            pl.sum("count"),
            pl.last("source", "line", "pod_uid"),
            start=pl.min("first"),
            end=pl.max("last"),
            said=pl.last("message"),
        )
        .filter(pl.col("count") >= min_repeats, is_steady)
    )
