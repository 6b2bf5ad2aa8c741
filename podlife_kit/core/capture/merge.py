"""Makes one history of many files: duplicates count once, and each object's revisions stand in order.

For each kind but events: give every view a uid and its times, place the views that come from unlike sources
(`placement.py`), merge those of one moment (`views.py`), and sort.
"""

from collections.abc import Sequence
from contextlib import closing
from functools import cache

import polars as pl

from podlife_kit.core.capture import coverage, dating, placement, views
from podlife_kit.core.capture.builder import TableBuilder
from podlife_kit.core.capture.changes import faults, revisions
from podlife_kit.core.capture.expressions import IS_FIRST_HAND, collected
from podlife_kit.core.capture.gaps import as_last_heard
from podlife_kit.core.kube.columns import Table
from podlife_kit.core.kube.kinds import CONTAINERS, EVENTS, PODS, QUOTAS, TABLES, WORKLOADS
from podlife_kit.core.kube.pods import HAS_REAL_UID
from podlife_kit.core.readers.observations import Gap

# What tells two revisions apart where they have no version.
_CONTENT = r"^(?:changed|seen|phase|ready|deleting|printed_status|replicas|current|used|hard|allowed|progress)$"
_SAME_MESSAGE_LENGTH = 20  # a table cuts long messages short
_IS_INCIDENTAL = pl.col("is_incidental")


def merge(frames: dict[str, pl.DataFrame], files: pl.DataFrame, gaps: Sequence[Gap] = ()) -> dict[str, pl.DataFrame]:
    """`files` is what `dating.settle` says of each file."""
    files = files.select("file", "source", "taken")
    pods = _dated(_without_needless_mentions(frames[PODS.name]), files, PODS, gaps)
    pods, containers = _pod_history(pods, frames[CONTAINERS.name])
    others = (table for table in TABLES.values() if table not in (PODS, CONTAINERS, EVENTS))
    return {
        PODS.name: pods,
        CONTAINERS.name: containers.join(pods, on="revision", how="semi", maintain_order="left"),
        EVENTS.name: _events(frames[EVENTS.name], files),
        **{table.name: _history(frames[table.name], files, table, gaps) for table in others},
    }


def with_streams_marked(pods: pl.DataFrame) -> pl.DataFrame:
    """`kubectl get -w -o json` prints bare objects. Several revisions of a pod in one file give it away."""
    if _has_one_view_each(pods):
        return pods
    is_bare = pl.col("change").is_null() & IS_FIRST_HAND & pl.col("uid").is_not_null()
    versions = pl.when(is_bare).then("resource_version")
    streams = pods.group_by("file", "uid").agg(changes=versions.min() < versions.max()).filter("changes")["file"]
    # The API server removes a pod as soon as it has neither a grace period nor a finalizer left.
    is_removed = pl.col("deleting") & (pl.col("grace_s") == 0) & (pl.col("finalizers").list.len().fill_null(0) == 0)
    change = pl.when(is_removed).then(pl.lit("DELETED")).otherwise(pl.lit("MODIFIED"))
    return pods.with_columns(
        change=pl.when(is_bare & pl.col("file").is_in(streams.implode())).then(change).otherwise("change")
    )


@cache
def schemas() -> dict[str, pl.Schema]:
    """The columns of each table."""
    with closing(TableBuilder()) as builder:
        frames = views.fused_as_stated(builder.frames())
    tables = merge(frames, dating.settle(frames, [], None)[1])
    others = faults.SCHEMAS | revisions.SCHEMAS | {"coverage": coverage.SCHEMA}
    return {name: table.schema for name, table in tables.items()} | others


