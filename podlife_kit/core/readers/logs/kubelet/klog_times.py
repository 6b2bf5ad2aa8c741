"""Dates klog's lines, which bear a local time and no year, by moments that are known in full."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import polars as pl

from podlife_kit.core.readers.text.times import parse_stamp

_ZONE_STEP = timedelta(minutes=15)
_SAME_MOMENT = timedelta(minutes=2)
_WIDEST_ZONE = timedelta(hours=14)
_SAMPLES = 50
_JOURNAL_START = re.compile(
    r"-- (?:Logs begin|Journal begins) at .*, ends? at \w+ (\d{4})-(\d\d)-\S+ \S+ (UTC|GMT|[+-]\d+)"
)


class Calendar(NamedTuple):
    """One month of the log with its year, and how far the log's clock is ahead of UTC."""

    year: int
    month: int
    ahead: timedelta = timedelta()

    def times(self) -> pl.Expr:
        months_later = pl.col("wall").str.head(2).cast(pl.Int32) - self.month
        year = self.year + (months_later < -6).cast(pl.Int32) - (months_later > 6).cast(pl.Int32)
        local = (year.cast(pl.String) + pl.col("wall")).str.to_datetime(
            "%Y%m%d %H:%M:%S%.f", time_unit="us", time_zone="UTC", strict=False
        )
        return local - self.ahead


def stated(rows: pl.DataFrame, head: str) -> Calendar | None:
    """By what the log itself says: in its messages, before its lines, or in a journal's first line."""
    journal = _JOURNAL_START.search(head)

    def moments() -> Iterator[tuple[str, datetime | None]]:
        for column in ("stated", "wrapper"):
            for wall, text in rows.select("wall", column).drop_nulls().tail(_SAMPLES).rows():
                if journal and text[0].isalpha():
                    text = f"{text} {journal[3]} {int(journal[1]) - (wall[:2] > journal[2])}"
                yield wall, parse_stamp(text)

    return _most_common(moments())


def by_births(rows: pl.DataFrame, births: pl.DataFrame) -> Calendar | None:
    """A pod reaches its node within moments of being bound. `births` has `pod` and `time`."""
    arrivals = rows.filter(message="add", pods=1).drop_nulls("wall").unique("pod", maintain_order=True)
    return _most_common(iter(arrivals.join(births, on="pod").select("wall", "time").tail(_SAMPLES).rows()))


def any_year(rows: pl.DataFrame) -> Calendar:
    """For times that stay relative."""
    walls = rows["wall"].drop_nulls()
    return Calendar(2000 if walls.str.starts_with("0229").any() else 2002, int(walls[0][:2]))


def _most_common(moments: Iterator[tuple[str, datetime | None]]) -> Calendar | None:
    found = [one for wall, moment in moments if moment and moment.tzinfo and (one := _calendar(wall, moment))]
    zones = Counter(one.ahead for one in found)
    return max(found, key=lambda one: (zones[one.ahead], one), default=None)


def _calendar(wall: str, moment: datetime) -> Calendar | None:
    """None unless the two differ by a time zone."""
    for year in (moment.year, moment.year - 1, moment.year + 1):
        try:
            local = datetime.strptime(f"{year}{wall[:13]}", "%Y%m%d %H:%M:%S").replace(tzinfo=UTC)
        except ValueError:
            continue
        ahead = round((local - moment) / _ZONE_STEP) * _ZONE_STEP
        if abs(ahead) <= _WIDEST_ZONE and abs(local - ahead - moment) <= _SAME_MOMENT:
            return Calendar(year, local.month, ahead)
    return None
