"""Works out which moment each view of an object shows, where the views come from unlike sources.

Each object has one reference: the latest of its fullest views. Every other view is held against it.

    it shows the same moment    it is merged into the reference
    it shows a later one        it becomes a revision after the reference
    it shows an earlier one     it becomes a revision before it if it is part of a stream, and is dropped if not

Views with resource versions need none of this, since those order them.
"""

import polars as pl

from podlife_kit.core.capture.coverage import SAME_CAPTURE
from podlife_kit.core.capture.expressions import IS_FIRST_HAND
from podlife_kit.core.capture.views import OF_THE_VIEW
from podlife_kit.core.kube.reasons import STARTING

BEFORE, AMONG, AFTER = -1, 0, 1  # a view's `place`, relative to the fullest views

_IS_SAMPLE = pl.col("times_from") == "samples"
_IS_STREAMED = pl.col("change").is_not_null()
_IS_DELETION = pl.col("change").eq_missing("DELETED")
_HAS_VERSION = pl.col("resource_version").is_not_null()
_KIND_OF_SOURCE = ("times_from", "is_derived", "is_incidental")
_FILLED_FIELDS = pl.sum_horizontal(pl.exclude(OF_THE_VIEW).is_not_null())


def _by_priority(*tests: pl.Expr) -> pl.Expr:
    """A number that sorts rows by the first test, then by the second, and so on."""
    return pl.sum_horizontal(test.cast(pl.Int32) * 2**power for power, test in enumerate(reversed(tests)))


def fullness_of_pods() -> pl.Expr:
    """Metrics count as showing a status and containers. They come after an object that does, and before text."""
    shows_all = pl.all_horizontal("shows_status", "shows_containers", "shows_deletion", "shows_spec", "shows_node")
    # Each revision of a watch shows what the others do, though a new pod has no status yet.
    is_complete = IS_FIRST_HAND & (_IS_STREAMED | (shows_all & _HAS_VERSION))
    has_status, has_containers = (
        pl.col(name) | _IS_SAMPLE | is_complete for name in ("shows_status", "shows_containers")
    )
    return _by_priority(is_complete, has_status, has_containers, IS_FIRST_HAND, _IS_SAMPLE)


def fullness_of_others() -> pl.Expr:
    has_state = pl.any_horizontal(pl.col("^(?:ready|current|used|phase|allowed)$").is_not_null(), False)
    return _by_priority(has_state, IS_FIRST_HAND, _HAS_VERSION)


def needs_placing(keys: list[str]) -> pl.Expr:
    """Whether an object's views are anything but a plain history, in which each is a revision and all are alike."""
    differ_in_fullness = pl.col("fullness").n_unique().over(keys) > 1
    have_no_order = ((~_HAS_VERSION).any() & ~_IS_STREAMED.any() & (pl.len() > 1)).over(keys)
    is_a_trimmed_copy = _HAS_VERSION & (_FILLED_FIELDS.n_unique().over(*keys, "resource_version") > 1)
    # The readers of text, logs and metrics each put their own views in order.
    is_one_timeline = (
        ~IS_FIRST_HAND.any() & (pl.col("times_from").n_unique() == 1) & (pl.col("is_derived").n_unique() == 1)
    ).over(keys)
    return (differ_in_fullness | have_no_order | is_a_trimmed_copy.any().over(keys)) & ~is_one_timeline


def placed_pods(pods: pl.DataFrame, containers: pl.DataFrame) -> pl.DataFrame:
    """Where times do not tell, a view is later if it shows a deletion, more restarts, or worse trouble."""
    is_failing = (pl.col("state") != "running") & ~pl.col("reason").is_in([*STARTING, "Completed"])
    states = containers.group_by("revision").agg(_restarts=pl.max("restarts"), _is_failing=is_failing.any())
    deleting = pl.when("shows_deletion").then(pl.col("deleting").cast(pl.Int64))
    trouble = pl.when("_is_failing").then(2).when("shows_status").then((~pl.col("ready")).cast(pl.Int64))
    views = pods.join(states, on="revision", how="left", maintain_order="left")
    return _placed(views, ["uid"], [deleting, pl.col("_restarts"), trouble]).drop("_restarts", "_is_failing")


