"""A lane for each pod, container or timer, coloured by state."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import altair as alt
import polars as pl

from podlife_kit.core.capture.expressions import TIME
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import theme
from podlife_kit.core.charts.theme import Part
from podlife_kit.core.charts.time_axis import TimeAxis

STATES = {
    "Pending": theme.GREY,
    "Starting": theme.YELLOW,
    "Running": theme.SKY,
    "Not ready": theme.ORANGE,
    "Ready": theme.BLUE,
    "Terminating, Ready": theme.PINK,
    "Terminating": theme.WINE,
    "Succeeded": theme.GREEN,
    "Failed": theme.VERMILION,
    "Waiting": theme.YELLOW,
    "Terminated": theme.SLATE,
    "Holds quota": theme.SKY,
    "Has no pod": theme.ORANGE,
    "Node unreachable": theme.INK,
    "Timer": theme.GREY,
    "Overdue": theme.VERMILION,
}
_THICKNESS = {"observed": 13, "inferred": 7, "assumed": 3}
LANE_PX, _SPECK_PX = 22, 3
MAX_SPANS_PER_POD = 200
_SWATCH: dict[str, Any] = {"symbolType": "stroke", "symbolStrokeWidth": 11}
Y = alt.Y("lane:O", axis=None)
_SPAN = pl.Schema({"name": pl.String(), "state": pl.String(), "start": TIME, "end": TIME, "how": pl.String()})


def spans_of(rows: Sequence[tuple[str, str, datetime | None, datetime | None, str | None]]) -> pl.DataFrame:
    """Spans from (name, state, start, end, how). Those with an unknown end are left out."""
    return pl.DataFrame(rows, _SPAN, orient="row").drop_nulls(["start", "end"])


def pod_spans(capture: Capture, pods: pl.DataFrame) -> pl.DataFrame:
    """The spans of some lives, in their order. Pods that share a name share a lane."""
    spans = pods.select("uid", is_there=pl.col("gone").is_null()).join(
        capture.spans, on="uid", maintain_order="left_right"
    )
    return spans.filter(pl.int_range(pl.len()).reverse().over("uid") < MAX_SPANS_PER_POD)


def bars(base: alt.Chart, rows: pl.DataFrame, *, compact: bool = False, details: Sequence[str] = ()) -> Part:
    """However short a span is, it stays visible. Its thickness tells how its start is known."""
    hows = [how for how in _THICKNESS if how in set(rows["how"].unique())]
    legend = alt.Legend(
        title="Times are", titleOrient="left", symbolStrokeColor=theme.SLATE, symbolSize=250, clipHeight=14
    )
    thickness = alt.StrokeWidth(
        "how:O",
        scale=alt.Scale(type="ordinal", domain=hows, range=[_THICKNESS[how] for how in hows]),
        legend=legend if set(hows) - {"observed"} and not compact else None,
    )
    states = theme.colours("state", STATES, rows["state"], **_SWATCH)
    return base.mark_rule(x2Offset=1.5, clip=True).encode(
        x2="end",
        y=Y,
        color=states.legend(None) if compact else states,
        strokeWidth=thickness,
        tooltip=theme.tooltips(rows, "name", *details, "state", "from", "to", "how"),
    )


def with_dots(time_axis: TimeAxis, spans: pl.DataFrame, lane: str) -> pl.DataFrame:
    """Marks as `dot` a lane's last span, where the state that was last seen, or the whole life, is too brief to see."""
    speck = (time_axis.end - time_axis.start) * _SPECK_PX / time_axis.width
    is_there = pl.col("is_there").fill_null(True) if "is_there" in spans.columns else pl.lit(True)
    since = pl.when(is_there).then(pl.col("start").last()).otherwise(pl.col("start").min())
    is_dot = (pl.int_range(pl.len()) == pl.len() - 1) & (pl.col("end") - since < speck)
    return spans.with_columns(dot=is_dot.over(lane).cast(pl.Int8))


