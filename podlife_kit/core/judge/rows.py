"""The columns of a check's rows that the runner reads, and what it does to the rows before it judges them."""

import polars as pl

from podlife_kit.core.capture.expressions import TIME, WORKLOAD, collected
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge.declaration import Check

# Rows must have `namespace`, `subject` and `holds`. These are null where a check does not give them.
_OPTIONAL = pl.Schema(
    {
        "name": pl.String(),  # of the pod, as are `uid` and `node`
        "uid": pl.String(),
        "node": pl.String(),
        "why": pl.String(),  # `holds` is null
        "is_young": pl.Boolean(),  # the check sees the trouble, and waits for its threshold
        "noted": pl.Boolean(),  # the trouble has passed or does not count yet, and earns an info finding
        "start": TIME,
        "end": TIME,
        "cause": pl.String(),
        "said": pl.String(),  # the cluster's own message
        "rank": pl.Float64(),  # the highest of a workload's rows leads its finding
        "is_down": pl.Boolean(),  # it makes the finding an error, where the rows have no `severity`
        "is_of_its_node": pl.Boolean(),  # it goes into a finding on the pod's node, and not on its workload
        "how": pl.String(),
        "source": pl.String(),
        "line": pl.Int64(),
        "resembles": pl.String(),  # the atlas entry whose preconditions the pod has
    }
)
_PUBLIC = (*WORKLOAD, "name", "uid", "node", "holds", "why", "start", "end")
_PUBLIC_IF_GIVEN = ("spans", "claimed")


def completed(check: Check, rows: pl.DataFrame | pl.LazyFrame, capture: Capture) -> pl.DataFrame:
    """The rows with every optional column, and without trouble that lies outside `--since` and `--until`."""
    rows = collected(rows.lazy())
    figures = {name: pl.Float64() for name, figure in check.figures.items() if figure.combine != "count"}
    given = {name for name, dtype in rows.schema.items() if dtype != pl.Null}
    missing = [pl.lit(None, dtype).alias(name) for name, dtype in {**_OPTIONAL, **figures}.items() if name not in given]
    rows = rows.with_columns(pl.col("holds").cast(pl.Boolean), *missing)
    if not (capture.since or capture.until):
        return rows
    is_outside = (pl.col("start") > pl.lit(capture.until, TIME)) | (pl.col("end") < pl.lit(capture.since, TIME))
    return dismissed(rows, is_outside & (pl.col("holds") | pl.col("noted")))


def dismissed(rows: pl.DataFrame, is_dismissed: pl.Expr) -> pl.DataFrame:
    """Makes some rows fine, with nothing to note."""
    return rows.with_columns(
        pl.when(is_dismissed).then(False).otherwise(pl.col("holds", "noted", "is_young")).name.keep(),
        why=pl.when(is_dismissed).then(None).otherwise("why"),
    )


def doubted(rows: pl.DataFrame, why: str | None) -> pl.DataFrame:
    """Makes the rows that seemed fine unknown, if there is a reason to."""
    if why is None:
        return rows
    is_fine = pl.col("holds").eq_missing(False)
    return rows.with_columns(
        holds=pl.when(~is_fine).then("holds"), why=pl.when(is_fine).then(pl.lit(why)).otherwise("why")
    )


def kept(check: Check, rows: pl.DataFrame) -> pl.DataFrame:
    """The columns that outlast the run: those that `Result.rows` shows, and `is_young`."""
    own = (*(["cause"] if check.is_by_cause else []), *check.figures, *_PUBLIC_IF_GIVEN)
    return rows[[*_PUBLIC, "is_young", *(name for name in own if name in rows)]]
