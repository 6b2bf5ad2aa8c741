"""The rules of evidence that several checks apply, as steps for `decide`."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.states import clock_is_tight, is_recent
from podlife_kit.core.judge.declaration import Step

TOO_YOUNG = "it is too early to tell"
STILL_STARTING, STILL_PULLING = "it is not Ready yet, and may still be starting", "its image is still being pulled"
MAY_YET_PASS = (TOO_YOUNG, STILL_STARTING, STILL_PULLING)  # the check sees the trouble, and waits for its threshold
NOT_SHOWN = "the data does not show its state"
NO_HISTORY = "only a list of events or a watch would show what came before, and there is neither"
ENDED_FAILING = "it was failing when it ended, and nothing shows a working successor"

IS_LIVE = pl.col("is_live")
# Pods that are long gone need not be judged on their present.
IS_JUDGED = pl.col("shows_status") | pl.col("gone").is_null() | pl.col("noted")
HAS_ENDED: Step = (~IS_LIVE & (pl.col("shows_status") | pl.col("pods_listed")), False)
_AGAIN_AND_AGAIN, _BEYOND_FIRST_RETRIES_S, _LATELY_S = 3, 15, 900


def has_lasted(capture: Capture, since: pl.Expr | str, min_s: float) -> pl.Expr:
    """For a failure that the data states. Where its age or the time of capture is not known, youth is no excuse."""
    may_be_older = ~pl.col("shows_status") & pl.col("uncounted") & (seconds("until", "first_seen") >= min_s)
    return (seconds("until", since) >= min_s).fill_null(True) | may_be_older | (not clock_is_tight(capture))


def while_failing(capture: Capture, is_failing: pl.Expr, lasted: pl.Expr, is_hopeless: pl.Expr) -> list[Step]:
    """Young is not absent, and a pod that ended in failure has not recovered. Needs the columns of `with_events`."""
    repeats = (pl.col("count") >= _AGAIN_AND_AGAIN) & (seconds("until", "first") >= _BEYOND_FIRST_RETRIES_S)
    has_successor = (pl.col("serving") > 0) | pl.col("phase").eq_missing("Succeeded").any().over(WORKLOAD)
    went_failing = is_failing & ~has_successor & is_recent(capture, "until", _LATELY_S)
    return [
        (is_failing & IS_LIVE & (lasted | is_hopeless | (repeats & (pl.col("serving") == 0))), True),
        (is_failing & IS_LIVE, TOO_YOUNG),
        (went_failing & pl.col("shows_status") & lasted, True),
        (went_failing, ENDED_FAILING),
        HAS_ENDED,
    ]
