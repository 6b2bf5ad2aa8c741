"""Applies `kube/messages.py` to a table: polars finds the few messages to change, and each is changed once."""

import polars as pl

from podlife_kit.core.kube.kinds import TABLES
from podlife_kit.core.kube.messages import CLUES, as_kept


def with_messages_as_kept(table: str, rows: pl.DataFrame) -> pl.DataFrame:
    """Reasons count too, since older kubelets put a whole error there."""
    declared = TABLES[table].columns if table in TABLES else {}
    worded = [name for name, one in declared.items() if one.holds == "words" and rows.schema.get(name) == pl.String]
    if not worded or rows.is_empty():
        return rows
    said = pl.concat([rows[name] for name in worded]).drop_nulls().unique()
    suspects = said.filter(said.str.to_lowercase().str.contains(CLUES))
    changed = {message: kept for message in suspects if (kept := as_kept(message)) != message}
    return rows.with_columns(pl.col(worded).replace(changed)) if changed else rows
