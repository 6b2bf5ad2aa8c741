"""Does a pod wait for an init container that does not end, or for a sidecar that does not start?"""

import polars as pl

from podlife_kit.core.capture.expressions import seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import container_states, pod_states
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure, ReadLog
from podlife_kit.core.kube.reasons import STARTING

_CAUSE_BY_ROLE = {"sidecar": "sidecar", "main": "not-started"}


def rows(capture: Capture, min_s: float = 300) -> pl.LazyFrame:
    more = ("printed_status", "shows_containers", "last_pulling", "last_start", "restart_policy", "would_be_replaced")
    pods = pod_states(capture, *more).lazy().join(_awaited(capture), on="uid", how="left", maintain_order="left")

    has_no_error = pl.col("waits").is_in(STARTING).fill_null(True)
    is_pending = pl.col("is_live") & pl.col("phase").eq_missing("Pending") & has_no_error
    # A row's `Init:0/1` is also printed while a volume or the sandbox fails. A Started event rules that out.
    is_bare_row = pl.col("printed_status").str.contains(r"^Init:\d") & ~pl.col("shows_containers")
    start_is_last_event = pl.col("last_start") >= pl.max_horizontal("last_pulling", "last_start")
    is_past_set_up = start_is_last_event & (is_bare_row | pl.col("awaited_role").is_in(["sidecar", "main"]))
    is_waiting = (is_pending & (pl.col("awaited_runs") | is_past_set_up)).fill_null(False)
    may_be_due = pl.col("awaited_role").is_not_null() & start_is_last_event.fill_null(~pl.col("shows_history"))

    start = pl.coalesce("awaited_since", "last_start")
    waiting_s = pl.when(is_waiting).then(seconds("until", start))
    pods = decide(
        pods,
        (waiting_s >= min_s, True),
        (is_waiting, rules.TOO_YOUNG),
        rules.HAS_ENDED,
        (
            is_pending & is_bare_row,
            "its STATUS does not tell a running init container from a pod that cannot be set up",
        ),
        (is_pending & may_be_due, "its next container is due, and is not seen to run"),
        (pl.col("shows_states") | (pl.col("phase") == "Running"), False),
        otherwise=rules.NOT_SHOWN,
    )
    return pods.with_columns(
        cause=pl.col("awaited_role").replace_strict(_CAUSE_BY_ROLE, default="running"),
        resembles=pl.when("sidecar_retried", awaited_role="main", restart_policy="Never").then(pl.lit("sidecar-retry")),
        start=start,
        end="until",
        waiting_s=waiting_s,
        rank=waiting_s,
        is_unnamed=pl.col("awaited").is_null(),
        noted=False,
    ).filter(rules.IS_JUDGED)


def _awaited(capture: Capture) -> pl.LazyFrame:
    """Containers start in order, so a pod waits for the last one that runs and is not done, or else for the next."""
    role = pl.col("role")
    is_done = (pl.col("state") == "terminated") | pl.col("ready") | ((role == "sidecar") & pl.col("has_started"))
    runs = (pl.col("state") == "running") & (role != "main")
    is_next = ~runs.any().over("uid") & pl.col("uid").is_first_distinct()
    latest_step = pl.max_horizontal("started", "finished").max().over("uid")
    return (
        container_states(capture)
        .lazy()
        .with_columns(
            awaited_since=pl.coalesce("started", pl.when(role == "main").then(latest_step)),
            sidecar_retried=((role == "sidecar") & (pl.col("restarts") > 0)).any().over("uid"),
        )
        .filter((role != "main").any().over("uid"), pl.col("state").is_not_null(), ~is_done.fill_null(False))
        .filter(runs | is_next)
        .unique("uid", keep="last", maintain_order=True)
        .select("uid", "awaited_since", "sidecar_retried", awaited="container", awaited_role=role, awaited_runs=runs)
    )


_LOGS = ReadLog("Read what it waits for: `{kubectl} logs {name}[ -c {awaited}][{is_unnamed} -c INIT_CONTAINER]`.")

CHECK = Check(
    name="init-stuck",
    rows=rows,
    clear="No pod waits for an init container or a sidecar.",
    summary="{who} waited {waiting_s} for {means}.",
    causes=[
        Cause(
            "running",
            "the init container[ {awaited}], which is still running",
            [_LOGS],
            explanation="As designed: the main containers start only after each init container has ended. Nothing "
            "limits that wait, and no event tells of it.",
        ),
        Cause(
            "sidecar",
            "the sidecar {awaited}, which has not passed its startup probe or postStart hook",
            [_LOGS, "See what its probe answers: `{kubectl} describe pod {name}`."],
            explanation="As designed: the next container starts only after a sidecar counts as started.",
        ),
        Cause(
            "not-started",
            "its container {awaited}, whose turn has come",
            [
                "Read the kubelet's log on its node.",
                "[{would_be_replaced}Have its controller make a new pod: `{kubectl} delete pod {name}`. Risk: this "
                "one's logs and emptyDir volumes are lost, and its init containers run again.]",
            ],
            explanation="A fault in the kubelet, or a postStart hook that hangs: the init containers are done, and no "
            "image is being pulled.",
        ),
    ],
    figures={"affected_pods": Figure("count", harm=True), "waiting_s": Figure("max")},
    needs=["Pod"],
    cites="status.initContainerStatuses",
    caused_by=[CausedBy("node-lost")],
    proof=proofs.all_have(proofs.HAS_STARTED, "started"),
    notebook="serving",
    alert=Alert(
        """
        max by ($pod, container) (kube_pod_init_container_status_ready) == 0
        and on ($pod, container) kube_pod_init_container_status_waiting == 0
        and on ($pod) kube_pod_status_phase{phase="Pending"} == 1
        """,
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} waits for {{ $labels.container }}.",
        lasting="min_s",
        misses=["not-started"],
    ),
)
