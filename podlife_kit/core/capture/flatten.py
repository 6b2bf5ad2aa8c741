"""Encoded objects as rows: the columns that `kube/kinds.py` declares, and those computed from them."""

from collections.abc import Callable
from functools import cache

import msgspec
import polars as pl

from podlife_kit.common.units import parse_quantity
from podlife_kit.core.capture import paths, shown
from podlife_kit.core.capture.expressions import TIME, collected, plausible
from podlife_kit.core.capture.masking import with_messages_as_kept
from podlife_kit.core.kube.columns import Table
from podlife_kit.core.kube.kinds import CONTAINERS, EVENTS, NODES, PODS, QUOTAS, WORKLOADS
from podlife_kit.core.kube.schema import Container, ContainerStatus, Object, Usage

_PROVENANCE = {
    "metadata.resourceVersion": pl.col("metadata")
    .struct["resourceVersion"]
    .cast(pl.Int64, strict=False)
    .alias("resource_version"),
    "podlifeChange": pl.col("podlifeChange").alias("change"),
    "seen": plausible(pl.col("seen")),
    "listed": pl.col("listed").fill_null(False).alias("relisted"),
    "podlifeForm": pl.col("podlifeForm").fill_null("object").alias("form"),
    "podlifeFile": pl.col("podlifeFile").cast(pl.UInt32).alias("file"),
    "podlifeLine": pl.col("podlifeLine").alias("line"),
}
_CONTAINER_LISTS = {"spec": ("initContainers", "containers"), "status": ("initContainerStatuses", "containerStatuses")}
_STATES = ("waiting", "running", "terminated")
_LONGEST_S = 2**31
_KEPT = pl.exclude("^_.*$")


class _OneContainer(msgspec.Struct):
    spec: Container
    status: ContainerStatus


def flatten(table: Table, batch: bytes, first_row: int) -> dict[str, pl.DataFrame]:
    """By table: pods give their containers too. `revision` numbers the rows from `first_row`."""
    return {name: with_messages_as_kept(name, rows) for name, rows in _rows(table, batch, first_row).items()}


def _rows(table: Table, batch: bytes, first_row: int) -> dict[str, pl.DataFrame]:
    if not batch and table is not PODS:  # planning how to fill the columns would take longer than a paste does
        rows = pl.LazyFrame(schema=_provenance_schema() | paths.dtypes(Object, table))
    else:
        objects = pl.read_json(batch or b"[]", schema=_read_schema(table)).lazy().with_row_index("revision", first_row)
        rows = paths.with_declared(objects, Object, table, "revision", *_PROVENANCE.values())
    if "message" in table.columns:  # copied from a web page, it must still match
        rows = rows.with_columns(pl.col("message").str.replace_all("\u00a0", " ", literal=True))
    if table is not EVENTS:
        written, transitions = pl.col("_written").list.max(), pl.col("_transitions").list.max()
        rows = rows.with_columns(changed=pl.max_horizontal("created", plausible(written), plausible(transitions)))
    if table is PODS:
        containers = collected(_containers(objects))
        return {PODS.name: collected(_pods(rows, containers.lazy()).select(_KEPT)), CONTAINERS.name: containers}
    rows = _quotas(rows, batch, first_row) if table is QUOTAS else _COMPUTED.get(table, pl.LazyFrame.lazy)(rows)
    rows = rows.select(_KEPT)
    return {table.name: collected(rows) if batch else rows.collect_schema().to_frame()}


@cache
def _provenance_schema() -> pl.Schema:
    objects = pl.LazyFrame(schema=paths.schema_for(Object, _PROVENANCE)).with_row_index("revision")
    return objects.select("revision", *_PROVENANCE.values()).collect_schema()


@cache
def _read_schema(table: Table) -> dict[str, pl.DataType]:
    lists = [f"{part}.{name}" for part, names in _CONTAINER_LISTS.items() for name in names] if table is PODS else []
    return paths.schema_for(Object, [*_PROVENANCE, *paths.all_paths(table), *lists])


def _pods(pods: pl.LazyFrame, containers: pl.LazyFrame) -> pl.LazyFrame:
    grace_s = pl.col("grace_s").clip(0, _LONGEST_S)
    requested = plausible(pl.col("deadline") - pl.duration(seconds=grace_s.fill_null(30)))
    # Metrics give the deadline and no grace period, so the first scrape that has it dates the request.
    first_sight = pl.when(pl.col("deadline").is_not_null()).then(pl.min_horizontal("seen", "deadline"))
    requested = pl.when(form="metrics").then(first_sight).otherwise(requested)
    last_run = containers.group_by("revision").agg(_ran=pl.max_horizontal("started", "finished", "last_finished").max())
    is_deleting = pl.col("deadline").is_not_null() | pl.col("_deletion_grace_s").is_not_null()
    pods = pods.join(last_run, on="revision", how="left", maintain_order="left").with_columns(
        grace_s,
        pl.col("active_deadline_s").clip(0, _LONGEST_S),
        pl.col("within_grace").fill_null(False),
        pl.col("age_slack_s").fill_null(0),
        deleting=is_deleting | pl.col("deleting").fill_null(False),
        deletion_requested=requested,
        gated=pl.col("scheduling_gates").list.len().fill_null(0) > 0,
        unscheduled_reason=pl.when(pl.col("_unscheduled").is_not_null()).then(
            pl.col("unscheduled_reason").fill_null("Unknown")
        ),
        changed=pl.max_horizontal("changed", "accepted", requested, "_ran"),
    )
    return shown.with_what_is_shown(pods, containers)


