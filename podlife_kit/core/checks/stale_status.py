"""Does a finished pod still report a container as running?"""

import polars as pl

from podlife_kit.core.capture import shown
from podlife_kit.core.capture.expressions import Row, collected, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure, Recheck
from podlife_kit.core.kube.reasons import FINISHED_PHASES

_COLLECTOR_S = 60  # the garbage collector deletes within one 20 s round
_OF_PODS = (
    "revision",
    "started",
    "ready",
    "deadline",
    "finished",
    "last_seen",
    "printed_status",
    "accepted",
    "shows_containers",
    "reason",
    "disruption",
    "finalizers",
    "would_be_replaced",
)


def rows(capture: Capture, min_stale_s: float = 10) -> pl.LazyFrame:
    is_over = pl.col("corrected").is_not_null() | pl.col("gone").is_not_null()
    # The length is not known where the data ends before the pod can have failed.
    stale_s = pl.when(is_over | (pl.col("until") > pl.col("since"))).then(seconds("until", "since").clip(0))
    stale = (
        contradictions(capture)
        .lazy()
        .with_columns(stale_s=stale_s, is_over=is_over, containers=pl.len().over("uid"))
        .sort(~pl.col("is_over"), "stale_s", "container")
        .unique("uid", keep="last")
        .select(
            "uid",
            "container",
            "container_role",
            "state",
            "streamed",
            "stale_s",
            "is_over",
            "containers",
            "active_deadline_s",
            start=pl.when(stale_s.is_not_null()).then("since"),
            end="until",
            phase_then="phase_then",
            reason_then="reason",
        )
    )
    pods = pod_states(capture, *_OF_PODS).lazy().join(stale, on="uid", how="left", maintain_order="left")
    is_stale, lasted_s = pl.col("containers").is_not_null(), pl.col("stale_s").fill_null(0)
    retired_nodes = capture.outages.filter("out_of_service")["node"].implode()
    by_collector = pl.col("disruption").eq_missing("DeletionByPodGC") | (
        pl.col("deleting") & pl.col("node").is_in(retired_nodes).fill_null(False)
    )
    # An init container's state takes the place of the phase in kubectl's STATUS.
    shows_phase = pl.col("phase").is_not_null() & (
        pl.col("shows_containers") | ~pl.col("printed_status").str.starts_with("Init:").fill_null(False)
    )
    pods = decide(
        pods,
        (is_stale & by_collector & (lasted_s < _COLLECTOR_S) & pl.col("is_over"), False),
        (is_stale & by_collector & (lasted_s < _COLLECTOR_S), rules.TOO_YOUNG),
        (is_stale & (~pl.col("is_over") | (lasted_s >= min_stale_s)), True),
        (is_stale, "it reported a running container after it had finished, but too briefly to count"),
        (~shows_phase, "the data does not show its phase"),
        (
            ~pl.col("phase").is_in(FINISHED_PHASES)
            | pl.col("shows_containers")
            | (pl.col("printed_status") == "Completed"),
            False,
        ),
        otherwise="it has finished, and the data does not show its containers",
    )
    return pods.with_columns(
        noted=is_stale,
        cause=pl.when(by_collector).then(pl.lit("garbage-collector")).otherwise(pl.lit("kubelet")),
        severity=pl.when("is_over").then(pl.lit("warning")).otherwise(pl.lit("error")),
        how=pl.when("streamed")
        .then(pl.lit("observed"))
        .otherwise(pl.lit("assumed" if capture.clock.how == "assumed" else "inferred")),
        rank="stale_s",
        resembles=pl.when(reason_then="DeadlineExceeded", container_role="init").then(pl.lit("stale-status")),
    ).filter(rules.IS_JUDGED)


def contradictions(capture: Capture) -> pl.DataFrame:
    """One row for each container that was reported running or ready while its pod was finished."""
    finished = (
        capture.pod_revisions.lazy()
        .with_columns(superseded=pl.when(pl.col("uid").shift(-1) == pl.col("uid")).then(pl.col("at").shift(-1)))
        .filter(pl.col("phase").is_in(FINISHED_PHASES))
    )
    # An init container that has done its work stays "ready" for good.
    claims_life = (pl.col("state") == "running") | (
        pl.col("ready") & ((pl.col("role") == "main") | (pl.col("state") == "waiting"))
    )
    containers = capture.tables["container_revisions"].lazy().filter(claims_life)
    pod_facts = ("uid", "at", "superseded", "change", "accepted", "active_deadline_s", "disruption", "reason")
    rows = containers.select("revision", "container", "state", container_role="role", running_since="started").join(
        finished.select("revision", "printed_status", "phase", *pod_facts), on="revision"
    )
    # A table's nameless container and another view's phase may be of two moments.
    rows = rows.filter((pl.col("container") != "") | (pl.col("printed_status") == pl.col("reason")))
    spells = (
        rows.sort("at")
        .group_by("uid", "container")
        .agg(
            pl.col(
                "container_role", "state", "running_since", "accepted", "active_deadline_s", "disruption", "reason"
            ).last(),
            phase_then=pl.last("phase"),
            first_at=pl.col("at").first(),
            streamed=pl.col("change").first().is_not_null(),
            corrected=pl.col("superseded").last(),
        )
    )
    deadline = pl.when(pl.col("reason") == "DeadlineExceeded").then(
        pl.col("accepted") + pl.duration(seconds="active_deadline_s")
    )
    stated = pl.when(pl.col("streamed") | shown.LIFE_IS_WHOLE).then("first_at")
    since = pl.max_horizontal(deadline, stated, "finished")
    return (
        spells.join(capture.lives.lazy(), on="uid")
        .with_columns(since=since, until=pl.coalesce("corrected", "last_seen"))
        .pipe(collected)
    )


def _summary(row: Row) -> str:
    role = {"init": "init container", "sidecar": "sidecar", "main": "container"}[row["container_role"]]
    verb = "was" if row["is_over"] else "is"
    deadline = (
        ", after {active_deadline_s}" if row["reason_then"] == "DeadlineExceeded" and row["active_deadline_s"] else ""
    )
    state = "running" if row["state"] == "running" else "ready"
    more = " In all, {containers} containers." if row["containers"] > 1 else ""
    return (
        f"{{name}} {verb} {{phase_then}}[ ({{reason_then}}{deadline})], yet its {role}[ {{container}}] {verb} "
        f"reported {state}[, for {{stale_s}}].{more}"
    )


def _proof(later: Recheck) -> str | None:
    phases = set(later.earlier_pods.filter(pl.col("name").is_in(later.finding.pods))["phase"]) & set(FINISHED_PHASES)
    phases = phases or set(FINISHED_PHASES)
    if later.pods.filter(pl.col("phase").is_in(phases), "shows_status").height:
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
                "Upgrade the kubelet, and until then trust the phase.",
                "[{would_be_replaced}Once no process is left, `{kubectl} delete pod {name}` clears it. Risk: the "
                "pod's logs go with it.]",
            ],
            explanation="A fault: a finished pod has no running containers. Newer kubelets, such as 1.23.6 and later, "
            "wait for the containers before they report the phase. The status alone cannot show whether the process is "
            "still alive.",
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
