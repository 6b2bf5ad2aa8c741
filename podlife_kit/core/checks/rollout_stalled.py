"""Has an update stopped short of its end?

A Deployment says so itself, once its progress deadline has passed. A StatefulSet or DaemonSet has no deadline, so its
update has stalled when no pod has come or gone for `min_s`.
"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, Row, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.workload_states import workload_states
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure

_WITH_DEADLINE, _WITHOUT_DEADLINE = ["Deployment", "DeploymentConfig"], ["StatefulSet", "DaemonSet"]
_DEFAULT_DEADLINE_S = 600  # of progressDeadlineSeconds
_TO_SETTLE_S = 30  # a member that has only just been made may yet become Ready, and then the update goes on

_KIND, _REPLICAS, _UPDATED = pl.col("workload_kind"), pl.col("replicas"), pl.col("updated")
_PROGRESS = pl.col("progress")  # the reason of its Progressing condition
_HAS_DEADLINE = _KIND.is_in(_WITH_DEADLINE)
_HAS_UNREADY_PODS = pl.col("unready_pods") > 0
_HAS_OLD_PODS = pl.col("current") > _UPDATED
_HAS_NEW_TEMPLATE = pl.col("update_revision") != pl.col("current_revision")
_IS_ALL_NEW = _REPLICAS - pl.col("partition").fill_null(0) <= _UPDATED


def rows(capture: Capture, min_s: float = 300) -> pl.LazyFrame:
    is_updating, end = _is_updating(), pl.coalesce("last_seen", "until")
    still_s = seconds(end, "last_step")
    is_at_rest = pl.col("paused") | (_PROGRESS == "DeploymentPaused") | (pl.col("strategy") == "OnDelete")
    is_overdue = _PROGRESS.eq_missing("ProgressDeadlineExceeded")
    is_abandoned = pl.col("abandoned").list.len() > 0
    is_held_up = _HAS_UNREADY_PODS | (pl.col("serving") < _REPLICAS)
    # Without the Deployment's own word, its default deadline stands in.
    patience_s = pl.when(~_HAS_DEADLINE).then(min_s).when(_PROGRESS.is_null()).then(_DEFAULT_DEADLINE_S)
    may_be_abandoned = (_KIND == "StatefulSet") & _HAS_UNREADY_PODS & _HAS_OLD_PODS & (pl.col("revisions") == 0)
    never_rolls = ~_KIND.is_in(_WITH_DEADLINE + _WITHOUT_DEADLINE) | (pl.col("role") != "service")
    # A pod that is stopping may be the last of an old template, so then the workload's own status must tell.
    has_one_template = pl.when("is_stopping").then(~_HAS_NEW_TEMPLATE).otherwise(pl.col("revisions") == 1)
    workloads = decide(
        _workloads(capture),
        (is_at_rest | (_REPLICAS == 0), False),
        (is_overdue | (is_abandoned & (still_s >= _TO_SETTLE_S)), True),
        (is_abandoned, rules.TOO_YOUNG),
        (is_updating & is_held_up & (still_s >= patience_s), True),
        (may_be_abandoned, "a member is not Ready, and the data does not show its revision"),
        (never_rolls | _is_done(), False),
        (is_updating | _PROGRESS.is_not_null(), "its update has not ended, and nothing shows that it is overdue"),
        (~_HAS_DEADLINE & pl.col("is_top") & has_one_template, False),
        otherwise="only its own object's status would show that",
    )
    causes = {"abandoned-revision": is_abandoned, "deadline": is_overdue, "new-pods-unready": pl.col("new_is_unready")}
    return workloads.select(
        *(*WORKLOAD, "holds", "why", "is_young", "on_nodes", "updated", "replicas", "shows_status", "source", "line"),
        cause=first_fitting(causes, "unknown"),
        pods=pl.when(is_abandoned).then("abandoned").otherwise("unready"),
        resembles=pl.when(is_abandoned).then(pl.lit("rollback-stuck")),
        start=pl.coalesce("last_step", "progress_changed"),
        end=end,
        how=pl.when(~is_overdue & _UPDATED.is_null()).then(pl.lit("inferred")),
        is_down=pl.coalesce("ready", pl.when("shows_status").then("serving")) == 0,
        stalled_s=still_s,
        not_updated=(_REPLICAS - _UPDATED).clip(0),
    )


def _is_updating() -> pl.Expr:
    """By the workload's own counts, or by the templates of its pods."""
    is_behind = ~_IS_ALL_NEW & _HAS_OLD_PODS.fill_null(True) & _HAS_NEW_TEMPLATE.fill_null(True)
    # A partition keeps two templates side by side on purpose, so a StatefulSet's counts come before its pods.
    is_mixed = (pl.col("revisions") > 1) & (_HAS_DEADLINE | _UPDATED.is_null())
    is_surging = (_KIND == "Deployment") & _HAS_OLD_PODS
    waits_for_a_new_pod = _HAS_NEW_TEMPLATE & pl.col("new_is_unready")
    return (is_behind | is_mixed | is_surging | waits_for_a_new_pod).fill_null(False)


