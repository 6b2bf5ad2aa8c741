"""Everyday failures: when each finding held, and the pods of one check with their warnings."""

from collections.abc import Sequence

import polars as pl

from podlife_kit.common.units import counted
from podlife_kit.core.capture.expressions import TIME
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import lanes, theme
from podlife_kit.core.charts.picture import Picture, left_out
from podlife_kit.core.charts.theme import OfflineChart
from podlife_kit.core.charts.time_axis import TimeAxis
from podlife_kit.core.judge.model import Finding

_SEVERITIES = {"error": theme.VERMILION, "warning": theme.ORANGE, "info": theme.GREY}
_MAX_FINDINGS, _MAX_LANES, _PODS_PER_FINDING, _MAX_MARKS = 30, 20, 6, 600


@theme.unvalidated
def findings_over_time(capture: Capture, findings: Sequence[Finding]) -> OfflineChart | None:
    """A bar for each finding, so that troubles that began together stand out."""
    dated = [finding for finding in findings if finding.start or finding.end]
    if not dated:
        return None
    schema = {"start": TIME, "end": TIME} | dict.fromkeys(("severity", "check", "subject", "summary", "how"), pl.String)
    rows = pl.DataFrame(
        [
            (f.start or f.end, f.end or f.start, f.severity, f.check, f.subject, f.summary, f.how)
            for f in dated[:_MAX_FINDINGS]
        ],
        schema,
        orient="row",
    ).with_row_index("lane")
    time_axis = TimeAxis.around(capture, *rows.select(pl.min("start"), pl.max("end")).row(0))
    first = rows.sort("start", "lane").row(0, named=True)
    label = pl.col("check") + ": " + theme.shortened(pl.col("subject"), 32)
    rows = time_axis.placed(rows.with_columns(label=label))
    base = theme.source(rows)
    bars = base.mark_rule(strokeWidth=11, x2Offset=3).encode(
        x2="end",
        y=lanes.Y,
        color=theme.colours("severity", _SEVERITIES, rows["severity"], symbolStrokeWidth=11),
        tooltip=theme.tooltips(rows, "check", "subject", "summary", "from", "to", "how"),
    )
    title = f"The earliest trouble is {first['check']} on {first['subject']}, from {capture.clock.say(first['start'])}"
    notes = ["Each bar runs from a finding's first sign to its last.", left_out(rows.height, len(findings), "findings")]
    return Picture(
        title, time_axis, [time_axis.panel([bars, lanes.labels(base)], {"step": lanes.LANE_PX})], notes
    ).chart()


@theme.unvalidated
def affected_pods(
    capture: Capture, findings: Sequence[Finding], rows: pl.DataFrame | None = None
) -> OfflineChart | None:
    """The lanes of the pods that some findings of one check name. If its `rows` count restarts, a lane says them."""
    pods = _named_pods(capture, findings)
    if pods.is_empty():
        return None
    time_axis, marks = _around_trouble(capture, pods, findings), _warning_marks(capture, pods)
    restarts = {} if rows is None or "restarts" not in rows else _restarts(rows.join(pods, on="uid", how="semi"))
    panel = lanes.lanes(time_axis, lanes.pod_spans(capture, pods), marks=marks.tail(_MAX_MARKS), remarks=restarts)
    total = sum(len(finding.pods) for finding in findings)
    where = " and ".join(finding.subject for finding in findings) if len(findings) <= 2 else f"{len(findings):,} places"
    notes = [
        "Crosses mark the first and last time of each warning event." if marks.height else None,
        left_out(pods["name"].n_unique(), total, "pods"),
        left_out(_MAX_MARKS, marks.height, "crosses"),
    ]
    return Picture(
        f"{findings[0].check} affects {counted(total, 'pod')}, in {where}", time_axis, [panel], notes
    ).chart()


def _named_pods(capture: Capture, findings: Sequence[Finding]) -> pl.DataFrame:
    """Their lives. A finding on a node has no namespace, so its pods are told from namesakes by that node."""
    named = [(finding.namespace, pod) for finding in findings[:_MAX_LANES] for pod in finding.pods[-_PODS_PER_FINDING:]]
    wanted = pl.DataFrame(named, {"scope": pl.String, "name": pl.String}, orient="row").unique(maintain_order=True)
    nodes = [node for finding in findings for node in finding.nodes]
    is_meant = pl.coalesce(pl.col("scope") == pl.col("namespace"), pl.col("node").is_in(nodes) | (not nodes), True)
    return (
        wanted.join(capture.lives, on="name", maintain_order="left_right")
        .filter(is_meant)
        .drop_nulls("first_seen")
        .head(_MAX_LANES)
    )


def _restarts(rows: pl.DataFrame) -> dict[str, str]:
    return {name: counted(count, "restart") for name, count in rows.select("name", "restarts").rows() if count}


def _around_trouble(capture: Capture, pods: pl.DataFrame, findings: Sequence[Finding]) -> TimeAxis:
    """The trouble, and at most as long again before it."""
    first, last = pods.select(pl.min("first_seen"), pl.max("last_seen")).row(0)
    began = min((finding.start for finding in findings if finding.start), default=first)
    return TimeAxis.around(capture, max(first, began - (last - began)) if began < last else first, last)


def _warning_marks(capture: Capture, pods: pl.DataFrame) -> pl.DataFrame:
    warnings = (
        capture.events.filter(pl.col("type") == "Warning")
        .drop("name")
        .join(pods.select("name", pod_uid="uid"), on="pod_uid")
    )
    return (
        pl.concat(
            warnings.select("name", start=time, what="reason", detail=pl.col("message").str.head(300))
            for time in ("first", "last")
        )
        .unique(maintain_order=True)
        .sort("start")
    )
