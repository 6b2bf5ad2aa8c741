"""What happened to the nodes. It excuses some breaches, and explains others."""

from datetime import timedelta

import polars as pl

from podlife_kit.core.capture.changes.rows import occurrences
from podlife_kit.core.capture.expressions import collected
from podlife_kit.core.capture.model import Capture

_WORDS = {
    "kubelet": "the kubelet's restart",
    "runtime": "the container runtime's restart",
    "node": "the node's restart",
}
_REPORTED_WITHIN = timedelta(seconds=15)  # a kubelet may write its pods' statuses before its own events
_CATCHING_UP = timedelta(minutes=5)  # after a restart, pods may wait this long for the network and their images


def restarts(capture: Capture) -> pl.DataFrame:
    """`node`, `restarted` (when) and `restart` (of what, in words), from events, kubelets' logs and a scenario."""
    reason = pl.col("reason")
    is_of_a_node = pl.col("kind") == "Node"
    what = pl.coalesce(
        pl.when(is_of_a_node, reason == "Rebooted").then(pl.lit("node")),
        # kube-proxy says Starting too.
        pl.when(is_of_a_node, reason == "Starting", pl.col("message").str.contains("kubelet")).then(pl.lit("kubelet")),
        pl.when(reason == "PodFound").then(pl.lit("kubelet")),
    )
    events = capture.tables["event_revisions"].filter(what.is_not_null())
    told = occurrences(events).select(node=pl.when(is_of_a_node).then("name").otherwise("host"), time="time", what=what)
    staged = (
        _faults(capture).filter(pl.col("after").is_in(["restarted", "rebooted"])).select("node", "time", what="field")
    )
    return collected(
        pl.concat([told, staged])
        .drop_nulls()
        .select("node", "what", restarted="time", restart=pl.col("what").replace(_WORDS))
        .unique()
        .sort("restarted", "what")
    )


def silences(capture: Capture) -> pl.DataFrame:
    """When a `node` could not report: from `lost` until `back`, which is null while it lasts."""
    after = pl.col("after")
    is_of_the_network = after.is_in(["partitioned", "healed"])
    staged = (
        _faults(capture)
        .filter(pl.col("field") != "runtime")
        .with_columns(back=pl.col("time").shift(-1).over("node", is_of_the_network))
        .filter(after.is_in(["killed", "paused", "partitioned"]))
        .select("node", lost="time", back="back")
    )
    return collected(pl.concat([capture.outages.lazy().select("node", "lost", "back"), staged]))


def with_latest_restart(rows: pl.LazyFrame, among: pl.LazyFrame, by: pl.Expr) -> pl.LazyFrame:
    """Adds the columns of the last restart on the row's node up to the time `by`."""
    in_order = rows.with_columns(by=by).sort("by")
    return in_order.join_asof(among, left_on="by", right_on="restarted", by="node", check_sortedness=False).drop("by")


def with_reboots(pairs: pl.LazyFrame, restarts: pl.LazyFrame, silences: pl.LazyFrame) -> pl.LazyFrame:
    """Adds `may_have_rebooted` to steps: the node did, or was lost, between the two revisions or shortly before."""
    # A node that is lost has rebooted, if at all, before it reports again.
    outages = silences.select("node", restarted=pl.coalesce("back", "lost"))
    reboots = pl.concat([restarts.filter(what="node").select("node", "restarted"), outages]).sort("restarted")
    is_near = pl.col("restarted") >= pl.min_horizontal("at_before", pl.col("at") - _CATCHING_UP)
    with_times = with_latest_restart(pairs, reboots, pl.col("at") + _REPORTED_WITHIN)
    return with_times.with_columns(may_have_rebooted=is_near.fill_null(False))


def _faults(capture: Capture) -> pl.LazyFrame:
    return capture.changes.lazy().filter(what="fault")
