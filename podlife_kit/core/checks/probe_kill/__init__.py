"""Does a liveness or startup probe kill a container?

A Killing event says so. Without events, a run that was just as long as the probe allows is a suspicion, and no more.
"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.probe_kill import wording
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import container_states, pod_states
from podlife_kit.core.frames.probe_ports import with_probe_port
from podlife_kit.core.frames.window import is_recent
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Check, Figure
from podlife_kit.core.kube.reasons import (
    PROBE_KILL,
)

KILLS = Events(["Killing"], PROBE_KILL)
FAILURES = Events(["Unhealthy"], "^(?:Liveness|Startup) probe")

_SLACK_S = 15  # probes are jittered, and the kubelet takes a moment to act
_STILL_FAILING_S = 60  # a probe that keeps failing reports it more often than this
_TIGHT = 0.8  # a start that takes this share of the probe's budget will sometimes take all of it
_DEFAULT_GRACE_S = 30
_EXITS_WHEN_STOPPED = [0, 137, 143]


def rows(capture: Capture, recent_s: float = 900) -> pl.LazyFrame:
    usual_gap_s = seconds("last", "first") / (pl.col("kills") - 1).clip(1)
    has_recovered = (pl.col("is_ready") & (seconds("until", "up_since") > 2 * usual_gap_s)).fill_null(False)
    goes_on = pl.col("waits").eq_missing("CrashLoopBackOff") | (is_recent(capture, "last", recent_s) & ~has_recovered)
    is_killed = pl.col("kills").is_not_null() & goes_on

    has_just_restarted = (pl.col("restarts") > 0) & is_recent(capture, "restarted", recent_s)
    is_suspect = has_just_restarted & pl.col("kills").is_null() & (pl.col("fits_startup") | pl.col("fits_liveness"))
    failed_enough = (pl.col("failures") >= pl.col("failure_threshold")) & is_recent(capture, "failure_last", recent_s)

    fails_now = pl.col("failures").is_not_null() & is_recent(capture, "failure_last", _STILL_FAILING_S)
    may_fail_unseen = pl.col("has_killing_probe") & pl.col("is_running") & ~pl.col("shows_history")
    has_no_probe = pl.col("shows_spec") & ~pl.col("has_killing_probe")
    was_not_killed = pl.col("restarts").is_not_null() & (~has_just_restarted | pl.col("shows_own_events"))
    has_yet_to_run = (pl.col("is_unbound") | pl.col("is_starting")) & ~has_just_restarted.fill_null(False)
    pods = decide(
        _pods(capture),
        *rules.while_failing(
            capture, is_killed | (is_suspect & failed_enough), count="count", first="first", lasted=pl.lit(True)
        ),
        (fails_now & pl.col("is_ready").ne_missing(True), "its probe is failing, and has not killed it yet"),
        (
            may_fail_unseen & ~pl.col("is_ready"),
            "it is not Ready, and only its own events would show whether a probe fails",
        ),
        (pl.col("shows_status") & (has_no_probe | was_not_killed), False),
        (pl.col("shows_states") & has_yet_to_run, False),
        (pl.col("restarts") > 0, "it has restarted, and only its own events would show whether a probe did that"),
        (pl.col("shows_status"), "the data does not show its restarts"),
        otherwise=rules.NOT_SHOWN,
    )
    return pods.with_columns(
        noted=pl.col("kills").is_not_null() | (is_suspect & ~pl.col("shows_own_events")).fill_null(False),
        start=pl.coalesce("first", "failure_first"),
        end=pl.when(is_killed | is_suspect).then("until").otherwise("last"),
        how=pl.when(pl.col("kills").is_null()).then(pl.lit("inferred")).otherwise("how"),
        is_tight=pl.col("startup_s") >= _TIGHT * pl.col("budget_s"),
        rank="kills",
    ).filter(rules.IS_JUDGED)


def _pods(capture: Capture) -> pl.LazyFrame:
    """Each pod with its kills and failures, the container and the probe that they are of, and that probe's settings."""
    more = ("started", "ready", "grace_s", "is_running", "has_killing_probe", "shows_spec", "shows_own_events")
    pods = with_events(pod_states(capture, *more), capture, KILLS)
    pods = with_probe_port(with_events(pods, capture, FAILURES, "failure_"), capture, "failure_said")
    # Container app failed liveness probe, will be restarted
    in_message = pl.col("said").str.extract(r'(?i)container "?([\w.-]+)"? (?:failed|is unhealthy)')
    probe = pl.coalesce(
        pl.col("said").str.extract(r"failed (liveness|startup) probe"),
        pl.col("failure_said").str.extract(r"^(\w+)").str.to_lowercase(),
    )
    pods = pods.with_columns(named=pl.coalesce("event_container", in_message, "failure_event_container"), probe=probe)
    pods = pods.join(_suspect_containers(capture, pods), on="uid", how="left", maintain_order="left")
    is_startup = pl.coalesce(pl.col("probe") == "startup", "fits_startup", False)
    return pods.with_columns(
        cause=pl.when(is_startup).then(pl.lit("startup")).otherwise(pl.lit("liveness")),
        container=pl.coalesce("named", "container"),
        failure_threshold=pl.when(is_startup).then("startup_threshold").otherwise("liveness_threshold"),
        budget_s=pl.when(is_startup).then("startup_budget_s").otherwise("liveness_budget_s"),
        startup_s=pl.when(restarts=0).then(seconds("ready", "started")).max().over(WORKLOAD),
        kills="count",
        failures="failure_count",
        answer_said=pl.col("failure_said").str.extract(r"(?s)^\w+ probe \w+[^:]*:\s*(\S.*)"),
    )


