"""Quota stall: usage against the limit, who held it, each refusal, and the room that went unused."""

import math
from datetime import datetime, timedelta

import polars as pl

from podlife_kit.common.units import duration, quantity
from podlife_kit.core.capture.expressions import TIME, Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import lanes, theme
from podlife_kit.core.charts.picture import Focus, Picture, left_out
from podlife_kit.core.charts.steps import steps
from podlife_kit.core.charts.time_axis import TimeAxis
from podlife_kit.core.checks.quota_room import amounts, needs_of, quota_rows
from podlife_kit.core.checks.quota_waits import refusals
from podlife_kit.core.frames import quota
from podlife_kit.core.frames.over_time import quota_refusals

_USED, _COUNTED, _STATED, _LIMIT = "In use", "In use, counted from pods", "In use, where stated", "Limit"
_PALETTE = {_USED: theme.BLUE, _COUNTED: theme.BLUE, _STATED: theme.BLUE, _LIMIT: theme.INK}
_COUNTS = pl.Schema({"series": pl.String(), "start": TIME, "value": pl.Float64(), "until": TIME})
_MAX_HOLDERS, _MAX_REFUSALS = 14, 300


def candidates(capture: Capture) -> pl.DataFrame:
    """Every workload that a quota refused has a finding, and there is nothing to draw of the others."""
    return capture.lives.clear()


@theme.unvalidated
def picture(focus: Focus) -> Picture | None:
    capture, finding = focus.capture, focus.finding
    refused = focus.own(refusals(capture)).sort("last")
    if refused.is_empty() or not (finding and finding.start and finding.end):
        return None
    refusal = refused.row(-1, named=True)
    resource = next(iter(needs_of(refusal)))
    time_axis = TimeAxis.around(capture, finding.start, finding.end, compact=focus.compact)
    nearby = capture.lives.filter(pl.col("namespace").eq_missing(focus.namespace))
    holders = quota.holders(nearby).with_columns(until=pl.coalesce("held_to", pl.lit(capture.clock.end)))
    holders = holders.filter(pl.col("held_from") <= time_axis.end, pl.col("until") >= time_axis.start).sort(
        "held_from", "name"
    )
    idle = _idle(focus)
    words = f"room unused for {duration(focus.metric('idle_s'))}"
    shade = time_axis.shade([(*idle, words)]) if idle else []
    caption = time_axis.caption(*idle, words.removeprefix("room ") if focus.compact else words) if idle else []
    counts = _usage(focus, refusal, resource, holders, time_axis)
    # Those that came or went in view explain the room, so they are the last to be left out.
    drawn = holders.sort(pl.col("held_to").is_null(), maintain_order=True).head(_MAX_HOLDERS).sort("held_from", "name")
    how = pl.when(pl.col("seen_as") == "object").then(pl.lit("observed")).otherwise(pl.lit("inferred"))
    held = drawn.select("name", state=pl.lit("Holds quota"), start="held_from", end="until", how=how)
    known_as = "assumed" if finding.cause == "unknown" else finding.how
    waiting = lanes.spans_of([(focus.subject, "Has no pod", finding.start, finding.end, known_as)])
    marks = _refusal_marks(focus, refused)
    panels = [lanes.lanes(time_axis, pl.concat([held, waiting]), under=shade, marks=marks.tail(_MAX_REFUSALS))]
    is_drawn = counts.filter(pl.col("series") != _LIMIT).height > 1
    if is_drawn:
        unit = resource if resource.isprintable() else "amount"
        panels.insert(0, steps(time_axis, counts, _PALETTE, unit=unit, limit=_LIMIT, under=shade, over=caption))
    notes = [
        focus.place,
        "A cross is a refusal; an event that repeats gives only the times at which it was written."
        if focus.metric("refusals")
        else "The cross is when the workload was last written; no event of a refusal is left.",
        "There is room at the capture, since an unknown time."
        if focus.is_found and not idle and finding.cause != "gave-up"
        else None,
        f"The limit on {resource} is {quantity(hard, resource)}; the data does not show its use over time."
        if not is_drawn and (hard := focus.metric("hard")) is not None
        else None,
        left_out(drawn.height, holders.height, "holders"),
        left_out(_MAX_REFUSALS, marks.height, "refusals"),
    ]
    return Picture(_title(focus), time_axis, panels, notes)


def _idle(focus: Focus) -> tuple[datetime, datetime] | None:
    after_s, idle_s = focus.metric("room_after_s"), focus.metric("idle_s")
    if not (focus.finding and focus.finding.start and idle_s) or after_s is None:
        return None
    since = focus.finding.start + timedelta(seconds=after_s)
    return since, since + timedelta(seconds=idle_s)


def _usage(focus: Focus, refusal: Row, resource: str, holders: pl.DataFrame, time_axis: TimeAxis) -> pl.DataFrame:
    """As watched; or else counted from the pods, if that agrees with the quota; or else only as it was stated."""
    now, hard, used = (
        max(focus.capture.clock.now, refusal["last"] or time_axis.start),
        focus.metric("hard"),
        focus.metric("used"),
    )
    quotas = focus.capture.tables["quota_revisions"].filter(pl.col("namespace").eq_missing(focus.namespace))
    stated = [row for row in quota_rows(refusal, quotas.to_dicts()) if row["resource"] == resource]
    stated = [row for row in stated if row["name"] == stated[-1]["name"]]
    if any(row["change"] for row in stated):
        rows = [
            (name, row["at"], row[column], now)
            for row in stated
            for name, column in ((_USED, "used"), (_LIMIT, "hard"))
        ]
        return pl.DataFrame(rows, _COUNTS, orient="row").drop_nulls()
    limit = pl.DataFrame([(_LIMIT, time_axis.start, hard, now)], _COUNTS, orient="row").drop_nulls()
    changes = pl.concat(
        [holders.select(start="held_from", step=1), holders.select(start="held_to", step=-1)]
    ).drop_nulls()
    counted = changes.group_by("start").agg(pl.sum("step")).sort("start").with_columns(value=pl.col("step").cum_sum())
    is_plausible = counted.height and counted.filter(pl.col("value") > (hard or math.inf)).is_empty()
    if resource == "pods" and is_plausible and (not stated or counted["value"][-1] == used):
        line = counted.select(series=pl.lit(_COUNTED), start="start", value=pl.col("value").cast(pl.Float64), until=now)
        return pl.concat([line, limit])
    at_refusal = amounts(refusal["used"]).get(resource, refusal["old_limit"])
    points = [(_STATED, refusal["last"], at_refusal, None)]
    points += [(_STATED, row["changed"] or now, row["used"], None) for row in stated[-1:]]
    return pl.concat([pl.DataFrame(points, _COUNTS, orient="row").drop_nulls(["start", "value"]), limit])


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
