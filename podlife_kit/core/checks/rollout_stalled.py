"""Has an update stopped short of its end?"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, Row, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.workload_states import workload_states
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure

_WITH_DEADLINE, _WITHOUT = ["Deployment", "DeploymentConfig"], ["StatefulSet", "DaemonSet"]
_DEFAULT_DEADLINE_S, _TO_SETTLE_S = 600, 30
_KIND, _PROGRESS, _REPLICAS, _UPDATED = map(pl.col, ("workload_kind", "progress", "replicas", "updated"))
_HAS_DEADLINE, _HAS_UNREADY = _KIND.is_in(_WITH_DEADLINE), pl.col("unready_pods") > 0
_HAS_NEW_TEMPLATE = pl.col("update_revision") != pl.col("current_revision")
_IS_ALL_NEW = _REPLICAS - pl.col("partition").fill_null(0) <= _UPDATED
_OF_PODS = (
    "workload_kind",
    "workload",
    "revision",
    "ready",
    "deletion_requested",
    "deadline",
    "last_seen",
    "template_hash",
)
_OF_WORKLOADS = (
    "workload",
    "created",
    "current",
    "ready",
    "strategy",
    "updated",
    "current_revision",
    "update_revision",
    "paused",
    "partition",
    "progress",
    "progress_changed",
    "last_seen",
    "is_top",
)


def rows(capture: Capture, min_s: float = 300) -> pl.LazyFrame:
    workloads = (
        workload_states(capture, *_OF_WORKLOADS).lazy().join(_pods(capture), on=WORKLOAD, how="left", nulls_equal=True)
    )
    workloads = workloads.with_columns(is_updating=_is_updating())
    is_updating, still_s = pl.col("is_updating"), seconds(pl.coalesce("last_seen", "until"), "last_step")
    is_at_rest = pl.col("paused") | (_PROGRESS == "DeploymentPaused") | (pl.col("strategy") == "OnDelete")
    is_overdue, is_abandoned = _PROGRESS.eq_missing("ProgressDeadlineExceeded"), pl.col("abandoned").list.len() > 0
    is_held_up = _HAS_UNREADY | (pl.col("serving") < _REPLICAS)
    # Without the Deployment's own word, its default deadline stands in.
    patience_s = pl.when(~_HAS_DEADLINE).then(min_s).when(_PROGRESS.is_null()).then(_DEFAULT_DEADLINE_S)
    may_be_abandoned = (_KIND == "StatefulSet") & _HAS_UNREADY & (pl.col("current") > _UPDATED)
    never_rolls = ~_KIND.is_in([*_WITH_DEADLINE, *_WITHOUT]) | (pl.col("role") != "service")
    has_one_template = pl.when("is_stopping").then(~_HAS_NEW_TEMPLATE).otherwise(pl.col("revisions") == 1)
    workloads = decide(
        workloads,
        (is_at_rest | (_REPLICAS == 0), False),
        (is_overdue | (is_abandoned & (still_s >= _TO_SETTLE_S)), True),
        (is_abandoned, rules.TOO_YOUNG),
        (is_updating & is_held_up & (still_s >= patience_s), True),
        (
            may_be_abandoned & (pl.col("revisions") == 0),
            "a member is not Ready, and the data does not show its revision",
        ),
        (never_rolls | _is_done(), False),
        (is_updating | _PROGRESS.is_not_null(), "its update has not ended, and nothing shows that it is overdue"),
        (~_HAS_DEADLINE & pl.col("is_top") & has_one_template, False),
        otherwise="only its own object's status would show that",
    )
    causes = {"abandoned-revision": is_abandoned, "deadline": is_overdue, "new-pods-unready": pl.col("new_unready")}
    return workloads.with_columns(
        cause=first_fitting(causes, "unknown"),
        pods=pl.when(is_abandoned).then("abandoned").otherwise("pods"),
        resembles=pl.when(is_abandoned).then(pl.lit("rollback-stuck")),
        start=pl.coalesce("last_step", "progress_changed"),
        end=pl.coalesce("last_seen", "until"),
        how=pl.when(~is_overdue & _UPDATED.is_null()).then(pl.lit("inferred")),
        is_down=pl.coalesce("ready", pl.when("shows_status").then("serving")) == 0,
        stalled_s=still_s,
        not_updated=(_REPLICAS - _UPDATED).clip(0),
    )


def _is_updating() -> pl.Expr:
    """By the workload's own counts, or by the templates of its pods."""
    is_behind = ~_IS_ALL_NEW & (pl.col("current") > _UPDATED).fill_null(True) & _HAS_NEW_TEMPLATE.fill_null(True)
    is_mixed = (pl.col("revisions") > 1) & (_HAS_DEADLINE | _UPDATED.is_null())
    has_old_pods = (_KIND == "Deployment") & (pl.col("current") > _UPDATED)
    return (is_behind | is_mixed | has_old_pods | (_HAS_NEW_TEMPLATE & pl.col("new_unready"))).fill_null(False)


