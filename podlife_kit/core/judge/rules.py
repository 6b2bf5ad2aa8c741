"""The rules of evidence that several checks share, for rows of `pod_states` that went through `with_events`."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.window import clock_is_tight, is_recent
from podlife_kit.core.judge.deciding import NotYet, Step

# Reasons why the data cannot tell.
TOO_YOUNG = NotYet("it is too early to tell")
NOT_SHOWN = "the data does not show its state"
NO_HISTORY = "only a list of events or a watch would show what came before, and there is neither"
ENDED_FAILING = "it was failing when it ended, and nothing shows a working successor"

# A pod that is known to have ended has no trouble now. Events alone do not prove that: a `Killing` may be a restart.
HAS_ENDED: Step = (~pl.col("is_live") & (pl.col("shows_status") | pl.col("pods_listed")), False)
# A pod that is gone, and that only events name, has no state to judge. It gets a row only if it had the trouble, which
# the check says in `noted`. So a check that filters by this must have that column: `noted=False` drops all such pods.
IS_JUDGED = pl.col("shows_status") | pl.col("gone").is_null() | pl.col("noted")

# The kubelet's first retries come within seconds, and often cure a failure. Three that outlast them are a pattern.
_AGAIN_AND_AGAIN, _FIRST_RETRIES_S = 3, 15
# For so long after a failing pod has ended, the want of a working successor counts against its workload.
_LATELY_S = 900
_NEVER = pl.lit(False)


def has_lasted(capture: Capture, since: pl.Expr | str, min_s: float) -> pl.Expr:
    """Whether a failure has gone on for `min_s`. One that may have, for all that the data shows, counts too."""
    is_old_enough = (seconds("until", since) >= min_s).fill_null(True)
    # A plain `get events` prints only when an event last came. It may have begun with the pod.
    may_be_older = ~pl.col("shows_status") & pl.col("uncounted") & (seconds("until", "first_seen") >= min_s)
    return is_old_enough | may_be_older | (not clock_is_tight(capture))


def while_failing(
    capture: Capture, is_failing: pl.Expr, *, count: str, first: str, lasted: pl.Expr, is_hopeless: pl.Expr = _NEVER
) -> list[Step]:
    """The steps for a failure that may pass by itself, such as a pull or a mount.

    It counts once it has `lasted`. It counts at once if waiting cannot cure it, or if it has come again and again while
    its workload has no Ready pod. A pod that was still failing when it ended has not recovered.

    `count` and `first` name the columns that say how often it has failed, and when it first did. The steps answer for
    every live pod that `is_failing`, and for every pod that is known to have ended.
    """
    repeats = (pl.col(count) >= _AGAIN_AND_AGAIN) & (seconds("until", first) >= _FIRST_RETRIES_S)
    keeps_its_workload_down = repeats & (pl.col("serving") == 0)
    fails_now = is_failing & pl.col("is_live")
    has_successor = (pl.col("serving") > 0) | pl.col("phase").eq_missing("Succeeded").any().over(WORKLOAD)
    ended_failing = is_failing & ~has_successor & is_recent(capture, "until", _LATELY_S)
    return [
        (fails_now & (lasted | is_hopeless | keeps_its_workload_down), True),
        (fails_now, TOO_YOUNG),
        (ended_failing & pl.col("shows_status") & lasted, True),
        (ended_failing, ENDED_FAILING),
        HAS_ENDED,
    ]
