"""Counts over time, against a limit."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import polars as pl

from podlife_kit.core.charts import theme
from podlife_kit.core.charts.theme import Part
from podlife_kit.core.charts.time_axis import TimeAxis

_MAX_STEPS = 2000


def steps(
    time_axis: TimeAxis,
    counts: pl.DataFrame,
    palette: Mapping[str, str],
    *,
    unit: str,
    limit: str,
    under: Sequence[Part] = (),
    over: Sequence[Part] = (),
) -> Part:
    """`counts` has `series`, `start`, `value` and `until`.

    Each value holds until the next, and the last to `until`. One with no `until` is known only for its moment.
    """
    following = pl.col("start").shift(-1).over("series").fill_null(pl.max_horizontal("until", "start"))
    is_moment = pl.col("until").is_null()
    spans = counts.sort("start", maintain_order=True).with_columns(
        end=pl.when(is_moment).then("start").otherwise(following)
    )
    rows = _thinned(time_axis.placed(spans.with_columns(moment=is_moment).drop("until")))
    lasting = rows.filter(~pl.col("moment"))
    ends = lasting.group_by("series", maintain_order=True).tail(1).with_columns(start="end").select(rows.columns)
    corners = pl.concat([lasting, ends])
    top = float(rows.select(pl.max("value")).item() or 1)
    ticks = theme.whole_ticks(top) if 1 <= top < 1e4 else alt.Axis(tickCount=4, format="~s")
    y = alt.Y("value:Q", title=unit, scale=alt.Scale(domain=[-top * 0.04, top * 1.3], nice=False), axis=ticks)
    line = theme.source(corners).mark_line(interpolate="step-after", clip=True)
    last = theme.source(pl.concat([ends.filter(pl.col("series") != limit), rows.filter("moment")]))
    hover = theme.source(rows).mark_rule(strokeWidth=12, opacity=0.001, x2Offset=1)
    layers = [
        *under,
        line.encode(y=y, **_pens(rows["series"], palette, limit, time_axis.compact)),
        last.mark_point(size=18, strokeWidth=4, opacity=1).encode(y=y, color="series:N"),
        last.mark_text(align="left", dx=7, dy=-8, fontWeight="bold").encode(
            y=y, text=alt.Text("value:Q", format=".3~s" if top >= 1e4 else ".4~g")
        ),
        hover.encode(x2="end", y=y, tooltip=theme.tooltips(rows, "series", "value", "from", "to")),
        *over,
    ]
    return time_axis.panel(layers, 110 if time_axis.compact else 150, time_axis.x(labelled=False))


def _pens(series: pl.Series, palette: Mapping[str, str], limit: str, compact: bool) -> dict[str, Any]:
    """The colour, dashes and width of each line. The limit is thin and dashed."""
    names = [name for name in palette if name in set(series)]
    legend = {"orient": "top", "symbolType": "stroke", "symbolSize": 300, "labelLimit": 200}
    colour = theme.colours("series", palette, series, columns=2 if compact else 3, **legend)
    dashes = [[5, 3] if name == limit else [1, 0] for name in names]
    dash = alt.StrokeDash("series:N", scale=alt.Scale(domain=names, range=dashes), title=None)
    # Where two counts are equal, the first and wider line shows from under the second.
    special = ({names[0]: 5} if len(names) > 2 else {}) | {limit: 1.5}
    widths = [special.get(name, 2.5) for name in names]
    width = alt.StrokeWidth("series:O", scale=alt.Scale(type="ordinal", domain=names, range=widths), legend=None)
    return {"color": colour, "strokeDash": dash, "strokeWidth": width}


def _thinned(rows: pl.DataFrame) -> pl.DataFrame:
    """Far more steps than pixels: each bundle of them keeps its lowest, highest and last."""
    if rows.height <= _MAX_STEPS:
        return rows
    numbered = rows.with_row_index("row").with_columns(bundle=pl.col("row") * (_MAX_STEPS // 10) // rows.height)
    row, value = pl.col("row"), pl.col("value")
    is_kept = (row == row.get(value.arg_min())) | (row == row.get(value.arg_max())) | (row == row.max())
    return numbered.filter(is_kept.over("series", "bundle")).drop("row", "bundle")
