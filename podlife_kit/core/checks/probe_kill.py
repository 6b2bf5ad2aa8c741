"""Does a liveness or startup probe kill a container?"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import container_states, pod_states
from podlife_kit.core.frames.window import is_recent
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Cause, Check, Figure
from podlife_kit.core.kube.reasons import PROBE_KILL

KILLS = Events(["Killing"], PROBE_KILL)
FAILURES = Events(["Unhealthy"], "^(?:Liveness|Startup) probe")
_PERIOD_SLACK_S, _STILL_FAILING_S = 15, 60
_NO_EVENTS = "it has restarted, and only its own events would show whether a probe did that"
_OF_PODS = ("started", "ready", "shows_spec", "grace_s", "is_running", "has_killing_probe", "shows_own_events")


def rows(capture: Capture, recent_s: float = 900) -> pl.LazyFrame:
    pods = with_events(pod_states(capture, *_OF_PODS).lazy(), capture, KILLS)
    pods = with_events(pods, capture, FAILURES, "failure_")
    named = pl.col("said").str.extract(r'(?i)container "?([\w.-]+)"? (?:failed|is unhealthy)')
    probe = pl.coalesce(
        pl.col("said").str.extract(r"failed (liveness|startup) probe"),
        pl.col("failure_said").str.extract(r"^(\w+)").str.to_lowercase(),
    )
    pods = pods.with_columns(named=pl.coalesce("event_container", named, "failure_event_container"), probe=probe)
    pods = pods.join(_restarted(capture, pods), on="uid", how="left", maintain_order="left")
    is_startup = pl.coalesce(pl.col("probe") == "startup", pl.col("fits_startup"), False)
    pods = pods.with_columns(
        cause=pl.when(is_startup).then(pl.lit("startup")).otherwise(pl.lit("liveness")),
        container=pl.coalesce("named", pl.col("container").replace("", None)),
        failure_threshold=pl.when(is_startup).then("startup_threshold").otherwise("liveness_threshold"),
        budget_s=pl.when(is_startup).then("startup_budget_s").otherwise("liveness_budget_s"),
        startup_s=pl.when(restarts=0).then(seconds("ready", "started")).max().over(WORKLOAD),
        kills="count",
        failures="failure_count",
    )
    usual_gap_s = seconds("last", "first") / (pl.col("kills") - 1).clip(1)
    has_recovered = pl.col("is_ready") & (seconds("until", "up_since") > 2 * usual_gap_s)
    is_current = pl.col("waits").eq_missing("CrashLoopBackOff") | (
        is_recent(capture, "last", recent_s) & ~has_recovered.fill_null(False)
    )
    is_killed = pl.col("kills").is_not_null() & is_current
    has_just_restarted = (pl.col("restarts") > 0) & is_recent(capture, "restarted", recent_s)
    is_suspect = has_just_restarted & (pl.col("fits_startup") | pl.col("fits_liveness")) & pl.col("kills").is_null()
    pods = pods.with_columns(is_killed=is_killed, is_suspect=is_suspect)
    is_killed, is_suspect = pl.col("is_killed"), pl.col("is_suspect")
    has_failed_enough = (pl.col("failures") >= pl.col("failure_threshold")) & is_recent(
        capture, "failure_last", recent_s
    )
    is_failing = pl.col("failures").is_not_null() & is_recent(capture, "failure_last", _STILL_FAILING_S)
    may_be_failing = pl.col("has_killing_probe") & pl.col("is_running") & ~pl.col("is_ready") & ~pl.col("shows_history")
    pods = decide(
        pods,
        *rules.while_failing(capture, is_killed | (is_suspect & has_failed_enough), lasted=pl.lit(True)),
        (is_failing & pl.col("is_ready").ne_missing(True), "its probe is failing, and has not killed it yet"),
        (may_be_failing, "it is not Ready, and only its own events would show whether a probe fails"),
        (pl.col("shows_status") & pl.col("shows_spec") & ~pl.col("has_killing_probe"), False),
        (
            pl.col("shows_status")
            & (~has_just_restarted | pl.col("shows_own_events"))
            & pl.col("restarts").is_not_null(),
            False,
        ),
        (
            pl.col("shows_states")
            & (pl.col("is_unbound") | pl.col("is_starting"))
            & ~has_just_restarted.fill_null(False),
            False,
        ),
        (pl.col("restarts") > 0, _NO_EVENTS),
        (pl.col("shows_status"), "the data does not show its restarts"),
        otherwise=rules.NOT_SHOWN,
    )
    return pods.with_columns(
        noted=pl.col("kills").is_not_null() | (is_suspect & ~pl.col("shows_own_events")).fill_null(False),
        start=pl.coalesce("first", "failure_first"),
        end=pl.when(is_killed | is_suspect).then("until").otherwise("last"),
        how=pl.when(pl.col("kills").is_null()).then(pl.lit("inferred")).otherwise("how"),
        is_tight=pl.col("startup_s") >= 0.8 * pl.col("budget_s"),
        clue="failure_said",
        rank="kills",
    ).filter(rules.IS_JUDGED)


def _restarted(capture: Capture, pods: pl.LazyFrame) -> pl.LazyFrame:
    """The container that events name, or the last to restart; and whether its run was as long as a probe allows."""
    wanted = pods.filter((pl.col("restarts") > 0) | pl.col("probe").is_not_null()).select("uid", "named", "grace_s")
    was_stopped = pl.col("last_exit_code").is_in([0, 137, 143]) & pl.col("last_reason").ne_missing("OOMKilled")
    fits = {
        f"fits_{probe}": was_stopped
        & (seconds("last_finished", "last_started") - pl.col(f"{probe}_budget_s")).is_between(
            -_PERIOD_SLACK_S - pl.col(f"{probe}_budget_s") / pl.col(f"{probe}_threshold"),
            pl.col("grace_s").fill_null(30) + _PERIOD_SLACK_S,
        )
        for probe in ("startup", "liveness")
    }
    restarted = pl.when(pl.col("restarts") > 0).then(pl.max_horizontal("last_finished", "started"))
    return (
        container_states(capture)
        .lazy()
        .join(wanted, on="uid")
        .with_columns(restarted=restarted.max().over("uid"), up_since="started", **fits)
        .sort(pl.col("container").eq_missing(pl.col("named")), restarted, "container")
        .unique("uid", keep="last")
        .select("uid", "container", "restarted", "up_since", *fits, pl.col("^.*_(budget_s|threshold)$"))
    )


def _summary(row: dict[str, object]) -> str:
    container = "container {container}" if row["container"] else "a container"
    what = f"The {{cause}} probe killed {container} {{kills:times}}[, after {{failures:failure}} in all]."
    if not row["kills"]:
        what = (
            f"The last run of {container} ended just when its {{cause}} probe would kill it[, after "
            f"{{failures:failure}}]."
        )
    budget = (
        " The probe allows {budget_s}[; its pods took up to {startup_s} to become Ready]." if row["budget_s"] else ""
    )
    return what + budget + (" It has stopped." if row["holds"] is False else "")


_LOGS = "Read its log up to the kill: `{kubectl} logs {name} --previous[ -c {container}]`."
_SLOW_START = "For a slow start, add a startupProbe or raise failureThreshold. Risk: a real hang is noticed later."
REMEDIES = {
    "statuscode: 40[0-9]": "The program answers, and refuses the probe's request. Correct the probe's path or headers.",
    "HTTP response to HTTPS|malformed HTTP|unknown service": "The probe speaks the wrong protocol. Correct that.",
    "connection refused|failed to connect": "Nothing listens where the probe knocks. Check its port.",
    "timeout|timed out|deadline exceeded": (
        "The answer comes too late. Raise timeoutSeconds, or the CPU limit. Risk: a real hang is noticed later."
    ),
}

CHECK = Check(
    name="probe-kill",
    rows=rows,
    clear="No probe is killing a container.",
    summary=_summary,
    explanation="As designed: the kubelet restarts a container whose probe fails failureThreshold times in a row."
    "[{is_tight} This budget is too close to the start-up time.][ Last failure: {failure_said}.]",
    causes=[
        Cause(probe, remedies=[remedy, *[_SLOW_START] * ("connect" in said or not said), _LOGS], said=said)
        for probe in ("liveness", "startup")
        for said, remedy in (REMEDIES | {"": "See what its probe answers: `{kubectl} describe pod {name}`."}).items()
    ],
    messages=["clue"],
    figures={"kills": Figure("sum", harm=True, grows=True), "failures": Figure("sum")}
    | dict.fromkeys(("failure_threshold", "budget_s", "startup_s"), Figure()),
    flickers=True,
    claims=[KILLS, FAILURES],
    cites="spec.containers",
    proof=proofs.keeps_running("budget_s"),
    alert="metrics show a restart, and not that a probe caused it; the crash-loop rule fires instead",
)
