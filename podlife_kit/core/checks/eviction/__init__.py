"""Were pods pushed off their nodes: by resource pressure, by preemption or by a taint?"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.eviction import wording
from podlife_kit.core.checks.eviction.evicted_pods import EVICTIONS, SHORTAGE, with_evictions
from podlife_kit.core.frames.window import is_recent
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Alert, CausedBy, Check, Figure, Recheck

# A container's exit takes the place of Evicted in kubectl's STATUS.
_HIDES_AN_EVICTION = ["Error", "ContainerStatusUnknown", "Failed", "OOMKilled"]
_IS_EVICTED, _IS_RECENT = pl.col("cause").is_not_null(), pl.col("is_recent")
_IS_PREEMPTED = pl.col("cause") == "preemption"


def rows(capture: Capture, storm_pods: int = 5, recent_s: float = 3600) -> pl.LazyFrame:
    pods = with_evictions(capture, "watched", "printed_status", "shows_containers", "shows_spec").with_columns(
        is_recent=_IS_EVICTED & is_recent(capture, "start", recent_s),
        workload_lacks_a_node=(pl.col("is_live") & pl.col("is_unbound")).any().over(WORKLOAD),
    )
    status = pl.col("printed_status")
    may_be_hidden = status.is_in(_HIDES_AN_EVICTION) | ((status == "Completed") & (pl.col("role") == "service"))
    # A watch shows why a pod went only in its object's conditions.
    watch_would_tell = pl.col("watched") & (pl.col("shows_spec") | (~pl.col("deleting") & pl.col("gone").is_null()))
    pods = decide(
        _with_storms(pods, storm_pods),
        (_IS_RECENT & _is_serious(storm_pods), True),
        (may_be_hidden & ~pl.col("shows_containers") & ~_IS_EVICTED, "an evicted pod may print with that STATUS"),
        (_IS_RECENT & _IS_PREEMPTED & (pl.col("serving") == 0), "it was preempted, and no successor is seen Ready"),
        (~pl.col("shows_status") & ~pl.col("pods_listed"), rules.NOT_SHOWN),
        (pl.col("shows_history") | _IS_EVICTED | watch_would_tell, False),
        otherwise=rules.NO_HISTORY,
    )
    alike = [*WORKLOAD, "is_recent"]
    commonness = pl.len().over(*WORKLOAD, "cause").alias("commonness")
    return pods.with_columns(
        *(pl.col("cause").eq_missing(cause).cast(pl.Int64).alias(cause) for cause in wording.VERBS),
        severity=pl.lit("warning"),
        noted=_IS_EVICTED,
        end="start",
        nodes=pl.col("node").drop_nulls().n_unique().over(alike).replace(0, None),
        resources=pl.col("resource").drop_nulls().unique().sort().str.join(", ").over(alike),
        # A recent eviction of the commonest cause leads, and of those the pod that was furthest over its request.
        rank=pl.struct("is_recent", commonness, pl.col("excess").fill_null(0)).rank("dense"),
    ).filter(rules.IS_JUDGED)


def _is_serious(storm_pods: int) -> pl.Expr:
    """Pressure always is. A few preemptions are routine if the pods come back, and a taint's cure a lost node."""
    are_many = _IS_RECENT.sum().over(WORKLOAD) >= storm_pods
    is_left_failed = (pl.col("phase") == "Failed") & ~pl.col("deleting") & pl.col("gone").is_null()
    has_successor = (pl.col("is_live") | pl.col("phase").eq_missing("Succeeded")).any().over(WORKLOAD)
    has_not_come_back = pl.col("workload_lacks_a_node") | (is_left_failed & ~has_successor)
    return (pl.col("cause") == "pressure") | are_many | (_IS_PREEMPTED & has_not_come_back)


def _with_storms(pods: pl.LazyFrame, storm_pods: int) -> pl.LazyFrame:
    """Many pods of several workloads on one node are the node's trouble."""
    here = ["node", "is_recent"]
    is_storm = pl.col("is_recent") & pl.col("node").is_not_null() & (pl.len().over(here) >= storm_pods)
    is_storm &= pl.when("is_recent").then("subject").n_unique().over(here) > 1
    return pods.with_columns(
        namespace=pl.when(~is_storm).then("namespace"),
        subject=pl.when(is_storm).then("Node/" + pl.col("node")).otherwise("subject"),
    )


def _proof(after: Recheck) -> str | None:
    # One eviction is a finding, so a window that should hold a few is long enough however rare they were.
    count = max(after.finding.metrics["evicted_pods"] or 1, proofs.ENOUGH_EXPECTED)
    return proofs.has_pods(after) or proofs.is_long_enough(after, count)


CHECK = Check(
    name="eviction",
    rows=rows,
    clear="No pod was evicted.",
    summary=wording.summary,
    causes=wording.CAUSES,
    figures={
        "evicted_pods": Figure("count", harm=True, grows=True),
        "nodes": Figure(),
        "pressure": Figure("sum"),
        "preemption": Figure("sum"),
        "taint": Figure("sum"),
    },
    claims=[EVICTIONS],
    looks_for=f"{SHORTAGE} Preempted by pod",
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
