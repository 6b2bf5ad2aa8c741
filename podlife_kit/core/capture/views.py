"""Merges views of one object field by field, so that adding a view never erases a fact.

A lesser view, such as a table's row or a trimmed object, joins the fullest one unless it shows another moment. Then it
stays a revision of its own, before or after, and borrows what never changes.
"""

import polars as pl

from podlife_kit.core.capture.coverage import SAME_CAPTURE
from podlife_kit.core.capture.shown import IS_WHOLE, SHOWS
from podlife_kit.core.kube.kinds import PODS
from podlife_kit.core.kube.reasons import STARTING

_IS_SAMPLE = pl.col("form") == "metrics"
_HOW_READ: tuple[str, ...] = (
    "revision",
    "resource_version",
    "change",
    "seen",
    "relisted",
    "form",
    "source",
    "line",
    "at",
    "changed",
)
_HOW_READ += ("times_from", "is_derived", "is_incidental", "shows_owner", "shows_finalizers", "shows_tolerations")
_HOW_READ += ("shows_transitions", "shows_taints", "shows_counts")
_CONTAINER_SPEC = r"^(?:image|memory_limit|readiness_\w+|\w+_threshold|\w+_budget_s)$"
_UNSAMPLED_SPEC = ("strategy", "max_unavailable", "max_surge", "partition", "min_ready_s", "selector")
_POD_SPEC = [
    name
    for name, column in PODS.columns.items()
    if column.paths and column.paths[0].startswith(("spec.", "metadata.")) and not name.startswith("_")
    if name not in ("deadline", "finalizers", "scheduling_gates")
]


def with_shared_uids(rows: pl.DataFrame, named_by: tuple[str, ...]) -> pl.DataFrame:
    """A view without a uid is of the latest object of its name. Pasted text may not even give the namespace."""
    if (
        rows["uid"].null_count() in (0, rows.height)
        and not rows.get_column("namespace", default=rows["name"]).has_nulls()
    ):
        return rows
    if "namespace" in named_by:
        namespaces = pl.col("namespace").drop_nulls()
        only = pl.when(namespaces.n_unique() == 1).then(namespaces.first()).over(set(named_by) - {"namespace"})
        rows = rows.with_columns(namespace=pl.coalesce("namespace", only))
    is_real = ~pl.col("uid").str.contains(":", literal=True)
    latest = pl.when(is_real).then("uid").sort_by("created", "uid").drop_nulls().last().over(named_by)
    return rows.with_columns(uid=pl.coalesce("uid", latest))


def fuse(rows: pl.DataFrame, *within: str) -> pl.DataFrame:
    """For kinds other than pods. A lesser view counts as later only where it shows the object less ready."""
    ready = pl.col("ready") if "ready" in rows else pl.lit(None, pl.Int64)
    readiness = ready == "True" if rows.schema.get("ready") == pl.String else ready
    has_state = pl.any_horizontal(pl.col("^(?:ready|current|used|phase|allowed)$").is_not_null(), False)
    rank = 4 * has_state + 2 * IS_WHOLE + pl.col("resource_version").is_not_null()
    keys = ["uid", *within]
    mixed, plain = _split(rows.with_columns(rank=rank), keys)
    fused = _fused(_placed(mixed, keys, [-readiness.cast(pl.Int64)]), keys) if mixed.height else mixed
    fused = fused.with_columns(
        pl.coalesce(name, pl.when(_IS_SAMPLE).then(_best(name).over(keys))) for name in _UNSAMPLED_SPEC if name in rows
    )
    return pl.concat([plain, fused.select(plain.columns)]).drop("rank")