def _pod_history(pods: pl.DataFrame, containers: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    if _has_one_view_each(pods):
        return pods.sort("uid"), containers
    unlike, of_text, plain = _by_work_needed(pods.with_columns(fullness=placement.fullness_of_pods()), ["uid"])
    if unlike.height:
        placed = placement.placed_pods(dating.with_ages_aligned(unlike), containers)
        untouched = containers.join(unlike, on="revision", how="anti", maintain_order="left")
        unlike, containers = views.fused(placed), pl.concat([untouched, views.fused_containers(containers, placed)])
    lesser = pl.concat([unlike, of_text])
    if lesser.height:
        untouched = containers.join(lesser, on="revision", how="anti", maintain_order="left")
        lesser, own = views.with_what_lasts(lesser, containers.join(lesser, on="revision", how="semi"))
        containers = pl.concat([untouched, own])
    return _in_order(pl.concat([plain, lesser])), containers


def _history(rows: pl.DataFrame, files: pl.DataFrame, table: Table, gaps: Sequence[Gap]) -> pl.DataFrame:
    if rows.is_empty():  # most tables of most inputs, and every step costs the same however few the rows
        return rows.drop("file", "revision").with_columns(source=pl.lit(None, pl.String), at="seen", last_seen="seen")
    rows = _dated(rows, files, table, gaps)
    if _has_one_view_each(rows):
        return rows.sort("uid").drop("revision")
    within = ["resource"] if table is QUOTAS else []
    keys = ["uid", *within]
    unlike, of_text, plain = _by_work_needed(rows.with_columns(fullness=placement.fullness_of_others()), keys)
    if unlike.height:
        unlike = views.fused(placement.placed_others(unlike, keys), *within)
    lesser = pl.concat([unlike, of_text])
    if table is WORKLOADS and lesser.height:
        lesser = views.workloads_with_what_lasts(lesser)
    return _in_order(pl.concat([plain, lesser]), *within).drop("revision")


def _has_one_view_each(rows: pl.DataFrame) -> bool:
    return rows["uid"].n_unique() == rows.height


def _by_work_needed(rows: pl.DataFrame, keys: list[str]) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The views that must be placed; text's own timelines, whose rows lack what a describe has; and the rest."""
    is_unlike = rows.select(placement.needs_placing(keys)).to_series()
    is_of_text = ~is_unlike & (rows["times_from"] == "ages") & rows["uid"].is_duplicated()
    rows = rows.with_columns(place=placement.AMONG, moment="revision")
    return rows.filter(is_unlike), rows.filter(is_of_text), rows.filter(~is_unlike & ~is_of_text)


def _without_needless_mentions(pods: pl.DataFrame) -> pl.DataFrame:
    """A source that mentions pods in passing stands in only for those that nothing else shows."""
    if not pods["is_incidental"].any():
        return pods
    is_shown_by_uid = (~_IS_INCIDENTAL).any().over("namespace", "name", "uid")
    is_shown_by_name = (~_IS_INCIDENTAL & ~HAS_REAL_UID).any().over("name")
    return pods.filter(~(_IS_INCIDENTAL & (is_shown_by_uid | is_shown_by_name)))


def _dated(rows: pl.DataFrame, files: pl.DataFrame, table: Table, gaps: Sequence[Gap]) -> pl.DataFrame:
    """Adds `source`, `at` (when the revision came to be) and `last_seen` (until when it is known to have held)."""
    saw_it_happen = (pl.col("change").is_not_null() & ~pl.col("relisted")) | pl.col("change").eq_missing("DELETED")
    # Text and a kubelet's lines tell of their own moment. An object holds until the time of its file.
    is_one_look = pl.col("change").is_null() & pl.col("seen").is_not_null() & ~IS_FIRST_HAND
    return (
        _with_shared_uids(rows, table.named_by)
        .join(files, on="file", maintain_order="left")
        .with_columns(
            uid=pl.coalesce("uid", pl.lit("name:") + _key(table.named_by)),
            at=pl.coalesce(pl.when(saw_it_happen).then("seen"), "changed", "seen"),
            last_seen=pl.when(is_one_look).then("seen").otherwise(pl.max_horizontal("taken", "changed", "seen")),
        )
        .drop("file", "taken")
        .pipe(as_last_heard, table, gaps)
    )


def _with_shared_uids(rows: pl.DataFrame, named_by: tuple[str, ...]) -> pl.DataFrame:
    """A view without a uid is of the latest object of its name. Pasted text may not even give the namespace."""
    lacks_a_namespace = "namespace" in rows and rows["namespace"].has_nulls()
    if rows["uid"].null_count() in (0, rows.height) and not lacks_a_namespace:
        return rows
    if "namespace" in named_by:
        namespaces = pl.col("namespace").drop_nulls()
        only = pl.when(namespaces.n_unique() == 1).then(namespaces.first()).over(set(named_by) - {"namespace"})
        rows = rows.with_columns(namespace=pl.coalesce("namespace", only))
    latest = pl.when(HAS_REAL_UID).then("uid").sort_by("created", "uid").drop_nulls().last().over(named_by)
    return rows.with_columns(uid=pl.coalesce("uid", latest))


def _key(columns: tuple[str, ...]) -> pl.Expr:
    return pl.concat_str((pl.col(name).cast(pl.String).fill_null("") for name in columns), separator="/")


def _in_order(rows: pl.DataFrame, *within: str) -> pl.DataFrame:
    """Each revision once, oldest first."""
    unversioned = pl.when(pl.col("resource_version").is_null()).then(pl.struct(pl.col(_CONTENT)).hash())
    same_revision = ["uid", *within, "resource_version", "is_deleted", "unversioned"]
    return (
        rows.lazy()
        .with_columns(is_deleted=pl.col("change").eq_missing("DELETED"), unversioned=unversioned)
        .with_columns(pl.col("last_seen").max().over(same_revision))
        # Of two copies, the one from a watch knows more.
        .sort(pl.col("change").is_null(), "relisted", pl.col("changed").is_null(), "seen", "source", nulls_last=True)
        .unique(same_revision, keep="first")
        .sort("uid", "is_deleted", "place", "resource_version", "seen", "changed", "revision", *within)
        .with_columns(pl.col("at").cum_max().over("uid", *within))
        .drop("is_deleted", "unversioned", "place", "moment", "fullness")
        .pipe(collected)
    )


def _events(frame: pl.DataFrame, files: pl.DataFrame) -> pl.DataFrame:
    rows = frame.lazy()
    if frame["is_incidental"].any():
        rows = _with_echoes_muted(rows)
    if 0 < frame.select(IS_FIRST_HAND.sum()).item() < frame.height:
        rows = _without_retellings(rows)
    if frame["uid"].has_nulls():
        by_name = pl.when(pl.col("event_name").is_not_null()).then(_key(("namespace", "event_name")))
        by_content = _key(("namespace", "kind", "name", "reason", "message", "first")).hash().cast(pl.String)
        rows = rows.with_columns(uid=pl.coalesce("uid", pl.lit("name:") + pl.coalesce(by_name, by_content)))
    rows = rows.drop("event_name", "resource_version", "change", "seen", "relisted", "revision")
    if frame["uid"].has_nulls() or not _has_one_view_each(frame):
        rows = rows.unique(["uid", "count", "last"], keep="first", maintain_order=True)
    events = collected(rows)
    sources = events.select("file").join(files, on="file", how="left", maintain_order="left")
    return events.with_columns(sources["source"]).drop("file")


def _with_echoes_muted(events: pl.LazyFrame) -> pl.LazyFrame:
    """A kubelet's line stays in the pod's story, but must not count beside the event that says the same."""
    is_echo = _IS_INCIDENTAL & (~pl.col("is_derived")).any().over("kind", "name", "reason")
    return events.with_columns(
        reason=pl.when(is_echo).then(pl.lit("Logged")).otherwise("reason"),
        type=pl.when(is_echo).then(pl.lit("Normal")).otherwise("type"),
    )


def _without_retellings(events: pl.LazyFrame) -> pl.LazyFrame:
    """Text and logs repeat what the API's events say, with less precision. A log has its own words for it."""
    same = ["kind", "name", "reason"]
    opening = pl.col("message").str.head(_SAME_MESSAGE_LENGTH)
    has_original = IS_FIRST_HAND.any()
    is_retold = pl.when("is_derived").then(has_original.over(same)).otherwise(has_original.over(*same, opening))
    return events.filter(IS_FIRST_HAND | _IS_INCIDENTAL | ~is_retold)
