"""A deleted pod whose containers have stopped, and whose phase does not follow.

containers:  running ── deleted ── terminated ───────────────
phase:       Running ──────────────────────────── Running        a minute of this is `never-terminal`
"""

import polars as pl

from podlife_kit.core.capture.expressions import seconds
from podlife_kit.core.checks.invariant.history import CONTAINER, HAS_FINISHED, History, before, breaches, steps
from podlife_kit.core.judge.deciding import decide

_TERMINAL_WITHIN_S = 60  # a kubelet takes a second or two
_USUAL_WAIT_S = 10  # and a busy one this long, which casts no doubt


def never_terminal(history: History) -> pl.LazyFrame:
    # A container that is reported as waiting may be in its postStart hook, and has until the deadline to stop.
    due = pl.max_horizontal("at_before", pl.when("some_wait").then("deadline"))
    waits = _since_the_stop(history).with_columns(due=due, at="until")
    # A node that cannot report is not late.
    heard_s = seconds("at", "due") - pl.col("silent_s").fill_null(0)
    is_overdue = heard_s >= _TERMINAL_WITHIN_S
    may_become_so = pl.col("is_current") & ~pl.col("is_still_silent").fill_null(False) & (heard_s > _USUAL_WAIT_S)
    late = waits.join(_silence_during(waits, history), on="uid", how="left").filter(is_overdue | may_become_so)
    judged = decide(late, (is_overdue, True), otherwise="the data ends less than a minute after its containers stopped")
    return breaches(judged, pl.format("{}, with no container running", before("phase")), pl.col("phase"))


def _since_the_stop(history: History) -> pl.LazyFrame:
    """For each pod, a step: from the revision that reported its stop to the last that is not terminal."""
    state = pl.col("state")
    deleted = history.pods.filter("deleting", ~HAS_FINISHED, ~pl.col("is_static"))
    states = history.containers.filter("deleting").group_by("revision")
    stopped = states.agg(has_stopped=(state != "running").all(), some_wait=(state == "waiting").any())
    # Only a container that ends after the deletion shows that the kubelet is at work on it.
    endings = steps(history.containers, CONTAINER).filter("deleting", before("state") != state, state="terminated")
    stays_stopped = pl.col("has_stopped").cum_min(reverse=True).over("uid")
    has_told_an_end = pl.col("tells_an_end").fill_null(False).cum_max().over("uid")
    stopped_for_good = (
        deleted.join(stopped, on="revision", maintain_order="left")
        .join(endings.select("revision", tells_an_end=True).unique(), on="revision", how="left", maintain_order="left")
        .filter(stays_stopped)
    )
    since_the_end = stopped_for_good.filter(has_told_an_end)
    return since_the_end.group_by("uid").agg(pl.all().first().name.suffix("_before"), pl.all().last())


def _silence_during(waits: pl.LazyFrame, history: History) -> pl.LazyFrame:
    """For how long each pod's node could not report between `due` and `at`."""
    overlap_s = seconds(pl.min_horizontal("back", "at"), pl.max_horizontal("lost", "due")).clip(0)
    silences = waits.join(history.silences, on="node").group_by("uid")
    return silences.agg(silent_s=overlap_s.sum(), is_still_silent=pl.col("back").is_null().any())
