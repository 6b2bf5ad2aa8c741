"""Brings a capture that an older release saved up to today's tables."""

from dataclasses import replace

import polars as pl

from podlife_kit.core.capture import coverage, merge
from podlife_kit.core.capture.expressions import collected
from podlife_kit.core.capture.flatten import stated_columns
from podlife_kit.core.capture.masking import with_messages_as_kept
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.kube.kinds import CONTAINERS, EVENTS, NODES, PODS, QUOTAS, TABLES, WORKLOADS
from podlife_kit.core.kube.messages import masked
from podlife_kit.core.kube.reasons import FINISHED_PHASES
from podlife_kit.core.readers import trimmed
from podlife_kit.core.readers.observed import API_OBJECT, Shows

_ALWAYS_SAVED = {
    **{table.name: {"uid", "name", "source"} for table in (PODS, EVENTS, NODES, WORKLOADS, QUOTAS)},
    CONTAINERS.name: {"revision", "container"},
}
_READERS_OF_FORMAT_2 = (
    API_OBJECT,
    Shows(form="text", times_from="ages"),
    Shows(form="log", is_derived=True),
    Shows(form="kubelet", is_derived=True, is_incidental=True),
    Shows(form="metrics", times_from="samples"),
)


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


def from_format_2(capture: Capture) -> Capture:
    """Formats 1 and 2 kept only each row's `form`. This adds what the reader of that form would have stated."""
    tables = {}
    for name, rows in capture.tables.items():
        if name in TABLES and "form" in rows:
            stated = {column: _by_form(field) for column, field in stated_columns(TABLES[name]).items()}
            tables[name] = rows.with_columns(**{column: one for column, one in stated.items() if column not in rows})
    # A plain `get events` table prints no count, so a count of 1 from text may stand for any.
    events = tables[EVENTS.name]
    tables[EVENTS.name] = events.with_columns(shows_count=(pl.col("form") != "text") | (pl.col("count") > 1))
    return capture.with_tables(**tables)


def _by_form(field: str) -> pl.Expr:
    return pl.col("form").replace_strict({one.form: getattr(one, field) for one in _READERS_OF_FORMAT_2})


def from_format_1(capture: Capture, listed: list[str]) -> Capture:
    """It knew only which kinds were listed somewhere, and not what each view shows or which skips lost something."""
    form, has_finished = pl.col("form"), pl.col("phase").is_in(FINISHED_PHASES).fill_null(False)
    pods = capture.pod_revisions.lazy().with_columns(
        shows_deletion=(form != "text") | ~has_finished, shows_spec=form == "object", _may_be_trimmed=form == "object"
    )
    pods = trimmed.with_parts_shown(pods, capture.tables[CONTAINERS.name].lazy())
    streamed = capture.pod_revisions.filter(pl.col("change").is_not_null())
    start = streamed.select(pl.coalesce("seen", pl.when(change="MODIFIED").then("at")).min()).item()
    rows: list[tuple[object, ...]] = [(kind, None, True, True, None, None, None, None) for kind in listed]
    rows += [("Pod", None, True, False, None, start, capture.clock.now, None)] if start else []
    covered = pl.DataFrame(rows, coverage.SCHEMA, orient="row")
    return replace(capture.with_tables(pod_revisions=collected(pods), coverage=covered), losses=capture.skipped)
