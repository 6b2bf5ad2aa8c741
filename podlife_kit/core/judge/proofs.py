"""Could AFTER have shown a finding again? Only then does `compare` call it fixed.

Each function here serves as a check's `proof`: it gives the reason why AFTER could not have, or None if it could.
"""

import math
from collections.abc import Callable
from functools import partial

import polars as pl

from podlife_kit.common.units import counted, duration
from podlife_kit.core.capture.expressions import seconds
from podlife_kit.core.frames.pod_states import container_states
from podlife_kit.core.judge.declaration import Recheck

Proof = Callable[[Recheck], str | None]

# Where three are expected, none comes by chance only one time in twenty.
ENOUGH_EXPECTED, _BY_CHANCE = 3, 0.05
_SHORTEST_PROOF_S = 60
_LONG_RUN_S = 600  # the kubelet itself forgives a container that has run this long
HAS_STARTED = pl.col("started").is_not_null() | pl.col("phase").is_in(["Running", "Succeeded"])


def has_pods(after: Recheck) -> str | None:
    return "It has no pod in AFTER." if after.pods.is_empty() else None


def is_long_enough(after: Recheck, count: float, seen: int = 0, needed: float = 0, gap_s: float = 0) -> str | None:
    """For trouble that came `count` times in BEFORE, at least `gap_s` apart, and was `seen` so often in AFTER."""
    start, end = after.finding.start, after.finding.end
    span_s = max(after.earlier_window_s, (end - start).total_seconds() if start and end else 0)
    every_s = max(span_s / count, gap_s, 1)  # the slower pace asks more of AFTER
    expected, needed = after.window_s / every_s, max(needed, ENOUGH_EXPECTED)
    if expected < needed:
        return (
            f"AFTER covers {duration(after.window_s)}. At the earlier pace of one every {duration(every_s)}, "
            f"it takes {duration(needed * every_s)} to tell."
        )
    if _chance_of_at_most(seen, expected) > _BY_CHANCE:
        return f"AFTER still has {counted(seen, 'such pod')}, and the earlier pace would give only {expected:.0f}."
    return None


def all_have(is_past_it: pl.Expr, milestone: str) -> Proof:
    """Every live pod must have passed the point at which the earlier ones were stuck."""
    return partial(_all_have, is_past_it, milestone)


def keeps_running(run_figure: str) -> Proof:
    """Its containers must outlast, several times over, the run that this figure of the finding gives."""
    return partial(_keeps_running, run_figure)


def _chance_of_at_most(seen: int, expected: float) -> float:
    """By Poisson's distribution."""
    return sum(math.exp(k * math.log(expected) - expected - math.lgamma(k + 1)) for k in range(seen + 1))


def _all_have(is_past_it: pl.Expr, milestone: str, after: Recheck) -> str | None:
    pods = after.pods.with_columns(is_past_it=is_past_it.fill_null(False))
    if pods["is_past_it"].any() and pods.filter("is_live")["is_past_it"].all():
        return None
    return has_pods(after) or f"Not all of its pods in AFTER have {milestone} yet."


def _keeps_running(run_figure: str, after: Recheck) -> str | None:
    run_s = after.finding.metrics.get(run_figure)
    needed_s = _LONG_RUN_S if run_s is None else max(ENOUGH_EXPECTED * run_s, _SHORTEST_PROOF_S)
    containers = container_states(after.capture).filter(pl.col("role") != "init")
    starts = containers.group_by("uid").agg(
        latest_start=pl.coalesce("started", "last_finished").max(), is_up=(pl.col("state") == "running").all()
    )
    pods = after.pods.join(starts, on="uid")
    up_s = pods.filter("is_up").select(seconds("until", pl.coalesce("latest_start", "created")).max()).item()
    if "Succeeded" in pods["phase"] or (up_s or 0) >= needed_s:
        return None
    ran = f"have run for only {duration(up_s)}" if up_s else "are not seen running"
    return has_pods(after) or f"Its containers {ran} in AFTER. It takes {duration(needed_s)} to tell."
