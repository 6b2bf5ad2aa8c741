"""Does a finished pod still report a container as running?"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, Row, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.stale_containers import stale_containers
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure, Recheck
from podlife_kit.core.kube.reasons import FINISHED_PHASES

_COLLECTOR_S = 60  # the garbage collector deletes a pod within one of its 20 s rounds; this allows it three
_ROLES = {"init": "init container", "sidecar": "sidecar", "main": "container"}


def rows(capture: Capture, min_stale_s: float = 10) -> pl.LazyFrame:
    pods = pod_states(capture, "printed_status", "shows_containers", "disruption", "finalizers", "would_be_replaced")
    is_stale, is_over, stale_s = pl.col("containers").is_not_null(), pl.col("is_over"), pl.col("stale_s").fill_null(0)
    by_collector = _was_failed_by_the_collector(capture)
    is_being_collected = is_stale & by_collector & (stale_s < _COLLECTOR_S)
    # An init container's state takes the place of the phase in kubectl's STATUS.
    hides_phase = ~pl.col("shows_containers") & pl.col("printed_status").str.starts_with("Init:").fill_null(False)
    shows_their_end = pl.col("shows_containers") | (pl.col("printed_status") == "Completed")
    judged = decide(
        pods.lazy().join(_stalest_containers(capture), on="uid", how="left", maintain_order="left"),
        (is_being_collected & is_over, False),
        (is_being_collected, rules.TOO_YOUNG),
        (is_stale & (~is_over | (stale_s >= min_stale_s)), True),
        (is_stale, "it reported a running container after it had finished, but too briefly to count"),
        (pl.col("phase").is_null() | hides_phase, "the data does not show its phase"),
        (~pl.col("phase").is_in(FINISHED_PHASES) | shows_their_end, False),
        otherwise="it has finished, and the data does not show its containers",
    )
    how_dated = "assumed" if capture.clock.how == "assumed" else "inferred"
    return (
        judged.with_columns(noted=is_stale)
        .filter(rules.IS_JUDGED)
        .select(
            *(*WORKLOAD, "name", "uid", "node", "holds", "why", "is_young", "noted", "start", "end"),
            *("container", "container_role", "state", "containers", "stale_s", "is_over", "phase_then", "reason_then"),
            *("active_deadline_s", "finalizers", "would_be_replaced", "shows_status", "source", "line"),
            cause=first_fitting({"garbage-collector": by_collector}, "kubelet"),
            severity=first_fitting({"warning": is_over}, "error"),
            how=first_fitting({"observed": pl.col("streamed")}, how_dated),
            rank="stale_s",
            resembles=pl.when(reason_then="DeadlineExceeded", container_role="init").then(pl.lit("stale-status")),
        )
    )


def _stalest_containers(capture: Capture) -> pl.LazyFrame:
    """For each pod that has any: one that is still stale, or else the one that was for longest."""
    is_over = pl.col("corrected").is_not_null() | pl.col("gone").is_not_null()
    # The length is not known where the data ends before the pod can have failed.
    is_measured = is_over | (pl.col("until") > pl.col("since"))
    stale_s = pl.when(is_measured).then(seconds("until", "since").clip(0))
    return (
        stale_containers(capture)
        .lazy()
        .select(
            *("uid", "container", "container_role", "state", "streamed"),
            *("phase_then", "reason_then", "active_deadline_s"),
            containers=pl.len().over("uid"),
            is_over=is_over,
            stale_s=stale_s,
            start=pl.when(is_measured).then("since"),
            end="until",
        )
        .sort(~pl.col("is_over"), "stale_s", "container")
        .unique("uid", keep="last")
    )


def _was_failed_by_the_collector(capture: Capture) -> pl.Expr:
    """By the condition that says so, or because the pod is Terminating on a node that is out of service."""
    is_on_retired_node = pl.col("node").is_in(capture.outages.filter("out_of_service")["node"].implode())
    is_stated = pl.col("disruption").eq_missing("DeletionByPodGC")
    return is_stated | (pl.col("deleting") & is_on_retired_node.fill_null(False))


def _summary(row: Row) -> str:
    verb = "was" if row["is_over"] else "is"
    reason = "[ ({reason_then})]"
    if row["reason_then"] == "DeadlineExceeded" and row["active_deadline_s"]:
        reason = " ({reason_then}, after {active_deadline_s})"
    container = _ROLES[row["container_role"]] + "[ {container}]"
    claim = "running" if row["state"] == "running" else "ready"
    text = f"{{name}} {verb} {{phase_then}}{reason}, yet its {container} {verb} reported {claim}[, for {{stale_s}}]."
    return text + " In all, {containers} containers." if row["containers"] > 1 else text


def _proof(after: Recheck) -> str | None:
    """A fix shows only in a pod that has finished in the same way."""
    stale_pods = after.earlier_pods.filter(pl.col("name").is_in(after.finding.pods))
    phases = set(stale_pods["phase"]).intersection(FINISHED_PHASES) or set(FINISHED_PHASES)
    if after.pods.filter(pl.col("phase").is_in(phases), "shows_status").height:
        return None
    return f"None of its pods is {' or '.join(sorted(phases))} in AFTER."


CHECK = Check(
    name="stale-status",
    rows=rows,
    clear="No finished pod reports a running container.",
    summary=_summary,
    causes=[
        Cause(
            "kubelet",
            remedies=[
                "See whether the process is alive: `crictl ps` on its node[, {node}].",
                "Trust the phase, and upgrade the kubelet if it is older than 1.23.6.",
                "[{would_be_replaced}Once no process is left, `{kubectl} delete pod {name}` clears it. Risk: the "
                "pod's logs go with it.]",
            ],
            explanation="A fault: a finished pod has no running containers. Kubelets from 1.23.6 on wait for the "
            "containers before they report the phase, though one that has just restarted may not. The status alone "
            "cannot show whether the process is still alive.",
        ),
        Cause(
            "garbage-collector",
            remedies=[
                "See what keeps the object[, such as the finalizer {finalizers}]: `{kubectl} get pod {name} -o yaml`."
            ],
            explanation="As designed: the garbage collector marks a pod on a lost node Failed and leaves its container "
            "states alone, just before it deletes the pod.",
        ),
    ],
    figures={"containers": Figure("sum", harm=True), "stale_s": Figure(harm=True), "active_deadline_s": Figure()},
    needs=["Pod"],
    cites="status.phase, status.containerStatuses",
    caused_by=[CausedBy("node-lost", ["garbage-collector"])],
    proof=_proof,
    notebook="stale-status",
    alert=Alert(
        """
        max by ($pod) (
          kube_pod_container_status_running == 1 or kube_pod_container_status_ready == 1
          or kube_pod_init_container_status_running == 1
        )
        and on ($pod) kube_pod_status_phase{phase=~"Failed|Succeeded"} == 1
        """,
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} has finished, and reports a running container.",
        lasting="min_stale_s",
    ),
)
