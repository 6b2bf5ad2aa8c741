"""Decides for each pod whether it is in a crash loop, and names the cause.

A pod's status decides, where the data has it. A pod that only events name is judged by its BackOff events.
"""

import polars as pl

from podlife_kit.core.capture.expressions import seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.crash_loop.containers import LOOPING, STABLE_S, worst_containers
from podlife_kit.core.frames.pod_events import Events, events_like, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import is_recent
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.kube.reasons import NEVER_RAN, PROBE_KILL

BACK_OFFS = Events(["BackOff"], "(?i)restarting failed")
PROBE_KILLS = Events(["Killing"], PROBE_KILL)
PROBE_FAILURES = Events(["Unhealthy"], "^(?:Liveness|Startup) probe")
FAILED_HOOKS = Events(["FailedPostStartHook"])
FAILED_STARTS = Events(["Failed"], "(?i)failed to (?:create containerd task|start container)|OCI runtime|OOM-killed")
_NAMED_CONTAINER = r"restarting failed container[ =]([a-z0-9-]+) (?:in pod|pod=)"

_FIRST_BACK_OFF_S, _LONGEST_BACK_OFF_S = 10, 300  # the kubelet doubles it with each crash
_JUST_STARTED_S = 120  # a container that started so lately may crash again, so its start does not answer a BackOff
_SIGKILL, _SIGTERM = 137, 143
_FAILURES_PER_KILL = 3  # the default failureThreshold

_IS_LOOPING = pl.col("stage").is_in(LOOPING).fill_null(False)
_IS_BACKING_OFF = pl.col("stage").eq_missing("backing-off")
_SHOWS_RESTARTS = pl.col("pod_restarts").is_not_null()


def rows(capture: Capture, min_restarts: int = 3, recent_s: float = 600) -> pl.LazyFrame:
    is_last_word = (pl.col("last") >= pl.col("last_start")).fill_null(True) | is_recent(
        capture, "last_start", _JUST_STARTED_S
    )
    backed_off_lately = pl.col("count").is_not_null() & is_last_word & is_recent(capture, "last", recent_s)
    is_failing = _IS_LOOPING | (~_SHOWS_RESTARTS & backed_off_lately)
    ran_out_of_memory = (pl.col("exit_reason") == "OOMKilled") & (
        seconds(pl.lit(capture.clock.now), "exited") <= recent_s
    )
    # A row of `get pods` that shows a first exit cannot say whether the container will be restarted.
    is_row_of_an_exit = pl.col("stage").eq_missing("exited") & ~pl.col("shows_containers")
    may_restart = is_row_of_an_exit & (pl.col("role") == "service") & ~pl.col("deleting")

    pods = decide(
        _pods(capture),
        (may_restart & pl.col("gone").is_null() & (pl.col("cause") == "oom"), True),
        (may_restart & (pl.col("phase") == "Failed") & (pl.col("age_s") < STABLE_S), rules.TOO_YOUNG),
        *rules.while_failing(
            capture,
            is_failing | ran_out_of_memory,
            count="count",
            first="first",
            lasted=_has_crashed(min_restarts),
            is_hopeless=_is_hopeless(),
        ),
        (pl.col("stage") == "undated", "it has restarted often, and the data does not say when it last did"),
        (~pl.col("shows_states") & (pl.col("waits") == "PodInitializing"), "its init containers are not shown"),
        (pl.col("shows_status") & _SHOWS_RESTARTS, False),
        (pl.col("shows_states") & (pl.col("is_unbound") | pl.col("is_starting")), False),
        (pl.col("shows_status"), "the data does not show its restarts"),
        otherwise=rules.NOT_SHOWN,
    )
    # Restarts from before the data begins are not worth even a note.
    crashed_in_the_data = (pl.col("own_restarts") >= min_restarts) & (pl.col("exited") >= capture.clock.start)
    return pods.with_columns(
        noted=_IS_LOOPING | pl.col("count").is_not_null() | crashed_in_the_data.fill_null(False),
        start=pl.coalesce("first", "started"),
        end=pl.when(is_failing).then("until").otherwise(pl.max_horizontal("last", "exited")),
        **_most_telling_event(),
        how=pl.when(pl.col("kill_count").is_null(), cause="probe").then(pl.lit("inferred")).otherwise("how"),
        is_unnamed_init=pl.col("is_init") & pl.col("container").is_null(),
        restarts_per_hour=_restarts_per_hour(),
        backoff_s=_time_in_back_off(),
        lead_restarts="restarts",  # the figure `restarts` is of all the workload's pods
        has_earlier_run=pl.col("restarts").ne_missing(0) | _IS_BACKING_OFF,
        rank="restarts",
    ).filter(rules.IS_JUDGED)


