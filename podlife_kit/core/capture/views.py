"""Makes one row of several views of one object at one moment, so that adding a view never erases a fact.

This is the only place where fields are merged. Which views show the same moment is either stated by their reader,
as for a row and a describe in one paste, or worked out by `placement.py`, as for a paste beside a dump.
"""

import polars as pl

from podlife_kit.core.capture.expressions import collected
from podlife_kit.core.capture.flatten import DELETION_REQUESTED
from podlife_kit.core.kube.kinds import CONTAINERS, PODS, QUOTAS
from podlife_kit.core.readers import trimmed

# These tell of the view and not of the object, so a merged row has those of its best view.
OF_THE_VIEW = (
    *("revision", "resource_version", "change", "seen", "relisted", "at", "changed", "file", "source", "line"),
    *("form", "times_from", "is_derived", "is_incidental"),
    *("shows_owner", "shows_finalizers", "shows_tolerations", "shows_transitions", "shows_taints", "shows_counts"),
)
# Where one of these is false, the view may only have left it out. So it is true if any view has it.
_TRUE_IF_ANY = (
    *("shows_status", "shows_containers", "shows_deletion", "shows_spec", "shows_node"),
    *("deleting", "within_grace", "gated", "has_pre_stop", "suspended", "control_plane", "leaving", "out_of_service"),
)
_UNSCHEDULED = pl.col("unscheduled_reason")
_SPECIAL = {
    # A describe gives a condition without its reason. The `Unknown` that stands for it gives way to a real one.
    "unscheduled_reason": pl.coalesce(_UNSCHEDULED.replace("Unknown", None).drop_nulls().first(), _UNSCHEDULED.max()),
    # The best view of a node may have been cut before its conditions.
    "unreachable": pl.first("unreachable") | pl.col("ready").drop_nulls().first().eq_missing("Unknown"),
}
_OF_A_STATE = ("reason", "message", "started", "finished", "exit_code")

# What a pod keeps all its life. The node is not among them, since a pod has none at first.
_LASTING_OF_A_POD = [
    name
    for name, column in PODS.columns.items()
    if column.paths and column.paths[0].startswith(("spec.", "metadata.")) and not name.startswith("_")
    if name not in ("uid", "node", "deadline", "finalizers", "scheduling_gates")
]
_LASTING_OF_A_CONTAINER = r"^(?:image|\w+_request|\w+_limit|ports|readiness_\w+|\w+_threshold|\w+_budget_s)$"
_OWNER = ("owner_kind", "owner_name", "deployment_config")
_NEVER_SAMPLED = ("strategy", "max_unavailable", "max_surge", "partition", "min_ready_s", "selector")
_IS_NAMED = pl.col("container") != ""


def fused(views: pl.DataFrame, *within: str) -> pl.DataFrame:
    """One row for each `moment`. The views stand best first, and each field comes from the first that has it."""
    keys = ["moment", *within]
    of_the_view = [name for name in OF_THE_VIEW if name in views]
    greatest = [name for name in (*_TRUE_IF_ANY, "last_seen") if name in views]
    special = {name: rule for name, rule in _SPECIAL.items() if name in views}
    fields = pl.exclude(*keys, *of_the_view, *greatest, *special)
    rows = views.group_by(keys, maintain_order=True).agg(
        pl.col(of_the_view).first(), pl.col(greatest).max(), fields.drop_nulls().first(), **special
    )
    return rows.select(views.columns)


def fused_containers(containers: pl.DataFrame, pod_views: pl.DataFrame, one_pod: str = "uid") -> pl.DataFrame:
    """The containers of `fused(pod_views)`. `one_pod` is the column that the views of one pod have in common."""
    views = pod_views.select("revision", "moment", pod=one_pod, fused_revision=pl.first("revision").over("moment"))
    rows = views.join(containers, on="revision", maintain_order="left_right").with_columns(revision="fused_revision")
    rows = _with_names(rows)
    same = ["moment", "container"]
    # A container is in one state at a time: `running` in a describe must not get CrashLoopBackOff from a row.
    state, reason = pl.col("state"), pl.col("reason")
    in_best_state = state == state.drop_nulls().first().over(same)
    best_reason = pl.when(in_best_state).then(reason).drop_nulls().first().over(same)
    agrees = in_best_state & (reason == best_reason).fill_null(True)
    # Only a spec tells a sidecar from an init container.
    is_sidecar = (pl.col("role") == "sidecar").any().over(same)
    rows = rows.with_columns(
        pl.when(agrees).then(pl.col(_OF_A_STATE)), role=pl.when(is_sidecar).then(pl.lit("sidecar")).otherwise("role")
    )
    return fused(rows, "container").select(containers.columns)


