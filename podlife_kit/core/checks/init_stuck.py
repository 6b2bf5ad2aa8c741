"""Does a pod wait for an init container that does not end, or for a sidecar that does not start?"""

import polars as pl

from podlife_kit.core.capture.expressions import seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import container_states, pod_states
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure
from podlife_kit.core.kube.reasons import STARTING

_OF_PODS = (
    "started",
    "ready",
    "finished",
    "printed_status",
    "restart_policy",
    "shows_containers",
    "last_pulling",
    "last_start",
    "would_be_replaced",
)


def rows(capture: Capture, min_s: float = 300) -> pl.LazyFrame:
    pods = pod_states(capture, *_OF_PODS).lazy().join(_awaited(capture), on="uid", how="left", maintain_order="left")
    is_pending = (
        pl.col("is_live") & pl.col("phase").eq_missing("Pending") & pl.col("waits").is_in(STARTING).fill_null(True)
    )
    # A table's `Init:0/1` is also printed while a volume or the sandbox fails. An event tells that one has started.
    is_printed = pl.col("printed_status").str.contains(r"^Init:\d") & ~pl.col("shows_containers")
    has_begun = pl.col("last_start") >= pl.max_horizontal("last_pulling", "last_start")
    is_due = is_printed | pl.col("kind").is_in(["sidecar", "main"])
    is_waiting = (is_pending & (pl.col("runs") | (has_begun & is_due))).fill_null(False)
    start = pl.coalesce("since", "last_start")
    waiting_s = pl.when(is_waiting).then(seconds("until", start))
    may_be_due = is_pending & pl.col("kind").is_not_null() & has_begun.fill_null(~pl.col("shows_history"))
    pods = decide(
        pods,
        (waiting_s >= min_s, True),
        (is_waiting, rules.TOO_YOUNG),
        rules.HAS_ENDED,
        (is_pending & is_printed, "its STATUS does not tell a running init container from a pod that cannot be set up"),
        (may_be_due, "its next container is due, and is not seen to run"),
        (pl.col("shows_states") | (pl.col("phase") == "Running"), False),
        otherwise=rules.NOT_SHOWN,
    )
    cause = pl.col("kind").replace_strict({"sidecar": "sidecar", "main": "not-started"}, default="running")
    sidecar_retried = container_states(capture).filter(pl.col("role") == "sidecar", pl.col("restarts") > 0)["uid"]
    is_like_atlas = (cause == "not-started") & pl.col("uid").is_in(sidecar_retried.implode())
    is_like_atlas &= pl.col("restart_policy") == "Never"
    pods = pods.with_columns(resembles=pl.when(is_like_atlas).then(pl.lit("sidecar-retry")))
    pods = pods.with_columns(cause=cause, start=start, end="until", waiting_s=waiting_s, rank=waiting_s, noted=False)
    return pods.filter(rules.IS_JUDGED)


def _awaited(capture: Capture) -> pl.LazyFrame:
    """Containers start in order, so a pod waits for the last one that runs and is not done, or else for the next."""
    role = pl.col("role")
    is_past = (pl.col("state") == "terminated") | pl.col("ready") | ((role == "sidecar") & pl.col("has_started"))
    runs = (pl.col("state") == "running") & (role != "main")
    return (
        container_states(capture)
        .lazy()
        .with_columns(
            turn_came=pl.when(role == "main").then(pl.max_horizontal("started", "finished").max().over("uid"))
        )
        .filter((role != "main").any().over("uid"), pl.col("state").is_not_null(), ~is_past.fill_null(False))
        .filter(runs | (~runs.any().over("uid") & pl.col("uid").is_first_distinct()))
        .unique("uid", keep="last", maintain_order=True)
        .select("uid", awaited="container", since=pl.coalesce("started", "turn_came"), kind=role, runs=runs)
    )


_LOGS = "Read what it waits for: `{kubectl} logs {name}[ -c {awaited}]`."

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
