"""Pods that were deleted: those that had little time to live, and those that took long to go."""

import polars as pl

from podlife_kit.core.capture.expressions import collected, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.caching import once_per_capture


@once_per_capture
def lives_cut_short(capture: Capture) -> pl.DataFrame:
    """The lives of serving pods that were deleted, and of pods that a kubelet rejected, with `lived_at_most_s`."""
    was_deleted = pl.col("deleting") & (pl.col("role") == "service")
    was_rejected = pl.col("rejection").is_not_null() & (pl.col("role") != "static")
    # A table's row does not say when a pod was rejected or deleted, but it was within the pod's age.
    at_most_s = pl.coalesce("lifetime_s", seconds("last_seen", "created"))
    lives = capture.lives.filter(was_deleted | was_rejected)
    return lives.with_columns(lived_at_most_s=at_most_s).drop_nulls("lived_at_most_s")


@once_per_capture
def deletions(capture: Capture) -> pl.DataFrame:
    """The lives of pods that were seen Terminating, with these further columns.

    overdue_s           how long it was seen past its deadline
    unready             when it stopped being Ready
    unavailable_since   that, or the request to delete it if that came first
    was_running         its last status has a running container
    toleration_s        for how long it tolerates a lost node
    node_is_known       its Node is in the data
    node_is_down        an outage of its node held up the deletion; `heartbeat` and `lost` are that outage's
    node_looks_lost     no outage is known, but the pod's own status points to one
    node_lost           either of the last two
    node_lost_since     when that outage began, or else when the pod was marked unready
    """
    pods = capture.lives.lazy().filter("deleting").join(_while_terminating(capture), on="uid", maintain_order="left")
    past_deadline_s = seconds("last_seen", "deadline").clip(0).round(1)
    node_is_known = pl.col("node").is_in(capture.nodes["name"].implode()).fill_null(False)
    node_is_down = pl.col("node_is_down").fill_null(False)
    node_looks_lost = pl.col("was_marked_unready") & ~node_is_known & ~node_is_down
    return collected(
        pods.join(_outages_during(pods, capture), on="uid", how="left", maintain_order="left")
        .with_columns(
            overdue_s=pl.coalesce(past_deadline_s, pl.when("within_grace").then(0.0)),
            unavailable_since=pl.min_horizontal("unready", "deletion_requested"),
            node_is_known=node_is_known,
            node_is_down=node_is_down,
            node_looks_lost=node_looks_lost,
            node_lost=node_is_down | node_looks_lost,
        )
        .with_columns(node_lost_since=pl.coalesce("lost", pl.when("node_lost").then("unready")))
        .drop("within_grace", "was_marked_unready")
    )


def _while_terminating(capture: Capture) -> pl.LazyFrame:
    """What each pod's revisions say from its deletion on."""
    running = capture.tables["container_revisions"].lazy().filter(state="running").select("revision", was_running=True)
    # On a lost node, the node controller makes a pod unready while its containers still claim to be ready. The only
    # other thing that does so is a readiness gate.
    is_marked_unready = (
        ~pl.col("ready") & pl.col("containers_ready") & pl.col("ready_reason").ne_missing("ReadinessGatesNotReady")
    )
    return (
        capture.pod_revisions.lazy()
        .filter("deleting")
        .join(running.unique(), on="revision", how="left", maintain_order="left")
        .group_by("uid")
        .agg(
            pl.last("toleration_s", "within_grace", "was_running"),
            unready=pl.col("ready_changed").filter(~pl.col("ready")).min(),
            was_marked_unready=(is_marked_unready & (pl.col("ready_changed") < pl.col("deletion_requested"))).any(),
        )
    )


def _outages_during(pods: pl.LazyFrame, capture: Capture) -> pl.LazyFrame:
    """For a pod that is gone, the latest outage that overlapped its deletion. For one still there, one that lasts."""
    must_last_until = pl.when(pl.col("gone").is_null()).then("last_seen").otherwise("deletion_requested")
    began_in_time = (pl.col("lost") <= pl.col("last_seen")).fill_null(True)
    lasted = (pl.col("back") > must_last_until).fill_null(True)
    return (
        pods.join(capture.outages.lazy().select("node", "heartbeat", "lost", "back"), on="node")
        .filter(began_in_time, lasted)
        .sort("lost", "heartbeat")
        .unique("uid", keep="last")
        .select("uid", "heartbeat", "lost", node_is_down=True)
    )
