"""The share of runs with each bug: by label and over time."""

import altair as alt
import polars as pl

from podlife_kit.core.charts import lanes, theme
from podlife_kit.core.charts.picture import left_out
from podlife_kit.core.charts.theme import OfflineChart, Part

_MAX_VALUES = 10
_COLUMNS = 2
_WHOLE = alt.Scale(domain=[0, 1])
_TIME_FORMATS = {"hour": "%Y-%m-%d %H:00", "day": "%Y-%m-%d", "week": "%Y-%m-%d", "month": "%Y-%m", "year": "%Y"}


@theme.unvalidated
def by_label(shares: pl.DataFrame, label: str, confidence: float) -> OfflineChart | None:
    """Only the checks that found something, and only the values with the most runs."""
    shares = _described(shares).with_columns(pl.col("value").fill_null("(not given)"))
    sizes = shares.group_by("value").agg(runs=(pl.col("judged") + pl.col("unknown")).max())
    kept = sizes.sort("runs", "value", descending=[True, False]).head(_MAX_VALUES).select("value")
    grid = shares.select("check").unique(maintain_order=True).join(kept.sort(_natural("value")), how="cross")
    rows = grid.join(shares, on=["check", "value"], how="left", maintain_order="left").with_columns(
        label=theme.shortened(pl.col("value"), 22),
        remark=pl.when(pl.col("judged") > 0).then(pl.format("{} of {}", "found", "judged")).otherwise(pl.lit("–")),
    )
    if not (groups := _by_check(rows)):
        return None
    panels = [_intervals(group) for group in groups]
    notes = [_legend(confidence), left_out(kept.height, sizes.height, "values, those with the most runs,")]
    return theme.titled(*_in_rows(panels), title=f"By {label}: {_contrast(groups, 'value')}", notes=notes)


@theme.unvalidated
def over_time(shares: pl.DataFrame, period: str, confidence: float) -> OfflineChart | None:
    time = pl.col("time").dt
    rows = _described(shares.drop_nulls("share")).with_columns(
        time.epoch("ms"), when=time.strftime(_TIME_FORMATS[period])
    )
    if rows["time"].n_unique() < 2 or not (groups := _by_check(rows)):
        return None
    scale = alt.Scale(type="utc", domain=list(rows.select(pl.min("time"), end=pl.max("time")).row(0)), padding=10)
    x = alt.X("time:T", scale=scale, axis=alt.Axis(title="Captured (UTC)", tickCount=4, labelOverlap=True))
    panels = []
    for group in groups:
        axis = alt.Axis(format="%", values=[0, 0.5, 1], title="Share of runs")
        base = theme.source(group).encode(x=x, tooltip=theme.tooltips(group, "check", "when", "runs", "interval"))
        reach = base.mark_rule(color=theme.SKY, strokeWidth=4).encode(
            y=alt.Y("low:Q", scale=_WHOLE, axis=axis), y2="high"
        )
        dots = base.mark_circle(color=theme.BLUE, size=55, opacity=1).encode(y="share:Q")
        panels.append(alt.layer(reach, dots, width=340, height=70, title=_heading(group)))
    return theme.titled(
        *_in_rows(panels), title=f"By {period}: {_contrast(groups, 'when')}", notes=[_legend(confidence)]
    )


def commonest_first(shares: pl.DataFrame) -> pl.DataFrame:
    return shares.sort("share", "found", "check", descending=[True, True, False], nulls_last=True)


def _natural(column: str) -> pl.Expr:
    """Sorts 1.8 before 1.15, by padding each number."""
    return pl.col(column).str.replace_all(r"\d+", "000000000${0}").str.replace_all(r"0*(\d{10})", "${1}")


def _by_check(rows: pl.DataFrame) -> list[pl.DataFrame]:
    rows = rows.with_columns(total=pl.col("found").sum().over("check")).filter(pl.col("total") > 0)
    return rows.sort("total", descending=True, maintain_order=True).partition_by("check", maintain_order=True)


def _in_rows(panels: list[Part]) -> list[Part]:
    return [alt.hconcat(*panels[start : start + _COLUMNS], spacing=22) for start in range(0, len(panels), _COLUMNS)]


def _contrast(groups: list[pl.DataFrame], column: str) -> str:
    """Claims a difference only where two intervals lie apart."""
    judged = [group.drop_nulls("share") for group in groups]
    ends = [(rows.sort("low").row(-1, named=True), rows.sort("high").row(0, named=True)) for rows in judged]
    most, least = max(ends, key=lambda pair: pair[0]["low"] - pair[1]["high"])
    if most["low"] <= least["high"]:
        return "no difference is proven, since each check's intervals overlap"
    return f"{most['check']} is commoner for {most[column]} ({_count(most)}) than for {least[column]} ({_count(least)})"


def _count(row: dict[str, object]) -> str:
    return f"{row['found']:,} of {row['judged']:,} runs"


def _described(rows: pl.DataFrame) -> pl.DataFrame:
    def percent(name: str) -> pl.Expr:
        return pl.format("{}%", (100 * pl.col(name)).round().cast(pl.Int64))

    unknown = pl.when(pl.col("unknown") > 0).then(pl.format("{} unknown", "unknown"))
    found = pl.when(pl.col("judged") > 0).then(pl.format("{} of {} ({})", "found", "judged", percent("share")))
    return rows.with_columns(
        runs=pl.concat_str(found, unknown, separator=", ", ignore_nulls=True),
        interval=pl.format("{} to {}", percent("low"), percent("high")),
    )


def _intervals(
    rows: pl.DataFrame,
) -> Part:
    rows = rows.with_row_index("lane")
    tooltip = theme.tooltips(rows, "check", "value", "runs", "interval")
    everything, judged = theme.source(rows), theme.source(rows.drop_nulls("share")).encode(y=lanes.Y, tooltip=tooltip)
    x = alt.X("low:Q", scale=_WHOLE, axis=alt.Axis(format="%", values=[0, 0.5, 1], title="Share of judged runs"))
    remarks = everything.mark_text(x="width", dx=10, align="left", color=theme.SLATE)
    return alt.layer(
        lanes.labels(everything),
        remarks.encode(y=lanes.Y, text="remark:N", tooltip=tooltip),
        judged.mark_rule(color=theme.SKY, strokeWidth=5).encode(x=x, x2="high"),
        judged.mark_circle(color=theme.BLUE, size=80, opacity=1).encode(x="share:Q"),
        height={"step": 18},
        width=240,
        title=_heading(rows),
    )


def _heading(group: pl.DataFrame) -> dict[str, object]:
    return {"text": theme.wrapped(group["check"][0], 30), "fontSize": 12, "offset": 8, "frame": "group"}


def _legend(confidence: float) -> str:
    return f"A dot is the share, and its bar the {100 * confidence:g}% Wilson interval. Unknown runs are left out."
