"""What all work on the tables shares."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import polars as pl

Row = dict[str, Any]
TIME = pl.Datetime("us", "UTC")
WORKLOAD = ("namespace", "subject")
# The API's own words, field for field: not printed for people, pieced together from a log, or sampled.
IS_FIRST_HAND = (pl.col("times_from") == "dates") & ~pl.col("is_derived")
_EARLIEST, _LATEST = datetime(1900, 1, 1, tzinfo=UTC), datetime(2500, 1, 1, tzinfo=UTC)


def collected(frame: pl.LazyFrame) -> pl.DataFrame:
    """The default, streaming engine takes twice the time and more memory on these wide tables."""
    return frame.collect(engine="in-memory")


@lru_cache(64)
def moment(time: datetime | None) -> pl.Expr:
    """A literal. polars runs two queries to make one of a time with a zone, so it is made once."""
    return pl.lit(time, TIME)


def plausible(time: pl.Expr) -> pl.Expr:
    """Go's zero time, the year 1, stands for none; and Python cannot add to the year 9999."""
    return pl.when(time.is_between(moment(_EARLIEST), moment(_LATEST))).then(time)


def seconds(end: pl.Expr | str, start: pl.Expr | str) -> pl.Expr:
    end, start = (pl.col(time) if isinstance(time, str) else time for time in (end, start))
    return (end - start).dt.total_microseconds() / 1e6


def elapsed(start: datetime | None, end: datetime | None) -> float | None:
    return None if start is None or end is None else round(max(0.0, (end - start).total_seconds()), 1)
