"""A run's short timeline: its steps, and what the API said of the pods that showed the bug."""

from collections.abc import Sequence

import polars as pl

from podlife_kit.core.capture.expressions import TIME
from podlife_kit.core.capture.model import Capture

_MOST_PODS = 3
_FIRST_ROWS, _LAST_ROWS = 8, 17
_WAITS = ["sleep", "until", "wait for"]


def sequence(capture: Capture, pods: Sequence[str]) -> list[tuple[str, str, str]]:
    """Seconds since the first step, who, and what. Without `pods` that it knows, of the first ones."""
    steps = capture.steps.filter(~pl.col("step").is_in(_WAITS)).select(
        "time", who=pl.lit("Step"), what=pl.concat_str("step", "detail", "node", separator=" ", ignore_nulls=True)
    )
    names = capture.pod_revisions.sort("seen")["name"].unique(maintain_order=True).to_list()
    chosen = [name for name in names if name in pods] or names
    end = pl.select(time=pl.lit(capture.clock.end, TIME), who=pl.lit(""), what=pl.lit("The watch ends"))
    told = pl.concat([steps, _statuses(capture, chosen[:_MOST_PODS]), end]).sort("time", maintain_order=True)
    seconds = (pl.col("time") - pl.min("time")).dt.total_milliseconds() / 1000
    rows = [(f"{second:.1f}", who, what) for second, who, what in told.select(seconds, "who", "what").rows()]
    if (left_out := len(rows) - _FIRST_ROWS - _LAST_ROWS) > 1:
        rows[_FIRST_ROWS:-_LAST_ROWS] = [("…", "", f"{left_out} more")]
    return rows


def _statuses(capture: Capture, pods: Sequence[str]) -> pl.DataFrame:
    """As in "Running, not Ready; app waiting (CrashLoopBackOff), restarts: 2", each time that changes."""
    restarts = pl.when(pl.col("restarts") > 0).then(pl.format(", restarts: {}", "restarts"))
    exit_code = pl.when(state="terminated").then(pl.format(" with {}", "exit_code"))
    state = pl.format("; {} {}", "container", "state")
    container = pl.concat_str(state, exit_code, pl.format(" ({})", "reason"), restarts, ignore_nulls=True)
    containers = capture.container_revisions.group_by("revision").agg(containers=container.str.join(""))
    readiness = pl.when("ready").then(pl.lit(", Ready")).otherwise(pl.lit(", not Ready"))
    deleting = pl.when("deleting").then(pl.lit(", terminating"))
    status = pl.concat_str("phase", readiness, deleting, "containers", ignore_nulls=True)
    return (
        capture.pod_revisions.filter(pl.col("name").is_in(pods))
        .join(containers, on="revision", how="left", maintain_order="left")
        .with_columns(what=pl.when(change="DELETED").then(pl.lit("Gone")).otherwise(status))
        .filter(pl.col("what").ne_missing(pl.col("what").shift().over("uid")))
        .select(time="seen", who="name", what="what")
    )