def _suspect_containers(capture: Capture, pods: pl.LazyFrame) -> pl.LazyFrame:
    """Of each pod, the container that its events name, or else the last to restart."""
    suspects = pods.filter((pl.col("restarts") > 0) | pl.col("probe").is_not_null()).select("uid", "named", "grace_s")
    restarted = pl.when(pl.col("restarts") > 0).then(pl.max_horizontal("last_finished", "started"))
    return (
        container_states(capture)
        .lazy()
        .join(suspects, on="uid")
        .with_columns(restarted=restarted.max().over("uid"))
        .sort((pl.col("container") == pl.col("named")).fill_null(False), restarted, "container")
        .unique("uid", keep="last")
        .select(
            *("uid", "container", "restarted"),
            *("startup_threshold", "startup_budget_s", "liveness_threshold", "liveness_budget_s"),
            up_since="started",
            fits_startup=_last_run_fits("startup"),
            fits_liveness=_last_run_fits("liveness"),
        )
    )


def _last_run_fits(probe: str) -> pl.Expr:
    """Whether the container was stopped just when this probe, failing from the start, would have stopped it."""
    was_stopped = pl.col("last_exit_code").is_in(_EXITS_WHEN_STOPPED) & pl.col("last_reason").ne_missing("OOMKilled")
    budget_s = pl.col(f"{probe}_budget_s")
    one_period_s = budget_s / pl.col(f"{probe}_threshold")
    earliest_s = budget_s - one_period_s - _SLACK_S
    latest_s = budget_s + pl.col("grace_s").fill_null(_DEFAULT_GRACE_S) + _SLACK_S
    return was_stopped & seconds("last_finished", "last_started").is_between(earliest_s, latest_s)


CHECK = Check(
    name="probe-kill",
    rows=rows,
    clear="No probe is killing a container.",
    summary=wording.summary,
    explanation=wording.EXPLANATION,
    causes=wording.CAUSES,
    messages=["failure_said"],
    figures={
        "kills": Figure("sum", harm=True, grows=True),
        "failures": Figure("sum"),
        "failure_threshold": Figure(),
        "budget_s": Figure(),
        "startup_s": Figure(),
    },
    claims=[KILLS, FAILURES],
    cites="spec.containers",
    proof=proofs.keeps_running("budget_s"),
    flickers=True,
    alert="metrics show a restart, and not that a probe caused it; the crash-loop rule fires instead",
)