def _containers(objects: pl.LazyFrame) -> pl.LazyFrame:
    def listed(part: str) -> pl.LazyFrame:
        items = pl.concat(
            objects.select("revision", pl.col(part).struct[name].alias(part), init=name.startswith("init"))
            for name in _CONTAINER_LISTS[part]
        )
        return items.explode(part).drop_nulls(part).with_columns(container=pl.col(part).struct["name"].fill_null(""))

    keys = ["revision", "init", "container"]
    joined = listed("spec").join(listed("status"), on=keys, how="full", coalesce=True, maintain_order="left_right")
    state = pl.col("status").struct["state"].struct
    named_state = pl.coalesce(pl.when(state[name].is_not_null()).then(pl.lit(name)) for name in _STATES)
    rows = paths.with_declared(
        joined, _OneContainer, CONTAINERS, *keys, named_state.alias("state"), *_probe("startup"), *_probe("liveness")
    )
    is_sidecar = pl.col("init") & pl.col("_restart_policy").eq_missing("Always")
    return rows.with_columns(
        pl.when(pl.col(TIME).dt.epoch() != 0).then(pl.col(TIME)),  # runtimes give the epoch for what never started
        role=pl.when(is_sidecar).then(pl.lit("sidecar")).when("init").then(pl.lit("init")).otherwise(pl.lit("main")),
    ).select(_KEPT.exclude("init"))


def _probe(name: str) -> tuple[pl.Expr, pl.Expr]:
    probe = pl.col("spec").struct[f"{name}Probe"]
    threshold = pl.when(probe.is_not_null()).then(probe.struct["failureThreshold"].fill_null(3))
    budget = probe.struct["initialDelaySeconds"].fill_null(0) + threshold * probe.struct["periodSeconds"].fill_null(10)
    return threshold.alias(f"{name}_threshold"), budget.alias(f"{name}_budget_s")


def _events(events: pl.LazyFrame) -> pl.LazyFrame:
    first = pl.coalesce("first", "last", "_created")
    return events.with_columns(
        pl.col("reason", "message").fill_null(""),
        pl.col("count").fill_null(1).clip(1),
        namespace=pl.when(pl.col("kind").ne_missing("Node")).then("namespace"),
        container=pl.col("_field").str.extract(r"\{(.*)\}"),
        init=pl.col("_field").str.starts_with("spec.initContainers").fill_null(False),
        first=first,
        last=pl.max_horizontal(first, "last"),
    )


def _nodes(nodes: pl.LazyFrame) -> pl.LazyFrame:
    def has_taint(name: str) -> pl.Expr:
        keys = pl.col("_taints").list.eval(pl.element().struct["key"])
        return keys.list.contains(f"node.kubernetes.io/{name}").fill_null(False)

    def latest(items: str, field: str) -> pl.Expr:
        return plausible(pl.col(items).list.eval(pl.element().struct[field]).list.max())

    each = pl.element().struct
    pressure = pl.col("_conditions").list.filter(each["type"].str.ends_with("Pressure") & (each["status"] == "True"))
    return nodes.with_columns(
        unreachable=pl.col("ready").eq_missing("Unknown") | has_taint("unreachable"),
        out_of_service=has_taint("out-of-service"),
        pressure=pressure.list.eval(each["type"]),
        changed=pl.max_horizontal(
            "changed", latest("_conditions", "lastHeartbeatTime"), latest("_taints", "timeAdded")
        ),
    )


def _workloads(workloads: pl.LazyFrame) -> pl.LazyFrame:
    # The API leaves out a count of zero.
    counts_ready = shown.IS_WHOLE & pl.col("current").is_not_null() & (pl.col("kind") != "Job")
    is_whole = pl.any_horizontal(pl.col("_generation", "update_revision").is_not_null())
    return workloads.with_columns(
        pl.col("suspended").fill_null(False),
        updated=pl.coalesce("updated", pl.when(is_whole).then(0)),
        ready=pl.coalesce("ready", pl.when(counts_ready).then(0)),
    )


def _quotas(quotas: pl.LazyFrame, batch: bytes, first_row: int) -> pl.LazyFrame:
    """One row for each resource of each revision. Resource names are map keys, which polars cannot read."""
    amounts: list[tuple[int, str, float | None, float | None]] = []
    for revision, quota in enumerate(msgspec.json.decode(batch or b"[]", type=list[Object]), first_row):
        usage = quota.status.total if quota.status and isinstance(quota.status.total, Usage) else quota.status
        hard = (usage and usage.hard) or (quota.spec and quota.spec.hard) or {}
        used = (usage and usage.used) or {}
        amounts += [(revision, name, parse_quantity(hard[name]), parse_quantity(used.get(name))) for name in hard]
    schema = pl.Schema({"revision": pl.UInt32, "resource": pl.String, "hard": pl.Float64, "used": pl.Float64})
    # Only a write dates the usage.
    dated = quotas.with_columns(changed=plausible(pl.col("_written").list.max()))
    return dated.join(pl.LazyFrame(amounts, schema, orient="row"), on="revision", maintain_order="left")


_COMPUTED: dict[Table, Callable[[pl.LazyFrame], pl.LazyFrame]] = {EVENTS: _events, NODES: _nodes, WORKLOADS: _workloads}
