"""Which kinds were listed or watched, where and when. Only there does the absence of an object mean something."""

from collections.abc import Sequence
from datetime import timedelta

import polars as pl

from podlife_kit.core.capture.expressions import TIME, collected
from podlife_kit.core.capture.shown import IS_PARTIAL
from podlife_kit.core.kube.kinds import CONTAINERS, EVENTS, KINDS, NODES, PODS, WORKLOAD_KINDS
from podlife_kit.core.readers.observations import EVERYWHERE, Gap, Listing

SCHEMA = pl.Schema(
    {"kind": pl.String(), "namespace": pl.String(), "everywhere": pl.Boolean(), "listed": pl.Boolean()}
    | {"listed_at": TIME, "watched_from": TIME, "watched_to": TIME, "resolution_s": pl.Float64()}
)
SAME_CAPTURE = timedelta(seconds=60)
# Samples miss what comes and goes between them, so they are no watch.
IS_WATCHED = pl.col("watched_to").is_not_null() & pl.col("resolution_s").is_null()
_LISTINGS = pl.Schema(
    {"kind": pl.String, "file": pl.UInt32, "stated": pl.String, "listed": bool, "watched": bool, "resolution_s": float}
)
_LOOSE_EVENTS = 5  # so many outside any list are an export, and fewer are strays
_RESUMED_WITHIN = timedelta(seconds=3)


def coverage(frames: dict[str, pl.DataFrame], listings: Sequence[Listing], files: pl.DataFrame) -> pl.DataFrame:
    """One row for each kind, namespace and time. `files` is what the clock says of each file."""
    contents = _contents(frames).join(files.select("file", "is_dated"), on="file")
    claims = pl.concat([pl.DataFrame(listings, _LISTINGS, orient="row"), _implied(contents)], how="diagonal")
    claims = claims.group_by("kind", "file", "stated").agg(pl.any("listed", "watched"), pl.max("resolution_s"))
    # Events about a node or a Service do not show that those of pods were collected.
    strays = contents.group_by("file", "kind").agg(is_stray=~pl.col("is_telling").any())
    claims = claims.join(strays, on=["file", "kind"], how="left").join(files, on="file")
    claims = claims.filter(pl.col("stated").is_not_null() | pl.col("is_stray").ne_missing(True))
    changes = contents.group_by("file", "kind").agg(pl.min("first_change"), is_text=pl.any("is_text"))
    start = pl.coalesce("watched_from", "first_change", "taken")
    return (
        _placed(claims, contents)
        .join(changes, on=["file", "kind"], how="left")
        .select(
            *("kind", "namespace", "everywhere", "listed"),
            # People trim what they paste, and a list of one namespace says nothing sure of another.
            listed_at=pl.when(
                pl.col("listed") & ~pl.col("everywhere").xor(pl.col("stated").eq_missing(EVERYWHERE))
            ).then(pl.when(pl.col("is_text").ne_missing(True)).then(pl.when("watched").then(start).otherwise("taken"))),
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

    def summary(name: str, frame: pl.DataFrame) -> pl.LazyFrame:
        kinds = [kind for kind in KINDS.values() if kind.table.name == name]
        is_logged = (pl.col("form") == "log") & (name == EVENTS.name)
        is_telling = pl.col("kind").is_in(["Pod", *WORKLOAD_KINDS]) if name == EVENTS.name else pl.lit(True)
        # What a log makes of calls and intervals is the pods' history, and not the cluster's events.
        kind = pl.col("kind") if kinds[1:] else pl.when(is_logged).then(pl.lit("Pod")).otherwise(pl.lit(kinds[0].name))
        is_change = is_logged | pl.col("change").is_in(["MODIFIED", "DELETED"])
        return (
            frame.lazy()
            .filter(~IS_PARTIAL)
            .select(
                "file",
                kind=kind,
                namespace=pl.lit(None, pl.String) if name == NODES.name else "namespace",
                is_telling=is_telling,
                is_text=pl.col("form") == "text",
                is_stream=(is_logged | pl.col("change").is_not_null()) & (pl.col("form") != "metrics"),
                first_change=pl.coalesce("seen", pl.when(is_change).then("last" if name == EVENTS.name else "changed")),
            )
            .group_by("file", "kind", "namespace")
            .agg(pl.any("is_telling", "is_text", "is_stream"), pl.min("first_change"), objects=pl.len())
        )

    filled = {name: frame for name, frame in frames.items() if frame.height or name == PODS.name}
    return collected(pl.concat(summary(name, frame) for name, frame in filled.items() if name != CONTAINERS.name))


def _implied(contents: pl.DataFrame) -> pl.DataFrame:
    """A stream was watched. Many loose events are all there were, and so are the pods of a collector's tree."""
    many = pl.col("objects").sum().over("kind", "namespace")
    is_export = (pl.col("kind") == "Event") & (many >= _LOOSE_EVENTS)
    is_tree = (pl.col("kind") == "Pod") & pl.col("is_dated") & (many > 1) & ~pl.col("is_stream")
    implied = contents.filter(~pl.col("is_text")).select(
        "kind", "file", stated=pl.lit(None, pl.String), listed=is_export | is_tree, watched="is_stream"
    )
    return implied.filter(pl.col("listed") | pl.col("watched"))


def _placed(claims: pl.DataFrame, contents: pl.DataFrame) -> pl.DataFrame:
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
