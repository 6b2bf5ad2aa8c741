"""The spans in which a source was blind. Nothing is known of an object during one, however long it lasts."""

from collections.abc import Sequence
from datetime import timedelta

import polars as pl

from podlife_kit.core.capture.expressions import TIME
from podlife_kit.core.kube.columns import Table
from podlife_kit.core.kube.kinds import KINDS, WORKLOADS
from podlife_kit.core.readers.observations import Gap

# A watch that resumes sends what it missed within moments.
_CATCHING_UP = timedelta(seconds=3)


def as_last_heard(revisions: pl.DataFrame, table: Table, gaps: Sequence[Gap]) -> pl.DataFrame:
    """Moves `last_seen` back to the start of a gap that it falls in.

    A deletion that was heard of only as a gap ended may have happened at any time in it. So a pod whose deadline
    passed during the gap is not known to have been overdue.
    """
    kinds = [name for name, kind in KINDS.items() if kind.table is table]
    own = [(gap.kind, gap.start, gap.end) for gap in gaps if gap.kind in kinds]
    if not own:
        return revisions
    blind = pl.DataFrame(own, {"gap_kind": pl.String, "gap_start": TIME, "gap_end": TIME}, orient="row")
    is_deletion = pl.col("change").eq_missing("DELETED")
    with_gaps = (
        revisions.with_columns(
            gap_kind=pl.col("kind") if table is WORKLOADS else pl.lit(kinds[0]),
            last_seen=pl.when(is_deletion).then(pl.coalesce("seen", "last_seen")).otherwise("last_seen"),
        )
        .with_row_index("row")
        .sort("last_seen")
        .join_asof(
            blind.sort("gap_start"), left_on="last_seen", right_on="gap_start", by="gap_kind", check_sortedness=False
        )
        .sort("row")
    )
    heard_by = pl.when(is_deletion).then(pl.col("gap_end") + _CATCHING_UP).otherwise("gap_end")
    # The reader of metrics dates each object itself, since one shard can be silent while another is heard.
    is_in_gap = pl.col("change").is_not_null() & (pl.col("times_from") != "samples") & (pl.col("last_seen") <= heard_by)
    last_word = pl.max_horizontal("gap_start", "changed", pl.when(~is_deletion).then("seen"))
    heard = pl.when(is_in_gap).then(pl.min_horizontal(last_word, "last_seen")).otherwise("last_seen")
    return revisions.with_columns(with_gaps.select(last_seen=heard))
