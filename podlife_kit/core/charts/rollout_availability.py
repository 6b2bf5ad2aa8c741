"""Rollout availability: the naive and the true count against the floor, over the pods' lanes."""

import math
from collections.abc import Iterator
from datetime import datetime

import polars as pl

from podlife_kit.common.units import duration
from podlife_kit.core.capture.expressions import TIME, WORKLOAD
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import lanes, theme
from podlife_kit.core.charts.picture import Focus, Picture, left_out
from podlife_kit.core.charts.steps import steps
from podlife_kit.core.charts.time_axis import TimeAxis
from podlife_kit.core.frames.over_time import pod_counts

_NAIVE, _TRUE, _FLOOR = "Looks Ready", "Available", "Floor"
_PALETTE = {_NAIVE: theme.PINK, _TRUE: theme.BLUE, _FLOOR: theme.INK}
_MAX_LANES, _MAX_SHADES = 30, 200


def candidates(capture: Capture) -> pl.DataFrame:
    return _serving(capture.lives).filter(pl.col("revision").n_unique().over(WORKLOAD) > 1)


@theme.unvalidated
def picture(focus: Focus) -> Picture | None:
    pods = _serving(focus.lives).drop_nulls("first_seen")
    if pods.is_empty():
        return None
    counts = focus.own(pod_counts(focus.capture))
    time_axis = TimeAxis.around(focus.capture, *_rollout(focus, pods), compact=focus.compact)
    lines = _lines(focus, counts, time_axis).with_columns(until=pods.select(pl.max("last_seen")).item())
    is_watched = bool(pods["watched"].any())
    breaches = _breaches(focus) if is_watched else _inferred_breaches(focus, counts)
    words = "under the floor" if is_watched else "under the floor, inferred"
    shade = time_axis.shade([(*breach, words) for breach in breaches[-_MAX_SHADES:]])
    longest = max(breaches, key=lambda span: span[1] - span[0], default=None)
    caption = time_axis.caption(*longest, words) if longest and not focus.compact else ()
    visible = pods.filter(pl.col("first_seen") <= time_axis.end, pl.col("last_seen") >= time_axis.start)
    drawn = visible.gather_every(math.ceil(visible.height / _MAX_LANES) or 1)
    panels = [
        steps(time_axis, lines, _PALETTE, unit="Pods", limit=_FLOOR, under=shade, over=caption),
        lanes.lanes(time_axis, focus.arranged(lanes.pod_spans(focus.capture, drawn)), under=shade),
    ]
    notes = [*_notes(focus, is_watched), left_out(drawn.height, visible.height, "pods' lanes")]
    return Picture(_title(focus), time_axis, panels, notes)


def _lines(focus: Focus, counts: pl.DataFrame, time_axis: TimeAxis) -> pl.DataFrame:
    lines = [
        counts.select(series=pl.lit(name), start="start", value=pl.col(column).cast(pl.Float64))
        for name, column in ((_NAIVE, "naive"), (_TRUE, "available"))
    ]
    floor = focus.metric("floor")
    if floor is not None:
        lines.append(pl.select(series=pl.lit(_FLOOR), start=pl.lit(time_axis.start, TIME), value=float(floor)))
    return pl.concat(lines)


def _notes(focus: Focus, is_watched: bool) -> Iterator[str | None]:
    yield focus.place
    yield "Available pods are Ready and not Terminating; those that look Ready include the Terminating."
    if not is_watched:
        yield "No watch saw this, so the counts go back only as far as the pods that are left can tell."
    if focus.finding and focus.finding.how == "assumed":
        yield "The floor is assumed."


def _serving(lives: pl.DataFrame) -> pl.DataFrame:
    return lives.filter(pl.col("role") == "service", ~pl.col("only_in_events"))


def _rollout(focus: Focus, pods: pl.DataFrame) -> list[datetime | None]:
    """From the first pod of the new revision until the old pods are gone and the new ones Ready."""
    finding = focus.finding
    if finding and finding.start and finding.end:
        pods = pods.filter(pl.col("first_seen") <= finding.end, pl.col("last_seen") >= finding.start)
    is_new = pl.col("revision").eq_missing(pl.col("revision").sort_by("first_seen", maintain_order=True).last())
    times = pods.select(
        began=pl.col("first_seen").filter(is_new).min(),
        cleared=pl.col("last_seen").filter(pl.col("deleting")).max(),
        ready=pl.coalesce("ready", "last_seen").filter(is_new).max(),
    )
    return [*times.row(0), *((finding.start, finding.end) if finding else ())]


def _breaches(focus: Focus) -> list[tuple[datetime, datetime]]:
    if focus.rows is None or not focus.is_found:
        return []
    return [
        (span["start"], span["end"]) for span in focus.own(focus.rows)["spans"].explode() if span["start"] < span["end"]
    ]


def _inferred_breaches(focus: Focus, counts: pl.DataFrame) -> list[tuple[datetime, datetime]]:
    """The check judges a snapshot's one moment, but the line that is drawn goes further back."""
    began = focus.lives.select(pl.min("deletion_requested")).item()
    if not (focus.is_found and began):
        return []
    is_under = (pl.col("available") < focus.metric("floor")) & (pl.col("end") > began)
    spells = counts.with_columns(spell=is_under.rle_id()).filter(is_under).group_by("spell", maintain_order=True)
    return spells.agg(pl.min("start").clip(began), pl.max("end")).drop("spell").rows()


def _title(focus: Focus) -> str:
    floor, lowest, naive, below_s = map(focus.metric, ("floor", "min_available", "naive_ready", "below_floor_s"))
    if not focus.is_found and focus.capture.gaps:
        return f"{focus.subject}: no breach of its floor was seen outside the gaps in the data"
    if not focus.finding:
        return f"{focus.subject}: no breach of its floor was seen"
    if not focus.is_found:
        return f"{focus.subject}: no breach of its floor was seen, with {lowest} or more available"
    masked = f", while {naive} looked Ready" if naive != lowest else ""
    if below_s is None:
        return f"{focus.subject}: seen with {lowest} available, under a floor of {floor}{masked}"
    return f"{focus.subject}: {duration(below_s)} under a floor of {floor}, down to {lowest} available{masked}"
