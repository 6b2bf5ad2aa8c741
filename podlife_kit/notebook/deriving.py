"""What a notebook needs to work a bug out on the page: lines to draw, a title, and the check's second opinion."""

from collections.abc import Callable, Sequence

import polars as pl
import polars.selectors as cs

from podlife_kit.common.errors import not_among
from podlife_kit.common.units import counted
from podlife_kit.core.capture.expressions import WORKLOAD
from podlife_kit.core.judge.templates import fill

By = str | Sequence[str] | None
_WORKLOAD_ITSELF = ("subject", "workload")
_ON_THE_PAGE, _BY_THE_CHECK = pl.col("holds").eq_missing(True), pl.col("check_holds").eq_missing(True)


def first_row(template: str) -> Callable[[pl.DataFrame], str]:
    """A title for `show`, filled from the first row of the chart's frame as a check's sentences are.

    >>> first_row("{name} waited {idle_s}")(pl.DataFrame({"name": ["db-0"], "idle_s": [125]}))
    'db-0 waited 2 min 5 s'
    """
    return lambda frame: fill(template, frame.row(0, named=True)) or "Not all of these figures are in the data"


def columns_of(by: By, among: Sequence[str]) -> list[str]:
    """The columns that split a workload further."""
    names = [name for name in ([by] if isinstance(by, str) else by or []) if name not in _WORKLOAD_ITSELF]
    for name in names:
        if name not in among:
            raise not_among("column to group by", name, set(among))
    return names


def grouped(frame: pl.DataFrame, by: By, lives: pl.DataFrame) -> pl.DataFrame:
    """Adds `group`, such as `Deployment/web (node-1)`. `by` names columns of the pods' lives, or else of the frame."""
    names = columns_of(by, [*frame.columns, *lives.columns])
    borrowed = [name for name in names if name in lives and name != "uid"]
    if "uid" in frame:
        of_pods = lives.select("uid", *borrowed)
        known = frame.drop(borrowed, strict=False).join(of_pods, on="uid", how="left", maintain_order="left")
    else:  # its rows stand for whole workloads, or for pods that were never made
        known = frame.with_columns(pl.lit(f"any {name}").alias(name) for name in names if name not in frame)
    has_namesake = pl.col("namespace").n_unique().over("subject") > 1
    label = pl.concat_str(pl.when(has_namesake).then("namespace"), "subject", separator="/", ignore_nulls=True)
    if values := [pl.col(name).cast(pl.String).fill_null(f"no {name}") for name in names]:
        label = pl.format("{} ({})", label, pl.concat_str(values, separator=", "))
    return frame.with_columns(known.select(group=label))


def compared(derived: pl.DataFrame, checked: pl.DataFrame) -> pl.DataFrame:
    """The pods or workloads in which either finds the bug, disagreements first, with the figures that both have."""
    keys = [*WORKLOAD, "name", "uid"] if "uid" in derived else list(WORKLOAD)
    figures = [name for name in derived.select(cs.numeric()).columns if name in checked]
    theirs = checked.select(*keys, "why", pl.col("holds", *figures).name.prefix("check_"))
    ours = derived.select(*keys, "holds", *figures, is_on_page=True)
    both = ours.join(theirs, on=keys, how="full", coalesce=True, nulls_equal=True).filter(_ON_THE_PAGE | _BY_THE_CHECK)
    return both.sort(_ON_THE_PAGE == _BY_THE_CHECK, *keys).select(
        "namespace",
        pl.col("name").alias("pod") if "uid" in derived else pl.col("subject").alias("workload"),
        _in_words(pl.when("is_on_page").then("holds").otherwise(False)).alias("this page"),
        pl.concat_str(_in_words(pl.col("check_holds")), "why", separator=": ", ignore_nulls=True).alias("the check"),
        *(side for name in figures for side in (pl.col(name).alias(f"page_{name}"), f"check_{name}")),
    )


def agreement(both: pl.DataFrame, checked: pl.DataFrame) -> str:
    """What the table from `compared` comes to."""
    noun = both.columns[1]
    if differing := both.filter(pl.col("this page") != pl.col("the check")).height:
        return (
            f"This page and pk.check differ on {differing:,} of {counted(both.height, noun)}. Either the page's rule "
            "was edited, or the check's further tests, named above, tell here. The verdict, the figures and the main "
            "picture are the check's."
        )
    if both.height:
        return f"This page and pk.check agree: both find the bug in {counted(both.height, noun)}."
    doubt = " But the data is not enough to rule it out." if checked.is_empty() or checked["holds"].has_nulls() else ""
    return f"This page and pk.check agree: neither finds the bug.{doubt}"


def _in_words(holds: pl.Expr) -> pl.Expr:
    return holds.replace_strict({True: "found", False: "not found"}, default="cannot tell")