def _is_done() -> pl.Expr:
    by_condition = _PROGRESS.is_in(["NewReplicaSetAvailable", "NewReplicationControllerAvailable"])
    by_counts = _IS_ALL_NEW & ((pl.col("ready") >= _REPLICAS) | (~_HAS_DEADLINE & pl.col("shows_status")))
    has_enough = (pl.col("serving") >= _REPLICAS).fill_null(pl.col("shows_history"))
    by_pods = pl.col("shows_status") & ~_HAS_UNREADY_PODS & has_enough & _PROGRESS.is_null()
    return by_condition | (~_is_updating() & (by_counts | by_pods))


def _workloads(capture: Capture) -> pl.LazyFrame:
    """Each with what its own object says of its update, and what its pods show."""
    of_spec = ("strategy", "paused", "partition", "is_top", "last_seen")
    of_status = ("current", "ready", "updated", "current_revision", "update_revision", "progress", "progress_changed")
    workloads = workload_states(capture, *of_spec, *of_status).lazy()
    templates = workloads.select(*WORKLOAD, "current_revision", "update_revision")
    pods = (
        pod_states(capture, "revision", "template_hash", "deletion_requested")
        .lazy()
        .filter("shows_status", pl.col("gone").is_null(), pl.col("is_live") | pl.col("deleting"))
        .join(templates, on=WORKLOAD, nulls_equal=True, maintain_order="left")
    )
    is_unready = pl.col("is_live") & pl.col("is_ready").ne_missing(True)
    is_of_neither_template = pl.all_horizontal(pl.col("current_revision", "update_revision") != pl.col("template_hash"))
    newest = pl.coalesce("update_revision", pl.col("revision").sort_by("created", maintain_order=True).last())
    by_pods = pods.group_by(WORKLOAD).agg(
        pl.max("until"),
        is_stopping=pl.any("deleting"),
        unready=pl.col("name").filter(is_unready),
        on_nodes=pl.col("node").filter(is_unready | pl.col("deleting")),
        abandoned=pl.col("name").filter(is_unready & is_of_neither_template),
        revisions=pl.col("revision").filter("is_live").drop_nulls().n_unique(),
        new_is_unready=(is_unready & (pl.col("revision") == newest)).any(),
        last_step=pl.max_horizontal("created", "deletion_requested").max(),
    )
    return workloads.join(by_pods, on=WORKLOAD, how="left", nulls_equal=True)


def _summary(row: Row) -> str:
    if row["cause"] == "abandoned-revision":
        return "{pods} is not Ready, and is held on a revision that the StatefulSet has left[, for {stalled_s}]."
    state = "is past its progress deadline" if row["cause"] == "deadline" else "has stood still for {stalled_s}"
    counts = "" if None in (row["updated"], row["replicas"]) else ", with {updated} of {replicas:pod} updated"
    return f"Its rollout {state}{counts}." + (" Not Ready: {who}." if row["pods"] else "")


_LOOK = "See what its new pods lack: `{kubectl} describe {target}`, and the same for a pod."
_MAY_HOLD_IT_UP = (
    *("create-denied", "quota-stall", "image-pull", "probe-kill", "crash-loop", "start-blocked"),
    *("unschedulable", "init-stuck", "not-ready", "stuck-terminating", "node-lost"),
)

CHECK = Check(
    name="rollout-stalled",
    rows=rows,
    judges="workload",
    clear="No rollout has stalled.",
    summary=_summary,
    explanation="As designed: an update goes on only as pods become Ready, and nothing rolls it back.",
    causes=[
        Cause("deadline", remedies=[_LOOK]),
        Cause("new-pods-unready", remedies=[_LOOK]),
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
    needs=["Pod", "Deployment", *_WITHOUT_DEADLINE],
    caused_by=[CausedBy(check, ["deadline", "new-pods-unready", "unknown"]) for check in _MAY_HOLD_IT_UP],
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