def _with_names(containers: pl.DataFrame) -> pl.DataFrame:
    """A table row's nameless container gives way to named ones, or takes the name of the only one there is."""
    is_main = pl.col("role") == "main"
    has_state, has_restarts = pl.col("state").is_not_null(), pl.col("restarts").is_not_null()
    is_told_better = (_IS_NAMED & has_state & has_restarts).any().over("moment")

    def only_name(among: pl.Expr, within: str) -> pl.Expr:
        names = pl.col("container").filter(among)
        return pl.when(names.n_unique() == 1).then(names.first()).over(within, is_main)

    name = pl.coalesce(only_name(_IS_NAMED, "pod"), only_name(_IS_NAMED & (has_state | has_restarts), "moment"))
    # `Pending 0` tells of no container at all: the kubelet has yet to report one.
    says_nothing = ~has_state & (pl.col("restarts").fill_null(0) == 0) & _IS_NAMED.any().over("moment")
    return containers.filter(_IS_NAMED | ~(is_told_better | says_nothing)).with_columns(
        container=pl.when(_IS_NAMED).then("container").otherwise(name.fill_null(""))
    )


def fused_as_stated(frames: dict[str, pl.DataFrame]) -> dict[str, pl.DataFrame]:
    """Merges the views that their reader gave one `moment`. That column is then gone from all tables."""
    tables = dict(frames)
    for name, rows in frames.items():
        if "moment" not in rows:
            continue
        if rows["moment"].count() and name == PODS.name:
            rows, tables[CONTAINERS.name] = _pods_fused_as_stated(rows, frames[CONTAINERS.name])
        elif rows["moment"].count():
            within = ["resource"] if name == QUOTAS.name else []
            rows = _in_place_of_views(rows, fused(_stated_views(rows), *within))
        tables[name] = rows.drop("moment")
    return tables


def _pods_fused_as_stated(pods: pl.DataFrame, containers: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    views = _stated_views(pods)
    own = fused_containers(containers, views, one_pod="moment")
    # One view may give the deadline and another the grace period, or one the containers and another a state.
    rows = fused(views).lazy().with_columns(deletion_requested=DELETION_REQUESTED)
    rows = trimmed.with_containers_shown(rows, own.lazy())
    others = containers.join(views, on="revision", how="anti", maintain_order="left")
    return _in_place_of_views(pods, collected(rows)), pl.concat([others, own])


def _stated_views(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.drop_nulls("moment").with_columns(pl.max("changed").over("moment"))


def _in_place_of_views(rows: pl.DataFrame, merged: pl.DataFrame) -> pl.DataFrame:
    return pl.concat([rows.filter(pl.col("moment").is_null()), merged]).sort("revision", maintain_order=True)


def with_what_lasts(pods: pl.DataFrame, containers: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A pod's revisions borrow from its fullest one what never changes, such as its owner, birth and probes."""
    is_fullest = pl.col("fullness") == pl.max("fullness").over("uid")
    # A lesser view's own value gives way too: a birth that was reckoned from an age is rougher than a stated one.
    lasting = (
        pl.coalesce(pl.when(is_fullest).then(name), pl.col(name).drop_nulls().last().over("uid")).alias(name)
        for name in _LASTING_OF_A_POD
    )
    # A nameless container cannot be given its probes.
    has_nameless = pl.col("revision").is_in(containers.filter(~_IS_NAMED)["revision"].implode())
    pods = pods.sort("fullness", "resource_version", "at", "revision").with_columns(
        *lasting,
        pl.col("node").forward_fill().over("uid", order_by=["place", "resource_version", "seen", "at"]),
        shows_spec=pl.col("shows_spec") | (pl.col("shows_spec").any().over("uid") & ~has_nameless),
    )
    own = pods.select("revision", "uid").join(containers, on="revision", maintain_order="left_right")
    spec = pl.col(_LASTING_OF_A_CONTAINER)
    own = own.with_columns(spec.fill_null(spec.drop_nulls().last().over("uid", "container")))
    return pods, own.select(containers.columns)


def workloads_with_what_lasts(workloads: pl.DataFrame) -> pl.DataFrame:
    """A row of text borrows the owner, and a sample what no metric tells."""

    def borrowed(name: str, may_lack_it: pl.Expr) -> pl.Expr:
        return pl.coalesce(name, pl.when(may_lack_it).then(pl.col(name).drop_nulls().last().over("uid")))

    return workloads.sort("fullness", "resource_version", "at", "revision").with_columns(
        *(borrowed(name, ~pl.col("shows_owner")) for name in _OWNER),
        *(borrowed(name, pl.col("times_from") == "samples") for name in _NEVER_SAMPLED),
    )
