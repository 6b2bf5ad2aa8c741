"""Are pods killed at the end of their grace period, or does their preStop hook fail?"""

import polars as pl

from podlife_kit.core.capture.expressions import Row, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.collecting import RECORD
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Cause, Check, Figure, Recheck

FAILED_HOOKS = Events(["FailedPreStopHook"])
_SIGKILL = 137
_SLACK_S = 1.5  # the deadline and the exit are both cut to whole seconds
_FORCED_S = 1  # `kubectl delete --now` gives this much, and `--force` none
_DEFAULT_GRACE_S = 30


def rows(capture: Capture) -> pl.LazyFrame:
    is_forced = pl.col("grace_s") <= _FORCED_S
    at_deadline = (seconds("killed_at", "deadline") >= -_SLACK_S) & (pl.col("killed_at") > pl.col("deletion_requested"))
    is_killed = (at_deadline & ~is_forced).fill_null(False)
    has_hook_failed = pl.col("count").is_not_null()
    # A kubelet sets the grace period to 0 once the containers have stopped. Only a watch saw what it was before.
    may_have_had_grace = is_forced & ~pl.col("deletion_was_watched") & pl.col("killed").is_not_null()
    went_early = pl.col("watched") & (pl.col("stopping_s") < pl.col("grace_s").fill_null(_DEFAULT_GRACE_S) - _SLACK_S)
    stopped_well = is_forced | _had_nothing_to_stop() | pl.col("shows_exits") | went_early
    pods = decide(
        _pods(capture),
        (is_killed | has_hook_failed, True),
        (
            pl.col("has_pre_stop") & ~pl.col("shows_history"),
            "only its events would show whether its preStop hook failed",
        ),
        (may_have_had_grace, "a container was killed, and the data does not show what grace period it had"),
        (pl.col("deleting") & stopped_well, False),
        (pl.col("deleting") & pl.col("gone").is_null() & pl.col("shows_status"), "it is still stopping"),
        (pl.col("deleting"), "only a watch shows how a deleted pod's containers ended"),
        (pl.col("shows_history") | pl.col("watched"), False),
        otherwise=rules.NO_HISTORY,
    )
    return pods.with_columns(
        cause=pl.when(has_hook_failed).then(pl.lit("hook")).otherwise(pl.lit("killed")),
        severity=pl.lit("warning"),
        start=pl.coalesce("deletion_requested", "first"),
        end=pl.coalesce("killed_at", "last"),
        container=pl.coalesce("event_container", "killed"),
        killed_pods=pl.when(pl.col("shows_exits").is_not_null()).then(is_killed.cast(pl.Int64)),
        failed_hooks="count",
        stopping_s=pl.when("shows_status").then(pl.col("stopping_s").clip(0)),
        rank=has_hook_failed,
    )


def _pods(capture: Capture) -> pl.LazyFrame:
    more = ("deletion_requested", "deadline", "finished", "grace_s", "rejection", "has_run", "watched")
    pods = with_events(pod_states(capture, *more), capture, FAILED_HOOKS)
    seen_undeleted = capture.pod_revisions.filter("shows_deletion", ~pl.col("deleting"))["uid"]
    return pods.join(_exits(capture), on="uid", how="left", maintain_order="left").with_columns(
        grace_s=pl.when(pl.col("grace_s").is_not_null()).then(seconds("deadline", "deletion_requested")),
        stopping_s=seconds(pl.coalesce("last_exit", "finished", "gone"), "deletion_requested"),
        deletion_was_watched=pl.col("watched") & pl.col("uid").is_in(seen_undeleted.implode()),
    )


def _exits(capture: Capture) -> pl.LazyFrame:
    """How the containers of deleted pods ended. The kubelet also writes 137 for one that it has lost track of."""
    is_known = pl.col("exit_code").is_not_null() & pl.col("reason").ne_missing("ContainerStatusUnknown")
    is_killed = is_known & (pl.col("exit_code") == _SIGKILL) & pl.col("reason").ne_missing("OOMKilled")
    # Older kubelets log no exit code, but the runtime kills whatever still runs at the deadline.
    has_only_a_time = pl.col("exit_code").is_null() & pl.col("reason").is_null()
    ran_to_deadline = (has_only_a_time & (pl.col("finished") >= pl.col("deadline"))).fill_null(False)
    is_known, is_killed = is_known | ran_to_deadline, is_killed | ran_to_deadline
    deleted = capture.pods.lazy().filter(pl.col("deleting") | (pl.col("change") == "DELETED"))
    return (
        deleted.select("uid", "revision", "deadline")
        .join(capture.tables["container_revisions"].lazy(), on="revision")
        .group_by("uid")
        .agg(
            pl.any("has_pre_stop"),
            killed=pl.col("container").filter(is_killed).max(),
            shows_exits=is_known.all(),
            last_exit=pl.when(is_known.all()).then(pl.max("finished")),
            killed_at=pl.col("finished").filter(is_killed).max(),
        )
    )


def _had_nothing_to_stop() -> pl.Expr:
    never_ran = pl.col("shows_status") & ~pl.col("has_run") & (pl.col("phase") == "Pending")
    return (pl.col("finished") <= pl.col("deletion_requested")) | pl.col("rejection").is_not_null() | never_ran


def _summary(row: Row) -> str:
    if row["cause"] == "hook":
        return "The preStop hook[ of container {container}] failed in {who}.[ {killed_pods:pod} then had to be killed.]"
    return "{who} did not stop within the grace period of {grace_s}[, and container {container} was killed]."


def _proof(after: Recheck) -> str | None:
    return None if after.pods["deleting"].any() else "None of its pods was stopped in AFTER."


CHECK = Check(
    name="slow-shutdown",
    rows=rows,
    clear="No deleted pod had to be killed, and no preStop hook failed.",
    summary=_summary,
    causes=[
        Cause(
            "killed",
            remedies=[
                "Have the program exit on SIGTERM. A shell that starts it must use exec, or the signal never arrives.",
                "[{has_pre_stop}Shorten its preStop hook, which uses up the same grace period.]",
                "If it needs longer, raise terminationGracePeriodSeconds. Risk: rollouts and drains take longer.",
            ],
            explanation="As designed: SIGKILL follows SIGTERM at the deadline. Work in hand is lost, and every rollout "
            "and drain waits out the whole period.",
        ),
        Cause(
            "hook",
            remedies=[
                "Read the hook's error in the kubelet's log on its node.",
                "Do not try the hook in a pod that is serving: it is made to drain or stop it.",
            ],
            explanation="As designed: the kubelet stops the container all the same, so whatever the hook was to drain "
            "or save is not.",
        ),
    ],
    figures={
        "killed_pods": Figure("sum", harm=True, grows=True),
        "failed_hooks": Figure("sum", harm=True, grows=True),
        "stopping_s": Figure("max"),
        "grace_s": Figure(),
    },
    collect=RECORD,
    claims=[FAILED_HOOKS],
    cites="status.containerStatuses",
    reads_history=True,
    proof=_proof,
    notebook="stopping",
    alert="a killed pod is gone before a scrape can see its exit code",
)