def dots(base: alt.Chart, rows: pl.DataFrame) -> Part:
    dot = base.transform_filter("datum.dot").mark_point(size=16, strokeWidth=5, opacity=1, clip=False)
    return dot.encode(y=Y, color="state:N", tooltip=theme.tooltips(rows, "name", "state", "from", "how"))


def crosses(base: alt.Chart, size: int = 110) -> Part:
    look: dict[str, Any] = {"filled": True, "opacity": 1, "stroke": theme.PAPER, "strokeWidth": 0.8, "clip": False}
    return base.mark_point(shape="cross", angle=45, size=size, **look).encode(y=Y, color=alt.value(theme.INK))


def triangles(base: alt.Chart) -> Part:
    """They point down at the lane from its upper edge, and so leave a short state or a cross in sight."""
    look: dict[str, Any] = {"filled": True, "opacity": 1, "stroke": theme.INK, "strokeWidth": 1, "clip": False}
    look["yOffset"] = theme.if_narrow(-2, -6)  # on a small screen, the lane's name is right above it
    return base.mark_point(shape="triangle-down", size=45, **look).encode(y=Y, color=alt.value(theme.PAPER))


def legend(states: Iterable[str]) -> Part:
    """A legend on its own."""
    rows = pl.DataFrame({"state": sorted(states)}, {"state": pl.String})
    colour = theme.colours("state", STATES, rows["state"], symbolType="square", symbolOpacity=1, columns=8, offset=0)
    return theme.source(rows).mark_square(size=0).encode(color=colour).properties(width=1, height=1)


def labels(base: alt.Chart, **look: Any) -> Part:
    """Left of their lanes; or above them, on a small screen."""
    look |= {"align": theme.if_narrow("left", "right"), "dx": theme.if_narrow(0, -8), "dy": theme.if_narrow(-14, 0)}
    return base.mark_text(x=0, clip=False, **look).encode(y=Y, text="label:N")


def lanes(
    time_axis: TimeAxis,
    spans: pl.DataFrame,
    *,
    under: Sequence[Part] = (),
    over: Sequence[Part] = (),
    marks: pl.DataFrame | None = None,
    remarks: dict[str, str] | None = None,
    headroom: bool = False,
) -> Part:
    """One lane for each `name`. `marks` (name, start, what, detail) are crosses, and `remarks` follow a lane's end."""
    details = [name for name in ("node", "detail") if name in spans.columns]
    spans = with_dots(time_axis, spans, "name").with_columns(pl.col("how").fill_null("assumed"))
    rows = time_axis.placed(spans.select(*_SPAN, *details, "dot"))
    time_axis.states.update(rows["state"])
    names = rows.group_by("name", maintain_order=True).agg(start=pl.max("end")).with_row_index("lane", 1)
    names = names.with_columns(
        label=_last_word(pl.col("name")) if time_axis.compact else theme.shortened(pl.col("name"), 38),
        remark=pl.col("name").replace_strict(remarks or {}, default="", return_dtype=pl.String),
    )
    rows = rows.join(names.select("name", "lane"), on="name", maintain_order="left")
    if headroom:  # an empty first lane, for a caption
        names = pl.concat([pl.DataFrame({"lane": [0]}, {"lane": pl.UInt32}), names], how="diagonal")
    named = theme.source(names)
    layers = [*under, bars(theme.source(rows), rows, compact=time_axis.compact, details=details), labels(named)]
    if rows["dot"].sum():
        layers.append(dots(theme.source(rows), rows))
    if remarks:
        layers.append(named.mark_text(align="left", dx=8, color=theme.SLATE).encode(y=Y, text="remark:N"))
    if marks is not None:
        marked = time_axis.placed(marks).join(names.select("name", "lane"), on="name")
        layers.append(crosses(theme.source(marked)).encode(tooltip=theme.tooltips(marked, "what", "at", "detail")))
    return time_axis.panel([*layers, *over], {"step": LANE_PX})


def _last_word(name: pl.Expr) -> pl.Expr:
    ending = pl.coalesce(name.str.extract(r"[-/ ]([^/ ]{1,11})$"), name.str.tail(10))
    return pl.when(name.str.len_chars() > 13).then("…" + ending).otherwise(name)
