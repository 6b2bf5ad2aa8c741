"""What each view shows, so that no check has to know a format.

Where a `shows_*` column is false, a null in that part of a pod means nothing.
"""

from collections.abc import Iterable

import polars as pl

from podlife_kit.core.kube.pods import IS_REJECTED as IS_REJECTED

SHOWS = ("shows_status", "shows_containers", "shows_deletion", "shows_spec", "shows_node")
# The API's own word: a count, a condition or a toleration that it leaves out is not there.
IS_WHOLE, LIFE_IS_WHOLE = pl.col("form") == "object", pl.col("seen_as") == "object"
IS_PARTIAL = pl.col("form") == "kubelet"  # its silence proves nothing
GIVES_AGES = pl.col("form") == "text"  # which count back from the time of capture
# A stream's rows of text have no earlier revision for a pod that had not changed until it was deleted.
MAY_LACK_EARLIER = pl.col("form") == "text"
# A plain `get events` table prints neither a count nor a first time.
MAY_BE_UNCOUNTED = (pl.col("form") == "text") & (pl.col("count") == 1)


def is_all_partial(tables: Iterable[pl.DataFrame]) -> bool:
    return all(table.select(IS_PARTIAL.all()).item() for table in tables if "form" in table and table.height)
