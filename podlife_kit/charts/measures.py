"""Latencies by stage, workload and node, and the events that repeat most."""

import altair as alt
import polars as pl

from podlife_kit.charts import lanes, theme
from podlife_kit.charts.picture import left_out
from podlife_kit.charts.theme import Figure, Part
from podlife_kit.measures.latency import percentiles
from podlife_kit.units import counted, duration

_QUANTILES = {"p50": theme.INK, "p95": theme.ORANGE, "p99": theme.VERMILION}
_PODS = {"finished": theme.SKY, "unfinished: at least this long": theme.WINE}
_SHAPES = dict(zip(_PODS, ("circle", "triangle-right"), strict=True))
_TYPES = {"Warning": theme.VERMILION, "Normal": theme.SKY, "not stated": theme.GREY}
_TICKS = {
    0: "0",
    1: "1 s",
    3: "3 s",
    10: "10 s",
    30: "30 s",
    120: "2 min",
    600: "10 min",
    3600: "1 h",
    21600: "6 h",
    86400: "1 d",
}
_MAX_GROUPS = 15


@theme.unvalidated
def by_stage(latency: pl.DataFrame, what: str, note: str | None = None) -> Figure | None:
    """Every pod in every stage, with the percentiles. `what` is Start-up or Shutdown."""
    if latency.is_empty():
        return None
    summary = percentiles(latency).with_row_index("lane")
    labels = [f"{stage} ({counted(pods, 'pod')})" for stage, pods in summary.select("stage", "pods").rows()]
    summary = summary.with_columns(label=pl.Series(labels))
    # Two significant digits bound the number of dots, however many pods there are.
    kind = pl.col("censored").replace_strict(dict(zip((False, True), _PODS, strict=True)))
    dots = latency.group_by("stage", pl.col("seconds").round(1).round_sig_figs(2), kind=kind).agg(pods=pl.len())
    dots = dots.join(summary.select("stage", "lane"), on="stage").sort("lane", "seconds", "kind")
    x, kinds = _seconds(latency), [kind for kind in _PODS if kind in dots["kind"]]
    cloud = (
        theme.source(dots)
        .mark_point(filled=True, opacity=0.6, yOffset=6)
        .encode(
            x=x,
            y=lanes.Y,
            size=alt.Size(
                "pods:Q",
                scale=alt.Scale(range=[60, 320], domainMin=1, domainMax=max(10, dots.select(pl.max("pods")).item())),
                legend=None,
            ),
            color=theme.colours("kind", _PODS, dots["kind"]),
            shape=alt.Shape(
                "kind:N", scale=alt.Scale(domain=kinds, range=[_SHAPES[kind] for kind in kinds]), title=None
            ),
            tooltip=theme.tooltips(dots, "stage", "seconds", "pods", "kind"),
        )
    )
    panel = alt.layer(lanes.labels(theme.source(summary)), cloud, _quantiles(summary, x, -9), height={"step": 42})
    notes = ["Dots are pods, larger where several took equally long.", note]
    return theme.figure(
        panel.resolve_scale(color="independent", size="independent", shape="independent"),
        title=headline(latency, what),
        notes=notes,
    )


@theme.unvalidated
def slowest(latency: pl.DataFrame, by: str, what: str, note: str | None = None) -> Figure | None:
    """The workloads or nodes with the highest p95 of the whole."""
    groups = ranked(latency, by)
    if groups.is_empty():
        return None
    name = pl.col("subject" if by == "workload" else by)
    top = groups.head(_MAX_GROUPS).with_row_index("lane")
    top = top.with_columns(label=theme.shortened(name, 36) + pl.format(" ({})", "pods"), name=name)
    x = _seconds(top.select(seconds="longest_s"))
    base = theme.source(top.with_columns(seconds="longest_s", zero=0))
    reach = base.mark_rule(color=theme.RULE, strokeWidth=8).encode(
        x=x, x2="zero", y=lanes.Y, tooltip=theme.tooltips(top, "name", "pods", "censored", "longest_s")
    )
    still = base.transform_filter("datum.censored").transform_calculate(words="datum.censored + ' unfinished'")
    unfinished = still.mark_text(align="left", dx=10, color=theme.WINE).encode(x=x, y=lanes.Y, text="words:N")
    worst = top.row(0, named=True)
    title = f"{what} by {by}: {worst['name']} is slowest, with a p95 {_amount(worst, 'p95')}"
    notes = [
        "In brackets, the number of pods; the grey bar ends at the slowest.",
        left_out(top.height, groups.height, f"{by}s, the slowest,"),
        note,
    ]
    return theme.figure(
        alt.layer(reach, lanes.labels(base), unfinished, _quantiles(top, x, 0), height={"step": 22}),
        title=title,
        notes=notes,
    )


