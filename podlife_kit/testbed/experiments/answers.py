"""Says in sentences what a table of runs shows. Each arm is counted on its own."""

from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from podlife_kit.common.units import counted
from podlife_kit.testbed.experiments.results import appearances, build_of


def settings_in(runs: pl.DataFrame) -> list[str]:
    """The columns that tell one point from another: `arm`, each varied parameter, and `kubernetes`."""
    return runs.columns[runs.columns.index("arm") : runs.columns.index("repeat")]


def tally(runs: pl.DataFrame) -> str:
    """k of n, for all these runs together. One run has no interval worth stating.

    >>> tally(pl.DataFrame({"appeared": [True]})), tally(pl.DataFrame({"appeared": [True, True, True]}))
    ('1 of 1', '3 of 3 (95% interval: 29% to 100%)')
    """
    point = _pooled(runs)
    interval = f" (95% interval: {point['low']:.0%} to {point['high']:.0%})" if point["n"] > 1 else ""
    return f"{point['k']} of {point['n']}{interval}"


def answer(runs: pl.DataFrame) -> list[str]:
    """The first sentence of each arm is its answer, and the others give the counts behind it."""
    if not runs["appeared"].count():
        return ["No run gave an answer."]
    arms = runs.sort("arm", maintain_order=True).partition_by("arm")
    return [sentence for of_arm in arms for sentence in _of_arm(of_arm)]


def _of_arm(runs: pl.DataFrame) -> Iterator[str]:
    opening, told = f"In the {runs['arm'][0]} arm", runs.drop_nulls("appeared")
    if told.is_empty():
        yield f"{opening}, no run gave an answer."
        return
    varied = [name for name in settings_in(told) if told[name].n_unique() > 1]
    where = "" if "kubernetes" in varied else f" on Kubernetes {build_of(told.row(0, named=True))}"
    k, n = told["appeared"].sum(), told.height
    if not varied or k in (0, n):
        whatever = f", whatever {_listed(varied)} {'were' if varied[1:] else 'was'}" if varied else ""
        yield f"{opening}, the bug appeared in {k} of {counted(n, 'run')}{where}{whatever}."
        return
    if deciding := [name for name in varied if _decides(told, name, varied)]:
        yield f"{opening}{where}, the bug depended on {_listed(deciding)}."
    else:
        yield f"{opening}, the bug appeared in {k} of {n} runs{where}, with no clear tie to {_listed(varied, 'or')}."
    for name in sorted(varied, key=lambda name: name not in deciding):
        by_value = told.partition_by(name)
        counts = ", ".join(f"{one['appeared'].sum()} of {one.height} with {name}={one[name][0]}" for one in by_value)
        doubt = " That is no clear difference." if deciding and name not in deciding else ""
        yield f"It appeared in {counts}.{doubt}"
    if told.select(varied).is_unique().all():
        yield "Each point ran once, so a race could look the same."


def _decides(runs: pl.DataFrame, name: str, varied: Sequence[str]) -> bool:
    """Whether, with all else equal, it takes the bug from always to never, or further than chance would."""
    for alike in runs.partition_by("arm", *(other for other in varied if other != name)):
        points = pl.DataFrame(map(_pooled, alike.partition_by(name)))
        is_all_or_nothing = (pl.max("share") == 1) & (pl.min("share") == 0)
        intervals_lie_apart = pl.max("low") > pl.min("high")
        if points.select(is_all_or_nothing | intervals_lie_apart).item():
            return True
    return False


def _pooled(runs: pl.DataFrame) -> dict[str, Any]:
    """Their parameters are left out, since one may be called `n` or `share`."""
    return appearances(runs.select("appeared", pool=0), "pool").row(0, named=True)


def _listed(names: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, (", ".join(names[:-1]), names[-1])))
