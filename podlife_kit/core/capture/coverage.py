"""Which kinds were listed or watched, where and when. Only there does the absence of an object mean something."""

from collections.abc import Sequence
from datetime import timedelta

import polars as pl

from podlife_kit.core.capture.expressions import TIME, collected
from podlife_kit.core.kube.kinds import CONTAINERS, EVENTS, KINDS, PODS, WORKLOAD_KINDS
from podlife_kit.core.readers.observations import EVERYWHERE, Gap, Listing

SCHEMA = pl.Schema(
    {"kind": pl.String(), "namespace": pl.String(), "everywhere": pl.Boolean(), "listed": pl.Boolean()}
    | {"listed_at": TIME, "watched_from": TIME, "watched_to": TIME, "resolution_s": pl.Float64()}
)
SAME_CAPTURE = timedelta(seconds=60)  # the commands of one capture run within this time of each other
# Samples miss what comes and goes between them, so they are no watch.
IS_WATCHED = pl.col("watched_to").is_not_null() & pl.col("resolution_s").is_null()
_LISTINGS = pl.Schema(
    {"kind": pl.String, "file": pl.UInt32, "stated": pl.String, "listed": bool, "watched": bool, "resolution_s": float}
)
_LOOSE_EVENTS = 5  # this many events outside any list are an export of all; fewer were picked out
_RESUMED_WITHIN = timedelta(seconds=3)  # a watch that starts this soon after another has missed nothing


def coverage(frames: dict[str, pl.DataFrame], listings: Sequence[Listing], files: pl.DataFrame) -> pl.DataFrame:
    """One row for each kind, namespace and time. `files` is what `dating.settle` says of each file."""
    contents = _contents(frames).join(files.select("file", "is_dated"), on="file")
    claims = pl.concat([pl.DataFrame(listings, _LISTINGS, orient="row"), _implied(contents)], how="diagonal")
    claims = claims.group_by("kind", "file", "stated").agg(pl.any("listed", "watched"), pl.max("resolution_s"))
    # Events about a node or a Service do not show that those of pods were collected.
    strays = contents.group_by("file", "kind").agg(is_stray=~pl.col("is_telling").any())
    claims = claims.join(strays, on=["file", "kind"], how="left").join(files, on="file")
    claims = claims.filter(pl.col("stated").is_not_null() | pl.col("is_stray").ne_missing(True))
    changes = contents.group_by("file", "kind").agg(pl.min("first_change"), is_pasted=pl.any("is_pasted"))
    start = pl.coalesce("watched_from", "first_change", "taken")
    # A list can end the pods that it lacks only if it is sure to be whole. People trim what they paste, and that a list
    # is of all namespaces is only a guess unless its source says so.
    is_guessed_wide = pl.col("everywhere") & pl.col("stated").ne_missing(EVERYWHERE)
    is_surely_whole = pl.col("listed") & ~is_guessed_wide & pl.col("is_pasted").ne_missing(True)
    return (
        _with_namespaces(claims, contents)
        .join(changes, on=["file", "kind"], how="left")
        .select(
            *("kind", "namespace", "everywhere", "listed"),
            listed_at=pl.when(is_surely_whole & pl.col("watched")).then(start).when(is_surely_whole).then("taken"),
            watched_from=pl.when("watched").then(start),
            watched_to=pl.when("watched").then("taken"),
            resolution_s="resolution_s",
        )
        .unique()
        .sort(pl.all())
    )


def covers(covered: pl.DataFrame, kind: str, how: str = "listed") -> pl.Expr:
    """Whether the kind was `listed`, or `watched`, in a row's namespace."""
    rows = covered.filter(pl.col("kind") == kind, IS_WATCHED if how == "watched" else how)
    if rows.is_empty() or rows["everywhere"].any() or not KINDS[kind].namespaced:
        return pl.lit(not rows.is_empty())
    return pl.col("namespace").is_in(rows["namespace"].implode(), nulls_equal=True)


