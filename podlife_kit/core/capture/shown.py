"""What each view shows, so that no check has to know a format.

Where a `shows_*` column is false, a null in that part of a pod means nothing.
"""

from collections.abc import Iterable

import polars as pl

from podlife_kit.core.kube.reasons import FAILED, FINISHED_PHASES, IS_REJECTION, REJECTED_UNDER_PRESSURE

SHOWS = ("shows_status", "shows_containers", "shows_deletion", "shows_spec", "shows_node")
# The API's own word: a count, a condition or a toleration that it leaves out is not there.
IS_WHOLE, LIFE_IS_WHOLE = pl.col("form") == "object", pl.col("seen_as") == "object"
IS_PARTIAL = pl.col("form") == "kubelet"  # its silence proves nothing
GIVES_AGES = pl.col("form") == "text"  # which count back from the time of capture
# A stream's rows of text have no earlier revision for a pod that had not changed until it was deleted.
MAY_LACK_EARLIER = pl.col("form") == "text"
# A plain `get events` table prints neither a count nor a first time.
MAY_BE_UNCOUNTED = (pl.col("form") == "text") & (pl.col("count") == 1)
# Each release adds reasons for refusing a pod, so the message decides too. It opens with "Pod was rejected: ", and
# before 1.26 with "Pod ".
IS_REJECTED = (
    pl.col("reason").str.contains(IS_REJECTION)
    | (pl.col("reason").is_not_null() & pl.col("message").str.contains(REJECTED_UNDER_PRESSURE))
    | ((pl.col("phase") == "Failed") & ~pl.col("reason").is_in(FAILED) & pl.col("message").str.starts_with("Pod "))
).fill_null(False)


def with_what_is_shown(pods: pl.LazyFrame, containers: pl.LazyFrame) -> pl.LazyFrame:
    """Goes by what a view holds, since an object can be trimmed too. A reader of text states what it cannot tell by."""
    has_state = pl.col("state").is_not_null()
    summary = containers.group_by("revision").agg(
        any_state=has_state.any(),
        all_states=(has_state & (pl.col("container") != "")).all(),
        # Only a pod with init containers waits as PodInitializing.
        lacks_init=((pl.col("reason") == "PodInitializing").any() & (pl.col("role") == "main").all()),
        has_specs=pl.col("image").is_not_null().any(),
    )
    any_state = pl.col("any_state").fill_null(False)
    has_status = pl.col("phase").is_not_null() | pl.col("printed_status").is_not_null() | any_state
    has_spec = pl.col("shows_spec").fill_null(IS_WHOLE & pl.col("has_specs").fill_null(False))
    all_states = pl.col("all_states") & (has_spec | ~pl.col("lacks_init"))
    # No kubelet has taken such a pod, so it has no container states to show.
    was_refused = IS_REJECTED | (pl.col("reason") == "Evicted")
    is_untaken = ((pl.col("phase") == "Pending") & pl.col("accepted").is_null() & has_spec) | was_refused
    # Newer kubectl does not call a pod Terminating once it has finished.
    hides_it = pl.col("shows_deletion").is_not_null() & pl.col("phase").is_in(FINISHED_PHASES).fill_null(False)
    return (
        pods.join(summary, on="revision", how="left", maintain_order="left")
        .with_columns(
            shows_status=has_status,
            shows_containers=pl.when(any_state).then(all_states).otherwise(is_untaken).fill_null(False),
            # The uid is the last key of the metadata.
            shows_deletion=pl.col("deleting")
            | (pl.col("shows_deletion").fill_null(pl.col("uid").str.contains("^[^:]+$").fill_null(False)) & ~hides_it)
            | ((pl.col("form") == "log") & pl.col("shows_deletion").is_null()),
            shows_spec=has_spec,
            shows_node=pl.any_horizontal(pl.col("node", "unscheduled_reason").is_not_null()) | (has_spec & has_status),
        )
        .drop("any_state", "all_states", "lacks_init", "has_specs")
    )


def is_all_partial(tables: Iterable[pl.DataFrame]) -> bool:
    return all(table.select(IS_PARTIAL.all()).item() for table in tables if "form" in table and table.height)