def placed_others(rows: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    """Where times do not tell, a view is later if it shows the object less ready."""
    ready = pl.col("ready") if "ready" in rows else pl.lit(None, pl.Int64)
    is_a_condition = rows.schema.get("ready") == pl.String
    readiness = (ready == "True" if is_a_condition else ready).cast(pl.Int64)
    return _placed(rows, keys, [-readiness])


def _placed(views: pl.DataFrame, keys: list[str], decline: list[pl.Expr]) -> pl.DataFrame:
    """The views that count, best first, each with its `place` and `moment`. `decline` are numbers that tend to grow."""
    views = views.with_columns(_filled=_FILLED_FIELDS, _is_deletion=_IS_DELETION)
    views = views.sort("fullness", "_is_deletion", "resource_version", "at", "_filled", "source")
    views = views.with_columns(_is_versioned=_HAS_VERSION & _reference(_HAS_VERSION, keys))
    views = views.with_columns(place=_place(keys, decline))
    # A pod that metrics still show was there for that long, whatever else shows it.
    views = views.with_columns(pl.max_horizontal("last_seen", pl.when(_IS_SAMPLE).then("last_seen").max().over(keys)))
    views = _with_moments(views, keys).filter((pl.col("place") != BEFORE) | _adds_history(keys))
    leads = pl.col("revision") == pl.col("moment")
    best_first = views.sort(leads, "fullness", "_filled", "source", "at", "revision", descending=True, nulls_last=True)
    return best_first.drop("_filled", "_is_deletion", "_is_versioned")


def _reference(value: pl.Expr | str, keys: list[str]) -> pl.Expr:
    """The value in the object's reference view, which `_placed` has sorted last."""
    return (pl.col(value) if isinstance(value, str) else value).last().over(keys)


def _place(keys: list[str], decline: list[pl.Expr]) -> pl.Expr:
    """The first rule that fits decides."""
    is_reference = pl.col("revision") == _reference("revision", keys)
    ended = _reference(_IS_DELETION, keys)
    is_superseded = _IS_STREAMED & (pl.col("at") < pl.max("at").over(*keys, *_KIND_OF_SOURCE))
    changed, last_seen = _reference("changed", keys), _reference("last_seen", keys)
    steps = [number - _reference(number, keys) for number in decline]
    return (
        pl.when(pl.col("_is_versioned") | is_reference)
        .then(AMONG)
        # Samples are never merged into an object. They only carry its history on, or lead up to it.
        .when(_IS_SAMPLE & (pl.col("at") > last_seen) & ~ended)
        .then(AFTER)
        .when(_IS_SAMPLE | is_superseded | ended | (pl.col("seen") < changed - SAME_CAPTURE))
        .then(BEFORE)
        .when(pl.col("seen") > last_seen + SAME_CAPTURE)
        .then(AFTER)
        .otherwise(pl.coalesce(*(pl.when(step != 0).then(step.sign()) for step in steps), AMONG))
        .cast(pl.Int32)
    )


def _with_moments(views: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    """A `moment` is named by the revision that leads it. Of the copies of one version, that is the least trimmed."""
    best_copy = (
        pl.col("revision").sort_by("_filled", _IS_STREAMED).last().over(*keys, "resource_version", "_is_deletion")
    )
    views = views.with_columns(moment=pl.when("_is_versioned").then(best_copy).otherwise("revision"))
    joins_the_reference = ~pl.col("_is_versioned") & (pl.col("place") == AMONG)
    return views.with_columns(moment=pl.when(joins_the_reference).then(_reference("moment", keys)).otherwise("moment"))


def _adds_history(keys: list[str]) -> pl.Expr:
    """Whether an earlier view is part of a stream, at a time of which no better stream tells."""
    precedes_objects = (pl.col("at") < pl.when(IS_FIRST_HAND).then("at").min().over(keys)).fill_null(True)
    reference_is_a_snapshot = ~_reference(_IS_STREAMED, keys)
    of_a_stream = _IS_STREAMED & (reference_is_a_snapshot | (pl.col("is_derived") & precedes_objects))
    return pl.when(_IS_SAMPLE).then(precedes_objects).otherwise(of_a_stream)
