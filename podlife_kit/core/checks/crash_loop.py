"""Does a container keep dying, and what kills it?"""

import polars as pl

from podlife_kit.core.capture.expressions import TIME, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.states import claimed, container_states, is_recent, pod_states, with_events
from podlife_kit.core.judge import proofs as retrial
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.alerts import waiting_for, with_init
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Events, Figure, decide, first_fitting
from podlife_kit.core.kube.reasons import CRASHING, NEVER_RAN, PROBE_KILL

BACK_OFFS = Events(["BackOff"], "(?i)restarting failed")
KILLS = Events(["Killing"], PROBE_KILL)
HOOKS = Events(["FailedPostStartHook"])
FAILED_STARTS = Events(["Failed"], "(?i)failed to (?:create containerd task|start container)|OCI runtime|OOM-killed")

_STABLE_S = 600  # the kubelet forgets its back-off after a run this long
_SLOWEST_LOOP_S, _MANY_RESTARTS, _SHORTEST_RECOVERY_S = 3600, 10, 60
_LONGEST_WAIT_S = 300
_SIGNALS = [137, 143]
_RESTARTS, _UPTIME_S, _RUN_S = pl.col("own_restarts"), pl.col("uptime_s"), pl.col("last_run_s")


def rows(capture: Capture, min_restarts: int = 3, recent_s: float = 600) -> pl.LazyFrame:
    pods = with_events(pod_states(capture).lazy().drop("container"), capture, BACK_OFFS)
    pods = pods.join(_restarting(capture), on="uid", how="left", maintain_order="left")
    for claim, prefix in ((KILLS, "kill_"), (HOOKS, "hook_"), (FAILED_STARTS, "start_")):
        pods = with_events(pods, capture, claim, prefix)
    born = pl.coalesce("created", "accepted")
    starts = claimed(capture, Events(["Started"])).group_by(uid="pod_uid").agg(starts=pl.max("count"))
    pods = pods.join(starts, on="uid", how="left", maintain_order="left").with_columns(
        pl.col("is_dying", "is_backing_off", "may_die_again").fill_null(False),
        container=pl.coalesce(pl.col("container").replace("", None), "event_container"),
        shows_restarts=pl.col("restarts").is_not_null(),
        restarts=pl.coalesce(_RESTARTS, "restarts", pl.col("starts") - 1),
        # Without the pod's own age, `started` may be the start of its latest run.
        age_s=pl.when(born.is_not_null()).then(seconds("until", pl.coalesce("started", born))),
        cause=_cause(),
    )
    is_many = min_restarts <= _RESTARTS
    is_failing = pl.col("is_dying") | pl.col("is_backing_off") | pl.col("may_die_again")
    # A container that has only just started again has not yet answered its BackOff.
    is_last_word = (pl.col("last") >= pl.col("last_start")).fill_null(True) | is_recent(capture, "last_start", 120)
    by_events = (
        ~pl.col("shows_restarts") & pl.col("count").is_not_null() & is_last_word & is_recent(capture, "last", recent_s)
    )
    by_status = pl.when(is_failing).then(is_many | (pl.col("is_backing_off") & (_RESTARTS > 1).fill_null(True)))
    lasted = by_status.otherwise(
        (pl.max_horizontal("count", _crashes_behind(pl.col("said"))) >= min_restarts) | pl.col("uncounted")
    )
    is_hopeless = pl.col("cause").is_in(["oom", "start-error"]) | ((_RESTARTS > 1) & pl.col("is_down"))
    is_oom = (
        (pl.col("exit_reason") == "OOMKilled") & is_recent(capture, "exited", recent_s) & pl.col("exited").is_not_null()
    )
    # A row that shows a first exit cannot say whether the container will be restarted.
    may_restart = pl.col("is_dying") & ~pl.col("shows_containers") & (pl.col("role") == "service") & ~pl.col("deleting")
    pods = decide(
        pods,
        (may_restart & pl.col("gone").is_null() & (pl.col("cause") == "oom"), True),
        (may_restart & (pl.col("phase") == "Failed") & (pl.col("age_s") < _STABLE_S), rules.TOO_YOUNG),
        *rules.while_failing(capture, is_failing | by_events | is_oom, lasted, is_hopeless),
        (pl.col("is_undated"), "it has restarted often, and the data does not say when it last did"),
        (~pl.col("shows_states") & (pl.col("waits") == "PodInitializing"), "its init containers are not shown"),
        (pl.col("shows_restarts") & pl.col("shows_status"), False),
        (pl.col("shows_states") & (pl.col("is_unbound") | pl.col("is_starting")), False),
        (pl.col("shows_status"), "the data does not show its restarts"),
        otherwise=rules.NOT_SHOWN,
    )
    restarts, age_s = pl.col("restarts"), pl.col("age_s")
    return pods.with_columns(
        # Restarts long ago, with nothing recent, are not worth even a note.
        noted=is_failing
        | pl.col("count").is_not_null()
        | (is_many & (pl.col("exited") >= capture.clock.start)).fill_null(False),
        start=pl.coalesce("first", "started"),
        end=pl.when(is_failing | by_events).then("until").otherwise(pl.max_horizontal("last", "exited")),
        said=pl.coalesce(pl.when(cause="hook").then("hook_said"), "start_said", "said"),
        clue=pl.concat_str(
            "start_said", "wait_message", pl.format("exit {}.", "exit_code"), separator=" ", ignore_nulls=True
        ),
        restarts_per_hour=pl.when(restarts > 0, age_s > 0).then(3600 * restarts / age_s).round(1),
        # Every run is taken to be as long as the last; the rest of the pod's age went to waiting.
        backoff_s=pl.when(is_failing, restarts > 0)
        .then(age_s - (restarts + 1) * _RUN_S)
        .clip(0, (restarts + 1) * _LONGEST_WAIT_S),
        lead_restarts=restarts,
        has_earlier_run=restarts.ne_missing(0) | pl.col("is_backing_off"),
        rank=restarts,
    ).filter(rules.IS_JUDGED)


