"""Decides for each pod whether it runs without being Ready."""

import polars as pl

from podlife_kit.core.capture.expressions import seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.not_ready.flapping import with_flapping
from podlife_kit.core.checks.probe_kill.wording import WRONG_PROTOCOL
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import container_states, pod_states
from podlife_kit.core.frames.probe_ports import with_probe_port
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import NotYet, Step, decide, first_fitting

FAILURES = Events(["Unhealthy"], "^Readiness probe")
_ORDINARY_START_S = 60  # any pod may be unready for this long after it starts
# A row of text does not date a restart. With fewer than one an hour, it is unlikely to have been just now.
_RARE_RESTARTS_S = 3600

# All its containers run, and it is meant to serve.
_IS_UP = pl.all_horizontal(
    pl.col("is_live", "should_be_ready"),
    pl.col("phase").fill_null("Running") == "Running",
    pl.col("all_run").fill_null(True),
)
# kubectl prints NotReady where one container has ended and another runs, and does not say which.
_IS_UNSEEN = (pl.col("phase").is_null() & ~pl.col("shows_states")) | (
    pl.col("printed_status").eq_missing("NotReady") & ~pl.col("shows_containers")
)
# The node controller makes a silent node's pods unready, and leaves their containers as they were.
_LOOKS_LOST = pl.col("node_is_down") | (pl.col("containers_ready") & ~pl.col("gate_is_shut")).fill_null(False)
_IS_UNREADY = (_IS_UP & ~pl.col("is_ready") & ~_LOOKS_LOST & ~_IS_UNSEEN).fill_null(False)
_IS_FLAPPING = _IS_UP & pl.col("keeps_flapping")
_IS_FINE = pl.col("is_ready").is_not_null() | ~pl.col("should_be_ready") | (pl.col("phase") == "Pending")


def rows(capture: Capture, min_s: float = 180, min_flaps: int = 3, recent_s: float = 600) -> pl.LazyFrame:
    pods = decide(
        with_flapping(_pods(capture), capture, min_s, min_flaps, recent_s),
        (_IS_FLAPPING, True),
        *_if_unready_or_ended(capture, min_s),
        *_if_its_state_is_in_doubt(),
        *_if_it_may_flap_unseen(),
        (_IS_FINE, False),
        otherwise=rules.NOT_SHOWN,
    )
    since = pl.coalesce("ready_changed", pl.when(pl.col("first") <= pl.col("until")).then("first"))
    is_inferred = pl.col("seems_to_flap") | pl.col("ready_changed").is_null()
    # corresponding condition of pod readiness gate "example.com/in-pool" does not exist.
    gate_in_message = pl.col("ready_message").str.extract(r'gate "([^"]+)"')
    return pods.with_columns(
        cause=first_fitting({"flapping": _IS_FLAPPING, "gate": pl.col("gate_is_shut"), "probe": _IS_UNREADY}),
        start=pl.when(_IS_FLAPPING).then(pl.coalesce("first_flap", "first")).otherwise(pl.coalesce(since, "run_began")),
        end="until",
        how=pl.when(is_inferred).then(pl.lit("inferred")).otherwise("how"),
        # The latest spell of a pod that flaps may have only just begun, so all of them count.
        unready_s=pl.max_horizontal(
            pl.when(_IS_UNREADY).then(seconds("until", since)), pl.when(_IS_FLAPPING).then("lost_s")
        ),
        age_s=seconds("until", "created"),
        gates=pl.coalesce(gate_in_message, pl.col("readiness_gates").list.join(", ")),
        # Past unreadiness earns no info finding, and so no row for a pod that is gone.
        noted=_IS_UNREADY & pl.col("failures").is_not_null(),
        rank=pl.coalesce("flaps", "failures"),
    ).filter(rules.IS_JUDGED)


def _if_unready_or_ended(capture: Capture, min_s: float) -> list[Step]:
    """An unready pod passes two marks. Take one whose probe has an initial delay of 90 s, with `min_s` at 180:

    run begins ── starting ──▶ 90 s: `is_past_its_start` ── failing ──▶ 270 s: `is_overdue`

    Between them it counts only if its probe fails again and again, and its workload has no Ready pod.
    """
    start_s = pl.max_horizontal("budget_s", _ORDINARY_START_S)
    is_past_its_start = (seconds("until", "run_began") >= start_s).fill_null(True)

    # It was due to be Ready when it last stopped being so, or when its start-up budget ran out.
    budget_ends = pl.col("run_began") + pl.duration(seconds=pl.col("budget_s").fill_null(0))
    is_overdue = seconds("until", pl.max_horizontal("ready_changed", budget_ends)) >= min_s
    # `web-0  0/1  Running  2  5h` gives neither time. Three runs in five hours make it unlikely that this one is new.
    rarely_restarts = seconds("until", "created") / (pl.col("restarts") + 1) >= _RARE_RESTARTS_S
    lasted = pl.coalesce(is_overdue, rarely_restarts, False)
    return [
        (_IS_UNREADY & pl.col("said").str.contains(WRONG_PROTOCOL), True),  # no start is slow enough to explain that
        *rules.while_failing(capture, _IS_UNREADY & is_past_its_start, count="failures", first="first", lasted=lasted),
        (_IS_UNREADY, NotYet("it is not Ready yet, and may still be starting")),
    ]


