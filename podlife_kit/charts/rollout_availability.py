"""Rollout availability: the naive and the true count against the floor, over the pods' lanes."""

from datetime import datetime

import polars as pl

from podlife_kit.capture import Capture
from podlife_kit.charts import lanes, theme
from podlife_kit.charts.canvas import Canvas
from podlife_kit.charts.picture import Focus, Picture, left_out
from podlife_kit.charts.steps import steps
from podlife_kit.checks.support import WORKLOAD
from podlife_kit.lives.availability import availability
from podlife_kit.units import duration

_NAIVE, _TRUE, _FLOOR = "Ready, counting Terminating pods", "Available", "Floor"
_PALETTE = {_NAIVE: theme.PINK, _TRUE: theme.BLUE, _FLOOR: theme.INK}
_MAX_LANES, _MAX_SHADES = 30, 200


def candidates(capture: Capture) -> pl.DataFrame:
    return _serving(capture.lives).filter(pl.col("revision").n_unique().over(WORKLOAD) > 1)


@theme.unvalidated
def picture(focus: Focus) -> Picture | None:
    pods = _serving(focus.lives).drop_nulls("first_seen")
    if pods.is_empty():
        return None
    counts = availability(pods, focus.capture.pod_revisions)
    last_seen = pods.select(pl.max("last_seen")).item()
    canvas = Canvas.around(focus.capture, *_rollout(focus, pods), compact=focus.compact)
    floor = focus.metric("floor")
    series = {_NAIVE: pl.col("naive"), _TRUE: pl.col("available")} | ({} if floor is None else {_FLOOR: pl.lit(floor)})
    lines = pl.concat(
        counts.select(series=pl.lit(name), start="time", value=value.cast(pl.Float64), until=last_seen)
        for name, value in series.items()
    )
    breaches = _breaches(focus, counts, last_seen)
    is_watched = bool(pods["watched"].all())
    words = "under the floor" if is_watched else "under the floor, inferred"
    shade = canvas.shade([(*breach, words) for breach in breaches[-_MAX_SHADES:]])
    caption = canvas.caption(*breaches[0], words) if len(breaches) == 1 and not focus.compact else ()
    visible = pods.filter(pl.col("first_seen") <= canvas.end, pl.col("last_seen") >= canvas.start)
    drawn = visible.gather_every(-(-visible.height // _MAX_LANES) or 1)
    panels = [
        steps(canvas, lines, _PALETTE, unit="Pods", limit=_FLOOR, under=shade, over=caption),
        lanes.lanes(canvas, lanes.pod_spans(focus.capture, drawn), under=shade),
    ]
    notes = [
        "Available means Ready and not Terminating.",
        None if is_watched else "No watch saw this: earlier counts are worked back from the pods that are left.",
        "The floor is assumed." if focus.finding and focus.finding.how == "assumed" else None,
        left_out(drawn.height, visible.height, "pods' lanes"),
    ]
    return Picture(_title(focus), canvas, panels, notes)


def _serving(lives: pl.DataFrame) -> pl.DataFrame:
    return lives.filter(pl.col("role") == "service", pl.col("revision").is_not_null(), pl.col("seen_as") != "events")


def _rollout(focus: Focus, pods: pl.DataFrame) -> list[datetime | None]:
    """From the first pod of the new revision until the old pods are gone and the new ones Ready."""
    finding = focus.finding
    if finding and finding.start and finding.end:
        pods = pods.filter(pl.col("first_seen") <= finding.end, pl.col("last_seen") >= finding.start)
    is_new = pl.col("revision") == pl.col("revision").sort_by("first_seen").last()
    times = pods.select(
        began=pl.col("first_seen").filter(is_new).min(),
        cleared=pl.col("last_seen").filter(pl.col("deleting")).max(),
        ready=pl.coalesce("ready", "last_seen").filter(is_new).max(),
    )
    return [*times.row(0), *((finding.start, finding.end) if finding else ())]


def _breaches(focus: Focus, counts: pl.DataFrame, last_seen: datetime) -> list[tuple[datetime, datetime]]:
    if not (focus.finding and focus.is_found):
        return []
    is_under = pl.col("available") < focus.metric("floor")
    stretches = (
        counts.with_columns(end=pl.col("time").shift(-1).fill_null(last_seen), run=is_under.rle_id())
        .filter(is_under)
        .group_by("run", maintain_order=True)
        .agg(pl.min("time"), pl.max("end"), fell=pl.col("run").first() > 0)
        .filter(pl.col("time") <= focus.finding.end, pl.col("end") >= focus.finding.start)
    )
    # Before the first Ready pod the count is low only because nothing earlier is known.
    return stretches.select(pl.when("fell").then("time").otherwise(focus.finding.start), "end").rows()


def _title(focus: Focus) -> str:
    floor, lowest, naive, below_s = map(focus.metric, ("floor", "min_available", "naive_ready", "below_floor_s"))
    if not focus.finding:
        return f"{focus.name}: no breach of its floor was found"
    if not focus.is_found:
        return f"{focus.name}: the floor of {floor} held while old pods were Terminating"
    masked = f", while {naive} looked Ready" if naive != lowest else ""
    long = f" for {duration(below_s)}" if below_s else ""
    return f"{focus.name}: available pods fell to {lowest}, under a floor of {floor}{long}{masked}"