def _crashes_behind(message: pl.Expr) -> pl.Expr:
    """A back-off starts at 10 s, and doubles with each crash."""
    minutes, rest = (
        message.str.extract(r"(?i)back-off (\d{1,2})m"),
        message.str.extract(r"(?i)back-off (?:\d+m)?(\d\d)s"),
    )
    return (pl.sum_horizontal(60 * minutes.cast(pl.Int64), rest.cast(pl.Int64)) / 5).log(2)


def _restarting(capture: Capture) -> pl.LazyFrame:
    """Of each pod, the container that is worst off."""
    has_exited = pl.col("state").eq_missing("terminated")
    is_backing_off = pl.col("reason").is_in(CRASHING).fill_null(False)
    pods = (
        pod_states(capture)
        .lazy()
        .select(
            "uid",
            "until",
            "restart_policy",
            born=pl.coalesce("created", "accepted"),
            is_task=pl.col("role") == "task",
            has_failed=pl.col("phase").eq_missing("Failed"),
        )
    )
    containers = (
        container_states(capture)
        .lazy()
        .filter((pl.col("restarts") > 0) | is_backing_off | (has_exited & pl.col("exit_code").ne_missing(0)))
        .join(pods, on="uid")
        .join(_watched_restarts(capture), on=["uid", "container"], how="left")
    )
    exited = pl.coalesce(pl.when(has_exited).then("finished"), "last_finished", "seen_restarting")
    may_finish = (pl.col("role") == "init") | pl.col("is_task")
    containers = containers.select(
        *("uid", "container", "memory_limit", "until", "ready", "state"),
        is_init=pl.col("role") == "init",
        own_restarts="restarts",
        is_backing_off=is_backing_off,
        is_done=has_exited
        & (
            (may_finish & pl.col("exit_code").eq_missing(0))
            | pl.col("restart_policy").eq_missing("Never")
            | (pl.col("is_task") & pl.col("has_failed") & (pl.col("restarts") == 0))
        ),
        budget_s=pl.min_horizontal("startup_budget_s", "liveness_budget_s"),
        exit_code=pl.when(has_exited).then("exit_code").otherwise("last_exit_code"),
        exit_reason=pl.when(has_exited).then("reason").otherwise("last_reason"),
        exited=exited,
        uptime_s=pl.when(state="running").then(seconds("until", pl.coalesce("started", exited))),
        last_run_s=pl.when(has_exited)
        .then(seconds("finished", "started"))
        .otherwise(seconds("last_finished", "last_started")),
        mean_run_s=seconds("until", "born") / pl.col("restarts"),
    )
    is_frequent = pl.col("mean_run_s") <= _SLOWEST_LOOP_S
    is_quick = pl.coalesce(_RUN_S < _STABLE_S, is_frequent | ~pl.col("ready"), True)
    # Between crashes a container runs for a while. It has recovered once it clearly outlasts its last run.
    is_fresh = pl.max_horizontal(2 * _RUN_S, _SHORTEST_RECOVERY_S) > _UPTIME_S
    in_quick_loop = is_quick & (_UPTIME_S < _STABLE_S) & (is_fresh | ~pl.col("ready"))
    is_due_again = 2 * pl.coalesce(_RUN_S, "mean_run_s") > _UPTIME_S
    in_slow_loop = (
        is_frequent & (_RESTARTS >= _MANY_RESTARTS) & (_RUN_S <= _SLOWEST_LOOP_S).fill_null(True) & is_due_again
    )
    is_undated = (pl.col("state") != "terminated").fill_null(True) & _UPTIME_S.is_null() & ~pl.col("is_backing_off")
    is_undated &= (is_frequent.fill_null(True) & (_RESTARTS > 2)) | (_RESTARTS >= _MANY_RESTARTS)
    exit_is_recent = (seconds("until", "exited") < _STABLE_S).fill_null(True)
    return (
        containers.with_columns(
            is_dying=has_exited
            & ~pl.col("is_done")
            & exit_is_recent
            & ((_RUN_S < _STABLE_S).fill_null(True) | is_frequent),
            may_die_again=in_quick_loop | in_slow_loop | (is_undated & is_frequent & ~pl.col("ready")),
            is_undated=is_undated,
        )
        .sort(
            pl.any_horizontal("is_backing_off", "is_dying", "may_die_again").fill_null(False),
            "own_restarts",
            "container",
        )
        .unique("uid", keep="last")
        .drop("until", "ready", "state")
    )


