"""Does a running pod stay unready, or keep losing readiness?"""

import polars as pl

from podlife_kit.core.capture.expressions import TIME, Row, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.probe_kill import REMEDIES
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import container_states, pod_states
from podlife_kit.core.frames.window import is_recent
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import NotYet, decide, first_fitting
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure

FAILURES = Events(["Unhealthy"], "^Readiness probe")
_FAILURES_PER_FLAP, _RARE_RESTARTS_S, _ORDINARY_START_S = 3, 3600, 60
_OF_PODS = (
    "revision",
    "started",
    "ready",
    "last_seen",
    "watched",
    "ready_changed",
    "ready_reason",
    "containers_ready",
    "printed_status",
    "shows_containers",
    "shows_spec",
    "readiness_gates",
    "ready_message",
    "startup_budget_s",
    "node_is_down",
    "should_be_ready",
)


def rows(capture: Capture, min_s: float = 180, min_flaps: int = 3, recent_s: float = 600) -> pl.LazyFrame:
    pods = with_events(pod_states(capture, *_OF_PODS).lazy(), capture, FAILURES)
    for facts in (_runs(capture), _flaps(capture, recent_s)):
        pods = pods.join(facts, on="uid", how="left", maintain_order="left")
    pods = pods.join(_ready_nodes(capture), on="node", how="left", maintain_order="left").with_columns(
        containers_ready=pl.coalesce("containers_ready", "each_is_ready")
    )
    is_ready, is_meant_to_serve = pl.col("is_ready"), pl.col("is_live") & pl.col("should_be_ready")
    # Only a gate or a lost node makes a pod of ready containers unready. Metrics show no gates, but do show the node.
    node_stayed_ready = pl.col("ready_changed").is_between(
        pl.coalesce("node_recovered", "ready_changed"), "node_last_seen"
    )
    must_have_gate = ~pl.col("shows_spec") & ~is_ready & node_stayed_ready
    has_gate = (pl.col("readiness_gates").list.len() > 0) | must_have_gate
    gate_is_shut = pl.col("ready_reason").eq_missing("ReadinessGatesNotReady") | (
        pl.col("ready_reason").is_null() & pl.col("containers_ready") & has_gate
    ).fill_null(False)
    # The node controller marks a silent node's pods, and leaves their containers as they were.
    looks_lost = pl.col("node_is_down") | (pl.col("containers_ready") & ~gate_is_shut).fill_null(False)
    is_up = is_meant_to_serve & (pl.col("phase").fill_null("Running") == "Running") & pl.col("all_run").fill_null(True)
    is_unseen = pl.col("phase").is_null() & ~pl.col("shows_states")
    # kubectl prints NotReady where one container has ended and another runs.
    is_unseen |= pl.col("printed_status").eq_missing("NotReady") & ~pl.col("shows_containers")
    pods = pods.with_columns(
        is_up=is_up,
        is_unready=(is_up & ~is_ready & ~looks_lost & ~is_unseen).fill_null(False),
        run_began=pl.coalesce("run_began", pl.when(pl.col("restarts").fill_null(0) == 0).then("created")),
    )
    is_up, is_unready, run_began = map(pl.col, ("is_up", "is_unready", "run_began"))
    is_past_budget = (seconds("until", run_began) >= pl.max_horizontal("budget_s", _ORDINARY_START_S)).fill_null(True)
    due = pl.max_horizontal("ready_changed", run_began + pl.duration(seconds=pl.col("budget_s").fill_null(0)))
    rarely_restarts = seconds("until", "created") / (pl.col("restarts") + 1) >= _RARE_RESTARTS_S
    lasted = pl.coalesce(seconds("until", due) >= min_s, rarely_restarts, False)

    span_s, failures = seconds("last", "first"), pl.col("count")
    fails_often = (
        (failures >= min_flaps * _FAILURES_PER_FLAP) & (span_s >= min_s) & is_recent(capture, "last", recent_s)
    )
    fails_often &= ~(pl.col("restarts") > 0) | (run_began < pl.col("first"))
    changed_lately = is_recent(capture, "ready_changed", recent_s) & (seconds("ready_changed", run_began) > min_s)
    # A slow start fails every probe until it is Ready. A pod that flaps fails a good share of them.
    failing_share = failures * pl.col("readiness_period_s") / span_s
    seems_to_flap = ~pl.col("watched") & fails_often & changed_lately & failing_share.is_between(0.2, 0.7)
    pods = pods.with_columns(
        seems_to_flap=seems_to_flap,
        is_flapping=(is_up & ((pl.col("flaps") >= min_flaps) | seems_to_flap)).fill_null(False),
    )
    is_flapping = pl.col("is_flapping")
    may_flap = is_up & ~pl.col("watched") & pl.coalesce(changed_lately, True)
    # A table of events prints no counts.
    fails_late = pl.col("uncounted") & is_recent(capture, "last", recent_s) & (seconds("last", run_began) > min_s)
    pods = decide(
        pods,
        (is_flapping, True),
        *rules.while_failing(capture, is_unready & is_past_budget, lasted=lasted),
        (is_unready, NotYet("it is not Ready yet, and may still be starting")),
        (is_unseen & failures.is_null(), rules.NOT_SHOWN),
        (is_unseen, "its readiness probe has failed, and the data does not show its state"),
        (is_up & ~is_ready & ~pl.col("node_is_down"), "it is not Ready though its containers are, as on a lost node"),
        (
            may_flap & (fails_often | fails_late),
            "its readiness probe fails, and only a watch shows if it loses readiness",
        ),
        (
            may_flap & ~pl.col("shows_history"),
            "only its events or a watch would show whether it keeps losing readiness",
        ),
        (is_ready.is_not_null() | ~pl.col("should_be_ready") | (pl.col("phase") == "Pending"), False),
        otherwise=rules.NOT_SHOWN,
    )
    causes = {"flapping": is_flapping, "gate": gate_is_shut, "probe": is_unready}
    since = pl.coalesce("ready_changed", pl.when(pl.col("first") <= pl.col("until")).then("first"))
    return pods.with_columns(
        cause=first_fitting(causes),
        start=pl.when(is_flapping).then(pl.coalesce("first_flap", "first")).otherwise(pl.coalesce(since, run_began)),
        end="until",
        how=pl.when(pl.col("seems_to_flap") | pl.col("ready_changed").is_null())
        .then(pl.lit("inferred"))
        .otherwise("how"),
        unready_s=pl.when(is_unready).then(seconds("until", since)),
        age_s=seconds("until", "created"),
        gates=pl.coalesce(
            pl.col("ready_message").str.extract(r'gate "([^"]+)"'), pl.col("readiness_gates").list.join(", ")
        ),
        failures=failures,
        noted=False,
        rank=pl.coalesce("flaps", failures),
    ).filter(rules.IS_JUDGED)


