"""The share of runs with each bug: in all, by label and over time."""

import altair as alt
import polars as pl

from podlife_kit.charts import lanes, theme
from podlife_kit.charts.picture import left_out
from podlife_kit.charts.theme import Figure, Part

_MAX_VALUES = 10
_WHOLE = alt.Scale(domain=[0, 1])
_TIME_FORMATS = {"hour": "%Y-%m-%d %H:00", "day": "%Y-%m-%d", "week": "%Y-%m-%d", "month": "%Y-%m", "year": "%Y"}


@theme.unvalidated
def overall(shares: pl.DataFrame, confidence: float) -> Figure | None:
    if not shares["judged"].sum():
        return None
    rows = commonest_first(shares).with_columns(label=theme.shortened(pl.col("check"), 30))
    top = rows.row(0, named=True)
    title = f"{top['check']} is the commonest: {_count(top)}" if top["found"] else "No check found anything in any run"
    return theme.figure(_intervals(rows), title=title, notes=[_legend(confidence)])


@theme.unvalidated
def by_label(shares: pl.DataFrame, label: str, confidence: float) -> Figure | None:
    """Only the checks that found something, and only the values with the most runs."""
    shares = shares.with_columns(pl.col("value").fill_null("(not given)"))
    sizes = shares.group_by("value").agg(runs=(pl.col("judged") + pl.col("unknown")).max())
    kept = sizes.sort("runs", "value", descending=[True, False]).head(_MAX_VALUES)
    rows = shares.join(kept, on="value", how="semi", maintain_order="left")
    if not (groups := _by_check(rows.with_columns(label=theme.shortened(pl.col("value"), 30)))):
        return None
    panels = [
        _intervals(group, labelled=group is groups[-1]).properties(title=_heading(group["check"][0]))
        for group in groups
    ]
    notes = [_legend(confidence), left_out(kept.height, sizes.height, "values, those with the most runs,")]
    return theme.figure(*panels, title=f"By {label}: {_contrast(groups, 'value')}", notes=notes, spacing=8)


@theme.unvalidated
def over_time(shares: pl.DataFrame, period: str, confidence: float) -> Figure | None:
    judged = shares.filter(pl.col("judged") > 0)
    rows = judged.with_columns(
        when=pl.col("time").dt.strftime(_TIME_FORMATS[period]), time=pl.col("time").dt.epoch("ms")
    )
    if rows["time"].n_unique() < 2 or not (groups := _by_check(rows)):
        return None
    scale = alt.Scale(type="utc", domain=list(rows.select(pl.min("time"), end=pl.max("time")).row(0)), padding=14)
    panels = []
    for group in groups:
        is_last, drawn = group is groups[-1], _described(group)
        axis = alt.Axis(
            labels=is_last, title=f"{period.capitalize()} of capture (UTC)" if is_last else None, tickCount=8
        )
        base = theme.source(drawn).encode(
            x=alt.X("time:T", scale=scale, axis=axis),
            tooltip=theme.tooltips(drawn, "check", "when", "runs", "interval"),
        )
        y = alt.Y("share:Q", scale=_WHOLE, axis=alt.Axis(format="%", values=[0, 0.5, 1], title="Runs"))
        reach = base.mark_rule(color=theme.SKY, strokeWidth=4).encode(y="low:Q", y2="high:Q")
        dots = base.mark_circle(color=theme.BLUE, size=60, opacity=1).encode(y=y)
        panels.append(alt.layer(reach, dots, height=54, title=_heading(group["check"][0])))
    return theme.figure(*panels, title=f"By {period}: {_contrast(groups, 'when')}", notes=[_legend(confidence)])


def commonest_first(shares: pl.DataFrame) -> pl.DataFrame:
    return shares.sort("share", "found", "check", descending=[True, True, False], nulls_last=True)


def _by_check(rows: pl.DataFrame) -> list[pl.DataFrame]:
    rows = rows.with_columns(total=pl.col("found").sum().over("check")).filter(pl.col("total") > 0)
    return rows.sort("total", descending=True, maintain_order=True).partition_by("check", maintain_order=True)


def _contrast(groups: list[pl.DataFrame], column: str) -> str:
    """Claims a difference only where two intervals lie apart."""
    judged = [group.drop_nulls("share") for group in groups]
    ends = [(rows.sort("low").row(-1, named=True), rows.sort("high").row(0, named=True)) for rows in judged]
    most, least = max(ends, key=lambda pair: pair[0]["low"] - pair[1]["high"])
    if most["low"] <= least["high"]:
        return "no difference shows, since each check's intervals overlap"
    return f"{most['check']} is commoner for {most[column]} ({_count(most)}) than for {least[column]} ({_count(least)})"


def _count(row: dict[str, object]) -> str:
    return f"{row['found']:,} of {row['judged']:,} runs"


def _described(rows: pl.DataFrame) -> pl.DataFrame:
    def percent(name: str) -> pl.Expr:
        return pl.format("{}%", (100 * pl.col(name)).round().cast(pl.Int64))

    unknown = pl.when(pl.col("unknown") > 0).then(pl.format("{} unknown", "unknown"))
    found = pl.when(pl.col("judged") > 0).then(pl.format("{} of {} ({})", "found", "judged", percent("share")))
    return rows.with_columns(
        theme.drawable(pl.col("check")),
        runs=pl.concat_str(found, unknown, separator=", ", ignore_nulls=True),
        interval=pl.format("{} to {}", percent("low"), percent("high")),
    )


def _intervals(rows: pl.DataFrame, labelled: bool = True) -> Part:
    rows = _described(rows).with_row_index("lane")
    everything, judged = theme.source(rows.select("lane", "label", "runs")), theme.source(rows.drop_nulls("share"))
    axis = alt.Axis(format="%", tickCount=5, labels=labelled, title="Share of judged runs" if labelled else None)
    marks = judged.encode(y=lanes.Y, tooltip=theme.tooltips(rows, "check", "value", "runs", "interval"))
    return alt.layer(
        lanes.labels(everything),
        everything.mark_text(x="width", dx=12, align="left", color=theme.SLATE).encode(y=lanes.Y, text="runs:N"),
        marks.mark_rule(color=theme.SKY, strokeWidth=5).encode(x=alt.X("low:Q", scale=_WHOLE, axis=axis), x2="high"),
        marks.mark_circle(color=theme.BLUE, size=90, opacity=1).encode(x="share:Q"),
        height={"step": lanes.LANE_PX},
    )


def _heading(check: str) -> dict[str, object]:
    return {"text": theme.wrapped(check, 80), "fontSize": 12, "offset": 4, "frame": "group"}


def _legend(confidence: float) -> str:
    return f"A dot is the share, and its bar the {100 * confidence:g}% Wilson interval. Unknown runs are left out."
