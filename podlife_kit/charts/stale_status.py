"""Stale status: the pod's phase over its containers' states, with the contradiction marked."""

from datetime import timedelta

import polars as pl

from podlife_kit.capture import Capture
from podlife_kit.charts import lanes, theme
from podlife_kit.charts.canvas import Canvas
from podlife_kit.charts.picture import Focus, Picture, left_out
from podlife_kit.checks.stale_status import contradictions
from podlife_kit.checks.support import Row
from podlife_kit.lives.milestones import FINISHED_PHASES, seconds
from podlife_kit.units import duration

_MAX_CONTAINERS = 12
_LONGEST_VIEW = 6  # times the pod's life: a pod that finished long ago would shrink to a dot


def candidates(capture: Capture) -> pl.DataFrame:
    finished = capture.lives.filter(pl.col("phase").is_in(FINISHED_PHASES), pl.col("seen_as") != "events")
    finished = finished.join(capture.containers.drop_nulls("state"), on="uid", how="semi")
    return finished.sort(pl.col("phase") == "Failed", "finished", "name", descending=True, nulls_last=True)


@theme.unvalidated
def picture(focus: Focus) -> Picture | None:
    capture = focus.capture
    stale = focus.own(contradictions(capture)).filter(
        pl.col("name").is_in(list(focus.finding.pods) if focus.finding else [])
    )
    stale = stale.sort(seconds("until", "since"), "name", "container", descending=True, nulls_last=True)
    pods = stale if stale.height else focus.own(candidates(capture))
    if pods.is_empty():
        return None
    pod = pods.row(0, named=True)
    since, until = pod.get("since") or pod["finished"], pod.get("until") or pod["last_seen"]
    spec = capture.pods.filter(pl.col("uid") == pod["uid"]).row(0, named=True)
    deadline = (
        spec["accepted"]
        and spec["active_deadline_s"]
        and spec["accepted"] + timedelta(seconds=spec["active_deadline_s"])
    )
    lived = (since or until) - pod["first_seen"]
    end = until if stale.height else min(until, pod["first_seen"] + max(lived * _LONGEST_VIEW, timedelta(minutes=1)))
    canvas = Canvas.around(capture, pod["first_seen"], since, end, compact=focus.compact)
    containers = _containers(capture, pod)
    names = containers["name"].unique(maintain_order=True)
    spans = pl.concat(
        [_phase(capture, pod), containers.filter(pl.col("name").is_in(names.head(_MAX_CONTAINERS).implode()))],
        how="diagonal",
    )
    is_measured = bool(stale.height and since and until > since)
    words = f"contradiction for {duration((until - since).total_seconds())}" if is_measured else ""
    moments = {
        f"deadline, {spec['active_deadline_s']} s": deadline or None,
        "gone" if pod["gone"] else "capture": pod["last_seen"],
    }
    panel = lanes.lanes(
        canvas,
        spans,
        under=canvas.shade([(since, until, words)]) if is_measured else (),
        over=[*canvas.moments(moments), *(canvas.caption(since, until, words) if is_measured else ())],
        headroom=is_measured,
    )
    claim = (
        f"yet {pod['container']} {'was' if pod['corrected'] or pod['gone'] else 'is'} reported {'running' if pod['state'] == 'running' else 'ready'}"
        if stale.height
        else "and none of its containers is reported running"
    )
    notes = [
        "The pod's own state is on top, and under it what its status says of each container.",
        "When the pod failed is not in the data." if stale.height and not is_measured else None,
        left_out(_MAX_CONTAINERS, names.len(), "containers"),
        left_out(1, stale["uid"].n_unique(), "such pods"),
    ]
    name = "/".join(filter(None, (pod["namespace"], pod["name"])))
    return Picture(f"{name} {'was' if pod['gone'] else 'is'} {pod['phase']}, {claim}", canvas, [panel], notes)


def _phase(capture: Capture, pod: Row) -> pl.DataFrame:
    """A snapshot's last timestamp can be earlier than the pod can have failed. The check knows that bound."""
    spans = lanes.pod_spans(capture, pl.DataFrame({"uid": [pod["uid"]]})).with_columns(name=pl.lit("pod"))
    is_done = pl.col("state").is_in(FINISHED_PHASES)
    if not pod.get("since") or pod["streamed"] or spans.filter(is_done).is_empty():
        return spans
    since = min(pod["since"], pod["until"])
    return spans.with_columns(
        start=pl.when(is_done).then(since).otherwise("start"),
        end=pl.when(~is_done & is_done.shift(-1)).then(since).otherwise("end"),
    )


def _containers(capture: Capture, pod: Row) -> pl.DataFrame:
    spans = capture.container_spans.filter(pl.col("uid") == pod["uid"]).sort(
        pl.col("role") == "main", maintain_order=True
    )
    kind = pl.col("role").replace_strict({"init": "init container ", "sidecar": "sidecar "}, default="container ")
    return spans.tail(lanes.MAX_SPANS_PER_POD).select(
        "start",
        "end",
        "how",
        name=kind + pl.col("container"),
        state=pl.col("state").str.to_titlecase(),
        detail="reason",
    )