def _watched_restarts(capture: Capture) -> pl.LazyFrame:
    """When a watch, or a later listing, last saw a container's count rise."""
    if capture.pod_revisions.height == capture.pods.height:
        return pl.LazyFrame(schema={"uid": pl.String, "container": pl.String, "seen_restarting": TIME})
    times = capture.pod_revisions.lazy().select("uid", "revision", "at")
    counts = times.join(capture.tables["container_revisions"].lazy(), on="revision", maintain_order="left")
    rises = counts.filter(pl.col("restarts").diff().over("uid", "container") > 0)
    return rises.group_by("uid", "container").agg(seen_restarting=pl.max("at"))


def _cause() -> pl.Expr:
    def is_behind(events: str) -> pl.Expr:
        is_same_container = (pl.col(f"{events}_event_container") == pl.col("container").replace("", None)).fill_null(
            True
        )
        is_lately = (seconds("exited", f"{events}_last") < 2 * _STABLE_S).fill_null(True)
        return pl.col(f"{events}_count").is_not_null() & is_same_container & is_lately

    says_oom = pl.any_horizontal(pl.col("start_said", "wait_message").str.contains("OOM-killed"))
    # A program that a probe stops may well exit with 0.
    fits_probe = (pl.col("budget_s") / 2 <= _RUN_S) | (~pl.col("shows_spec") & pl.col("shows_containers"))
    may_be_probe = ~pl.col("shows_own_events") & (pl.col("exit_code") == 0) & fits_probe
    causes = {
        "oom": (pl.col("exit_reason") == "OOMKilled") | says_oom,
        "hook": (pl.col("waits") == "PostStartHookError") | is_behind("hook"),
        "start-error": pl.col("exit_reason").is_in(NEVER_RAN)
        | (pl.col("waits") == "RunContainerError")
        | is_behind("start"),
        "probe": is_behind("kill"),
        "exit": ~pl.col("exit_code").is_in(_SIGNALS) & ~may_be_probe.fill_null(False),
    }
    return first_fitting(causes, "unknown")