def _runs(capture: Capture) -> pl.LazyFrame:
    began = pl.coalesce("started", "last_finished")
    return (
        container_states(capture)
        .lazy()
        .filter(pl.col("role") != "init")
        .group_by("uid")
        .agg(
            pl.max("readiness_period_s"),
            container=pl.col("container").filter(~pl.col("ready"), pl.col("container") != "").first(),
            all_run=(pl.col("state") == "running").all(),
            each_is_ready=pl.when(pl.col("container") != "").then("ready").all(ignore_nulls=False),
            run_began=began.max(),
            budget_s=pl.max_horizontal(
                pl.when(pl.col("has_started").ne_missing(True)).then("startup_budget_s"), "readiness_delay_s"
            ).max(),
        )
    )


def _ready_nodes(capture: Capture) -> pl.LazyFrame:
    """`node_recovered` is null for one that was Ready from the first scrape on, and so for an unknown time."""
    at_first_sight = pl.col("ready_changed").eq_missing(pl.col("seen").min().over("name"))
    nodes = (
        capture.tables["node_revisions"].lazy().with_columns(recovered=pl.when(~at_first_sight).then("ready_changed"))
    )
    latest = nodes.sort("at", maintain_order=True).unique("name", keep="last").filter(ready="True")
    return latest.select(node="name", node_recovered="recovered", node_last_seen="last_seen")


