"""Stuck Terminating: the node and the pod on one clock."""

from collections.abc import Iterator
from datetime import datetime, timedelta

import polars as pl

from podlife_kit.common.units import duration
from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import lanes, theme
from podlife_kit.core.charts.picture import Focus, Picture, left_out
from podlife_kit.core.charts.time_axis import TimeAxis
from podlife_kit.core.frames.deletions import deletions

_MAX_OTHERS = 5
_Span = tuple[datetime, datetime]


def candidates(capture: Capture) -> pl.DataFrame:
    return deletions(capture).sort("overdue_s", "name", descending=True, nulls_last=True)


@theme.unvalidated
def picture(focus: Focus) -> Picture | None:
    pods = focus.own(deletions(focus.capture))
    pods = pods.filter(pl.col("name").is_in(list(focus.finding.pods))) if focus.finding else pods
    if pods.is_empty():
        return None
    pods = pods.sort(pl.col("gone").is_null(), "overdue_s", "name", descending=True, nulls_last=True)
    pod = pods.row(0, named=True)
    moments = _moments(pod)
    outage = _outage(focus, pod) if pods.height == 1 else None
    time_axis = TimeAxis.around(focus.capture, *moments.values(), *_also_in_view(pod, outage), compact=focus.compact)
    drawn = pods.head(1 + _MAX_OTHERS)
    # A StatefulSet's replacement has the same name, and so shares the lane.
    names = drawn.select("name").unique(maintain_order=True)
    namesakes = names.join(focus.lives, on="name", maintain_order="left_right")
    of_pods = focus.arranged(lanes.pod_spans(focus.capture, namesakes))
    spans = pl.concat([_node(focus, pod, time_axis), of_pods], how="diagonal")
    notes = [
        focus.place,
        "The shade is the time for which the workload lacked this pod." if outage else None,
        None if pod["deletion_requested"] else "The data does not say when the deletion was requested.",
        left_out(drawn.height, pods.height, "such pods"),
    ]
    return Picture(_title(pod), time_axis, [_panel(focus, pod, time_axis, spans, outage)], notes)


def _panel(focus: Focus, pod: Row, time_axis: TimeAxis, spans: pl.DataFrame, outage: _Span | None) -> theme.Part:
    """The lanes, and under them the timers. A compact picture has no room for moments, or for lengths in its names."""
    timers = _timers(pod)
    lengths = {name: duration((end - start).total_seconds()) for name, _, start, end, _ in timers.rows()}
    if not focus.compact:
        with_lengths = {name: f"{name}, {length}" for name, length in lengths.items()}
        timers = timers.with_columns(pl.col("name").replace(with_lengths))
    down = f"down for {duration(focus.metric('unavailable_s'))}"
    return lanes.lanes(
        time_axis,
        pl.concat([spans, timers], how="diagonal"),
        under=time_axis.shade([(*outage, down)]) if outage else (),
        over=[
            *time_axis.moments({} if focus.compact else _moments(pod)),
            *(time_axis.caption(*outage, down) if outage else ()),
        ],
        remarks=lengths if focus.compact else None,
        headroom=bool(outage),
    )


def _moments(pod: Row) -> dict[str, datetime | None]:
    return {
        "node's last status": pod["heartbeat"],
        "node NotReady" if pod["lost"] else "marked unready": pod["node_lost_since"],
        "deletion requested": pod["deletion_requested"],
        "deadline": pod["deadline"] if pod["deadline"] and pod["deadline"] <= pod["last_seen"] else None,
        "gone" if pod["gone"] else "data ends": pod["last_seen"],
    }


def _also_in_view(pod: Row, outage: _Span | None) -> Iterator[datetime]:
    if not (pod["deletion_requested"] or pod["node_lost_since"]):  # nothing else would give the picture a start
        yield pod["first_seen"]
    if pod["overdue_s"] == 0 and not pod["gone"]:  # it lies beyond the end of the data
        yield pod["deadline"]
    if outage:
        yield outage[1]


def _outage(focus: Focus, pod: Row) -> _Span | None:
    since, length_s = pod["unavailable_since"], focus.metric("unavailable_s")
    return (since, since + timedelta(seconds=length_s)) if since and length_s else None


def _node(focus: Focus, pod: Row, time_axis: TimeAxis) -> pl.DataFrame:
    outages = focus.capture.outages.filter(pl.col("node") == pl.lit(pod["node"], pl.String)).to_dicts()
    until = max(focus.capture.clock.now, pod["last_seen"])
    return lanes.spans_of(
        [
            (
                one["node"],
                "Node unreachable",
                one["lost"] or time_axis.start,
                one["back"] or until,
                one["lost"] and one["how"],
            )
            for one in outages
        ]
    )


def _timers(pod: Row) -> pl.DataFrame:
    lost = pod["node_lost_since"]
    tolerated = lost and pod["toleration_s"] and lost + timedelta(seconds=pod["toleration_s"])
    overdue_from = pod["deadline"] if pod["overdue_s"] else None
    return lanes.spans_of(
        [
            ("toleration", "Timer", lost, tolerated or None, "inferred"),
            ("grace period", "Timer", pod["deletion_requested"], pod["deadline"], pod["deadline_how"]),
            ("overdue", "Overdue", overdue_from, pod["last_seen"], pod["deadline_how"]),
        ]
    )


def _title(pod: Row) -> str:
    name, place = pod["name"], " on a lost node" if pod["node_lost"] else ""
    if pod["overdue_s"] is None:
        return f"{name} {'was deleted' if pod['gone'] else 'is Terminating'}{place}; its deadline is not in the data"
    if pod["overdue_s"] >= 1:
        state = "was gone" if pod["gone"] else "is still Terminating"
        return f"{name} {state} {duration(pod['overdue_s'])} past its deadline" + (f",{place}" if place else "")
    if pod["gone"] and (pod["gone"] - pod["deadline"]).total_seconds() >= 1:
        return f"{name} was last seen before its deadline; the data does not show when it went"
    if pod["gone"]:
        return f"{name} was gone by its deadline"
    return f"{name} is Terminating{place}; the data ends before its deadline"