def _subject(row: dict[str, object]) -> str:
    if row["container"]:
        return f"{'Init container' if row['is_init'] else 'Container'} {{container}} of {{name}}"
    return "An init container of {name}" if row["is_init"] else "{name}"  # a row counts all its containers' restarts


_LOGS = "Read its last words: `{kubectl} logs {name}[{has_earlier_run} --previous][ -c {container}]`."
_TIMES = " restarted {lead_restarts:times}[ in {age_s}]"
_EXITS = "It exits by itself, with code {exit_code}."

CHECK = Check(
    name="crash-loop",
    rows=rows,
    clear="No container keeps restarting.",
    summary=lambda row: (
        _subject(row)
        + (f" has{_TIMES}" if row["lead_restarts"] else " is failing" if row["has_earlier_run"] else " has failed")
        + ". {means}[ So it is with {others:other pod}.]"
    ),
    passed=lambda row: _subject(row) + (_TIMES if row["lead_restarts"] else " failed") + ", and is not looping now.",
    explanation="Restarts are as designed: the kubelet waits 10 s, doubling to 5 min, between attempts. The "
    "container serves nothing while it waits.",
    causes=[
        Cause(
            "oom",
            "It runs out of memory[ (limit {memory_limit})] before its program starts.",
            ["Raise the memory limit, and check its unit: m is a thousandth of a byte, and Mi a mebibyte."],
            said="OOM-killed",
        ),
        Cause(
            "oom",
            "It runs out of memory[ (limit {memory_limit})].",
            [_LOGS, "Raise the memory limit or find the leak. Risk: the node has less for others."],
        ),
        Cause(
            "hook",
            "Its postStart hook fails, so the kubelet kills it.",
            [
                "Read the hook's error: `{kubectl} describe pod {name}`.",
                "Mend the hook, or remove it. Risk of removing it: what it sets up is then missing.",
            ],
        ),
        Cause(
            "start-error",
            "Its command is not in the image, so it has no log.",
            ["Correct the container's command, or the image."],
            said="executable file not found|exec: .*no such file",
        ),
        Cause(
            "start-error",
            "The runtime cannot start it, so it has no log.[ {start_said}.]",
            ["Read the runtime's error: `{kubectl} describe pod {name}`."],
        ),
        Cause("probe", "A failing probe kills it.", [_LOGS]),
        Cause(
            "exit",
            "It ends without an error, with code 0, and is started again.",
            [
                "If it is a server, keep its program in the foreground. If its work is meant to end, run it as a Job.",
                _LOGS,
            ],
            said=r"exit 0\.",
        ),
        Cause(
            "exit",
            f"{_EXITS} A shell gives that for a command that it cannot find or run.",
            [_LOGS],
            said=r"exit 12[67]\.",
        ),
        Cause("exit", _EXITS, [_LOGS]),
        Cause(
            "unknown",
            "It was killed (exit code {exit_code}), which alone proves neither OOM nor a probe.",
            [_LOGS, "Its events tell a probe's kill apart: `{kubectl} describe pod {name}`."],
            said=r"exit 1\d\d\.",
        ),
        Cause(
            "unknown", "The data does not show why.", [_LOGS, "See how it last ended: `{kubectl} describe pod {name}`."]
        ),
    ],
    figures={
        "restarts": Figure("sum"),
        "restarts_per_hour": Figure(),  # no measure of harm: it falls as the back-off grows
        **dict.fromkeys(("exit_code", "last_run_s", "backoff_s"), Figure()),
        "affected_pods": Figure("count", harm=True),
    },
    flickers=True,
    claims=[BACK_OFFS, HOOKS, FAILED_STARTS],
    cites="status.containerStatuses",
    caused_by=[CausedBy("probe-kill", ["probe"])],
    proof=retrial.keeps_running("last_run_s"),
    alert=Alert(
        f"""
        max by ($pod, container) {with_init("kube_pod_container_status_restarts_total")} >= $min_restarts
        and on ($pod, container) (
          {with_init("increase(kube_pod_container_status_restarts_total[${recent_s}s])")} >= $min_restarts
          or {with_init("max_over_time(" + waiting_for(CRASHING) + "[${recent_s}s])")} == 1
        )
        """,
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} keeps restarting {{ $labels.container }}.",
    ),
)