@theme.unvalidated
def most_repeated(events: pl.DataFrame, note: str | None = None) -> Figure | None:
    """Bars for the rows of `repeated_events`."""
    if events.is_empty():
        return None
    rows = events.with_row_index("lane").select(
        *("lane", "namespace", "subject", "reason", "count"),
        type=pl.when(pl.col("type").is_in(list(_TYPES))).then("type").otherwise(pl.lit("not stated")),
        label=theme.shortened(pl.col("reason"), 22) + ": " + theme.shortened(pl.col("subject").fill_null(""), 28),
        message=pl.col("message").str.head(300),
    )
    base, x = (
        theme.source(rows),
        alt.X("count:Q", title="Times reported", axis=theme.whole_ticks(rows["count"][0])),
    )
    bars = base.mark_bar().encode(
        x=x,
        y=lanes.Y,
        color=theme.colours("type", _TYPES, rows["type"]),
        tooltip=theme.tooltips(rows, "namespace", "subject", "reason", "count", "message"),
    )
    top = rows.row(0, named=True)
    title = f"The most repeated event is {top['reason']} on {top['subject']}, {counted(top['count'], 'time')}"
    notes = [f"The top {rows.height}, summed by workload and reason.", note]
    return theme.figure(alt.layer(bars, lanes.labels(base), height={"step": 18}), title=title, notes=notes)


def ranked(latency: pl.DataFrame, by: str) -> pl.DataFrame:
    """Percentiles of the total for each group, slowest first."""
    groups = percentiles(latency.filter(stage="total").drop_nulls("subject" if by == "workload" else by), by)
    return groups.drop("stage").sort(pl.coalesce("p95", "longest_s"), descending=True, maintain_order=True)


def headline(latency: pl.DataFrame, what: str) -> str:
    totals = percentiles(latency.filter(stage="total"))
    if totals.is_empty():
        return f"{what} was not seen from end to end for any pod"
    total = totals.row(0, named=True)
    if total["censored"] == total["pods"]:
        waiting = counted(total["pods"], "pod")
        return f"{what} is unfinished wherever it was seen: {waiting}, after up to {duration(total['longest_s'])}"
    unfinished = f", {total['censored']:,} of them unfinished" if total["censored"] else ""
    return (
        f"{what} has a median {_amount(total, 'p50')} and a p95 {_amount(total, 'p95')}, "
        f"over {counted(total['pods'], 'pod')}{unfinished}"
    )


def _amount(row: dict[str, float | None], quantile: str) -> str:
    return f"beyond {duration(row['longest_s'])}" if row[quantile] is None else f"of {duration(row[quantile])}"


def _seconds(rows: pl.DataFrame) -> alt.X:
    longest = max(float(rows.select(pl.max("seconds")).item()), 3)
    ticks = {seconds: label for seconds, label in _TICKS.items() if seconds <= longest * 1.2}
    labels = f"{list(ticks.values())}[indexof({list(ticks)}, datum.value)]"
    return alt.X(
        "seconds:Q",
        title="Time taken (log scale)",
        scale=alt.Scale(type="symlog", domain=[-0.12, longest * 1.2], nice=False),
        axis=alt.Axis(values=list(ticks), labelExpr=labels),
    )


def _quantiles(summary: pl.DataFrame, x: alt.X, offset: int) -> Part:
    rows = summary.unpivot(
        list(reversed(_QUANTILES)), index="lane", variable_name="percentile", value_name="seconds"
    ).drop_nulls()
    names = list(_QUANTILES)
    # Percentiles of few pods often coincide, so each is smaller than the one that it may cover.
    size = alt.Size("percentile:O", scale=alt.Scale(type="ordinal", domain=names, range=[35, 100, 190]), legend=None)
    marks = theme.source(rows).mark_point(shape="diamond", filled=True, opacity=1, yOffset=offset)
    return marks.encode(
        x=x,
        y=lanes.Y,
        color=theme.colours("percentile", _QUANTILES, rows["percentile"], symbolType="diamond"),
        size=size,
        tooltip=theme.tooltips(rows, "percentile", "seconds"),
    )
