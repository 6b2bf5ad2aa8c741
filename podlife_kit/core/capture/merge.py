"""Makes one history of many files: duplicates count once, and each object's revisions stand in order."""

from collections.abc import Sequence
from contextlib import closing
from functools import cache

import polars as pl

from podlife_kit.core.capture import coverage, views
from podlife_kit.core.capture.builder import TableBuilder
from podlife_kit.core.capture.clock import settle
from podlife_kit.core.capture.expressions import collected
from podlife_kit.core.capture.gaps import as_last_heard
from podlife_kit.core.capture.shown import IS_PARTIAL, IS_WHOLE
from podlife_kit.core.kube.columns import Table
from podlife_kit.core.kube.kinds import CONTAINERS, EVENTS, PODS, QUOTAS, TABLES
from podlife_kit.core.readers.observations import Gap

# What tells two revisions apart where they have no version.
_CONTENT = r"^(?:changed|seen|phase|ready|deleting|printed_status|replicas|current|used|hard|allowed|progress)$"
_SAME_MESSAGE_LENGTH = 20  # a table cuts long messages short


def merge(frames: dict[str, pl.DataFrame], files: pl.DataFrame, gaps: Sequence[Gap] = ()) -> dict[str, pl.DataFrame]:
    files = files.select("file", "source", "taken")
    pods, containers = views.fuse_pods(
        _dated(_without_hearsay(frames[PODS.name]), files, PODS, gaps), frames[CONTAINERS.name]
    )
    pods = _in_order(pods)
    others = (table for table in TABLES.values() if table not in (PODS, CONTAINERS, EVENTS))
    return {
        PODS.name: pods,
        CONTAINERS.name: containers.join(pods, on="revision", how="semi", maintain_order="left"),
        EVENTS.name: _events(frames[EVENTS.name], files),
        **{table.name: _history(frames[table.name], files, table, gaps) for table in others},
    }


def with_streams_marked(pods: pl.DataFrame) -> pl.DataFrame:
    """`kubectl get -w -o json` prints bare objects. Several revisions of a pod in one file give it away."""
    if pods["uid"].n_unique() == pods.height:
        return pods
    is_bare = pl.col("change").is_null() & IS_WHOLE & pl.col("uid").is_not_null()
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
        frames = builder.frames()
    tables = merge(frames, settle(frames, [], None)[1])
    return {name: table.schema for name, table in tables.items()} | {"coverage": coverage.SCHEMA}


def _without_hearsay(pods: pl.DataFrame) -> pl.DataFrame:
    """A kubelet's log stands in only for pods that nothing else shows."""
    if not pods.select(IS_PARTIAL.any()).item():
        return pods
    has_no_uid = ~pl.col("uid").str.contains("^[^:]+$").fill_null(False)
    is_shown = (~IS_PARTIAL).any().over("namespace", "name", "uid") | (~IS_PARTIAL & has_no_uid).any().over("name")
    return pods.filter(~(IS_PARTIAL & is_shown))


def _key(columns: tuple[str, ...]) -> pl.Expr:
    return pl.concat_str((pl.col(name).cast(pl.String).fill_null("") for name in columns), separator="/")


def _history(frame: pl.DataFrame, files: pl.DataFrame, table: Table, gaps: Sequence[Gap]) -> pl.DataFrame:
    if frame.is_empty():  # most tables of most inputs, and every step costs the same however few the rows
        return frame.drop("file", "revision").with_columns(source=pl.lit(None, pl.String), at="seen", last_seen="seen")
    within = ("resource",) if table is QUOTAS else ()
    return _in_order(views.fuse(_dated(frame, files, table, gaps), *within), *within).drop("revision")


def _dated(frame: pl.DataFrame, files: pl.DataFrame, table: Table, gaps: Sequence[Gap]) -> pl.DataFrame:
    """Adds `source`, `at` (when the revision came to be) and `last_seen` (until when it is known to have held)."""
    is_timed = (pl.col("change").is_not_null() & ~pl.col("relisted")) | pl.col("change").eq_missing("DELETED")
    is_one_look = pl.col("change").is_null() & pl.col("seen").is_not_null() & pl.col("form").is_in(["text", "kubelet"])
    return (
        views.with_shared_uids(frame, table.named_by)
        .join(files, on="file", maintain_order="left")
        .with_columns(
            uid=pl.coalesce("uid", pl.lit("name:") + _key(table.named_by)),
            at=pl.coalesce(pl.when(is_timed).then("seen"), "changed", "seen"),
            last_seen=pl.when(is_one_look).then("seen").otherwise(pl.max_horizontal("taken", "changed", "seen")),
        )
        .drop("file", "taken")
        .pipe(as_last_heard, table, gaps)
    )


def _in_order(rows: pl.DataFrame, *within: str) -> pl.DataFrame:
    """Takes the `place` that `views` gave each row: before, among or after an object's fullest views."""
    if rows["uid"].n_unique() == rows.height:
        return rows.drop("place").sort("uid")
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
        .drop("is_deleted", "unversioned", "place")
        .pipe(collected)
    )


def _events(frame: pl.DataFrame, files: pl.DataFrame) -> pl.DataFrame:
    rows = frame.lazy()
    if frame.select(IS_PARTIAL.any()).item():
        # A kubelet's line stays in the pod's story, but must not count beside the event that says the same.
        is_echo = IS_PARTIAL & (pl.col("form").is_in(["object", "text"]).any().over("kind", "name", "reason"))
        rows = rows.with_columns(
            pl.when(is_echo).then(pl.lit(word)).otherwise(name).alias(name)
            for name, word in (("reason", "Logged"), ("type", "Normal"))
        )
    if 0 < frame.select(IS_WHOLE.sum()).item() < frame.height:
        # Text and logs repeat what real events say, with less precision. A log has its own words for it.
        same = ["kind", "name", "reason"]
        opening = pl.col("message").str.head(_SAME_MESSAGE_LENGTH)
        is_repeat = pl.when(form="log").then(IS_WHOLE.any().over(same)).otherwise(IS_WHOLE.any().over(*same, opening))
        rows = rows.filter(IS_WHOLE | IS_PARTIAL | ~is_repeat)
    if frame["uid"].has_nulls():
        by_name = pl.when(pl.col("event_name").is_not_null()).then(_key(("namespace", "event_name")))
        by_content = _key(("namespace", "kind", "name", "reason", "message", "first")).hash().cast(pl.String)
        rows = rows.with_columns(uid=pl.coalesce("uid", pl.lit("name:") + pl.coalesce(by_name, by_content)))
    rows = rows.drop("event_name", "resource_version", "change", "seen", "relisted", "revision")
    if frame["uid"].has_nulls() or frame["uid"].n_unique() < frame.height:
        rows = rows.unique(["uid", "count", "last"], keep="first", maintain_order=True)
    events = collected(rows)
    sources = events.select("file").join(files, on="file", how="left", maintain_order="left")
    return events.with_columns(sources["source"]).drop("file")
