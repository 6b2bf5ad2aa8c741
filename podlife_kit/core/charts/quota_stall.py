"""Quota stall: usage against the limit, who held it, each refusal, and the room that went unused."""

import math
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

import polars as pl

from podlife_kit.common.units import duration, quantity
from podlife_kit.core.capture.expressions import TIME, Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import lanes, theme
from podlife_kit.core.charts.picture import Focus, Picture, left_out
from podlife_kit.core.charts.steps import steps
from podlife_kit.core.charts.time_axis import TimeAxis
from podlife_kit.core.frames.over_time import quota_refusals
from podlife_kit.core.frames.quota import Shortage, holders, refused_pods
from podlife_kit.core.frames.structs import structs_of
from podlife_kit.core.judge.model import Finding

_USED, _COUNTED, _STATED, _LIMIT = "In use", "In use, counted from pods", "In use, where stated", "Limit"
_PALETTE = {_USED: theme.BLUE, _COUNTED: theme.BLUE, _STATED: theme.BLUE, _LIMIT: theme.INK}
_COUNTS = pl.Schema({"series": pl.String(), "start": TIME, "value": pl.Float64(), "until": TIME})
_MAX_HOLDERS, _MAX_REFUSALS = 14, 300


def candidates(capture: Capture) -> pl.DataFrame:
    """Every workload that a quota refused has a finding, and there is nothing to draw of the others."""
    return capture.lives.clear()


@theme.unvalidated
def picture(focus: Focus) -> Picture | None:
    finding, refused = focus.finding, focus.own(refused_pods(focus.capture)).sort("last", maintain_order=True)
    if refused.is_empty() or not (finding and finding.start and finding.end):
        return None
    shortage = structs_of(refused.tail(1), Shortage)[0]
    time_axis = TimeAxis.around(focus.capture, finding.start, finding.end, compact=focus.compact)
    in_view = _holders_in_view(focus, time_axis)
    # Those that came or went in view explain the room, so they are the last to be left out.
    drawn = in_view.sort(pl.col("held_to").is_null(), maintain_order=True).head(_MAX_HOLDERS).sort("held_from", "name")
    marks = _refusal_marks(focus, refused)
    shade, caption = _unused_room(focus, time_axis)
    panels = [
        lanes.lanes(time_axis, _spans(finding, focus.arranged(drawn)), under=shade, marks=marks.tail(_MAX_REFUSALS))
    ]
    usage = _usage(focus, shortage, refused["last"][-1], in_view, time_axis)
    shows_usage = usage.filter(pl.col("series") != _LIMIT).height > 1
    if shows_usage:
        unit = shortage.resource if shortage.resource.isprintable() else "amount"
        panels.insert(0, steps(time_axis, usage, _PALETTE, unit=unit, limit=_LIMIT, under=shade, over=caption))
    notes = [
        *_notes(focus, finding, shortage.resource, shows_usage),
        left_out(drawn.height, in_view.height, "holders"),
        left_out(_MAX_REFUSALS, marks.height, "refusals"),
    ]
    return Picture(_title(focus), time_axis, panels, notes)


def _holders_in_view(focus: Focus, time_axis: TimeAxis) -> pl.DataFrame:
    return (
        holders(focus.capture)
        .filter(pl.col("namespace").eq_missing(focus.namespace))
        .with_columns(until=pl.coalesce("held_to", pl.lit(focus.capture.clock.end)))
        .filter(pl.col("held_from") <= time_axis.end, pl.col("until") >= time_axis.start)
        .sort("held_from", "name")
    )


def _spans(finding: Finding, pods: pl.DataFrame) -> pl.DataFrame:
    """A lane for each pod that held the quota, and one for the workload that waited."""
    how = pl.when("shows_transitions").then(pl.lit("observed")).otherwise(pl.lit("inferred"))
    held = pods.select("name", state=pl.lit("Holds quota"), start="held_from", end="until", how=how)
    known_as = "assumed" if finding.cause == "unknown" else finding.how
    return pl.concat([held, lanes.spans_of([(finding.subject, "Has no pod", finding.start, finding.end, known_as)])])


def _notes(focus: Focus, finding: Finding, resource: str, shows_usage: bool) -> Iterator[str | None]:
    yield focus.place
    if focus.metric("refusals"):
        yield "A cross is a refusal; an event that repeats gives only the times at which it was written."
    else:
        yield "The cross is when the workload was last written; no event of a refusal is left."
    if focus.is_found and not _idle(focus) and finding.cause != "gave-up":
        yield "There is room at the capture, since an unknown time."
    hard = focus.metric("hard")
    if hard is not None and not shows_usage:
        yield f"The limit on {resource} is {quantity(hard, resource)}; the data does not show its use over time."