def fuse_pods(pods: pl.DataFrame, containers: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    rank = 8 * pl.col("shows_status") + 4 * pl.col("shows_containers") + 2 * IS_WHOLE
    # Each revision of a watch shows what the others do, though a new pod has no status yet.
    is_watched = IS_WHOLE & pl.col("change").is_not_null()
    is_whole = is_watched | (IS_WHOLE & pl.all_horizontal(SHOWS) & pl.col("resource_version").is_not_null())
    rank = pl.when(is_whole).then(16).when(_IS_SAMPLE).then(13).otherwise(rank)
    mixed, plain = _split(pods.with_columns(rank=rank), ["uid"])
    if mixed.is_empty():
        return plain.drop("rank"), containers
    is_failing = (pl.col("state") != "running") & ~pl.col("reason").is_in([*STARTING, "Completed"])
    states = containers.group_by("revision").agg(_restarts=pl.max("restarts"), _is_failing=is_failing.any())
    trouble = pl.when("_is_failing").then(2).when("shows_status").then((~pl.col("ready")).cast(pl.Int64))
    progress = [pl.when("shows_deletion").then(pl.col("deleting").cast(pl.Int64)), pl.col("_restarts"), trouble]
    placed = _placed(_on_one_clock(mixed).join(states, on="revision", how="left"), ["uid"], progress)
    is_fullest = pl.col("rank") == pl.col("rank").max().over("uid")
    fused = _fused(placed, ["uid"]).with_columns(
        pl.when(~is_fullest)
        .then(_best(name).over("uid"))
        .otherwise(pl.coalesce(name, _best(name).over("uid")))
        .alias(name)
        for name in _POD_SPEC
        if name != "node"
    )
    fused = fused.with_columns(
        pl.col("shows_spec").any().over("uid"),
        pl.col("node").fill_null(pl.when(pl.col("place") > 0).then(_best("node").over("uid"))),
    )
    own = containers.join(placed.select("revision", "uid", "rank", "moment"), on="revision", maintain_order="left")
    containers = pl.concat(
        [containers.join(placed, on="revision", how="anti"), _fused_containers(own).select(containers.columns)]
    )
    return pl.concat([plain, fused.select(plain.columns)]).drop("rank"), containers


def _split(rows: pl.DataFrame, keys: list[str]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The objects that have unlike views, and the others."""
    rows = rows.with_columns(place=0)
    if rows["uid"].n_unique() == rows.height:
        return rows.clear(), rows
    richness = pl.sum_horizontal(pl.exclude(_HOW_READ).is_not_null())
    is_trimmed = pl.col("resource_version").is_not_null() & (richness.n_unique().over(*keys, "resource_version") > 1)
    is_one_text = (pl.col("form") == "text").all().over(keys)  # its reader has joined those
    is_one_log = pl.col("form").is_in(["log", "kubelet"]).all().over(keys) | _IS_SAMPLE.all().over(keys)
    is_unlike = (pl.col("rank").n_unique().over(keys) > 1) | pl.col("resource_version").is_null().any().over(keys) & (
        pl.len().over(keys) > 1
    ) & pl.col("change").is_null().all().over(keys)
    is_mixed = rows.select((is_unlike | is_trimmed.any().over(keys)) & ~is_one_text & ~is_one_log).to_series()
    return rows.filter(is_mixed), rows.filter(~is_mixed)


def _on_one_clock(pods: pl.DataFrame) -> pl.DataFrame:
    """Text gives a pod's age, and the object its birth, which together date the text."""
    born = pl.when(pl.col("form") != "text").then("created").min().over("uid")
    shift = (born - pl.col("created")).fill_null(pl.duration(seconds=0))
    slack = pl.duration(seconds="age_slack_s")
    # Ages are rounded down, so the text may be as late as it seemed.
    shift = pl.when(shift < 0).then(pl.min_horizontal(shift + slack, pl.duration(seconds=0))).otherwise(shift)
    return pods.with_columns(
        pl.col("seen", "at", "last_seen") + pl.when(form="text").then(shift).otherwise(pl.duration(seconds=0))
    )


def _placed(rows: pl.DataFrame, keys: list[str], progress: list[pl.Expr]) -> pl.DataFrame:
    """Gives each view its `place`, and the `moment` that it shows. `progress` are counts that grow with trouble."""
    richness = pl.sum_horizontal(pl.exclude(_HOW_READ).is_not_null())
    rows = rows.with_columns(richness=richness, is_last=pl.col("change").eq_missing("DELETED"))
    rows = rows.sort("rank", "is_last", "resource_version", "at", "richness", "source")

    def fullest(value: pl.Expr | str) -> pl.Expr:
        return (pl.col(value) if isinstance(value, str) else value).last().over(keys)

    by_state = pl.coalesce(pl.when(step != fullest(step)).then((step - fullest(step)).sign()) for step in progress)
    is_earlier = (pl.col("seen") < fullest("changed") - SAME_CAPTURE) | fullest("is_last")
    by_time = pl.when(is_earlier).then(-1).when(pl.col("seen") > fullest("last_seen") + SAME_CAPTURE).then(1)
    is_peer = pl.col("resource_version").is_not_null() & fullest("resource_version").is_not_null()
    is_past_row = pl.col("change").is_not_null() & (pl.col("at") < pl.col("at").max().over(*keys, "form"))
    place = pl.when(is_peer).then(0).otherwise(pl.coalesce(pl.when(is_past_row).then(-1), by_time, by_state, 0))
    # Samples are dated, and count only before and after what objects show.
    is_later = (pl.col("at") > fullest("last_seen")) & ~fullest("is_last")
    by_date = pl.when(pl.col("revision") == fullest("revision")).then(0).when(is_later).then(1).otherwise(-1)
    rows = rows.with_columns(
        pl.max_horizontal("last_seen", pl.when(_IS_SAMPLE).then("last_seen").max().over(keys)),
        place=pl.when(_IS_SAMPLE).then(by_date).otherwise(place).cast(pl.Int32),
        is_peer=is_peer,
    )
    # An earlier view adds history only where it is a watch's, and no better watch has that time.
    is_history = pl.col("change").is_not_null() & fullest("change").is_null()
    is_before_objects = (pl.col("at") < pl.when(IS_WHOLE).then("at").min().over(keys)).fill_null(True)
    is_history |= (pl.col("form") == "log") & pl.col("change").is_not_null() & is_before_objects
    is_history = pl.when(_IS_SAMPLE).then(is_before_objects).otherwise(is_history)
    is_same = (pl.col("place") < 0) & ~is_history
    same_version = (
        pl.col("revision")
        .sort_by("richness", pl.col("change").is_not_null())
        .last()
        .over(*keys, "resource_version", "is_last")
    )
    rows = rows.with_columns(moment=pl.when("is_peer").then(same_version).otherwise("revision"))
    moment = pl.when(~pl.col("is_peer") & (pl.col("place") == 0)).then(fullest("moment")).otherwise("moment")
    return rows.with_columns(moment=moment).filter(~is_same)


def _best(column: str) -> pl.Expr:
    return pl.col(column).sort_by("rank", maintain_order=True).drop_nulls().last()


def _fused(placed: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    """One row for each moment. Each field comes from the best view that has it."""
    flags = [name for name in (*SHOWS, "deleting", "gated", "last_seen") if name in placed]
    own = [name for name in (*_HOW_READ, "place", "rank") if name in placed and name not in flags]
    fields = pl.exclude(*flags, *own, *keys, "moment")
    in_order = placed.sort(pl.col("revision") == pl.col("moment"), "rank", "richness", "source")
    return in_order.group_by(*keys, "moment").agg(pl.col(flags).max(), pl.col(own).last(), fields.drop_nulls().last())


def _fused_containers(rows: pl.DataFrame) -> pl.DataFrame:
    """A row's one nameless container gives way to real ones, or takes the name of the only one there is."""
    is_named, is_main = pl.col("container") != "", pl.col("role") == "main"
    names = pl.col("container").filter(is_named)
    only_name = pl.when(names.n_unique() == 1).then(names.first()).over("uid", is_main)
    is_told_better = (is_named & pl.col("state").is_not_null() & pl.col("restarts").is_not_null()).any().over("moment")
    rows = rows.filter(is_named | ~is_told_better).with_columns(
        container=pl.when(is_named).then("container").otherwise(only_name.fill_null("")), revision="moment"
    )
    keys = ["revision", "container"]
    ranked = rows.sort("rank", maintain_order=True).with_columns(
        pl.col(_CONTAINER_SPEC).drop_nulls().last().over("uid", "container")
    )
    return ranked.group_by(keys, maintain_order=True).agg(pl.exclude(keys).drop_nulls().last())
