"""Were pods pushed off their nodes: by resource pressure, by preemption or by a taint?"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import is_recent
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure, Recheck

_BY_REASON = {
    **dict.fromkeys(("Evicted", "TerminationByKubelet"), "pressure"),
    **dict.fromkeys(("Preempted", "Preempting", "PreemptionByScheduler", "PreemptionByKubeScheduler"), "preemption"),
    **dict.fromkeys(("TaintManagerEviction", "DeletionByTaintManager"), "taint"),
}
_WORDS = {"pressure": "evicted by the kubelet", "preemption": "preempted", "taint": "evicted by a taint"}
_SHORTAGE = r"low on resource: \[?([\w./-]*\w)|had condition: \[(\w+)|(ephemeral|EmptyDir)"
# Autoscalers, drains and the VPA report their routine evictions as Evicted too.
PUSHES = Events(
    ["Evicted", "Preempted", "Preempting", "TaintManagerEviction"], unless="^Evicted pod|^Cancelling deletion"
)
_OF_PODS = (
    "finished",
    "watched",
    "printed_status",
    "shows_containers",
    "shows_spec",
    "reason",
    "message",
    "disruption",
    "disruption_message",
    "disrupted",
)


def rows(capture: Capture, storm_pods: int = 5, recent_s: float = 3600) -> pl.LazyFrame:
    pods = _with_earlier_evictions(capture, with_events(pod_states(capture, *_OF_PODS).lazy(), capture, PUSHES))
    # The kubelet also marks pods with TerminationByKubelet when its node shuts down.
    is_shutdown = (pl.col("disruption") == "TerminationByKubelet") & ~pl.col("disruption_message").str.contains(
        _SHORTAGE
    ).fill_null(False)
    reasons = (pl.col("reason"), pl.when(~is_shutdown).then("disruption"), pl.col("event_reason"))
    pods = pods.with_columns(cause=pl.coalesce(reason.replace_strict(_BY_REASON, default=None) for reason in reasons))
    is_evicted = pl.col("cause").is_not_null()
    said = pl.when(is_evicted).then(pl.coalesce("message", "said", "disruption_message"))
    shortage = said.str.extract_groups(_SHORTAGE).struct
    time = pl.when(is_evicted).then(pl.coalesce("first", "disrupted", "finished"))
    pods = pods.with_columns(
        said=said,
        resource=pl.coalesce(
            shortage["1"], shortage["2"], pl.when(shortage["3"].is_not_null()).then(pl.lit("ephemeral-storage"))
        ),
        start=time,
        end=time,
        noted=is_evicted,
        is_late=is_evicted & is_recent(capture, time, recent_s),
        is_short=(pl.col("is_live") & pl.col("is_unbound")).any().over(WORKLOAD),
        **{cause: pl.col("cause").eq_missing(cause).cast(pl.Int64) for cause in _WORDS},
    )
    pods = _with_storms(_with_preemptors(capture, pods), storm_pods)
    is_late = pl.col("is_late")
    # A few preemptions are routine, and a taint's evictions are the cure for a lost node.
    is_serious = (pl.col("cause") == "pressure") | (is_late.sum().over(WORKLOAD) >= storm_pods)
    is_left_failed = (pl.col("phase") == "Failed") & ~pl.col("deleting") & pl.col("gone").is_null()
    has_successor = (pl.col("is_live") | pl.col("phase").eq_missing("Succeeded")).any().over(WORKLOAD)
    is_serious |= (pl.col("cause") == "preemption") & (pl.col("is_short") | (is_left_failed & ~has_successor))
    # A container's exit takes the place of Evicted in kubectl's STATUS.
    may_be_hidden = pl.col("printed_status").is_in(
        ["Error", "ContainerStatusUnknown", "Completed", "Failed", "OOMKilled"]
    )
    may_be_hidden &= ~pl.col("shows_containers") & (
        (pl.col("role") == "service") | (pl.col("printed_status") != "Completed")
    )
    pods = decide(
        pods,
        (is_late & is_serious, True),
        (may_be_hidden & ~is_evicted, "an evicted pod may print with that STATUS"),
        (
            is_late & (pl.col("cause") == "preemption") & (pl.col("serving") == 0),
            "it was preempted, and no successor is seen Ready",
        ),
        (~pl.col("shows_status") & ~pl.col("pods_listed"), rules.NOT_SHOWN),
        (pl.col("shows_history") | is_evicted, False),
        # A watch shows why a pod went only in its object's conditions.
        (pl.col("watched") & (pl.col("shows_spec") | (~pl.col("deleting") & pl.col("gone").is_null())), False),
        otherwise=rules.NO_HISTORY,
    )
    group = [*WORKLOAD, "is_late"]
    return pods.with_columns(
        severity=pl.lit("warning"),
        nodes=pl.col("node").drop_nulls().n_unique().over(group).replace(0, None),
        resources=pl.col("resource").drop_nulls().unique().sort().str.join(", ").over(group),
        rank=is_late * 1e6 + pl.len().over(*WORKLOAD, "cause"),
    ).filter(rules.IS_JUDGED)


def _with_earlier_evictions(capture: Capture, pods: pl.LazyFrame) -> pl.LazyFrame:
    """A kubelet may go on to overwrite the status that told of an eviction."""
    if capture.pod_revisions.height == capture.pods.height:
        return pods
    told = capture.pod_revisions.lazy().filter(pl.col("reason").is_in(list(_BY_REASON)))
    first = told.group_by("uid").agg(pl.first("reason", "message"), finished=pl.first("at"))
    return pods.join(first, on="uid", how="left", suffix="_then", maintain_order="left").with_columns(
        pl.coalesce("finished", "finished_then"),
        *(pl.coalesce(f"{one}_then", one).alias(one) for one in ("reason", "message")),
    )


def _with_preemptors(capture: Capture, pods: pl.LazyFrame) -> pl.LazyFrame:
    """The scheduler names the pod by its uid, or in older versions by its name."""
    named = pl.col("said").str.extract(r"Preempted by (?:pod )?([0-9a-f-]{32,36}|\S+/\S+)")
    others = capture.lives.lazy().select(named="uid", preemptor=pl.format("{} ({})", "name", "subject"))
    joined = pods.with_columns(named=named).join(others, on="named", how="left", maintain_order="left")
    return joined.with_columns(preemptor=pl.coalesce("preemptor", "the pod " + pl.col("named")))


def _with_storms(pods: pl.LazyFrame, storm_pods: int) -> pl.LazyFrame:
    """Many pods of several workloads on one node are the node's trouble."""
    here = ["node", "is_late"]
    is_storm = pl.col("is_late") & pl.col("node").is_not_null() & (pl.len().over(here) >= storm_pods)
    is_storm &= pl.when("is_late").then("subject").n_unique().over(here) > 1
    return pods.with_columns(
        namespace=pl.when(~is_storm).then("namespace"),
        subject=pl.when(is_storm).then("Node/" + pl.col("node")).otherwise("subject"),
    )


