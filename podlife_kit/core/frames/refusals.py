"""Controllers that were refused a pod: the refusals, whether each still wants a pod, and when it got one.

A refused pod never exists. All that is left of it is an event on its controller, or a condition in that one's status.
"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD
from podlife_kit.core.capture.lives import owners
from podlife_kit.core.capture.lives.identity import CREATIONS
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.kube.schema import UNNAMED

# A pasted event may lack its object. Then `pods "web-x7k2p" is forbidden` still tells that the owner is `web`.
OWNER_NAME = pl.coalesce("name", pl.col("message").str.extract(r'(?i)pods? "([^"]+?)(?:-[a-z0-9]{5}|-)?" is forbidden'))


def refusals_in(events: pl.DataFrame, conditions: pl.DataFrame, workloads: pl.DataFrame) -> pl.DataFrame:
    """Some events, and some rows of `workloads` whose status tells of a refusal, as one table with a `subject`.

    Only an event has a `count` and a `last`. A condition has the time `at` which its object was written.
    """
    common = ("uid", "namespace", "kind", "name", "message", "source", "line")
    both = [
        events.select(*common, "count", "first", "last", is_event=True),
        conditions.select(*common, "at", first="failing_since", is_event=False),
    ]
    refusals = pl.concat(both, how="diagonal").with_columns(owner_kind="kind", owner_name=OWNER_NAME.fill_null(UNNAMED))
    return owners.with_top_owner(refusals, workloads)


def demands(capture: Capture, refused: pl.DataFrame) -> pl.DataFrame:
    """Each controller in the namespaces of `refused`, with its `phase` and whether it still `wants_pod`."""
    controllers = in_namespaces_of(refused, capture.workloads).filter(pl.col("kind") != "CronJob")
    as_owners = controllers.select(
        "namespace", "phase", "deployment_config", owner_kind="kind", owner_name="name", wants_pod=_wants_pod()
    )
    return owners.with_top_owner(as_owners, capture.workloads).select(*WORKLOAD, "phase", "wants_pod")


def creations(capture: Capture, refused: pl.DataFrame) -> pl.DataFrame:
    """Each `time` at which a workload in the namespaces of `refused` got a pod."""
    events = in_namespaces_of(refused, capture.events).filter(
        pl.col("reason").is_in(CREATIONS), pl.col("kind") != "Pod"
    )
    as_owners = events.select("namespace", owner_kind="kind", owner_name="name", time="last")
    by_events = owners.with_top_owner(as_owners, capture.workloads).select(*WORKLOAD, "time")
    by_pods = in_namespaces_of(refused, capture.lives).select(*WORKLOAD, time="created")
    return pl.concat([by_pods, by_events]).drop_nulls("time").sort("time")


def in_namespaces_of(refused: pl.DataFrame, frame: pl.DataFrame) -> pl.DataFrame:
    """Few namespaces have a refusal, so this spares a large cluster most of the work."""
    return frame.filter(pl.col("namespace").is_in(refused["namespace"].implode(), nulls_equal=True))


def _wants_pod() -> pl.Expr:
    kind, phase = pl.col("kind"), pl.col("phase")
    # The API leaves out a count of zero. A table may count only Ready pods, which settles it if there are enough.
    omitted_zero = pl.when(pl.col("shows_counts") | (kind == "Job")).then(0)
    enough_ready = pl.when(pl.col("ready") >= pl.col("replicas")).then("ready")
    current = pl.coalesce("current", omitted_zero, enough_ready)
    # A Job runs as many pods as its parallelism allows, and no more than it has completions left.
    job_wants = pl.min_horizontal("replicas", pl.col("completions") - pl.col("succeeded").fill_null(0)).fill_null(1)
    return (
        pl.when(pl.col("change").eq_missing("DELETED") | pl.col("suspended"))
        .then(False)
        .when(kind == "Build")
        .then(phase.is_in(["New", "Pending"]))
        .when(kind == "Job")
        .then(phase.is_null() & (current < job_wants))
        .otherwise(pl.col("failing_since").is_not_null() | (current < pl.col("replicas")))
    )
