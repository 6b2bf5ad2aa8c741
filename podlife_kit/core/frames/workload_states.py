"""How each workload stands, by its pods and by its own object. docs/frames.md describes each column."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, collected
from podlife_kit.core.capture.lives import owners
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.caching import once_per_capture
from podlife_kit.core.frames.pod_states import narrowed, pod_states
from podlife_kit.core.frames.window import covers, has_all
from podlife_kit.core.kube.kinds import KEEPS_PODS
from podlife_kit.core.kube.schema import UNNAMED

WORKLOAD_COLUMNS = (
    *("namespace", "subject", "workload_kind", "role"),
    *("replicas", "live_pods", "serving", "unready_pods"),
    *("shows_status", "shows_history", "pods_listed", "is_watched"),
    *("source", "line"),
)


def workload_states(capture: Capture, *more: str) -> pl.DataFrame:
    """One row for each top owner that has a pod or an object. `more` names further columns, such as any of `workloads`.

    >>> from podlife_kit import load
    >>> workload_states(load("example:stuck-terminating")).select("workload_kind", "serving").row(0)
    ('StatefulSet', 0)
    """
    return narrowed(_with_every_column(capture), WORKLOAD_COLUMNS, more)


@once_per_capture
def controllers(capture: Capture) -> pl.DataFrame:
    """The rows of `capture.workloads` that still exist, each with the `subject` of its top owner."""
    existing = capture.workloads.filter(pl.col("change").ne_missing("DELETED"))
    as_owners = existing.with_columns(owner_kind="kind", owner_name="name")
    with_top = owners.with_top_owner(as_owners, capture.workloads)
    return with_top.with_columns(is_top=pl.col("kind").eq_missing(pl.col("workload_kind")))


@once_per_capture
def _with_every_column(capture: Capture) -> pl.DataFrame:
    both = _by_pods(capture).join(
        _by_objects(capture), on=WORKLOAD, how="full", coalesce=True, nulls_equal=True, suffix="_of_object"
    )
    workloads = both.with_columns(
        pl.col("serving", "live_pods", "unready_pods").fill_null(0),
        pl.col("shows_status", "has_unwatched_end").fill_null(False),
        workload_kind=pl.coalesce("workload_kind", "workload_kind_of_object"),
        workload=pl.coalesce("workload", "workload_of_object"),
        shows_history=pl.col("shows_history").fill_null(has_all(capture, "Event")),
        pods_listed=covers(capture, "Pod"),
        is_watched=covers(capture, "Pod", "watched"),
    )
    return collected(workloads.drop("workload_kind_of_object", "workload_of_object").sort(WORKLOAD))


def _by_pods(capture: Capture) -> pl.LazyFrame:
    pods = pod_states(capture, "workload_kind", "workload", "watched", "deletion_requested")
    # A pod that a paste does not name may have any owner.
    kind = pl.when(pl.col("workload") != UNNAMED).then("workload_kind")
    # A DeploymentConfig serves, though its deployer pods are tasks.
    role = pl.when(pl.col("workload_kind").is_in(KEEPS_PODS)).then(pl.lit("service")).otherwise("role")
    has_ended = pl.col("deleting") | pl.col("gone").is_not_null()
    return (
        pods.lazy()
        .group_by(WORKLOAD)
        .agg(
            pl.first("workload", "serving", "shows_history"),
            pl.any("shows_status"),
            workload_kind=kind.first(),
            role=role.min(),
            live_pods=pl.sum("is_live"),
            unready_pods=(pl.col("is_live") & pl.col("is_ready").ne_missing(True)).sum(),
            has_unwatched_end=(has_ended & ~pl.col("watched")).any(),
            latest_change=pl.max_horizontal("created", "deletion_requested").max(),
        )
    )


def _by_objects(capture: Capture) -> pl.LazyFrame:
    """Where the top owner's own object was not read, its largest ReplicaSet or the like stands in."""
    return (
        controllers(capture)
        .lazy()
        .sort("is_top", "replicas", "created", "name")
        .unique(WORKLOAD, keep="last")
        .drop("owner_kind", "owner_name", "uid")
        .rename({"name": "object_name"})
    )