def gaps_between(covered: pl.DataFrame) -> list[Gap]:
    """The spans between the end of one watch of the pods and the next watch or list."""
    looks = covered.filter(pl.col("kind") == "Pod", "listed", pl.col("listed_at").is_not_null()).sort("listed_at")
    if looks["watched_to"].null_count() == looks.height:
        return []
    known_until = pl.when(pl.col("watched_to").cum_count() > 0).then(pl.coalesce("watched_to", "listed_at")).cum_max()
    allowed = pl.when(pl.col("watched_to").is_null()).then(SAME_CAPTURE).otherwise(_RESUMED_WITHIN)
    holes = looks.with_columns(since=known_until.shift()).filter(pl.col("listed_at") - pl.col("since") > allowed)
    return [Gap("Pod", start, end, "nothing was recorded") for start, end in holes.select("since", "listed_at").rows()]


def _contents(frames: dict[str, pl.DataFrame]) -> pl.DataFrame:
    """What each file holds of each kind and namespace."""
    filled = [name for name, rows in frames.items() if name != CONTAINERS.name and (rows.height or name == PODS.name)]
    return collected(pl.concat(_contents_of(name, frames[name]) for name in filled))


def _contents_of(table: str, frame: pl.DataFrame) -> pl.LazyFrame:
    rows = frame.lazy().filter(~pl.col("is_incidental"))
    is_change = pl.col("change").is_in(["MODIFIED", "DELETED"])
    is_stream = pl.col("change").is_not_null() & (pl.col("times_from") != "samples")
    if table == EVENTS.name:
        # What a log makes of calls and intervals is the pods' history, and not the cluster's events.
        is_logged = pl.col("is_derived")
        rows = rows.with_columns(
            kind=pl.when(is_logged).then(pl.lit("Pod")).otherwise(pl.lit("Event")),
            is_telling=pl.col("kind").is_in(["Pod", *WORKLOAD_KINDS]),
            is_stream=is_logged | is_stream,
            changed=pl.when(is_logged | is_change).then("last"),
        )
    else:
        kinds = [name for name, kind in KINDS.items() if kind.table.name == table]
        rows = rows.with_columns(
            kind="kind" if kinds[1:] else pl.lit(kinds[0]),
            namespace="namespace" if "namespace" in frame else pl.lit(None, pl.String),
            is_telling=True,
            is_stream=is_stream,
            changed=pl.when(is_change).then("changed"),
        )
    return rows.group_by("file", "kind", "namespace").agg(
        pl.any("is_telling", "is_stream"),
        is_pasted=(pl.col("times_from") == "ages").any(),
        first_change=pl.coalesce("seen", "changed").min(),
        objects=pl.len(),
    )


def _implied(contents: pl.DataFrame) -> pl.DataFrame:
    """A stream was watched. Many loose events are all there were, and so are the pods of a collector's tree."""
    many = pl.col("objects").sum().over("kind", "namespace")
    is_export = (pl.col("kind") == "Event") & (many >= _LOOSE_EVENTS)
    is_tree = (pl.col("kind") == "Pod") & pl.col("is_dated") & (many > 1) & ~pl.col("is_stream")
    implied = contents.filter(~pl.col("is_pasted")).select(
        "kind", "file", stated=pl.lit(None, pl.String), listed=is_export | is_tree, watched="is_stream"
    )
    return implied.filter(pl.col("listed") | pl.col("watched"))


def _with_namespaces(claims: pl.DataFrame, contents: pl.DataFrame) -> pl.DataFrame:
    """A list that does not state its namespace is of those that it holds, and with two or more, of all."""
    held = contents.filter(pl.col("kind") != "Node", "is_telling").select("file", "namespace").unique()
    wide = held.drop_nulls().group_by("file").len().filter(pl.col("len") > 1).select("file")
    unstated = claims.filter(pl.col("stated").is_null())
    # An empty list is placed by its path, such as events/shop.json.
    in_path = (
        pl.col("source").str.replace(r"\.\w+$", "").str.split("/").list.set_intersection(held["namespace"].implode())
    )
    is_everywhere = pl.col("stated") == EVERYWHERE
    placed = [
        claims.drop_nulls("stated").with_columns(
            namespace=pl.when(~is_everywhere).then("stated"), everywhere=is_everywhere
        ),
        unstated.join(held, on="file"),
        unstated.join(wide, on="file").with_columns(everywhere=True),
        unstated.filter(kind="Node"),
        unstated.join(held, on="file", how="anti").with_columns(namespace=in_path.list.first()).drop_nulls("namespace"),
    ]
    return pl.concat(placed, how="diagonal").with_columns(pl.col("everywhere").fill_null(False))
