"""Containers that were reported running or ready although their pod had finished."""

import polars as pl

from podlife_kit.core.capture.expressions import collected
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.caching import once_per_capture
from podlife_kit.core.kube.reasons import FINISHED_PHASES


@once_per_capture
def stale_containers(capture: Capture) -> pl.DataFrame:
    """One row for each such container: the columns of its pod's life, and these.

    container, container_role, state              as the last stale status has them
    phase_then, reason_then, active_deadline_s    the pod's, in that status
    streamed                                      a watch saw the status go stale
    since                                         the earliest moment at which the pod can have finished
    corrected                                     when a sound status followed, if one did
    until                                         that, or when the pod was last seen
    """
    by_container = (
        _stale_reports(capture)
        .sort("at", "revision")
        .group_by("uid", "container")
        .agg(
            pl.last("container_role", "state", "accepted", "active_deadline_s"),
            phase_then=pl.last("phase"),
            reason_then=pl.last("reason"),
            first_reported=pl.first("at"),
            streamed=pl.first("change").is_not_null(),
            corrected=pl.last("superseded"),
        )
    )
    deadline = pl.col("accepted") + pl.duration(seconds="active_deadline_s")
    since = pl.max_horizontal(
        "finished",
        pl.when(reason_then="DeadlineExceeded").then(deadline),
        pl.when(pl.col("streamed") | pl.col("shows_transitions")).then("first_reported"),
    )
    return collected(
        by_container.join(capture.lives.lazy(), on="uid")
        .with_columns(since=since, until=pl.coalesce("corrected", "last_seen"))
        .drop("accepted", "first_reported")
        .sort("uid", "container")
    )


def _stale_reports(capture: Capture) -> pl.LazyFrame:
    """One row for each revision of a finished pod, and each container that it shows alive."""
    next_revision_at = pl.when(pl.col("uid").shift(-1) == pl.col("uid")).then(pl.col("at").shift(-1))
    finished = (
        capture.pod_revisions.lazy()
        .select(
            *("uid", "revision", "at", "change", "phase", "reason", "printed_status", "accepted", "active_deadline_s"),
            superseded=next_revision_at,
        )
        .filter(pl.col("phase").is_in(FINISHED_PHASES))
    )
    # An init container that has done its work stays "ready" for good.
    is_wrongly_ready = pl.col("ready") & ((pl.col("role") == "main") | (pl.col("state") == "waiting"))
    alive = (
        capture.tables["container_revisions"]
        .lazy()
        .filter((pl.col("state") == "running") | is_wrongly_ready)
        .select("revision", "container", "state", container_role="role")
    )
    # A table's READY 1/1 names no container, and may be older than a phase that another view gave. It counts only if
    # the same row's STATUS shows the pod's failure.
    is_of_one_moment = (pl.col("container") != "") | (pl.col("printed_status") == pl.col("reason"))
    return alive.join(finished, on="revision").filter(is_of_one_moment)
