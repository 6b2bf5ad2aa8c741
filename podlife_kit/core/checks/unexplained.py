"""Is there trouble that no other check claims? This one quotes what it saw, and guesses no cause."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, seconds
from podlife_kit.core.capture.lives.owners import family
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.unexplained_claims import unclaimed
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import clock_is_tight, is_recent
from podlife_kit.core.frames.workload_states import controllers, workload_states
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.judge.declaration import Cause, Check, Figure
from podlife_kit.core.kube import reasons
from podlife_kit.core.kube.kinds import KEEPS_PODS, KINDS

_LONG_AGO_S, _SLOWEST_REPEAT_S, _JOB_BACK_OFF_S = 86400, 600, 360
REJECTIONS = Events([*reasons.REJECTED, "OutOfcpu", "OutOfmemory", "OutOfpods"])
_OWNER = ("namespace", "owner_kind", "owner_name")
_COLUMNS = (*WORKLOAD, "holds", "why", "noted", "cause", "start", "end", "said", "source", "line")
_OF_PODS = (
    "owner_kind",
    "owner_name",
    "ready",
    "finished",
    "rejection",
    "last_seen",
    "ready_changed",
    "printed_status",
    "accepted",
    "reason",
    "message",
    "startup_budget_s",
    "wait_message",
    "node_is_down",
    "should_be_ready",
)
_OF_WORKLOADS = (
    "latest_change",
    "kind",
    "created",
    "current",
    "ready",
    "unavailable_since",
    "phase",
    "reason",
    "message",
    "failing_since",
    "failed",
    "changed",
    "last_seen",
)


def rows(capture: Capture, min_s: float = 180, min_repeats: int = 5, recent_s: float = 600) -> pl.LazyFrame:
    parts = [_pods(capture, min_s), _short_workloads(capture, min_s), _warnings(capture, min_s, min_repeats, recent_s)]
    span_s, may_be_shorter = seconds("end", "start").clip(0), pl.col("may_have_been_ready").fill_null(False)
    return pl.concat(parts, how="diagonal_relaxed").with_columns(
        lasted_s=pl.when(~may_be_shorter).then(span_s), age_s=pl.when(may_be_shorter).then(span_s)
    )


def _pods(capture: Capture, min_s: float) -> pl.LazyFrame:
    status = pl.coalesce("rejection", "printed_status", "reason", "waits", "phase")
    is_strange = ~status.str.contains(reasons.IS_STATUS) & pl.col("is_ready").ne_missing(True)
    is_unready = pl.col("phase").is_in(["Pending", "Unknown"]) | (~pl.col("is_ready") & pl.col("should_be_ready"))
    has_failed = pl.col("phase").eq_missing("Failed") & ~pl.col("deleting") & pl.col("gone").is_null()
    is_working = pl.col("phase").ne_missing("Failed") & (pl.col("is_live") | (pl.col("phase") == "Succeeded"))
    latest_working = pl.when(is_working).then(pl.coalesce("created", "last_seen")).max().over("namespace", family())
    is_replaced = (latest_working >= pl.col("created")).fill_null(False) | (pl.col("serving") > 0)
    is_unreplaced = has_failed & ~is_replaced & pl.col("job_is_complete").is_null()
    pods = (
        pod_states(capture, *_OF_PODS)
        .lazy()
        .join(_complete_jobs(capture), on=_OWNER, how="left", maintain_order="left")
    )
    pods = with_events(pods, capture, REJECTIONS).with_columns(
        start=pl.when(has_failed).then("finished").otherwise(pl.coalesce("ready_changed", "created", "accepted")),
        end="last_seen",
        status=status,
        may_have_been_ready=~has_failed & pl.col("ready_changed").is_null() & pl.col("phase").ne_missing("Pending"),
        said=pl.coalesce("message", "wait_message", "said"),
    )
    is_troubled = pl.col("is_live") & is_unready
    pods = decide(
        pods,
        (
            is_unreplaced & (pl.col("owner_kind") == "Job") & (seconds("end", "start") < _JOB_BACK_OFF_S),
            rules.TOO_YOUNG,
        ),
        (is_unreplaced & is_recent(capture, "start", _LONG_AGO_S), True),
        (is_strange & (pl.col("is_live") | is_unreplaced), True),
        (is_troubled & (seconds("end", "start") >= min_s + pl.col("startup_budget_s").fill_null(0)), True),
        (is_troubled & pl.col("start").is_null(), "it is not Ready, and the data does not say since when"),
        (is_troubled, rules.TOO_YOUNG),
        rules.HAS_ENDED,
        (pl.col("is_ready") | (pl.col("shows_status") & ~pl.col("should_be_ready")), False),
        otherwise=rules.NOT_SHOWN,
    )
    by_kubelet = {
        "rejected": has_failed & pl.col("rejection").is_not_null(),
        "shutdown": has_failed & pl.coalesce("reason", "printed_status").is_in(reasons.SHUT_DOWN),
    }
    pods = pods.with_columns(
        cause=first_fitting({"status": is_strange, **by_kubelet, "failed": has_failed}, "unready"),
        noted=pl.any_horizontal(is_unreplaced, is_troubled & pl.col("holds").is_null(), *by_kubelet.values()),
    ).filter(rules.IS_JUDGED)
    return pods.select(
        *_COLUMNS, "name", "uid", "node", "status", "is_down", "how", "shows_status", "may_have_been_ready", rank=2
    )


def _complete_jobs(capture: Capture) -> pl.LazyFrame:
    """A Job can be Complete beside pods that failed last, as when it has met its successPolicy."""
    stated = capture.workloads.lazy().filter(kind="Job", phase="Complete").select("namespace", "kind", "name")
    reported = capture.events.lazy().filter(kind="Job", reason="Completed").select("namespace", "kind", "name")
    jobs = pl.concat([stated, reported]).unique()
    return jobs.select("namespace", owner_kind="kind", owner_name="name", job_is_complete=True)


def _short_workloads(capture: Capture, min_s: float) -> pl.LazyFrame:
    """Those whose pods are missing. Where a pod is there and not Ready, it speaks for itself."""
    have = (
        pl.when(pl.col("pods_listed") & pl.col("shows_status"))
        .then("serving")
        .otherwise(pl.max_horizontal(pl.coalesce("ready", "current"), "serving"))
    )
    shows_ready = pl.col("ready").is_not_null() | pl.col("pods_listed") | (pl.col("serving") >= pl.col("replicas"))
    is_known = pl.any_horizontal(pl.col("ready", "current").is_not_null()) | pl.col("pods_listed")
    is_short = (have < pl.col("replicas")) & (pl.coalesce("ready", "current") < pl.col("replicas")).fill_null(True)
    stopping = pod_states(capture, *_OF_PODS).lazy().filter("deleting", pl.col("gone").is_null(), "node_is_down")
    workloads = (
        workload_states(capture, *_OF_WORKLOADS)
        .lazy()
        .filter(pl.col("kind").is_in(KEEPS_PODS), (pl.col("unready_pods") == 0) | ~pl.col("shows_status"))
        .join(stopping, on=WORKLOAD, how="anti", nulls_equal=True)
        .with_columns(
            start=pl.coalesce("unavailable_since", "failing_since", pl.max_horizontal("changed", "latest_change")),
            end="last_seen",
            have=have,
        )
    )
    workloads = decide(
        workloads,
        (is_known & is_short & (seconds("end", "start") >= min_s), True),
        (is_known & is_short & pl.col("start").is_not_null() & clock_is_tight(capture), rules.TOO_YOUNG),
        (is_known & is_short, "it is short of pods, and the data does not say for how long"),
        (
            (pl.col("ready") < pl.col("replicas")) & (seconds("end", "start") >= min_s),
            "it counts fewer pods Ready than the pods themselves show",
        ),
        # A count of pods that exist can prove a shortage, and not that they are Ready.
        (pl.col("replicas").is_not_null() & (shows_ready | (pl.col("replicas") == 0)), False),
        otherwise=rules.NOT_SHOWN,
    )
    workloads = workloads.with_columns(cause=pl.lit("short"), noted=is_known & is_short, said="message")
    is_own_word = pl.col("holds").ne_missing(False) | (pl.col("live_pods") == 0)
    return workloads.filter(is_own_word).select(
        *_COLUMNS,
        "have",
        "replicas",
        may_have_been_ready=pl.col("start") == pl.col("created"),
        is_down=pl.col("have") == 0,
        rank=1,
    )


def _warnings(capture: Capture, min_s: float, min_repeats: int, recent_s: float) -> pl.LazyFrame:
    pods = pod_states(capture, *_OF_PODS).lazy().select("subject", "node", "is_live", "is_ready", pod_uid="uid")
    owners = (
        controllers(capture)
        .lazy()
        .select("namespace", "kind", "name", owner="subject")
        .unique(["namespace", "kind", "name"])
    )
    span_s = seconds("end", "start")
    events = (
        capture.events.lazy()
        .filter(pl.col("type") == "Warning", ~pl.col("reason").is_in(reasons.HARMLESS_WARNINGS))
        .sort("last", "message")
        .group_by("namespace", "kind", "name", "reason")
        .agg(
            pl.sum("count"),
            pl.last("source", "line", "pod_uid"),
            start=pl.min("first"),
            end=pl.max("last"),
            said=pl.last("message"),
        )
        .filter(
            pl.col("count") >= min_repeats,
            span_s.is_between(min_s, pl.col("count") * _SLOWEST_REPEAT_S).fill_null(True),
            is_recent(capture, "end", recent_s),
        )
        .join(pods, on="pod_uid", how="left")
        .join(owners, on=["namespace", "kind", "name"], how="left", nulls_equal=True)
        # The other checks have judged what the kubelet says of a pod that has since recovered.
        .filter(
            pl.col("is_live").fill_null(True),
            ~(pl.col("reason").is_in(reasons.POD_EVENTS) & pl.col("is_ready").fill_null(False)),
        )
    )
    is_of_pods = pl.col("kind").is_in(list(KINDS)).fill_null(True)
    is_judged_elsewhere = pl.col("reason").is_in(reasons.POD_EVENTS) & pl.col("subject").is_not_null()
    events = decide(
        events,
        (is_judged_elsewhere & ~is_recent(capture, "end", recent_s / 4), "its warnings may have stopped"),
        (is_of_pods, True),
        otherwise="the warning is about no pod, workload or node",
    )
    named = pl.concat_str("kind", "name", separator="/", ignore_nulls=True)
    events = events.with_columns(subject=pl.coalesce("subject", "owner", named), cause=pl.lit("warning"), noted=True)
    return events.select(
        *_COLUMNS,
        "node",
        "count",
        uid="pod_uid",
        name=pl.when(kind="Pod").then("name"),
        warning="reason",
        target=named.str.to_lowercase(),
        rank=0,
    )


_DESCRIBE = ["Start from its state and its events: `{kubectl} describe pod {name}`."]
_DESCRIBE_TARGET = ["Start from its conditions and its events: `{kubectl} describe {target}`."]

CHECK = Check(
    name="unexplained",
    rows=rows,
    judges="object",
    clear="There is no trouble beyond what other checks report.",
    summary="{means}[ It says: {said}.]",
    passed="{who} failed[ ({status})], and only the record of that is left.[ It says: {said}.]",
    explanation="No other check knows the cause from this data, so none is guessed.",
    causes=[
        Cause(
            "unready", "{who} stayed unready[ for {lasted_s}][, at an age of {age_s}][, shown as {status}].", _DESCRIBE
        ),
        Cause("status", "{name} shows {status}, which is not one of Kubernetes' usual words.", _DESCRIBE),
        Cause(
            "rejected",
            "The kubelet refused {who} ({status}), and no working pod is seen to take over.",
            _DESCRIBE,
            explanation="As designed: a kubelet tests each pod that is bound to it, also anew after its own restart. "
            "A pod that it refuses has failed for good, and only a controller would make another.",
        ),
        Cause(
            "shutdown",
            "A node's shutdown stopped {who}, and no working pod is seen to take over.",
            _DESCRIBE,
            explanation="As designed: a graceful node shutdown leaves its pods Failed, until something deletes them.",
        ),
        Cause(
            "failed",
            "{who} failed[ ({status})], and no working pod is seen to take over.",
            ["Read its last words: `{kubectl} logs {name}`.", *_DESCRIBE],
        ),
        Cause("short", "It has {have} of {replicas:pod} Ready.", _DESCRIBE_TARGET),
        Cause(
            "warning",
            "The warning {warning} came {count:times}[ in {lasted_s}], and goes on.",
            _DESCRIBE_TARGET,
        ),
    ],
    figures={"affected": Figure("count", harm=True), "lasted_s": Figure()},
    proof=proofs.all_have(pl.col("is_ready") | (pl.col("phase") == "Succeeded"), "become Ready"),
    fallback=unclaimed,
    alert="it is whatever no other check claims",
)