def _pods(capture: Capture) -> pl.LazyFrame:
    """Each pod with its worst container, the events that may explain its crashes, and their `cause`."""
    more = ("accepted", "started", "last_start", "wait_message", "shows_containers", "shows_spec", "shows_own_events")
    pods = pod_states(capture, *more).lazy().rename({"restarts": "pod_restarts"})
    for events, prefix in ((BACK_OFFS, ""), (PROBE_KILLS, "kill_"), (FAILED_HOOKS, "hook_"), (FAILED_STARTS, "start_")):
        pods = with_events(pods, capture, events, prefix)
    pods = with_events(pods, capture, PROBE_FAILURES, "probe_")
    starts = events_like(capture, Events(["Started"])).group_by(uid="pod_uid").agg(starts=pl.max("count"))
    for facts in (worst_containers(capture), starts):
        pods = pods.join(facts, on="uid", how="left", maintain_order="left")
    born = pl.coalesce("created", "accepted")
    return pods.with_columns(
        cause=_cause(),
        container=pl.coalesce("container", "event_container", pl.col("said").str.extract(_NAMED_CONTAINER)),
        restarts=pl.coalesce("own_restarts", "pod_restarts", pl.col("starts") - 1),
        # Without the pod's own age, `started` may be the start of its latest run.
        age_s=pl.when(born.is_not_null()).then(seconds("until", pl.coalesce("started", born))),
    )


def _has_crashed(times: int) -> pl.Expr:
    """By its count of restarts, or else by its BackOff events."""
    restarts = pl.col("own_restarts")
    by_status = (restarts >= times) | (_IS_BACKING_OFF & (restarts > 1).fill_null(True))
    by_events = (pl.max_horizontal("count", _crashes_behind(pl.col("said"))) >= times) | pl.col("uncounted")
    return pl.when(_IS_LOOPING).then(by_status).otherwise(by_events)


def _crashes_behind(message: pl.Expr) -> pl.Expr:
    """`back-off 1m20s restarting failed container` follows the fourth crash: 10 s, 20 s, 40 s, 80 s."""
    minutes = message.str.extract(r"(?i)back-off (\d{1,2})m").cast(pl.Int64)
    more_s = message.str.extract(r"(?i)back-off (?:\d+m)?(\d\d)s").cast(pl.Int64)
    return (2 * pl.sum_horizontal(60 * minutes, more_s) / _FIRST_BACK_OFF_S).log(2)


def _is_hopeless() -> pl.Expr:
    """Another try will end the same way; or two have, and the workload has no Ready pod."""
    return pl.col("cause").is_in(["oom", "start-error"]) | ((pl.col("own_restarts") > 1) & pl.col("is_down"))


def _cause() -> pl.Expr:
    says_oom = pl.any_horizontal(pl.col("start_said", "wait_message").str.contains("OOM-killed"))
    never_ran = pl.col("exit_reason").is_in(NEVER_RAN) | (pl.col("waits") == "RunContainerError")
    # A program that a probe stops may well exit with 0. Only its events would tell.
    has_unseen_probes = pl.col("shows_containers") & ~pl.col("shows_spec")
    ran_as_long_as_a_probe_allows = pl.col("last_run_s") >= pl.col("probe_budget_s") / 2
    may_be_probe = (pl.col("exit_code") == 0) & ~pl.col("shows_own_events")
    may_be_probe &= ran_as_long_as_a_probe_allows | has_unseen_probes
    causes = {
        "oom": (pl.col("exit_reason") == "OOMKilled") | says_oom,
        "hook": (pl.col("waits") == "PostStartHookError") | _came_with_the_crash("hook_"),
        "start-error": never_ran | _came_with_the_crash("start_"),
        "probe": _came_with_the_crash("kill_"),
        "exit": ~pl.col("exit_code").is_in([_SIGKILL, _SIGTERM]) & ~may_be_probe.fill_null(False),
    }
    # Tickets often leave out the Killing event. The probe's failures then speak only where nothing else does.
    probe_failed_enough = _came_with_the_crash("probe_") & (pl.col("probe_count") >= _FAILURES_PER_KILL)
    return pl.coalesce(first_fitting(causes), first_fitting({"probe": probe_failed_enough}, "unknown"))


def _came_with_the_crash(prefix: str) -> pl.Expr:
    """Whether such an event names the same container, and is not from long before its last exit."""
    is_same_container = (pl.col(f"{prefix}event_container") == pl.col("container")).fill_null(True)
    is_near = (seconds("exited", f"{prefix}last") < 2 * STABLE_S).fill_null(True)
    return pl.col(f"{prefix}count").is_not_null() & is_same_container & is_near


def _most_telling_event() -> dict[str, pl.Expr]:
    """A failed hook or start says more than the BackOff that follows it."""
    has_failed_hook = (pl.col("cause") == "hook") & pl.col("hook_count").is_not_null()
    has_failed_start = pl.col("start_count").is_not_null()
    return {
        name: pl.when(has_failed_hook).then(f"hook_{name}").when(has_failed_start).then(f"start_{name}").otherwise(name)
        for name in ("said", "event_reason", "event_message", "event_source", "event_line")
    }


def _restarts_per_hour() -> pl.Expr:
    restarts, age_s = pl.col("restarts"), pl.col("age_s")
    return pl.when(restarts > 0, age_s > 0).then(3600 * restarts / age_s).round(1)


def _time_in_back_off() -> pl.Expr:
    """An estimate: every run is taken to be as long as the last, and the rest of the pod's age went to waiting."""
    runs = pl.col("restarts") + 1
    waited_s = pl.col("age_s") - runs * pl.col("last_run_s")
    return pl.when(_IS_LOOPING, runs > 1).then(waited_s).clip(0, runs * _LONGEST_BACK_OFF_S)
