"""Decides for each workload whether its pods churn, and names the cause."""

from datetime import timedelta

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.churn.counts import recreated_members, rescaled_deployments
from podlife_kit.core.checks.churn.lives import short_lives_by_workload
from podlife_kit.core.frames.window import watched_s
from podlife_kit.core.frames.workload_states import workload_states
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.judge.declaration import Recheck

_ENOUGH_ROUNDS = 3  # one rollout or drain replaces a pod once, and bad luck twice
_TOO_MANY_ROUNDS = 10  # more than operators need to bring a cluster up
_JUST_NOW = timedelta(minutes=5)  # after a round so recent, the next may yet come
# Rejected pods lie around for months, and each restart of a node can leave one. Such are old, or far apart.
_LONG_AGO, _FAR_APART_S = timedelta(days=1), 3600
# OLM looks at the clock only when it requeues a catalog, so a poll comes up to a third and a minute late. It is never
# early, but rounded ages can make it look so.
_EARLIEST_POLL, _LATEST_POLL, _REQUEUE_S = 0.9, 1.35, 60

_PODS, _REJECTED, _ROUNDS = pl.col("short_lived_pods"), pl.col("rejected_pods"), pl.col("rounds")
_CAUSE, _GAP_S = pl.col("cause"), pl.col("median_gap_s")


def rows(capture: Capture, min_pods: int = 3, max_lifetime_s: float = 120, min_scalings: int = 100) -> pl.LazyFrame:
    """A workload gets the first of these rows that finds churn, or else the one by its pods."""
    candidates = [
        _by_pods(capture, min_pods, max_lifetime_s),
        rescaled_deployments(capture, min_scalings),
        recreated_members(capture, min_pods, max_lifetime_s),
    ]
    churning_first = pl.concat(candidates, how="diagonal").sort(pl.col("holds").ne_missing(True), maintain_order=True)
    return churning_first.unique(WORKLOAD, keep="first", maintain_order=True)


def proof(after: Recheck) -> str | None:
    """AFTER must be long enough for the churn to have shown again, at its earlier pace."""
    earlier = after.finding.metrics
    return proofs.has_pods(after) or proofs.is_long_enough(
        after,
        count=earlier["short_lived_pods"] or earlier["scalings"] or 1,
        seen=int(after.rows["short_lived_pods"].sum()),
        needed=after.parameters["min_pods"],
        gap_s=earlier["median_gap_s"] or 0,
    )


def _by_pods(capture: Capture, min_pods: int, max_lifetime_s: float) -> pl.LazyFrame:
    would_show = pl.col("shows_history") | (pl.col("is_watched") & (watched_s(capture) >= max_lifetime_s))
    workloads = (
        workload_states(capture)
        .lazy()
        .select(*WORKLOAD, would_show=would_show)
        .join(short_lives_by_workload(capture, max_lifetime_s), on=WORKLOAD, how="left", nulls_equal=True)
        .with_columns(cause=_cause(min_pods))
    )
    churns = _churns(min_pods)
    is_harmless = (_has_settled(min_pods) | _are_leftovers(capture)).fill_null(False)
    may_be_beginning = ((_ROUNDS > 1) | (_REJECTED > 0)) & (pl.col("end") > capture.clock.now - _JUST_NOW)
    has_none = _PODS.is_null() & pl.col("would_show")
    return (
        decide(
            workloads,
            (churns & ~is_harmless, True),
            (~churns & may_be_beginning, rules.TOO_YOUNG),
            (pl.col("would_show"), False),
            otherwise=rules.NO_HISTORY,
        )
        .with_columns(
            pl.when(has_none).then(0).otherwise(pl.col("short_lived_pods", "pod_seconds")).name.keep(),
            noted=churns,
        )
        .drop("would_show", "revisions", "middle", "waves", "late_rounds")
        .drop("probe_killed_pods", "rejected_pods", "were_deleted_by_owner", "has_failed_daemons")
    )


def _churns(min_pods: int) -> pl.Expr:
    """Enough pods were rejected, or were deleted round after round, or keep coming while their lives overlap."""
    keep_coming = (_ROUNDS > 1) & (pl.col("revisions") <= 1) & (pl.col("waves") >= _ENOUGH_ROUNDS)
    return (min_pods <= _PODS) & ((min_pods <= _REJECTED) | (min(_ENOUGH_ROUNDS, min_pods) <= _ROUNDS) | keep_coming)


def _has_settled(min_pods: int) -> pl.Expr:
    """A few quick rollouts that then stop are how operators bring a cluster up."""
    late_rounds = pl.col("late_rounds")
    are_rollouts = (_CAUSE == "rollouts") | ((_CAUSE == "deleted") & pl.col("were_deleted_by_owner"))
    have_slowed = (late_rounds < min(_ENOUGH_ROUNDS, min_pods)) & (late_rounds < _ROUNDS)
    return are_rollouts & have_slowed & (_ROUNDS < _TOO_MANY_ROUNDS)


def _are_leftovers(capture: Capture) -> pl.Expr:
    return (_CAUSE == "rejected") & ((pl.col("end") < capture.clock.now - _LONG_AGO) | (_GAP_S > _FAR_APART_S))


def _cause(min_pods: int) -> pl.Expr:
    poll_s = pl.col("poll_interval_s")
    causes = {
        "rejected": (min_pods <= _REJECTED) | (_REJECTED == _PODS),
        "probe": pl.col("probe_killed_pods") > _PODS / 2,
        "catalog-poll": _GAP_S.is_between(_EARLIEST_POLL * poll_s, _LATEST_POLL * poll_s + _REQUEUE_S),
        "failed": pl.col("has_failed_daemons"),
        # There are several pod templates, and every round but one may have had its own.
        "rollouts": pl.col("revisions") >= pl.max_horizontal(2, _ROUNDS - 1),
    }
    return first_fitting(causes, "deleted")
