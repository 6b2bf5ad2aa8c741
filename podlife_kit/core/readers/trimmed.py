"""Which parts of a pod are there. People cut what they share, with `jq`, with `grep` or by hand.

A reader states what its source could show. This looks at what is left of it, in polars because a dump may hold
150,000 pods. Where a `shows_*` column is false, a null in that part of a pod means nothing.
"""

import polars as pl

from podlife_kit.core.kube.pods import HAS_REAL_UID, IS_REJECTED


def with_parts_shown(pods: pl.LazyFrame, containers: pl.LazyFrame) -> pl.LazyFrame:
    """Adds `shows_status`, `shows_containers` and `shows_node`, and takes back what trimming has made untrue."""
    has_images = containers.group_by("revision").agg(_has_images=pl.col("image").is_not_null().any())
    is_untrimmed = ~pl.col("_may_be_trimmed")
    pods = pods.join(has_images, on="revision", how="left", maintain_order="left").with_columns(
        shows_spec=pl.col("shows_spec") & (is_untrimmed | pl.col("_has_images").fill_null(False)),
        # kubectl sorts the metadata's keys, and `uid` is the last. Metadata that has it was not cut short.
        shows_deletion=pl.col("deleting") | (pl.col("shows_deletion") & (is_untrimmed | HAS_REAL_UID)),
    )
    with_states = containers.filter(pl.col("state").is_not_null()).select("revision", _has_states=True).unique()
    has_status = pl.any_horizontal(pl.col("phase", "printed_status", "_has_states").is_not_null())
    names_a_node = pl.any_horizontal(pl.col("node", "unscheduled_reason").is_not_null())
    # No kubelet has taken such a pod, so it has no container states to show.
    is_waiting_for_a_kubelet = (pl.col("phase") == "Pending") & pl.col("accepted").is_null() & pl.col("shows_spec")
    is_untaken = is_waiting_for_a_kubelet | IS_REJECTED | (pl.col("reason") == "Evicted")
    return (
        pods.join(with_states, on="revision", how="left", maintain_order="left")
        .with_columns(
            shows_status=has_status,
            shows_node=names_a_node | (pl.col("shows_spec") & has_status),
            shows_containers=is_untaken.fill_null(False),
        )
        .pipe(with_containers_shown, containers)
        .drop("_has_images", "_has_states", "_may_be_trimmed")
    )


def with_containers_shown(pods: pl.LazyFrame, containers: pl.LazyFrame) -> pl.LazyFrame:
    """Where any container has a state, `shows_containers` says whether each is named and has one."""
    has_state = pl.col("state").is_not_null()
    summary = containers.group_by("revision").agg(
        _any_state=has_state.any(),
        _each_state=(has_state & (pl.col("container") != "")).all(),
        # Only a pod with init containers waits as PodInitializing, so they have been cut if none is there.
        _lacks_init=(pl.col("reason") == "PodInitializing").any() & (pl.col("role") == "main").all(),
    )
    shows_each = pl.col("_each_state") & (pl.col("shows_spec") | ~pl.col("_lacks_init"))
    return (
        pods.join(summary, on="revision", how="left", maintain_order="left")
        .with_columns(shows_containers=pl.when("_any_state").then(shows_each).otherwise("shows_containers"))
        .drop("_any_state", "_each_state", "_lacks_init")
    )
