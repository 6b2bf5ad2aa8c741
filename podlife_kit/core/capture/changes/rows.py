"""The columns of `changes`, and what its sources share. docs/tables.md describes each column."""

from collections.abc import Mapping
from datetime import datetime
from typing import Protocol

import polars as pl

from podlife_kit.core.capture.expressions import TIME, Row, collected
from podlife_kit.core.kube.reasons import COMBINED

SCHEMA = pl.Schema(
    {"time": TIME}
    | dict.fromkeys(("namespace", "object", "field", "before", "after", "by", "note", "what"), pl.String())
    | {"revision": pl.Int64(), "node": pl.String(), "times": pl.Int64(), "how": pl.String(), "source": pl.String()}
)
_LONGEST_VALUE = 160
OBJECT = pl.format("{}/{}", "kind", "name")
# A list shows that something has changed, but not when.
SAW_IT_HAPPEN = pl.col("change").is_not_null() & ~pl.col("relisted")


class Captured(Protocol):
    """What the sources read of a Capture."""

    @property
    def tables(self) -> Mapping[str, pl.DataFrame]: ...
    @property
    def events(self) -> pl.DataFrame: ...
    @property
    def workloads(self) -> pl.DataFrame: ...
    @property
    def until(self) -> datetime | None: ...
    def latest(self, table: str) -> pl.DataFrame: ...


def rows(frame: pl.LazyFrame, what: str, how: pl.Expr | str = "observed", **columns: pl.Expr | str) -> pl.DataFrame:
    """Takes each column from `columns`, or else from the frame's `namespace`, `source` and `times`, or else null."""
    at_hand = {name: name for name in ("namespace", "source", "times") if name in frame.collect_schema()}
    known = (
        {"times": pl.lit(1), "what": pl.lit(what), "how": pl.lit(how) if isinstance(how, str) else how}
        | at_hand
        | columns
    )
    chosen = frame.with_columns(**{name: known.get(name, pl.lit(None)) for name in SCHEMA})
    return collected(chosen.select(SCHEMA.names()).cast(SCHEMA))


def steps(history: pl.DataFrame, value: pl.Expr) -> pl.LazyFrame:
    """The revisions in which a value is not what it was in the one before, with `before` and `after`."""
    has_earlier = pl.col("uid") == pl.col("uid").shift()
    compared = history.lazy().with_columns(after=value).with_columns(before=pl.col("after").shift())
    return compared.filter(has_earlier, pl.col("before") != pl.col("after"))


def occurrences(events: pl.DataFrame) -> pl.LazyFrame:
    """Each `time` at which these revisions of events are known to have happened.

    An event that came 7 times gives its first time, and its last with `times` 6.
    """
    is_alike = ~pl.col("message").str.starts_with(COMBINED)  # a combined event has only the last of its messages
    firsts = events.lazy().filter(is_alike).with_columns(time="first", count=pl.lit(1, pl.Int64))
    both = pl.concat([firsts, events.lazy().with_columns(time="last")]).unique(["uid", "count"], keep="first")
    since_the_last = pl.col("count").diff().over("uid")
    return both.sort("uid", "count").with_columns(times=pl.when(is_alike).then(since_the_last).fill_null(1))


def number_in_message(pattern: str) -> pl.Expr:
    return pl.col("message").str.extract(pattern).cast(pl.Int64, strict=False)


def in_words(change: Row) -> str:
    """As in "Deployment/web: replicas from 3 to 0, by kubectl"."""
    field, before, after = change["field"], _clipped(change["before"]), _clipped(change["after"])
    if field in ("kubelet", "runtime", "node"):  # a scenario's fault: "kubelet restarted"
        what = f"{field} {after}"
    elif field.endswith((" added", " removed")):
        what = field + (f": {after or before}" if after or before else "")
    elif before or after:
        what = field + (f" from {before}" if before else "") + (f" to {after}" if after else "")
    else:
        what = field if field in ("updated", "deleted") else f"{field} changed"
    by, note = change["by"] and f", by {change['by']}", change["note"] and f" ({change['note']})"
    return f"{change['object']}: {what}{by or ''}{note or ''}"


def _clipped(value: str | None) -> str | None:
    half = _LONGEST_VALUE // 2
    return f"{value[:half]}…{value[-half:]}" if value and len(value) > _LONGEST_VALUE else value