def _flaps(capture: Capture, recent_s: float) -> pl.LazyFrame:
    """How often a watch saw each pod lose readiness while all its containers ran on."""
    if capture.pod_revisions.height == capture.pods.height:
        return pl.LazyFrame(schema={"uid": pl.String, "flaps": pl.UInt32, "first_flap": TIME})
    runs = capture.tables["container_revisions"].lazy().filter(pl.col("role") != "init").group_by("revision")
    revisions = capture.pod_revisions.lazy().join(
        runs.agg(pl.sum("restarts"), all_run=(pl.col("state") == "running").all()), on="revision", maintain_order="left"
    )
    same_run = (pl.col("uid") == pl.col("uid").shift()) & (pl.col("restarts").diff().fill_null(0) == 0)
    losses = revisions.filter(same_run, pl.col("ready").shift(), ~pl.col("ready"), ~pl.col("deleting"), "all_run")
    summary = losses.group_by("uid").agg(flaps=pl.len(), first_flap=pl.min("at"), last_flap=pl.max("at"))
    return summary.filter(is_recent(capture, "last_flap", recent_s)).drop("last_flap")


def _summary(row: Row) -> str:
    if row["cause"] == "flapping":
        how_often = ", {flaps:times} in all" if row["flaps"] else ", to judge by {failures:failure} of its probe"
        return f"{{who}} kept losing readiness{how_often}.[ {{said}}.]"
    how_long = " for {unready_s}" if row["unready_s"] else "[, at an age of {age_s}]"
    why = " It waits for a readiness gate[: {gates}]." if row["cause"] == "gate" else "[ {said}.]"
    return f"{{who}} ran without being Ready{how_long}.{why}"


_LOGS = "Read its log: `{kubectl} logs {name}[ -c {container}]`."

CHECK = Check(
    name="not-ready",
    rows=rows,
    clear="No running pod stays unready or keeps losing readiness.",
    summary=_summary,
    explanation="As designed: a pod that is not Ready gets no traffic and holds up rollouts, and nothing restarts it.",
    causes=[
        *(Cause("probe", remedies=[remedy, _LOGS], said=said) for said, remedy in REMEDIES.items()),
        Cause("probe", remedies=["See what its probe answers: `{kubectl} describe pod {name}`.", _LOGS]),
        Cause(
            "flapping",
            remedies=[
                _LOGS,
                "If the program is only slow at times, raise the probe's timeoutSeconds or failureThreshold. Risk: a "
                "broken pod keeps its traffic for longer.",
            ],
            explanation=(
                "As designed: each loss of readiness takes the pod out of its Services, and moves its load to others."
            ),
        ),
        Cause(
            "gate",
            remedies=["Read the log of the controller that sets that condition, often a load balancer's."],
            explanation="As designed: its containers are ready, and the pod is not until a controller opens the gate.",
        ),
    ],
    figures={
        "affected_pods": Figure("count", harm=True),
        "unready_s": Figure("max"),
        "flaps": Figure("sum", harm=True, grows=True),
        "failures": Figure("sum"),
    },
    flickers=True,
    claims=[FAILURES],
    looks_for="gate",
    cites="status.conditions[Ready]",
    caused_by=[CausedBy("probe-kill"), CausedBy("crash-loop"), CausedBy("node-lost")],
    proof=proofs.all_have(pl.col("is_ready"), "become Ready"),
    notebook="serving",
    alert=Alert(
        """
        max by ($pod) (kube_pod_status_ready{condition="true"}) == 0
        and on ($pod) kube_pod_status_phase{phase="Running"} == 1
        unless on ($pod) (
          kube_pod_deletion_timestamp
          or kube_pod_container_status_waiting == 1 or kube_pod_container_status_terminated_reason == 1
          or kube_pod_info{created_by_kind=~"Job|Build"} or kube_pod_restart_policy{type!="Always"}
        )
        """,
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} runs without being Ready.",
        lasting="min_s",
        misses=["flapping"],
    ),
)
