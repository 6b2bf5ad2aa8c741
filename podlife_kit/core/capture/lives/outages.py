"""The spans in which a node was unreachable."""

import polars as pl

from podlife_kit.core.capture.expressions import collected


def node_outages(node_revisions: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """One row per outage: `node`, `heartbeat`, `lost` and `tainted` where known, and `back`, null while it lasts."""
    rows = node_revisions.lazy().with_columns(spell=pl.struct("uid", "unreachable").rle_id())
    recovery = pl.when(pl.col("change").eq_missing("DELETED")).then("at")
    following = pl.when(pl.col("uid").shift(-1) == pl.col("uid")).then(pl.coalesce("ready_changed", "at").shift(-1))
    stated = (
        rows.with_columns(
            back=pl.coalesce(recovery, pl.when(pl.col("spell").shift(-1) != pl.col("spell")).then(following))
        )
        .filter("unreachable")
        .group_by("spell", maintain_order=True)
        .agg(
            node=pl.col("name").first(),
            heartbeat=pl.col("heartbeat").max(),
            lost=pl.col("ready_changed").min(),
            tainted=pl.col("tainted").min(),
            back=pl.col("back").max(),
            out_of_service=pl.col("out_of_service").any(),
            source=pl.col("source").last(),
            line=pl.col("line").last(),
            how=pl.lit("observed"),
        )
        .drop("spell")
    )
    # The kubelet also reports NodeNotReady, but then it is alive.
    is_loss = (pl.col("reason") == "NodeNotReady") & pl.col("actor").ne_missing("kubelet")
    from_events = (
        events.lazy()
        .filter(pl.col("kind") == "Node", pl.col("reason").is_in(["NodeNotReady", "NodeReady", "RemovingNode"]))
        .drop_nulls("name")
        .join(node_revisions.lazy(), on="name", how="anti")
        .group_by(node="name")
        .agg(
            lost=pl.col("last").filter(is_loss).max(),
            back=pl.col("last").filter(pl.col("reason") != "NodeNotReady").max(),
            source=pl.col("source").min(),
            how=pl.lit("inferred"),
        )
        .drop_nulls("lost")
        .with_columns(back=pl.when(pl.col("back") >= pl.col("lost")).then("back"))
    )
    return pl.concat([stated, from_events], how="diagonal").sort("node", "lost").pipe(collected)
