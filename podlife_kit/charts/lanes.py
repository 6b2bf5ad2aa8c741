"""A lane for each pod, container or timer, coloured by state."""

from collections.abc import Sequence
from datetime import datetime

import altair as alt
import polars as pl

from podlife_kit.capture import Capture
from podlife_kit.charts import theme
from podlife_kit.charts.canvas import Canvas
from podlife_kit.charts.theme import Part
from podlife_kit.tables.nested import TIME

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
LANE_PX = 20
MAX_SPANS_PER_POD = 200
Y = alt.Y("lane:O", axis=None)
_SPAN = {"name": pl.String, "state": pl.String, "start": TIME, "end": TIME, "how": pl.String}


def spans_of(rows: Sequence[tuple[str, str, datetime | None, datetime | None, str | None]]) -> pl.DataFrame:
    """Spans from (name, state, start, end, how). Those with an unknown end are left out."""
    return pl.DataFrame(rows, _SPAN, orient="row").drop_nulls(["start", "end"])


def pod_spans(capture: Capture, pods: pl.DataFrame) -> pl.DataFrame:
    """The spans of some lives, in their order. Pods that share a name share a lane."""
    spans = pods.select("uid").join(capture.spans, on="uid", maintain_order="left_right")
    return spans.filter(pl.int_range(pl.len()).reverse().over("uid") < MAX_SPANS_PER_POD)


def bars(base: alt.Chart, rows: pl.DataFrame, *, compact: bool = False, details: Sequence[str] = ()) -> Part:
    """However short a span is, it stays visible. Its thickness tells how its start is known."""
    hows = [how for how in _THICKNESS if how in set(rows["how"].unique())]
    legend = alt.Legend(title="Times are", titleOrient="left", symbolStrokeColor=theme.SLATE, symbolSize=250)
    thickness = alt.StrokeWidth(
        "how:N",
        scale=alt.Scale(domain=hows, range=[_THICKNESS[how] for how in hows]),
        legend=legend if hows != ["observed"] and not compact else None,
    )
    states = theme.colours("state", STATES, rows["state"], symbolStrokeWidth=11, columns=2 if compact else 5)
    return base.mark_rule(x2Offset=1.5, clip=True).encode(
        x2="end",
        y=Y,
        color=states,
        strokeWidth=thickness,
        tooltip=theme.tooltips(rows, "name", *details, "state", "from", "to", "how"),
    )


def labels(base: alt.Chart) -> Part:
    return base.mark_text(x=-8, align="right").encode(y=Y, text="label:N")


def lanes(
    canvas: Canvas,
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
    rows = canvas.placed(spans.select(*_SPAN, *details).with_columns(pl.col("how").fill_null("assumed")))
    names = rows.group_by("name", maintain_order=True).agg(start=pl.max("end")).with_row_index("lane", 1)
    names = names.with_columns(
        label=theme.shortened(pl.col("name"), 15 if canvas.compact else 40),
        remark=pl.col("name").replace_strict(remarks or {}, default="", return_dtype=pl.String),
    )
    rows = rows.join(names.select("name", "lane"), on="name", maintain_order="left")
    if headroom:  # an empty first lane, for a caption
        names = pl.concat([pl.DataFrame({"lane": [0]}, {"lane": pl.UInt32}), names], how="diagonal")
    named = theme.source(names)
    layers = [*under, bars(theme.source(rows), rows, compact=canvas.compact, details=details), labels(named)]
    if remarks:
        layers.append(named.mark_text(align="left", dx=6, color=theme.SLATE).encode(y=Y, text="remark:N"))
    if marks is not None:
        crosses = canvas.placed(marks).join(names.select("name", "lane"), on="name")
        cross = theme.source(crosses).mark_point(shape="cross", angle=45, filled=True, size=60, opacity=1)
        tooltip = theme.tooltips(crosses, "what", "at", "detail")
        layers.append(cross.encode(y=Y, color=alt.value(theme.INK), tooltip=tooltip))
    return canvas.panel([*layers, *over], {"step": LANE_PX})
