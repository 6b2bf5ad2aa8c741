"""Chooses and shapes the rows of the timeline, so that the largest cluster still gives a light chart."""

from collections.abc import Iterable
from datetime import timedelta

import polars as pl

from podlife_kit.core.capture.changes.rows import in_words
from podlife_kit.core.capture.expressions import TIME, WORKLOAD
from podlife_kit.core.charts import lanes, theme
from podlife_kit.core.charts.time_axis import TimeAxis
from podlife_kit.core.frames.over_time import restarts
from podlife_kit.core.frames.touched import workload_changes
from podlife_kit.core.judge.model import Finding

_MAX_PODS, _MAX_SPANS, _MAX_EVENTS = 2000, 12_000, 16_000
_EVENTS_PER_POD, _MESSAGE_LENGTHS, _ALL_MESSAGES = 25, (200, 2000), 3_200_000
_MAX_RESTARTS = 3000
_MAX_CHANGES, _CHANGES_PER_POD, _SETTINGS_PER_MARK = 1500, 5, 3
_LEAD_UP = timedelta(seconds=10)  # so that a pod shows the change that it was made for
# Event times are whole seconds, and within one the kubelet works in this order.
_IN_ORDER = (
    *("SuccessfulCreate", "FailedScheduling", "Scheduled", "AddedInterface"),
    *("Pulling", "Pulled", "Created", "Started", "Unhealthy"),
)
_PODS_PER_FINDING = 100
_BINS = 120


