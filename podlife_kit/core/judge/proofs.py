"""Could a later capture have shown a finding again? Only then is the finding fixed."""

import math
from collections.abc import Callable

import polars as pl

from podlife_kit.common.units import counted, duration
from podlife_kit.core.capture.expressions import seconds
from podlife_kit.core.checks.states import container_states
from podlife_kit.core.judge.declaration import Retrial

ENOUGH_EXPECTED = 3  # none of three expected comes by chance one time in twenty
HAS_STARTED = pl.col("started").is_not_null() | pl.col("phase").is_in(["Running", "Succeeded"])
_BY_CHANCE, _SHORTEST_PROOF_S, _LONG_RUN_S = 0.05, 60, 600


def has_pods(retrial: Retrial) -> str | None:
    return "It has no pod in AFTER." if retrial.pods.is_empty() else None


def is_long_enough(retrial: Retrial, count: float, seen: int = 0, needed: float = 0, gap_s: float = 0) -> str | None:
    """Takes the slower of the two paces that BEFORE shows: over its window, and from one pod to the next."""
    start, end = retrial.finding.start, retrial.finding.end
    span_s = max(retrial.earlier_window_s, (end - start).total_seconds() if start and end else 0)
    every_s = max(span_s / count, gap_s, 1)
    expected, needed = retrial.window_s / every_s, max(needed, ENOUGH_EXPECTED)
    if expected < needed:
        return (
            f"AFTER covers {duration(retrial.window_s)}. At the earlier pace of one every {duration(every_s)}, "
            f"it takes {duration(needed * every_s)} to tell."
        )
    chance = sum(math.exp(k * math.log(expected) - expected - math.lgamma(k + 1)) for k in range(seen + 1))
    if chance > _BY_CHANCE:
        return f"AFTER still has {counted(seen, 'such pod')}, and the earlier pace would give only {expected:.0f}."
    return None


def all_have(is_past_it: pl.Expr, milestone: str) -> Callable[[Retrial], str | None]:
    def not_yet(retrial: Retrial) -> str | None:
        pods = retrial.pods.with_columns(is_past_it=is_past_it.fill_null(False))
        if pods["is_past_it"].any() and pods.filter("is_live")["is_past_it"].all():
            return None
        return has_pods(retrial) or f"Not all of its pods in AFTER have {milestone} yet."

    return not_yet


def keeps_running(run_figure: str) -> Callable[[Retrial], str | None]:
    """Its containers must outlast, several times, the run that this figure gives."""

    def not_yet(retrial: Retrial) -> str | None:
        run_s = retrial.finding.metrics.get(run_figure)
        needed_s = _LONG_RUN_S if run_s is None else max(ENOUGH_EXPECTED * run_s, _SHORTEST_PROOF_S)
        containers = container_states(retrial.capture).filter(pl.col("role") != "init")
        starts = containers.group_by("uid").agg(
            latest_start=pl.coalesce("started", "last_finished").max(), is_up=(pl.col("state") == "running").all()
        )
        pods = retrial.pods.join(starts, on="uid")
        up_s = pods.filter("is_up").select(seconds("until", pl.coalesce("latest_start", "created")).max()).item()
        if "Succeeded" in pods["phase"] or (up_s or 0) >= needed_s:
            return None
        ran = f"have run for only {duration(up_s)}" if up_s else "are not seen running"
        return has_pods(retrial) or f"Its containers {ran} in AFTER. It takes {duration(needed_s)} to tell."

    return not_yet
