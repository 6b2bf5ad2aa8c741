"""Changes to what pods depend on: ConfigMaps, Secrets, nodes and Services.

A watch or a log shows each with the value before it. A snapshot shows only the last, in the time of its field manager.
"""

from collections.abc import Iterator
from datetime import timedelta

import polars as pl

from podlife_kit.core.capture.changes.rows import OBJECT, SAW_IT_HAPPEN, Captured, occurrences, rows, steps
from podlife_kit.core.kube.kinds import CONFIGS, EVENTS, NODES, SERVICES

_SETTING_UP = timedelta(seconds=2)  # a write this soon after an object's creation is part of making it
_KEEPERS_OF_TAINTS = ["kube-controller-manager", "kubelet"]


def of_configs(capture: Captured) -> Iterator[pl.DataFrame]:
    if capture.tables[CONFIGS.name].height:
        yield config_writes(capture.tables[CONFIGS.name])


def config_writes(history: pl.DataFrame) -> pl.DataFrame:
    """The field is `updated` and not `data`: the writer may have changed only a label."""
    is_deleted = pl.col("change").eq_missing("DELETED")
    is_logged = SAW_IT_HAPPEN & (pl.col("change") == "MODIFIED") & pl.col("data_written").is_null()
    is_new_write = pl.struct("uid", "data_written").is_first_distinct() & _was_rewritten("data")
    writes = history.lazy().filter(is_deleted | is_logged | is_new_write).sort(pl.col("user").is_null(), "uid", "at")
    return rows(
        writes,
        "config",
        time=pl.when(is_deleted | is_logged).then("at").otherwise("data_written"),
        object=OBJECT,
        field=pl.when(is_deleted).then(pl.lit("deleted")).otherwise(pl.lit("updated")),
        by=pl.coalesce("user", pl.when(~is_deleted).then("data_by")),
    )


def of_nodes(capture: Captured) -> Iterator[pl.DataFrame]:
    history = capture.tables[NODES.name].filter("shows_taints")
    if history.is_empty():
        return
    about = {"object": "Node/" + pl.col("name"), "node": pl.col("name")}
    # The others follow from a node's conditions and its cordon, so nobody chose them.
    chosen = pl.col("taints").list.filter(~pl.element().str.contains(r"^node\.(?:cloudprovider\.)?kubernetes\.io/"))
    values = {"unschedulable": pl.col("cordoned").fill_null(False).cast(pl.String), "taints": _listed(chosen)}
    yield from _watched(history, "node", values, about)
    firsts = history.lazy().unique("uid", keep="first", maintain_order=True)
    cordoned = pl.coalesce("unschedulable_written", "cordoned_since")
    is_tainted = (chosen.list.len() > 0) & _was_rewritten("taints") & ~pl.col("taints_by").is_in(_KEEPERS_OF_TAINTS)
    for field, found, time in (
        ("unschedulable", firsts.filter("cordoned", cordoned.is_not_null()), cordoned),
        ("taints", firsts.filter(is_tainted), pl.col("taints_written")),
    ):
        yield rows(
            found, "node", "inferred", time=time, field=pl.lit(field), after=values[field], by=f"{field}_by", **about
        )


def of_node_events(capture: Captured) -> Iterator[pl.DataFrame]:
    is_cordon = pl.col("reason") == "NodeNotSchedulable"
    events = capture.tables[EVENTS.name].filter(is_cordon | (pl.col("reason") == "NodeSchedulable"))
    if events.height:
        about = {"object": OBJECT, "node": pl.col("name"), "field": pl.lit("unschedulable")}
        yield rows(occurrences(events), "node", time="time", before=~is_cordon, after=is_cordon, **about)


def of_services(capture: Captured) -> Iterator[pl.DataFrame]:
    history = capture.tables[SERVICES.name].filter(pl.col("times_from") == "dates")
    if history.is_empty():
        return
    about = {"object": "Service/" + pl.col("name")}
    port = pl.element().struct
    ports = pl.col("ports").list.eval(pl.concat_str(port["port"], port["targetPort"], separator=":", ignore_nulls=True))
    values = {"selector": _listed(pl.col("selector")), "ports": _listed(ports)}
    yield from _watched(history, "service", values, about)
    firsts = history.lazy().unique("uid", keep="first", maintain_order=True)
    for field, other in (("selector", "ports"), ("ports", "selector")):
        is_latest = (pl.col(f"{field}_written") > pl.col(f"{other}_written")).fill_null(True)
        found, told = firsts.filter(_was_rewritten(field), is_latest), {"time": f"{field}_written", "by": f"{field}_by"}
        yield rows(found, "service", "inferred", field=pl.lit(field), after=values[field], **told, **about)
    # One manager owns both, so which of its fields it changed is not known.
    found = firsts.filter(_was_rewritten("ports"), pl.col("ports_written") == pl.col("selector_written"))
    yield rows(found, "service", time="ports_written", field=pl.lit("updated"), by="ports_by", **about)


def _watched(
    history: pl.DataFrame, what: str, values: dict[str, pl.Expr], about: dict[str, pl.Expr]
) -> Iterator[pl.DataFrame]:
    for field, value in values.items() if history["uid"].n_unique() < history.height else ():
        time = pl.when(SAW_IT_HAPPEN).then("at").otherwise(f"{field}_written")
        by = pl.coalesce("user", f"{field}_by")
        yield rows(
            steps(history, value), what, time=time, field=pl.lit(field), before="before", after="after", by=by, **about
        )


def _was_rewritten(field: str) -> pl.Expr:
    return pl.col(f"{field}_written") > pl.col("created") + _SETTING_UP


def _listed(items: pl.Expr) -> pl.Expr:
    return items.list.join(",").replace("", None).fill_null("none")