def chosen_pods(
    time_axis: TimeAxis, lives: pl.DataFrame, findings: Iterable[Finding] | pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The pods that get a lane, in the order of their lanes, and their spans."""
    capture = time_axis.capture
    found = findings.to_dicts() if isinstance(findings, pl.DataFrame) else map(vars, findings)
    flagged = [
        (one["namespace"], one["nodes"][0] if one["nodes"] and not one["namespace"] else None, pod, rank)
        for rank, one in enumerate(found)
        if one["severity"] != "info" and one["check"] != "quota-stall"  # its pods are bystanders
        for pod in one["pods"][-_PODS_PER_FINDING:]
    ]
    ranks = pl.DataFrame(
        flagged, {"scope": pl.String, "host": pl.String, "name": pl.String, "rank": pl.Int64}, orient="row"
    )
    is_meant = pl.coalesce(pl.col("scope") == pl.col("namespace"), pl.col("host") == pl.col("node"), True)
    ranks = lives.join(ranks, on="name").filter(is_meant).group_by("uid").agg(pl.min("rank"))
    warned = capture.events.filter(pl.col("type") == "Warning").group_by(uid="pod_uid").agg(warnings=pl.len())
    ranked = lives.join(ranks, on="uid", how="left").join(warned, on="uid", how="left")
    ranked = ranked.sort(
        "rank", "warnings", "first_seen", "uid", descending=[False, True, True, False], nulls_last=True
    ).head(_MAX_PODS)
    spans = lanes.pod_spans(capture, ranked).filter(pl.col("start") <= time_axis.end, pl.col("end") >= time_axis.start)
    fitting = (
        spans.head(_MAX_SPANS).filter(pl.col("uid") != spans["uid"][_MAX_SPANS]) if spans.height > _MAX_SPANS else spans
    )
    edges = pl.lit(time_axis.start, TIME), pl.lit(time_axis.end, TIME)
    pods = (
        ranked.join(fitting, on="uid", how="semi")
        .sort(
            pl.col("rank").min().over(WORKLOAD),
            *WORKLOAD,
            pl.col("rank").is_null(),
            "first_seen",
            "name",
            nulls_last=True,
        )
        .with_row_index("lane")
        .select(
            *("lane", "uid", "name", "namespace", "node"),
            workload="subject",
            label=theme.shortened(pl.col("name"), 40),
            flagged=pl.col("rank").is_not_null(),
            first=time_axis.place(pl.col("first_seen").clip(*edges)),
            last=time_axis.place(pl.col("last_seen").clip(*edges)),
        )
    )
    laned = fitting.join(pods.select("uid", "lane"), on="uid", maintain_order="left")
    return pods, time_axis.placed(
        lanes.with_dots(time_axis, laned, "lane").select("lane", "state", "start", "end", "how", "dot")
    )


def restart_rows(time_axis: TimeAxis, pods: pl.DataFrame) -> pl.DataFrame:
    ends = restarts(time_axis.capture).join(pods.select("uid", "lane"), on="uid", maintain_order="left")
    return time_axis.placed(
        ends.select("lane", "container", "reason", "exit_code", restart="number", start="time").tail(_MAX_RESTARTS)
    )


def change_rows(time_axis: TimeAxis, pods: pl.DataFrame) -> pl.DataFrame:
    return time_axis.placed(_changes(time_axis, pods))


def _changes(time_axis: TimeAxis, pods: pl.DataFrame) -> pl.DataFrame:
    """On each lane, what changed for its workload or its node while the pod lived, or shortly before."""
    capture = time_axis.capture
    changes = workload_changes(capture).filter(pl.col("time").is_between(time_axis.start, time_axis.end))
    changes = changes.tail(_MAX_CHANGES)
    changes = changes.select(
        *WORKLOAD, "node", "what", "time", words=pl.Series(map(in_words, changes.to_dicts()), dtype=pl.String)
    )
    lives = capture.lives.join(pods.select("uid", "lane"), on="uid").select(
        *WORKLOAD, "node", "lane", "first_seen", "last_seen"
    )
    of_workloads = changes.join(lives, on=WORKLOAD).filter((pl.col("node") == pl.col("node_right")).fill_null(True))
    of_nodes = changes.filter(pl.col("what").is_in(["node", "fault"])).join(lives, on="node")
    marks = (
        pl.concat([of_workloads, of_nodes], how="diagonal")
        .filter(pl.col("time").is_between(pl.col("first_seen") - _LEAD_UP, pl.col("last_seen")))
        .group_by("lane", start="time")
        .agg(changed=pl.col("words").sort().head(_SETTINGS_PER_MARK).str.join("; "))
    )
    return marks.sort("lane", "start").head(_MAX_CHANGES)


def activity(time_axis: TimeAxis, lives: pl.DataFrame) -> pl.DataFrame:
    """How many pods were created and deleted in each slice of the time: bars that run from `base` to `top`."""
    width = (time_axis.end - time_axis.start) / _BINS
    changes = pl.concat(
        lives.select(change=pl.lit(name), sign=sign, time=column)
        for name, sign, column in (("Created", 1, "created"), ("Deleted", -1, "deletion_requested"))
    ).filter(pl.col("time").is_between(time_axis.start, time_axis.end))
    slice_ = ((pl.col("time") - time_axis.start) / width).floor().cast(pl.Int64)
    start = pl.lit(time_axis.start, TIME) + pl.col("slice") * pl.lit(width)
    counts = changes.group_by("change", "sign", slice=slice_).agg(pods=pl.len().cast(pl.Int64)).sort("slice", "change")
    return counts.select("change", "pods", base=0, top=pl.col("pods") * pl.col("sign"), start=start, end=start + width)


def event_rows(time_axis: TimeAxis, pods: pl.DataFrame) -> pl.DataFrame:
    """For each lane, a heading on line 0 and then its latest events and changes, in order of time."""
    per_pod = min(_EVENTS_PER_POD, _MAX_EVENTS // max(pods.height, 1))
    stage = pl.col("reason").replace_strict(_IN_ORDER, range(len(_IN_ORDER)), default=len(_IN_ORDER))
    # The pod's first events come before its containers', and those of a container that began earlier before the next's.
    is_opening = pl.col("container").is_null() & (stage < _IN_ORDER.index("Pulling"))
    turn = pl.when(~is_opening).then(pl.col("last").min().over("lane", "container"))
    events = time_axis.capture.events.join(pods.select("lane", pod_uid="uid"), on="pod_uid").sort(
        "lane",
        pl.col("last").dt.truncate("1s"),
        turn,
        ~pl.col("init"),
        "container",
        stage,
        "first",
        maintain_order=True,
    )
    shortest, longest = _MESSAGE_LENGTHS
    length = longest if events["message"].str.head(longest).str.len_bytes().sum() < _ALL_MESSAGES else shortest
    is_cut = pl.col("message").str.len_chars() > length
    message = pl.when(is_cut).then(pl.col("message").str.head(length) + "…").otherwise("message")
    times = pl.when(pl.col("count") > 1).then(pl.format(" ({} times)", "count")).otherwise(pl.lit(""))
    place = pl.format(" [{}:{}]", pl.col("source").str.extract(r"([^/]*)$"), "line")
    place = pl.when("is_incidental").then(place).otherwise(pl.lit(""))
    lines = (
        events.with_columns(place=place)
        .group_by("lane", maintain_order=True)
        .tail(per_pod)
        .select(
            "lane",
            time="last",
            event=pl.col("reason").str.head(60) + times + ": " + message + pl.col("place"),
            warning=(pl.col("type") == "Warning").fill_null(False).cast(pl.Int8),
        )
    )
    changes = _changes(time_axis, pods).group_by("lane", maintain_order=True).tail(_CHANGES_PER_POD)
    changes = changes.select("lane", time="start", event="Change to " + pl.col("changed"), warning=pl.lit(0, pl.Int8))
    lines = (
        pl.concat([changes, lines])
        .sort("lane", pl.col("time").dt.truncate("1s"), maintain_order=True)
        .with_columns(line=pl.int_range(1, pl.len() + 1).over("lane"), at=time_axis.say(pl.col("time")))
        .drop("time")
    )
    total = pl.col("total")
    amount = (
        pl.when(total.is_null())
        .then(pl.lit("no events"))
        .when(total > per_pod)
        .then(pl.format(f"the last {per_pod} of {{}} events", total))
        .otherwise(pl.format("{} event{}", total, pl.when(total == 1).then(pl.lit("")).otherwise(pl.lit("s"))))
    )
    headings = pods.join(events.group_by("lane").agg(total=pl.len()), on="lane", how="left").select(
        "lane",
        line=pl.lit(0, pl.Int64),
        event=pl.col("name") + ": " + amount,
        warning=pl.lit(0, pl.Int8),
    )
    return pl.concat([headings, lines], how="diagonal").sort("lane", "line")