def _if_its_state_is_in_doubt() -> list[Step]:
    probe_has_failed = pl.col("failures").is_not_null()
    # Any other unready pod on a node that is not known to be down has had its answer by now.
    may_be_on_a_lost_node = _IS_UP & ~pl.col("is_ready") & ~pl.col("node_is_down")
    return [
        (_IS_UNSEEN & probe_has_failed, "its readiness probe has failed, and the data does not show its state"),
        (_IS_UNSEEN, rules.NOT_SHOWN),
        (may_be_on_a_lost_node, "it is not Ready though its containers are, as on a lost node"),
    ]


def _if_it_may_flap_unseen() -> list[Step]:
    """A snapshot can catch a flapping pod at a good moment."""
    may_flap = _IS_UP & pl.col("may_flap_unseen")
    is_suspect = may_flap & pl.col("probe_keeps_failing")
    lacks_events = may_flap & ~pl.col("shows_history")
    return [
        (is_suspect, "its readiness probe fails, and only a watch shows if it loses readiness"),
        (lacks_events, "only its events or a watch would show whether it keeps losing readiness"),
    ]


def _pods(capture: Capture) -> pl.LazyFrame:
    of_readiness = ("ready_changed", "ready_reason", "ready_message", "containers_ready", "readiness_gates")
    more = ("should_be_ready", "node_is_down", "printed_status", "watched", "shows_containers", "shows_spec")
    pods = with_events(pod_states(capture, *of_readiness, *more), capture, FAILURES)
    pods = with_probe_port(pods, capture, "said").join(_runs(capture), on="uid", how="left", maintain_order="left")
    pods = pods.join(_ready_nodes(capture), on="node", how="left", maintain_order="left")
    never_restarted = pl.col("restarts").fill_null(0) == 0
    pods = pods.rename({"count": "failures"})
    return pods.with_columns(
        containers_ready=pl.coalesce("containers_ready", "each_is_ready"),
        run_began=pl.coalesce("run_began", pl.when(never_restarted).then("created")),
    ).with_columns(gate_is_shut=_gate_is_shut())


def _runs(capture: Capture) -> pl.LazyFrame:
    """How the present run of each pod's containers stands. `budget_s` is how long its probes expect a start to take."""
    startup_s = pl.when(pl.col("has_started").ne_missing(True)).then("startup_budget_s")
    is_named = pl.col("container").is_not_null()
    containers = container_states(capture).lazy().filter(pl.col("role") != "init")
    return containers.group_by("uid").agg(
        pl.max("readiness_period_s"),
        container=pl.col("container").filter(~pl.col("ready"), is_named).first(),
        each_is_ready=pl.when(is_named).then("ready").all(ignore_nulls=False),
        all_run=(pl.col("state") == "running").all(),
        run_began=pl.coalesce("started", "last_finished").max(),
        budget_s=pl.max_horizontal(startup_s, "readiness_delay_s").max(),
    )


def _ready_nodes(capture: Capture) -> pl.LazyFrame:
    """The nodes that were Ready when last seen. `node_recovered` is null for one that was so from the first scrape."""
    at_first_sight = pl.col("ready_changed").eq_missing(pl.col("seen").min().over("name"))
    nodes = (
        capture.tables["node_revisions"].lazy().with_columns(recovered=pl.when(~at_first_sight).then("ready_changed"))
    )
    latest = nodes.sort("at", maintain_order=True).unique("name", keep="last").filter(ready="True")
    return latest.select(node="name", node_recovered="recovered", node_last_seen="last_seen")


def _gate_is_shut() -> pl.Expr:
    """Only a gate or a lost node makes a pod of ready containers unready.

    Metrics show no gates, so there a gate is inferred by ruling out the node. A pod turns unready at 12:05 with its
    containers ready. If its node has been Ready since 11:00 and is still seen so at 12:10, that leaves a gate. If the
    node came back at 12:07, its outage may be the cause.
    """
    pod_turned_unready, node_recovered = pl.col("ready_changed"), pl.col("node_recovered")
    node_was_ready_before = node_recovered.is_null() | (node_recovered <= pod_turned_unready)
    node_was_ready_after = pl.col("node_last_seen") >= pod_turned_unready
    must_have_gate = ~pl.col("shows_spec") & ~pl.col("is_ready") & node_was_ready_before & node_was_ready_after
    has_gate = (pl.col("readiness_gates").list.len() > 0) | must_have_gate
    stated = pl.col("ready_reason") == "ReadinessGatesNotReady"  # null where the condition gives no reason
    return pl.coalesce(stated, pl.col("containers_ready") & has_gate, False)