def _summary(row: Row) -> str:
    what = ", ".join(f"{{{cause}:pod}} {words}" for cause, words in _WORDS.items() if row[cause])
    where = " on {node}" if row["nodes"] == 1 and row["node"] else "[ on {nodes:node}]"
    return f"{what}{where}[ ({{resources}})][, for {{preemptor}}]."


def _proof(later: Recheck) -> str | None:
    # One eviction is a finding, so a window that should hold a few is long enough however rare they were.
    count = max(later.finding.metrics["evicted_pods"] or 1, proofs.ENOUGH_EXPECTED)
    return proofs.has_pods(later) or proofs.is_long_enough(later, count)


_LOOK = "See the node's conditions: `kubectl describe node {node}`."

CHECK = Check(
    name="eviction",
    rows=rows,
    clear="No pod was evicted.",
    summary=_summary,
    causes=[
        Cause(
            "pressure",
            remedies=["Find what the pod writes, or raise that limit. Risk: the node's disk has less for others."],
            said="exceeds the (?:total )?limit|exceeded its local ephemeral storage limit",
            explanation="As designed: a pod that writes more than its own storage limit is evicted.",
        ),
        Cause(
            "pressure",
            remedies=[
                "Find what uses the resource, and set requests and limits for it. Risk: a pod over its limit is "
                "killed.",
                _LOOK,
            ],
            explanation="As designed: a node short of a resource evicts the pods that are furthest over their "
            "requests, "
            "and refuses new ones. An evicted pod may be a victim and not the cause.",
        ),
        Cause(
            "preemption",
            remedies=[
                "Add nodes, or review the priority classes. Risk: raising these pods' priority pushes out others."
            ],
            explanation="As designed: a pod of higher priority needed the room.",
        ),
        Cause(
            "taint",
            remedies=["Find out why the node was tainted.", _LOOK],
            explanation="As designed: pods leave a node with a NoExecute taint once their toleration runs out.",
        ),
    ],
    figures={"evicted_pods": Figure("count", harm=True, grows=True), "nodes": Figure()}
    | dict.fromkeys(_WORDS, Figure("sum")),
    claims=[PUSHES],
    looks_for=f"{_SHORTAGE} Preempted by pod",
    reads_history=True,
    caused_by=[CausedBy("node-lost", ["taint"])],
    proof=_proof,
    alert=Alert(
        """
        max by ($pod) (kube_pod_status_reason{reason="Evicted"}) == 1
        unless on ($pod) kube_pod_status_reason{reason="Evicted"} offset ${recent_s}s == 1
        """,
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} was evicted by its kubelet.",
        misses=["preemption", "taint"],
    ),
)
