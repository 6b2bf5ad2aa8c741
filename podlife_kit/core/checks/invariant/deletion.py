"""A deleted pod whose containers have stopped, and whose phase does not follow."""

import polars as pl

from podlife_kit.core.capture.expressions import seconds
from podlife_kit.core.checks.invariant.history import CONTAINER, HAS_FINISHED, History, before, breaches, steps

_TERMINAL_WITHIN_S = 60  # a kubelet takes a second or two


def never_terminal(history: History) -> pl.LazyFrame:
    """Goes from the revision in which the kubelet reported the stop to the last that is not terminal, and its end."""
    state = pl.col("state")
    deleted = history.pods.filter("deleting", ~HAS_FINISHED, ~pl.col("is_static"))
    states = history.containers.filter("deleting").group_by("revision")
    stopped = states.agg(has_stopped=(state != "running").all(), some_wait=(state == "waiting").any())
    # Only a container that ends after the deletion shows that the kubelet is at work on it.
    endings = steps(history.containers, CONTAINER).filter("deleting", before("state") != state, state="terminated")
    since_the_stop = (
        deleted.join(stopped, on="revision", maintain_order="left")
        .join(endings.select("revision", tells_an_end=True).unique(), on="revision", how="left", maintain_order="left")
        .filter(pl.col("has_stopped").cum_min(reverse=True).over("uid"))
        .filter(pl.col("tells_an_end").fill_null(False).cum_max().over("uid"))
    )
    spells = since_the_stop.group_by("uid").agg(pl.all().first().name.suffix("_before"), pl.all().last())

    # A container that is reported as waiting may be in its postStart hook, and has until the deadline to stop.
    since = pl.max_horizontal("at_before", pl.when("some_wait").then("deadline"))
    spells = spells.with_columns(since=since, at="until")
    silent_s = seconds(pl.min_horizontal("back", "at"), pl.max_horizontal("lost", "since")).clip(0).sum()
    silent = spells.join(history.silences, on="node").group_by("uid").agg(silent_s=silent_s)
    heard_s = seconds("at", "since") - pl.col("silent_s").fill_null(0)
    overdue = spells.join(silent, on="uid", how="left").filter(heard_s >= _TERMINAL_WITHIN_S)
    return breaches(overdue, pl.format("{}, with no container running", before("phase")), pl.col("phase"))