def _is_done() -> pl.Expr:
    by_condition = _PROGRESS.is_in(["NewReplicaSetAvailable", "NewReplicationControllerAvailable"])
    by_counts = _IS_ALL_NEW & ((pl.col("ready") >= _REPLICAS) | (~_HAS_DEADLINE & pl.col("shows_status")))
    has_enough = (pl.col("serving") >= _REPLICAS).fill_null(pl.col("shows_history"))
    by_pods = pl.col("shows_status") & ~_HAS_UNREADY & has_enough & _PROGRESS.is_null()
    return by_condition | (~pl.col("is_updating") & (by_counts | by_pods))


def _pods(capture: Capture) -> pl.LazyFrame:
    revisions = workload_states(capture, *_OF_WORKLOADS).lazy().select(*WORKLOAD, "current_revision", "update_revision")
    pods = (
        pod_states(capture, *_OF_PODS)
        .lazy()
        .filter("shows_status", pl.col("gone").is_null(), pl.col("is_live") | pl.col("deleting"))
    )
    is_unready = pl.col("is_live") & pl.col("is_ready").ne_missing(True)
    is_stray = pl.all_horizontal(pl.col("current_revision", "update_revision") != pl.col("template_hash"))
    newest = pl.coalesce("update_revision", pl.col("revision").sort_by("created").last())
    return (
        pods.join(revisions, on=WORKLOAD, nulls_equal=True, maintain_order="left")
        .group_by(WORKLOAD)
        .agg(
            pl.max("until"),
            is_stopping=pl.any("deleting"),
            pods=pl.col("name").filter(is_unready),
            on_nodes=pl.col("node").filter(is_unready | pl.col("deleting")),
            abandoned=pl.col("name").filter(is_unready & is_stray),
            revisions=pl.col("revision").filter("is_live").drop_nulls().n_unique(),
            new_unready=(is_unready & (pl.col("revision") == newest)).any(),
            last_step=pl.max_horizontal("created", "deletion_requested").max(),
        )
    )


def _summary(row: Row) -> str:
    if row["cause"] == "abandoned-revision":
        return "{pods} is not Ready, and is held on a revision that the StatefulSet has left[, for {stalled_s}]."
    state = "is past its progress deadline" if row["cause"] == "deadline" else "has stood still for {stalled_s}"
    counts = "" if None in (row["updated"], row["replicas"]) else ", with {updated} of {replicas:pod} updated"
    return f"Its rollout {state}{counts}." + (" Not Ready: {who}." if row["pods"] else "")


_LOOK = "See what its new pods lack: `{kubectl} describe {target}`, and the same for a pod."
_UNDO = "Or go back: `{kubectl} rollout undo {target}`. Risk: the old version must cope with what the new one changed."
_OWN_TROUBLE = ("create-denied", "quota-stall", "image-pull", "probe-kill", "crash-loop", "start-blocked")

CHECK = Check(
    name="rollout-stalled",
    rows=rows,
    judges="workload",
    clear="No rollout has stalled.",
    summary=_summary,
    explanation="As designed: an update goes on only as pods become Ready, and nothing rolls it back.",
    causes=[
        Cause("deadline", remedies=[_LOOK, _UNDO]),
        Cause("new-pods-unready", remedies=[_LOOK, _UNDO]),
        Cause(
            "abandoned-revision",
            remedies=[
                "Delete it, whatever its own error says: `{kubectl} delete pod {pods}`. It comes back on the present "
                "template. Risk: what it holds outside its volumes is lost."
            ],
            explanation="A known limit: a StatefulSet waits for a member to be Ready before it replaces it, even "
            "after the template that broke it was rolled back or mended.",
            is_root=True,
        ),
        Cause("unknown", remedies=["See what holds it up: `{kubectl} describe {target}`."]),
    ],
    figures={"stalled_s": Figure(), "not_updated": Figure(harm=True), "updated": Figure(), "replicas": Figure()},
    needs=["Pod", "Deployment", *_WITHOUT],
    caused_by=[
        CausedBy(check, ["deadline", "new-pods-unready", "unknown"])
        for check in (*_OWN_TROUBLE, "unschedulable", "init-stuck", "not-ready", "stuck-terminating", "node-lost")
    ],
    proof=proofs.all_have(pl.col("is_ready"), "become Ready"),
    notebook="rollout",
    alert=Alert(
        """
        max by (cluster, namespace, deployment, statefulset, daemonset) (
          kube_deployment_status_condition{condition="Progressing", status="false"} == 1
          or (kube_statefulset_status_replicas_ready < kube_statefulset_replicas)
          and (changes(kube_statefulset_status_replicas_updated[${min_s}s]) == 0)
          and ignoring (revision)
          (kube_statefulset_status_update_revision unless kube_statefulset_status_current_revision)
          or (kube_daemonset_status_number_ready < kube_daemonset_status_desired_number_scheduled)
          and (kube_daemonset_status_updated_number_scheduled < kube_daemonset_status_desired_number_scheduled)
          and (changes(kube_daemonset_status_updated_number_scheduled[${min_s}s]) == 0)
        )
        """,
        "A rollout in {{ $labels.namespace }} has stalled.",
        misses=["abandoned-revision"],
    ),
)
