"""The rules that two revisions in a row can break. Each function gives the breaches of one."""

import polars as pl

from podlife_kit.core.checks.invariant.history import CONTAINER, HAS_FINISHED, History, before, breaches, steps
from podlife_kit.core.checks.invariant.nodes import with_reboots
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.kube.reasons import FINISHED_PHASES

# A static pod lives in a file on its node. Its mirror keeps one uid while the pod is stopped and begun anew.
_HAS_ONE_LIFE = ~pl.col("is_static")
_HAD_FINISHED = before("phase").is_in(FINISHED_PHASES)
_MAY_HAVE_MISSED_A_REBOOT = "its node may have restarted while nothing watched, and the API would then allow it"


def phase_regressed(history: History) -> pl.LazyFrame:
    phase = pl.col("phase")
    changed = steps(history.pods).filter(_HAS_ONE_LIFE, phase != before("phase"))
    # Init containers run again in a new sandbox, and a restart rule may start the whole pod over.
    may_start_over = (pl.col("has_init") | pl.col("has_rules")) & ~pl.col("deleting_before")
    is_pending_again = (before("phase") == "Running") & (phase == "Pending") & ~may_start_over.fill_null(False)
    pending_again = _unless_rebooted(changed.filter(is_pending_again), history)
    return pl.concat(breaches(one, before("phase"), phase) for one in (changed.filter(_HAD_FINISHED), pending_again))


def restarts_fell(history: History) -> pl.LazyFrame:
    fell = steps(history.containers, CONTAINER).filter(_HAS_ONE_LIFE, pl.col("restarts") < before("restarts"))
    # A runtime gives the reason Unknown for a container that was running when its machine went down.
    reasons = pl.col("reason", "last_reason", "reason_before", "last_reason_before")
    without_a_trace = fell.filter(~pl.any_horizontal(reasons.eq_missing("Unknown")))
    return breaches(_unless_rebooted(without_a_trace, history), before("restarts"), pl.col("restarts"))


def revived(history: History) -> pl.LazyFrame:
    policy, has_failed = pl.coalesce("own_restart_policy", "restart_policy"), before("exit_code") != 0
    is_done = (
        pl.when(role="main")
        .then((policy == "Never") | ((policy == "OnFailure") & ~has_failed))
        .when(role="init")  # one that succeeded runs again in a new sandbox
        .then((policy == "Never") & has_failed)
    )
    may_not_restart = _HAD_FINISHED | (is_done & ~pl.col("has_rules"))
    is_left_to_stale_status = HAS_FINISHED & (pl.col("state") == "running")
    alive_again = steps(history.containers, CONTAINER).filter(
        _HAS_ONE_LIFE, before("state") == "terminated", pl.col("state") != "terminated"
    )
    then = pl.concat_str("state", pl.format("({})", "reason"), separator=" ", ignore_nulls=True)
    was = pl.format("terminated with {}", _exit("exit_code_before", "reason_before"))
    return breaches(alive_again.filter(may_not_restart, ~is_left_to_stale_status), was, then)


def exit_rewritten(history: History) -> pl.LazyFrame:
    containers, was = history.containers.filter(_HAS_ONE_LIFE), _exit("exit_code_before", "reason_before")
    restarts_since = pl.col("restarts") - before("restarts")

    # ContainerStatusUnknown has no start time. It is then of the same run, unless this one began after that report.
    began_together = (pl.col("started") == before("started")).fill_null(~(pl.col("started") > before("at")))
    # After a reboot, an init container may run again and keep its restart count.
    counted = containers.with_columns(seen_running=(pl.col("state") == "running").cum_sum())
    in_state = steps(counted.filter(state="terminated"), (*CONTAINER, "seen_running")).filter(
        restarts_since == 0, began_together.fill_null(True), pl.col("exit_code") != before("exit_code")
    )
    # A run moves to lastState when the container backs off, or when the next run begins and is counted.
    is_the_last_run = restarts_since == pl.when(state="waiting").then(0).otherwise(1)
    in_last_state = steps(containers, CONTAINER).filter(
        is_the_last_run, pl.col("last_started") == before("started"), pl.col("last_exit_code") != before("exit_code")
    )
    return pl.concat(
        [
            breaches(in_state, was, _exit("exit_code", "reason")),
            breaches(in_last_state, was, _exit("last_exit_code", "last_reason")),
        ]
    )


def init_skipped(history: History) -> pl.LazyFrame:
    has_succeeded = (pl.col("exit_code").eq_missing(0) | pl.col("last_exit_code").eq_missing(0)).any().over(CONTAINER)
    is_at_work = (pl.col("state") != "waiting") | (pl.col("reason") == "CrashLoopBackOff")
    is_known = pl.col("reason").ne_missing("ContainerStatusUnknown")
    unfinished = history.containers.filter(pl.col("role") == "init", is_at_work, is_known, ~has_succeeded)
    first_starts = steps(history.containers, CONTAINER).filter(
        before("state") == "waiting", before("last_exit_code").is_null(), role="main", state="running", restarts=0
    )
    too_early = first_starts.filter(_HAS_ONE_LIFE).join(unfinished.select("revision", init="container"), on="revision")
    return breaches(too_early, pl.format("waiting for {}", "init"), pl.col("state"))


def statuses_removed(history: History) -> pl.LazyFrame:
    # A saved copy of a pod may have been cut short, so only a stream's revisions count.
    fewer = steps(history.pods).filter(_HAS_ONE_LIFE, "is_streamed", pl.col("statuses") < before("statuses"))
    return breaches(fewer, before("statuses"), pl.col("statuses"))


def node_changed(history: History) -> pl.LazyFrame:
    moved = steps(history.pods).filter(pl.col("node") != before("node"))
    return breaches(moved, before("node"), pl.col("node"))


def deletion_undone(history: History) -> pl.LazyFrame:
    is_later = pl.col("resource_version") > before("resource_version")
    undone = steps(history.pods).filter(before("deleting"), ~pl.col("deleting"), is_later)
    return breaches(undone, pl.lit("set"), pl.lit("not set"))


def _unless_rebooted(pairs: pl.LazyFrame, history: History) -> pl.LazyFrame:
    unexcused = with_reboots(pairs, history.restarts, history.silences).filter(~pl.col("may_have_rebooted"))
    return decide(unexcused, (pl.col("is_streamed"), True), otherwise=_MAY_HAVE_MISSED_A_REBOOT)


def _exit(code: str, reason: str) -> pl.Expr:
    return pl.concat_str(code, pl.format("({})", reason), separator=" ", ignore_nulls=True)
