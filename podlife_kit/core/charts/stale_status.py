"""Stale status: the pod's phase over its containers' states, with the contradiction marked."""

from datetime import datetime, timedelta

import polars as pl

from podlife_kit.common.units import duration
from podlife_kit.core.capture.expressions import Row, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import lanes, theme
from podlife_kit.core.charts.picture import Focus, Picture, left_out
from podlife_kit.core.charts.time_axis import TimeAxis
from podlife_kit.core.checks.stale_status import contradictions
from podlife_kit.core.kube.reasons import FINISHED_PHASES

_MAX_CONTAINERS = 12
_LONGEST_VIEW = 3  # times the pod's life: a pod that finished long ago would shrink to a dot


def candidates(capture: Capture) -> pl.DataFrame:
    finished = capture.lives.filter(pl.col("phase").is_in(FINISHED_PHASES), pl.col("seen_as") != "events")
    finished = finished.join(capture.containers.drop_nulls("state"), on="uid", how="semi")
    return finished.sort(pl.col("phase") == "Failed", "finished", "name", descending=True, nulls_last=True)


@theme.unvalidated
def picture(focus: Focus) -> Picture | None:
    capture, named = focus.capture, list(focus.finding.pods) if focus.finding else []
    stale = focus.own(contradictions(capture)).filter(pl.col("name").is_in(named))
    stale = stale.sort(seconds("until", "since"), "name", "container", descending=True, nulls_last=True)
    pods = stale if stale.height else focus.own(candidates(capture))
    if pods.is_empty():
        return None
    pod = pods.row(0, named=True)
    pod["first_seen"] = min(filter(None, (pod["first_seen"], pod["scheduled"])))
    containers = _containers(capture, pod)
    ends_early = bool(stale.height and pod["since"] and pod["since"] > pod["last_seen"])
    if ends_early:  # the status is from the deadline or later, though its own timestamps are not
        is_last = pl.col("end") == pod["last_seen"]
        containers = containers.with_columns(end=pl.when(is_last).then(pod["since"]).otherwise("end"))
        pod |= {"last_seen": pod["since"], "until": pod["since"]}
    stopped = containers.filter(state="Terminated").select(pl.max("start")).item()
    # The check knows the earliest moment at which a stale pod can have failed.
    since = pod["since"] if stale.height else max(filter(None, (pod["finished"], stopped)), default=None)
    until = pod.get("until") or pod["last_seen"]
    in_view = pod["first_seen"] + max(((since or until) - pod["first_seen"]) * _LONGEST_VIEW, timedelta(minutes=1))
    end = until if stale.height else min(until, in_view)
    time_axis = TimeAxis.around(capture, pod["first_seen"], since, end, compact=focus.compact)
    names = containers["name"].unique(maintain_order=True)
    drawn = containers.filter(pl.col("name").is_in(names.head(_MAX_CONTAINERS).implode()))
    is_measured = bool(stale.height and since and until > since)
    ending = {} if ends_early else {"gone" if pod["gone"] else "data ends": pod["last_seen"]}
    under, over = [], time_axis.moments(_deadline(capture, pod) | ending)
    if since and is_measured:
        words = f"{'stale' if focus.compact else 'contradiction'} for {duration((until - since).total_seconds())}"
        under, over = time_axis.shade([(since, until, words)]), over + time_axis.caption(since, until, words)
    spans = pl.concat([_phases(capture, pod, since), drawn], how="diagonal")
    notes = [
        focus.place,
        "The pod's phase is on top, and under it what its status says of each container.",
        "The data shows the contradiction at one moment, and not how long it stood."
        if stale.height and not is_measured
        else None,
        left_out(_MAX_CONTAINERS, names.len(), "containers"),
        left_out(1, stale["uid"].n_unique(), "such pods"),
    ]
    panel = lanes.lanes(time_axis, spans, under=under, over=over, headroom=is_measured)
    return Picture(_title(pod, is_stale=bool(stale.height)), time_axis, [panel], notes)


def _title(pod: Row, is_stale: bool) -> str:
    verb = "was" if pod["gone"] or pod.get("corrected") else "is"
    opening = f"{pod['name']} {verb} {pod['phase']}"
    if not is_stale:
        return f"{opening}, and none of its containers {verb} reported running"
    claim = "running" if pod["state"] == "running" else "ready"
    return f"{opening}, yet its container {pod['container']} {verb} reported {claim}"


def _deadline(capture: Capture, pod: Row) -> dict[str, datetime | None]:
    accepted, limit_s = capture.pods.filter(uid=pod["uid"]).select("accepted", "active_deadline_s").row(0)
    return {f"deadline, {limit_s} s": accepted + timedelta(seconds=limit_s)} if accepted and limit_s else {}


def _phases(capture: Capture, pod: Row, finished: datetime | None) -> pl.DataFrame:
    """As a watch saw them reported; or else worked back from the pod's milestones."""
    revisions = capture.pod_revisions.filter(uid=pod["uid"]).drop_nulls(["phase", "at"])
    if pod["watched"] and revisions["phase"].n_unique() > 1:
        changes = revisions.filter(pl.col("phase").ne_missing(pl.col("phase").shift())).select("phase", "at").rows()
        points = [(phase, time, "observed") for phase, time in changes]
    else:
        ending = min(finished or pod["last_seen"], pod["last_seen"])
        earlier = [("Pending", pod["first_seen"], "inferred"), ("Running", pod["started"], "inferred")]
        points = [point for point in earlier if point[1] and point[1] < ending]
        points.append((pod["phase"], ending, "inferred" if finished else "assumed"))
    ends = [*(time for _, time, _ in points[1:]), pod["last_seen"]]
    return lanes.spans_of([("pod phase", *point[:2], end, point[2]) for point, end in zip(points, ends, strict=True)])


def _containers(capture: Capture, pod: Row) -> pl.DataFrame:
    spans = capture.container_spans.filter(pl.col("uid") == pod["uid"]).sort(
        pl.col("role") == "main", maintain_order=True
    )
    kind = pl.col("role").replace_strict({"init": " (init)", "sidecar": " (sidecar)"}, default="")
    return spans.tail(lanes.MAX_SPANS_PER_POD).select(
        "start",
        "end",
        "how",
        name=pl.col("container") + kind,
        state=pl.col("state").str.to_titlecase(),
        detail="reason",
    )
