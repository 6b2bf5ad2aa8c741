"""Brings a capture that an older release saved up to today's tables."""

from dataclasses import replace

import polars as pl

from podlife_kit.core.capture import coverage, merge, shown
from podlife_kit.core.capture.expressions import collected
from podlife_kit.core.capture.masking import with_messages_as_kept
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.kube.kinds import CONTAINERS, EVENTS, NODES, PODS, QUOTAS, WORKLOADS
from podlife_kit.core.kube.messages import masked

_ALWAYS_SAVED = {
    **{table.name: {"uid", "name", "source"} for table in (PODS, EVENTS, NODES, WORKLOADS, QUOTAS)},
    CONTAINERS.name: {"revision", "container"},
}


def with_all_columns(capture: Capture) -> Capture:
    """A table that was not saved is empty, and a column null. Checks that need such a column say `unknown`."""
    tables, unsaved = {}, set(capture.unsaved_columns)
    for name, schema in merge.schemas().items():
        table = capture.tables.get(name, pl.DataFrame())
        is_mistyped = any(table.schema.get(column, dtype) != dtype for column, dtype in schema.items())
        if is_mistyped or _ALWAYS_SAVED.get(name, set()) - set(table.columns):
            raise ValueError(f"{name} lacks columns that every format has")
        missing = {column: pl.lit(None, dtype) for column, dtype in schema.items() if column not in table}
        tables[name] = table.with_columns(**missing) if table.width else schema.to_frame()
        unsaved |= {f"{name}.{column}" for column in missing if table.height}
    return replace(capture, tables=tables, unsaved_columns=frozenset(unsaved))


def with_private_text_masked(capture: Capture) -> Capture:
    """The release that saved it may have masked less, or nothing."""
    return replace(
        capture,
        tables={name: with_messages_as_kept(name, table) for name, table in capture.tables.items()},
        skipped=[skip._replace(reason=masked(skip.reason)) for skip in capture.skipped],
        losses=[skip._replace(reason=masked(skip.reason)) for skip in capture.losses],
        gaps=[gap._replace(reason=masked(gap.reason)) for gap in capture.gaps],
    )


def from_format_1(capture: Capture, listed: list[str]) -> Capture:
    """It knew only which kinds were listed somewhere, and not what each view shows or which skips lost something."""
    pods, is_text = capture.pod_revisions.lazy(), pl.col("form") == "text"
    unstated = pl.lit(None, pl.Boolean)
    pods = pods.with_columns(shows_deletion=pl.when(is_text).then(True), shows_spec=unstated)
    pods = shown.with_what_is_shown(pods, capture.tables[CONTAINERS.name].lazy())
    streamed = capture.pod_revisions.filter(pl.col("change").is_not_null())
    start = streamed.select(pl.coalesce("seen", pl.when(change="MODIFIED").then("at")).min()).item()
    rows: list[tuple[object, ...]] = [(kind, None, True, True, None, None, None, None) for kind in listed]
    rows += [("Pod", None, True, False, None, start, capture.clock.now, None)] if start else []
    covered = pl.DataFrame(rows, coverage.SCHEMA, orient="row")
    return replace(capture.with_tables(pod_revisions=collected(pods), coverage=covered), losses=capture.skipped)
