"""One workload's pods before and after a change, side by side."""

from collections.abc import Mapping
from datetime import datetime

import altair as alt
import polars as pl

from podlife_kit.core.charts import lanes, theme
from podlife_kit.core.charts.picture import Focus, left_out
from podlife_kit.core.charts.theme import OfflineChart, Part
from podlife_kit.core.charts.time_axis import TimeAxis
from podlife_kit.core.render.plain import origin_note

_MAX_LANES = 14
_MAX_STRETCH = 8  # on a shared scale, a much shorter side would be a sliver
_HALF_WIDTH = 340
Span = tuple[datetime, datetime]


class _HalfWidthAxis(TimeAxis):
    @property
    def width(self) -> int:
        return _HALF_WIDTH


@theme.unvalidated
def side_by_side(sides: Mapping[str, Focus], title: str) -> OfflineChart | None:
    """None where no side has a pod with known times."""
    spans = {name: _worth_showing(focus) for name, focus in sides.items()}
    lengths = [end - start for start, end in spans.values()]
    is_shared = max(lengths) <= _MAX_STRETCH * min(lengths)
    columns, notes, states = [], [], set[str]()
    for name, focus in sides.items():
        start, end = spans[name]
        time_axis = _HalfWidthAxis.around(
            focus.capture, start, start + max(lengths) if is_shared else end, compact=True
        )
        pods = _pods(focus).filter(pl.col("first_seen") <= end, pl.col("last_seen") >= start)
        if panel := _panel(time_axis, focus, pods):
            columns.append(panel.properties(title={"text": name, "fontSize": 12.5, "offset": 8}))
        states |= time_axis.states
        notes += [
            left_out(min(pods.height, _MAX_LANES), pods.height, f"pods of {name}")
            if panel
            else f"{name} has no pod of it to draw.",
            time_axis.gap_note,
            (origin := origin_note(focus.capture)) and f"{name}: {origin}",
        ]
    if not columns:
        return None
    scale = "Both axes have the same scale." if is_shared else "The axes have different scales."
    notes = [scale if columns[1:] else None, "Shading marks the finding.", *dict.fromkeys(notes)]
    sides_abreast = alt.hconcat(*columns, spacing=30, resolve=theme.OWN_LEGENDS)
    return theme.titled(sides_abreast, lanes.legend(states), title=title, notes=notes)


def _worth_showing(focus: Focus) -> Span:
    """The capture's window, unless the finding would be lost in it."""
    clock, finding = focus.capture.clock, focus.finding
    if not (finding and finding.start and finding.end and finding.start < finding.end):
        return clock.start, clock.end
    reach = 2 * (finding.end - finding.start)
    return max(min(clock.start, finding.start), finding.start - reach), min(clock.end, finding.end + reach)


def _pods(focus: Focus) -> pl.DataFrame:
    """Its own, and those that the finding names: the holders of a quota, or the pods on a node."""
    is_named = pl.col("name").is_in(list(focus.finding.pods) if focus.finding else [])
    if focus.subject.startswith("Node/"):
        pods = focus.capture.lives.filter(pl.col("node") == focus.subject.removeprefix("Node/"))
    else:
        is_own = pl.col("subject") == focus.subject
        pods = focus.capture.lives.filter(pl.col("namespace").eq_missing(focus.namespace), is_own | is_named)
    return pods.sort(is_named, "first_seen", "name")


def _panel(time_axis: TimeAxis, focus: Focus, pods: pl.DataFrame) -> Part | None:
    spans = lanes.pod_spans(focus.capture, pods.tail(_MAX_LANES).sort("first_seen", "name"))
    if spans.is_empty():
        return None
    finding = focus.finding if focus.is_found else None
    found = [(finding.start, finding.end, finding.check)] if finding and finding.start and finding.end else []
    return lanes.lanes(time_axis, spans, under=time_axis.shade(found))
