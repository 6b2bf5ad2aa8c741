"""Stale status: the pod's phase over its containers' states, with the contradiction marked."""

from datetime import datetime, timedelta

import polars as pl

from podlife_kit.common.units import duration
from podlife_kit.core.capture.expressions import Row, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import lanes, theme
from podlife_kit.core.charts.picture import Focus, Picture, left_out
from podlife_kit.core.charts.time_axis import TimeAxis
from podlife_kit.core.frames.stale_containers import stale_containers
from podlife_kit.core.kube.reasons import FINISHED_PHASES

_MAX_CONTAINERS = 12
_LONGEST_VIEW = 3  # times the pod's life: a pod that finished long ago would shrink to a dot
_Phase = tuple[str, datetime, str]  # its name, its start, and how that is known
_HOW_TO_READ = "The pod's phase is on top, and under it what its status says of each container."


def candidates(capture: Capture) -> pl.DataFrame:
    finished = capture.lives.filter(pl.col("phase").is_in(FINISHED_PHASES), ~pl.col("only_in_events"))
    finished = finished.join(capture.containers.drop_nulls("state"), on="uid", how="semi")
    return finished.sort(pl.col("phase") == "Failed", "finished", "name", descending=True, nulls_last=True)


@theme.unvalidated
def picture(focus: Focus) -> Picture | None:
    named = list(focus.finding.pods) if focus.finding else []
    stale = focus.own(stale_containers(focus.capture)).filter(pl.col("name").is_in(named))
    if stale.height:
        return _of_stale_pod(focus, stale)
    finished = focus.own(candidates(focus.capture))
    return _of_sound_pod(focus, _first(finished)) if finished.height else None


def _of_stale_pod(focus: Focus, stale: pl.DataFrame) -> Picture:
    pod = _first(stale.sort(seconds("until", "since"), "name", "container", descending=True, nulls_last=True))
    since, until = pod["since"], pod["until"]
    containers, moments = _containers(focus.capture, pod), _deadline(focus.capture, pod)
    if since and since > pod["last_seen"]:
        # A pod that ran past its deadline was seen after it, even if no time in the data is so late.
        is_last = pl.col("end") == pod["last_seen"]
        containers = containers.with_columns(end=pl.when(is_last).then(since).otherwise("end"))
        pod["last_seen"] = until = since
    else:
        moments |= _ending(pod)
    time_axis = TimeAxis.around(focus.capture, pod["first_seen"], since, until, compact=focus.compact)
    is_measured = bool(since and until > since)
    under, over = [], time_axis.moments(moments)
    if is_measured:
        words = f"{'stale' if focus.compact else 'contradiction'} for {duration((until - since).total_seconds())}"
        under, over = time_axis.shade([(since, until, words)]), over + time_axis.caption(since, until, words)
    spans = _spans(focus.capture, pod, since, containers)
    panel = lanes.lanes(time_axis, spans, under=under, over=over, headroom=is_measured)
    notes = [
        focus.place,
        _HOW_TO_READ,
        None if is_measured else "The data shows the contradiction at one moment, and not how long it stood.",
        left_out(_MAX_CONTAINERS, containers["name"].n_unique(), "containers"),
        left_out(1, stale["uid"].n_unique(), "such pods"),
    ]
    verb = "was" if pod["gone"] or pod["corrected"] else "is"
    claim = "running" if pod["state"] == "running" else "ready"
    title = f"{pod['name']} {verb} {pod['phase']}, yet its container {pod['container']} {verb} reported {claim}"
    return Picture(title, time_axis, [panel], notes)


def _of_sound_pod(focus: Focus, pod: Row) -> Picture:
    containers = _containers(focus.capture, pod)
    stopped = containers.filter(state="Terminated").select(pl.max("start")).item()
    finished = max(filter(None, (pod["finished"], stopped)), default=None)
    lived = (finished or pod["last_seen"]) - pod["first_seen"]
    end = min(pod["last_seen"], pod["first_seen"] + max(lived * _LONGEST_VIEW, timedelta(minutes=1)))
    time_axis = TimeAxis.around(focus.capture, pod["first_seen"], finished, end, compact=focus.compact)
    moments = time_axis.moments(_deadline(focus.capture, pod) | _ending(pod))
    panel = lanes.lanes(time_axis, _spans(focus.capture, pod, finished, containers), over=moments)
    notes = [focus.place, _HOW_TO_READ, left_out(_MAX_CONTAINERS, containers["name"].n_unique(), "containers")]
    verb = "was" if pod["gone"] else "is"
    title = f"{pod['name']} {verb} {pod['phase']}, and none of its containers {verb} reported running"
    return Picture(title, time_axis, [panel], notes)


def _first(pods: pl.DataFrame) -> Row:
    return pods.with_columns(first_seen=pl.min_horizontal("first_seen", "scheduled")).row(0, named=True)


def _ending(pod: Row) -> dict[str, datetime | None]:
    return {"gone" if pod["gone"] else "data ends": pod["last_seen"]}


def _deadline(capture: Capture, pod: Row) -> dict[str, datetime | None]:
    accepted, limit_s = capture.pods.filter(uid=pod["uid"]).select("accepted", "active_deadline_s").row(0)
    return {f"deadline, {limit_s} s": accepted + timedelta(seconds=limit_s)} if accepted and limit_s else {}


def _spans(capture: Capture, pod: Row, finished: datetime | None, containers: pl.DataFrame) -> pl.DataFrame:
    """The lane of the phase, and then those of the containers."""
    phases = _watched_phases(capture, pod) or _inferred_phases(pod, finished)
    ends = [*(start for _, start, _ in phases[1:]), pod["last_seen"]]
    lane = [("pod phase", phase, start, end, how) for (phase, start, how), end in zip(phases, ends, strict=True)]
    is_drawn = pl.col("name").is_in(pl.col("name").unique(maintain_order=True).head(_MAX_CONTAINERS).implode())
    return pl.concat([lanes.spans_of(lane), containers.filter(is_drawn)], how="diagonal")


def _watched_phases(capture: Capture, pod: Row) -> list[_Phase]:
    """Empty unless a watch saw the phase change."""
    revisions = capture.pod_revisions.filter(uid=pod["uid"]).drop_nulls(["phase", "at"])
    changes = revisions.filter(pl.col("phase").ne_missing(pl.col("phase").shift()))
    return changes.select("phase", "at", pl.lit("observed")).rows() if pod["watched"] and changes.height > 1 else []


def _inferred_phases(pod: Row, finished: datetime | None) -> list[_Phase]:
    """Worked back from the pod's milestones."""
    ending = min(finished or pod["last_seen"], pod["last_seen"])
    earlier = {"Pending": pod["first_seen"], "Running": pod["started"]}
    phases = [(phase, start, "inferred") for phase, start in earlier.items() if start and start < ending]
    return [*phases, (pod["phase"], ending, "inferred" if finished else "assumed")]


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
