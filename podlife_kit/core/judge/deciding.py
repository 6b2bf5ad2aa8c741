"""How a check says, for each row, whether the trouble holds."""

from collections.abc import Mapping
from typing import Self

import polars as pl

Step = tuple[pl.Expr, bool | str]


class NotYet(str):
    """A reason for not knowing that time will settle: the check sees the trouble, and waits for its threshold."""

    def __new__(cls, reason: str) -> Self:
        return super().__new__(cls, reason)


def decide(rows: pl.DataFrame | pl.LazyFrame, *steps: Step, otherwise: str) -> pl.LazyFrame:
    """Adds `holds` and `why` to the rows. The first step whose condition is true decides.

    A step answers True, False, or with the reason why the data cannot tell. `otherwise` is such a reason, so that no
    row is called fine by default. `is_young` marks the rows whose reason is a `NotYet`.

    >>> pods = pl.DataFrame({"restarts": [9, 0, None]})
    >>> restarts = pl.col("restarts")
    >>> decided = decide(pods, (restarts > 3, True), (restarts <= 3, False), otherwise="not shown")
    >>> decided.collect().select("holds", "why").rows()
    [(True, None), (False, None), (None, 'not shown')]
    """
    answers = [*(answer for _, answer in steps), otherwise]
    by_step = {
        "holds": pl.Series([answer if isinstance(answer, bool) else None for answer in answers], dtype=pl.Boolean),
        "why": pl.Series([str(answer) if isinstance(answer, str) else None for answer in answers], dtype=pl.String),
        "is_young": pl.Series([isinstance(answer, NotYet) for answer in answers]),
    }
    true_steps = [pl.when(condition).then(number) for number, (condition, _) in enumerate(steps)]
    return (
        rows.lazy()
        .with_columns(deciding_step=pl.coalesce(*true_steps, len(steps)))
        .with_columns(pl.lit(values).gather(pl.col("deciding_step")).alias(name) for name, values in by_step.items())
        .drop("deciding_step")
    )


def first_fitting(names: Mapping[str, pl.Expr], otherwise: str | None = None) -> pl.Expr:
    """The first name whose condition is true. Checks make their `cause` column with it."""
    return pl.coalesce(*(pl.when(fits).then(pl.lit(name)) for name, fits in names.items()), pl.lit(otherwise))
