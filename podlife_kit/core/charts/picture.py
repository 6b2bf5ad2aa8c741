"""What a bug's picture is drawn of, and how pictures become charts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import altair as alt
import polars as pl

from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import lanes, theme
from podlife_kit.core.charts.theme import OfflineChart, Part
from podlife_kit.core.charts.time_axis import TimeAxis
from podlife_kit.core.judge.model import Finding, Metric
from podlife_kit.core.render.plain import origin_note


@dataclass(frozen=True)
class Focus:
    """One workload, and what a check found on it, if anything."""

    capture: Capture
    namespace: str | None
    subject: str
    finding: Finding | None = None
    compact: bool = False
    rows: pl.DataFrame | None = None  # the check's, of every workload
    by: Sequence[str] = ()  # columns of `lives` that sort and label the pods' lanes

    @property
    def name(self) -> str:
        return f"{self.namespace}/{self.subject}" if self.namespace else self.subject

    @property
    def place(self) -> str | None:
        return f"In namespace {self.namespace}." if self.namespace else None

    @property
    def is_found(self) -> bool:
        return self.finding is not None and self.finding.severity != "info"

    @cached_property
    def lives(self) -> pl.DataFrame:
        return self.own(self.capture.lives)

    @property
    def is_own(self) -> pl.Expr:
        return pl.col("namespace").eq_missing(self.namespace) & (pl.col("subject") == self.subject)

    def own(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame.filter(self.is_own)

    def arranged(self, pods: pl.DataFrame) -> pl.DataFrame:
        """Rows with `uid` and `name`, in the order of `by` and with its values before each name: `node-1: web-0`."""
        if not self.by:
            return pods
        values = [pl.col(name).cast(pl.String).fill_null(f"no {name}") for name in self.by]
        headings = self.capture.lives.select("uid", heading=pl.concat_str(values, separator=", "))
        in_order = pods.join(headings, on="uid", maintain_order="left").sort("heading", maintain_order=True)
        return in_order.with_columns(name=pl.format("{}: {}", "heading", "name")).drop("heading")

    def metric(self, name: str) -> Metric:
        return self.finding.metrics.get(name) if self.finding else None


@dataclass(frozen=True)
class Picture:
    title: str
    time_axis: TimeAxis
    panels: Sequence[Part]
    notes: Sequence[str | None] = ()

    def chart(self) -> OfflineChart:
        notes = [*self.notes, self.time_axis.gap_note, origin_note(self.time_axis.capture)]
        return theme.titled(*self.panels, title=self.title, notes=notes)


@theme.unvalidated
def abreast(pictures: Mapping[str, Picture], title: str) -> OfflineChart:
    """Compact pictures side by side, each under its name."""
    columns = [
        alt.vconcat(*picture.panels, title={"text": name, "fontSize": 12.5, "offset": 8}, resolve=theme.OWN_LEGENDS)
        for name, picture in pictures.items()
    ]
    notes = ["Each has its own clock. Thinner bars have inferred or assumed times."]
    notes += (
        f"{name}: {note[0].lower()}{note[1:]}"
        for name, one in pictures.items()
        if (note := origin_note(one.time_axis.capture))
    )
    notes += filter(None, {picture.time_axis.gap_note for picture in pictures.values()})
    legend = lanes.legend({state for picture in pictures.values() for state in picture.time_axis.states})
    return theme.titled(alt.hconcat(*columns, spacing=24, resolve=theme.OWN_LEGENDS), legend, title=title, notes=notes)


def left_out(shown: int, total: int, what: str) -> str | None:
    return f"Only {shown:,} of {total:,} {what} are drawn." if total > shown else None
