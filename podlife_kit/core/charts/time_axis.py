"""A stretch of the capture's clock, and what is drawn against it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

import altair as alt
import polars as pl

from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.capture.expressions import TIME
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import theme
from podlife_kit.core.charts.theme import Part

_COMPACT_WIDTH = 180
_MARGIN = 0.06
_SHORTEST = timedelta(seconds=10)
_AGE_UNITS = ((3 * 86400, 86400, "Days"), (3 * 3600, 3600, "Hours"), (240, 60, "Minutes"), (0, 1, "Seconds"))
_UTC_LABEL = (
    "utcFormat(datum.value, utcmilliseconds(datum.value) ? '%H:%M:%S.%L' : utcseconds(datum.value) ? '%H:%M:%S' : "
    "utchours(datum.value) + utcminutes(datum.value) ? '%H:%M' : '%-d %b')"
)
_LINE_PX, _LETTER_PX = 15, 6
_MAX_GAPS = 200
_SLIVER = 10  # A pod is far older when it has this many times the age of the next.


@dataclass(frozen=True)
class TimeAxis:
    """Where the source gives only ages, the axis is the time before the capture, and no date enters the chart."""

    capture: Capture
    start: datetime
    end: datetime
    compact: bool = False  # for one of three pictures abreast
    states: set[str] = field(default_factory=set)  # those drawn so far, for a legend that pictures share

    @classmethod
    def around(cls, capture: Capture, *times: datetime | None, compact: bool = False) -> "TimeAxis":
        known = [time for time in times if time] or [capture.clock.start, capture.clock.now]
        margin = max(max(known) - min(known), _SHORTEST) * _MARGIN
        return cls(
            capture, min(known) - max(margin, _SHORTEST - (max(known) - min(known))), max(known) + margin, compact
        )

    @property
    def clock(self) -> Clock:
        return self.capture.clock

    @property
    def width(self) -> int:
        return _COMPACT_WIDTH if self.compact else theme.WIDTH

    def place(self, time: pl.Expr) -> pl.Expr:
        """A time as a number on the axis."""
        if self.clock.dated:
            return time.dt.epoch("ms")
        return ((time - self.clock.now).dt.total_milliseconds() / (1000 * self._age_unit[0])).round(6)

    def say(self, time: pl.Expr) -> pl.Expr:
        """A time for a tooltip."""
        if self.clock.dated:
            return time.dt.strftime("%Y-%m-%d %H:%M:%S UTC")
        return time.map_elements(self.clock.say, return_dtype=pl.String)

    def placed(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The rows that are in view. `start` and `end` become places, and `from` and `to`, or `at`, say them."""
        edges = pl.lit(self.start, TIME), pl.lit(self.end, TIME)
        if "end" not in rows.columns:
            rows = rows.filter(pl.col("start").is_between(*edges)).with_columns(at=self.say(pl.col("start")))
            return rows.with_columns(self.place(pl.col("start")))
        rows = rows.filter(pl.col("start") <= self.end, pl.col("end") >= self.start)
        return rows.with_columns(
            self.say(pl.col("start")).alias("from"),
            self.say(pl.col("end")).alias("to"),
            *(self.place(pl.col(name).clip(*edges)).alias(name) for name in ("start", "end")),
        )

    @property
    def ends(self) -> list[float]:
        times = pl.DataFrame({"time": [self.start, self.end]}, {"time": TIME})
        return times.select(self.place(pl.col("time"))).to_series().to_list()

    def x(self, *, domain: Any = None, labelled: bool = True) -> alt.X:
        scale: dict[str, Any] = {"domain": domain or self.ends, "nice": False}
        axis: dict[str, Any] = {"tickCount": 3 if self.compact else 8, "labelOverlap": True, "labelSeparation": 10}
        axis |= {"grid": True, "labelFlush": False, "labels": labelled, "title": self._title if labelled else None}
        if self.clock.dated:
            return alt.X("start:T", scale=alt.Scale(type="utc", **scale), axis=alt.Axis(labelExpr=_UTC_LABEL, **axis))
        ago = "datum.value > 0 ? '' : format(abs(datum.value), '~g')"
        return alt.X("start:Q", scale=alt.Scale(zero=False, **scale), axis=alt.Axis(labelExpr=ago, **axis))

    def panel(self, layers: Sequence[Part], height: Any, x: alt.X | None = None) -> Part:
        """Layers over the recording's gaps, on one axis. Each is placed by its `start`, unless its mark has an `x`."""
        size = {"width": self.width} if self.compact else {}
        x = x or self.x()
        placed = [
            one.encode(x=x) if getattr(one.mark, "x", alt.Undefined) is alt.Undefined else one
            for one in (*self.gaps(), *layers)
        ]
        return alt.layer(*placed, height=height, **size)

    def shade(self, spans: Sequence[tuple[datetime, datetime, str]], colour: str = theme.VERMILION) -> list[Part]:
        """Stretches of time across the whole panel, each with its meaning in a tooltip."""
        rows = self.placed(pl.DataFrame(spans, {"start": TIME, "end": TIME, "what": pl.String}, orient="row"))
        band = theme.source(rows).mark_rect(color=colour, opacity=0.14, clip=True, x2Offset=1)
        return [band.encode(x2="end", tooltip=theme.tooltips(rows, "what", "from", "to"))] if rows.height else []

    def moments(self, times: Mapping[str, datetime | None]) -> list[Part]:
        """A labelled line at each time. Labels that would collide step upward."""
        inside = sorted((time, label) for label, time in times.items() if time and self.start <= time <= self.end)
        placed: list[tuple[datetime, str, int, float]] = []
        for time, label in reversed(inside):
            left = (time - self.start) / (self.end - self.start) * self.width
            right = left + len(label) * _LETTER_PX + 12
            placed.append((time, label, 1 + max((level for *_, level, x in placed if x < right), default=0), left))
        schema = pl.Schema({"start": TIME, "what": pl.String(), "level": pl.Int64(), "left": pl.Float64()})
        rows = self.placed(pl.DataFrame(placed, schema, orient="row").with_row_index("order", 1))
        base = theme.source(rows).encode(tooltip=theme.tooltips(rows, "what", "at"))
        # On a small screen each has a line to itself, and leans towards the middle.
        top = alt.ExprRef(f"-{_LINE_PX} * ({theme.NARROW} ? datum.order : datum.level) - 2")
        leans_left = f"{theme.NARROW} && datum.left > {self.width * 0.6}"
        look: dict[str, Any] = {"y": top, "baseline": "top", "dx": alt.ExprRef(f"{leans_left} ? -4 : 4")}
        look["align"] = alt.ExprRef(f"{leans_left} ? 'right' : 'left'")
        line = base.mark_rule(color=theme.SLATE, strokeDash=[3, 2], y=top, y2=alt.ExprRef("0"))
        across = base.mark_rule(color=theme.SLATE, strokeDash=[3, 2])
        return [across, line, *_outlined(base.encode(text="what:N"), theme.INK, look)] if placed else []

    def caption(self, start: datetime, end: datetime, text: str) -> list[Part]:
        """Words along the top of a shaded stretch."""
        middle = max(start, self.start) + (min(end, self.end) - max(start, self.start)) / 2
        rows = self.placed(pl.DataFrame({"start": [middle], "what": [text]}, {"start": TIME, "what": pl.String}))
        words = theme.source(rows).encode(text="what:N")
        look: dict[str, Any] = {"y": 4, "baseline": "top", "fontWeight": "bold"}
        return _outlined(words, theme.RUST, look)

    @property
    def gap_note(self) -> str | None:
        return "Grey bands are gaps in the recording, in which changes were missed." if self.gaps() else None

    def gaps(self) -> list[Part]:
        gaps = [(gap.start, gap.end, f"{gap.kind or 'All'} changes missed") for gap in self.capture.gaps[-_MAX_GAPS:]]
        return self.shade(gaps, theme.INK) if gaps else []

    @property
    def _age_unit(self) -> tuple[int, str]:
        oldest_s = abs((self.clock.now - self.start).total_seconds())
        return next((seconds, name) for least_s, seconds, name in _AGE_UNITS if oldest_s >= least_s)

    @property
    def _title(self) -> str:
        if not self.clock.dated:
            return f"{self._age_unit[1]} before the capture"
        days = dict.fromkeys(f"{time.day} {time:%b %Y}" for time in (self.start, self.end))
        return f"Time (UTC), {' to '.join(days)}"


def busy_since(lives: pl.DataFrame, end: datetime) -> datetime | None:
    """When the pods' comings and goings began, if a few far older pods would squeeze them into a sliver."""
    times = pl.concat([lives["first_seen"], lives["deletion_requested"]]).drop_nulls().sort().to_frame("time")
    age = (end - pl.col("time")).dt.total_seconds()
    is_jump = (age > 0) & (age.shift() > _SLIVER * age) & (pl.int_range(pl.len()) <= pl.len() // 2)
    since: datetime | None = times.select(pl.col("time").filter(is_jump).last()).item()
    return since


def _outlined(words: alt.Chart, colour: str, look: Mapping[str, Any]) -> list[Part]:
    """The outline keeps the words clear of lines that cross them."""
    outline = words.mark_text(stroke=theme.PAPER, strokeWidth=4, strokeJoin="round", aria=False, **look)
    return [outline, words.mark_text(color=colour, **look)]
