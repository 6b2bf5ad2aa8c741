"""Churn: short lives beside a long one."""

import polars as pl

from podlife_kit.common.units import counted, duration
from podlife_kit.core.capture.expressions import WORKLOAD, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import lanes, theme
from podlife_kit.core.charts.picture import Focus, Picture, left_out
from podlife_kit.core.charts.time_axis import TimeAxis
from podlife_kit.core.frames.deletions import lives_cut_short

_MAX_LANES, _MAX_SIBLINGS = 24, 3


def candidates(capture: Capture) -> pl.DataFrame:
    services = capture.lives.filter(pl.col("role") == "service")
    return services.sort(
        pl.sum("deleting").over(WORKLOAD), pl.len().over(WORKLOAD), descending=True, maintain_order=True
    )


@theme.unvalidated
def picture(focus: Focus) -> Picture | None:
    pods = _short_lived(focus) if focus.finding else focus.lives
    drawn = pods.tail(_MAX_LANES)
    if drawn.is_empty():
        return None
    start, end = drawn.select(pl.min("first_seen"), pl.max("last_seen")).row(0)
    if not focus.finding:  # its pods may be months older than the data
        start = max(start, focus.capture.clock.start)
    time_axis = TimeAxis.around(focus.capture, start, end, compact=focus.compact)
    others = focus.lives.join(pods, on="uid", how="anti", maintain_order="left")
    others = others.filter(pl.col("first_seen") <= time_axis.end, pl.col("last_seen") >= time_axis.start)
    siblings = others.sort(seconds("last_seen", "first_seen"), descending=True, maintain_order=True).head(_MAX_SIBLINGS)
    lifetimes = focus.arranged(drawn).select("name", "lifetime_s").drop_nulls()
    remarks = {name: duration(lived) for name, lived in lifetimes.rows()}
    spans = lanes.pod_spans(focus.capture, pl.concat([siblings, drawn]))
    panel = lanes.lanes(time_axis, focus.arranged(spans), remarks=remarks)
    notes = [
        focus.place,
        "A lane for each pod, with how long it lived until its deletion was asked for." if remarks else None,
        left_out(drawn.height, pods.height, "pods, the latest,"),
        left_out(siblings.height, others.height, "longer-lived pods"),
    ]
    return Picture(_title(focus, pods.height), time_axis, [panel], notes)


def _short_lived(focus: Focus) -> pl.DataFrame:
    named = list(focus.finding.pods) if focus.finding else []
    short = focus.own(lives_cut_short(focus.capture)).filter(pl.col("name").is_in(named))
    return short.select(focus.lives.columns).sort("created", maintain_order=True)


def _title(focus: Focus, count: int) -> str:
    if not focus.finding:
        deleted = focus.lives["deleting"].sum()
        return f"{focus.subject}: {counted(focus.lives.height, 'pod')} in the data, {deleted:,} seen being deleted"
    lived, gap = focus.metric("median_lifetime_s"), focus.metric("median_gap_s")
    fate = "were rejected" if focus.finding.cause == "rejected" else f"lived about {duration(lived)} each"
    pace = f", one every {duration(gap)}" if gap and gap >= 1 else ""
    return f"{focus.subject}: {counted(count, 'pod')} {fate}{pace}"