def _unused_room(focus: Focus, time_axis: TimeAxis) -> tuple[list[theme.Part], list[theme.Part]]:
    """Its shade and its caption."""
    idle = _idle(focus)
    if idle is None:
        return [], []
    words = f"room unused for {duration(focus.metric('idle_s'))}"
    caption = words.removeprefix("room ") if focus.compact else words
    return time_axis.shade([(*idle, words)]), time_axis.caption(*idle, caption)


def _idle(focus: Focus) -> tuple[datetime, datetime] | None:
    after_s, idle_s = focus.metric("room_after_s"), focus.metric("idle_s")
    if not (focus.finding and focus.finding.start and idle_s) or after_s is None:
        return None
    since = focus.finding.start + timedelta(seconds=after_s)
    return since, since + timedelta(seconds=idle_s)


def _usage(
    focus: Focus, shortage: Shortage, refused: datetime | None, pods: pl.DataFrame, time_axis: TimeAxis
) -> pl.DataFrame:
    """As watched; or else counted from the pods, if that agrees with the quota; or else only as it was stated."""
    now = max(focus.capture.clock.now, refused or time_axis.start)
    revisions = _revisions(focus, shortage)
    if any(row["change"] for row in revisions):
        return _as_watched(revisions, now)
    limit = _points([(_LIMIT, time_axis.start, focus.metric("hard"), now)])
    counted = _as_counted(pods, now)
    if shortage.resource == "pods" and _agrees(counted, focus, is_stated=bool(revisions)):
        return pl.concat([counted, limit])
    # A quota that refuses is full, if the message does not say how much is in use.
    points = [(_STATED, refused, shortage.limit if shortage.in_use is None else shortage.in_use, None)]
    points += [(_STATED, row["changed"] or now, row["used"], None) for row in revisions[-1:]]
    return pl.concat([_points(points), limit])


def _revisions(focus: Focus, shortage: Shortage) -> list[Row]:
    """Those of one quota, for the resource that is drawn."""
    is_near = pl.col("namespace").eq_missing(focus.namespace)
    nearby = focus.capture.tables["quota_revisions"].filter(is_near, resource=shortage.resource)
    revisions = shortage.revisions_among(nearby.to_dicts())
    return [row for row in revisions if row["name"] == revisions[-1]["name"]]


def _as_watched(revisions: list[Row], now: datetime) -> pl.DataFrame:
    columns = {_USED: "used", _LIMIT: "hard"}
    return _points([(series, row["at"], row[column], now) for row in revisions for series, column in columns.items()])


def _as_counted(pods: pl.DataFrame, now: datetime) -> pl.DataFrame:
    changes = pl.concat([pods.select(start="held_from", step=1), pods.select(start="held_to", step=-1)]).drop_nulls()
    net = changes.group_by("start").agg(pl.sum("step")).sort("start")
    return net.select(
        series=pl.lit(_COUNTED), start="start", value=pl.col("step").cum_sum().cast(pl.Float64), until=now
    )


def _agrees(counted: pl.DataFrame, focus: Focus, is_stated: bool) -> bool:
    """The count never passes the limit, and ends at what the quota states."""
    if counted.is_empty() or (counted["value"] > (focus.metric("hard") or math.inf)).any():
        return False
    return not is_stated or counted["value"][-1] == focus.metric("used")


def _points(rows: Sequence[tuple[object, ...]]) -> pl.DataFrame:
    return pl.DataFrame(rows, _COUNTS, orient="row").drop_nulls(["start", "value"])


def _refusal_marks(focus: Focus, refused: pl.DataFrame) -> pl.DataFrame:
    reported = focus.own(quota_refusals(focus.capture)).select(start="time", detail="message")
    marks = reported if reported.height else refused.select(start="last", detail="message")
    return marks.with_columns(pl.col("detail").str.head(300), name=pl.lit(focus.subject), what=pl.lit("refused"))


def _title(focus: Focus) -> str:
    blocked, idle_s = duration(focus.metric("blocked_s")), focus.metric("idle_s")
    if focus.is_found and idle_s:
        return f"{focus.subject} waited {blocked} for a pod, and for {duration(idle_s)} of that the quota had room"
    outcome = {
        "gave-up": "was refused a pod, and its controller gave up",
        "retried": f"waited {blocked} for a pod, and got it soon after there was room",
        "still-full": f"has waited {blocked} for a pod, and the quota has had little or no room",
        "just-freed": f"has waited {blocked} for a pod, and the quota has only just got room",
        "must-specify": "was refused a pod for stating no requests or limits",
        "withdrawn": "was refused a pod, and no longer asks for one",
        "unknown": "was refused a pod; whether room then went unused is not in the data",
    }
    cause = (focus.finding and focus.finding.cause) or ""
    return f"{focus.subject} {outcome.get(cause, f'has waited {blocked} for a pod, though the quota now has room')}"
