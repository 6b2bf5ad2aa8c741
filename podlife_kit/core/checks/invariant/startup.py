"""A container that was reported as started, and in the same run as not started again.

started:  false ──── true ─ false ────────     its probe never passed: `false-start`
started:  false ─ true ──────── false ─ true   a kubelet that lost its state probes again: `started-reset`
"""

import polars as pl

from podlife_kit.core.capture.expressions import seconds
from podlife_kit.core.checks.invariant.history import CONTAINER, HAS_FINISHED, History, before, breaches, steps
from podlife_kit.core.checks.invariant.nodes import with_latest_restart
from podlife_kit.core.judge.deciding import decide

_RUN = (*CONTAINER, "restarts", "started")
# A new kubelet has probed each container within two periods. The budget includes the initial delay, so this errs long.
_FIRST_PROBE_S = 2 * pl.col("startup_budget_s") / pl.col("startup_threshold")
_SLOW_KUBELET_S = 20  # so much longer may a busy kubelet take to correct itself
_REPORTING_S = 5  # from a probe that passes to the status that says so

_LOST_ITS_STATE = (pl.col("restarted") > before("at")).fill_null(False)
_WAS_BRIEF = seconds("at", "at_before") <= _FIRST_PROBE_S + _SLOW_KUBELET_S
_SEEMS_FALSE = pl.col("is_only_start") & _WAS_BRIEF & ~_LOST_ITS_STATE


def false_start(history: History) -> pl.LazyFrame:
    stays_so = seconds("probed_until", "at") >= _FIRST_PROBE_S + _REPORTING_S
    is_a_new_kubelets_word = seconds("at_before", "restarted") <= _SLOW_KUBELET_S
    judged = decide(
        _taken_back(history).filter(_SEEMS_FALSE),
        (stays_so | is_a_new_kubelets_word, True),
        otherwise="it was not seen for long enough to tell whether its probe passes again",
    )
    return breaches(judged, before("has_started"), pl.col("has_started"))


def started_reset(history: History) -> pl.LazyFrame:
    allowed = _taken_back(history).filter(~_SEEMS_FALSE, "is_streamed").with_columns(holds=False)
    return breaches(allowed, before("has_started"), pl.col("has_started"))


def _taken_back(history: History) -> pl.LazyFrame:
    """The steps from the first report of `started` to the first that denies it, with the kubelet's last restart."""
    has_started = pl.col("has_started")
    # The probes of a pod that is being stopped no longer run.
    is_probed = pl.col("startup_threshold").is_not_null() & ~pl.col("deleting") & ~HAS_FINISHED
    turns = (
        history.containers.filter(is_probed, state="running")
        .with_columns(has_started.fill_null(False), probed_until=pl.max("until").over(_RUN))
        .filter(has_started.ne_missing(has_started.shift().over(_RUN)))
        .with_columns(is_only_start=((has_started.sum() == 1) & ~has_started.first()).over(_RUN))
    )
    taken_back = steps(turns, _RUN).filter(~has_started)
    return with_latest_restart(taken_back, history.restarts.filter(pl.col("what") != "runtime"), pl.col("at"))
