"""Encoded objects as rows: the columns that `kube/kinds.py` declares, and those computed from them."""

from collections.abc import Callable
from functools import cache

import msgspec
import polars as pl

from podlife_kit.common.units import parse_quantity
from podlife_kit.core.capture import paths
from podlife_kit.core.capture.expressions import TIME, collected, plausible
from podlife_kit.core.capture.masking import with_messages_as_kept
from podlife_kit.core.kube.columns import Table
from podlife_kit.core.kube.kinds import CONTAINERS, EVENTS, NODES, PODS, QUOTAS, SERVICES, WORKLOADS
from podlife_kit.core.kube.schema import Container, ContainerStatus, Object, Usage
from podlife_kit.core.readers import trimmed
from podlife_kit.core.readers.observed import API_OBJECT, Observation

# What the reader of each table's objects states, by column: the field of `Shows` that it comes from.
_STATED_OF_ALL = {name: name for name in ("form", "times_from", "is_derived", "is_incidental")}
_SHOWN_PARTS = {
    PODS: ("deletion", "spec", "owner", "finalizers", "tolerations", "transitions"),
    EVENTS: ("count",),
    NODES: ("taints",),
    WORKLOADS: ("owner", "counts"),
    SERVICES: ("spec",),
}
_ENVELOPE = (
    "shows",
    "file",
    "line",
    "seen",
    "changed",
    "change",
    "relisted",
    "moment",
    "object.metadata.resourceVersion",
)
_WRITERS = ("user", "object.metadata.managedFields")
_CONTAINER_LISTS = {"spec": ("initContainers", "containers"), "status": ("initContainerStatuses", "containerStatuses")}
_STATES = ("waiting", "running", "terminated")
_LONGEST_S = 2**31
_KEPT = pl.exclude("^_.*$")
# Kubernetes' defaults.
_GRACE_S, _FAILURE_THRESHOLD, _PROBE_PERIOD_S = 30, 3, 10

# The API states a deletion's deadline and not its request.
DELETION_REQUESTED = plausible(pl.col("deadline") - pl.duration(seconds=pl.col("grace_s").fill_null(_GRACE_S)))


class _OneContainer(msgspec.Struct):
    spec: Container
    status: ContainerStatus


def flatten(table: Table, batch: bytes, first_row: int) -> dict[str, pl.DataFrame]:
    """By table: pods give their containers too. `revision` numbers the rows from `first_row`."""
    return {name: with_messages_as_kept(name, rows) for name, rows in _rows(table, batch, first_row).items()}


def stated_columns(table: Table) -> dict[str, str]:
    """The columns that hold what a reader states, each with its field of `Shows`."""
    return _STATED_OF_ALL | {f"shows_{part}": part for part in _SHOWN_PARTS.get(table, ())}


def _rows(table: Table, batch: bytes, first_row: int) -> dict[str, pl.DataFrame]:
    if not batch and table is not PODS:  # planning how to fill the columns would take longer than a paste does
        rows = pl.LazyFrame(schema=_envelope_schema(table) | paths.dtypes(Object, table))
    else:
        observed = pl.read_json(batch or b"[]", schema=_read_schema(table))
        objects = observed.unnest("object").lazy().with_row_index("revision", first_row)
        rows = paths.with_declared(objects, Object, table, "revision", *_envelope(table))
    if "message" in table.columns:  # copied from a web page, it must still match
        rows = rows.with_columns(pl.col("message").str.replace_all("\u00a0", " ", literal=True))
    if table is not EVENTS:
        written, transitions = pl.col("_written").list.max(), pl.col("_transitions").list.max()
        rows = rows.with_columns(
            changed=pl.max_horizontal("created", "_changed", plausible(written), plausible(transitions))
        )
    if table is PODS:
        containers = collected(_containers(objects))
        return {PODS.name: collected(_pods(rows, containers.lazy()).select(_KEPT)), CONTAINERS.name: containers}
    rows = _quotas(rows, batch, first_row) if table is QUOTAS else _COMPUTED.get(table, pl.LazyFrame.lazy)(rows)
    rows = rows.select(_KEPT)
    return {table.name: collected(rows) if batch else rows.collect_schema().to_frame()}


@cache
def _envelope(table: Table) -> list[pl.Expr]:
    """The columns that say how an object was seen."""
    columns = [
        pl.col("metadata").struct["resourceVersion"].cast(pl.Int64, strict=False).alias("resource_version"),
        pl.col("change"),
        plausible(pl.col("seen")),
        pl.col("relisted").fill_null(False),
        pl.col("file").cast(pl.UInt32),
        pl.col("line"),
        pl.col("moment"),
        pl.col("changed").alias("_changed"),
        *(_stated(field).alias(name) for name, field in stated_columns(table).items()),
    ]
    if table is PODS:
        columns += [_stated("may_be_trimmed").alias("_may_be_trimmed"), pl.col("printed").alias("_printed")]
    if table is SERVICES:
        printed = pl.col("printed").struct
        columns += [printed["ports"].alias("printed_ports"), printed["endpoints"], printed["endpoint_ports"]]
    if table.managed:
        columns += [pl.col("user"), *(column for field in table.managed for column in _last_write(field))]
    return columns


def _last_write(field: str) -> tuple[pl.Expr, pl.Expr]:
    """Who last wrote a field, and when. A write to `scale` bears no time, but leaves no other owner."""
    owned = pl.element().struct["fieldsV1"]
    for step in field.split("."):
        owned = owned.struct[f"f:{step}"]
    owners = pl.col("metadata").struct["managedFields"].list.filter(owned.is_not_null())
    last = owners.list.eval(pl.element().sort_by(pl.element().struct["time"])).list.last().struct
    name = field.rpartition(".")[2]
    return last["manager"].alias(f"{name}_by"), plausible(last["time"]).alias(f"{name}_written")


def _stated(field: str) -> pl.Expr:
    """`shows` is not encoded where it is the default, which keeps a large dump's batches small."""
    return pl.col("shows").struct[field].fill_null(getattr(API_OBJECT, field))


def _envelope_schema(table: Table) -> pl.Schema:
    objects = pl.LazyFrame(schema=paths.schema_for(Observation, [*_ENVELOPE, *_WRITERS, "printed"])).unnest("object")
    return objects.with_row_index("revision").select("revision", *_envelope(table)).collect_schema()


@cache
def _read_schema(table: Table) -> dict[str, pl.DataType]:
    envelope, of_object = [*_ENVELOPE, *(_WRITERS if table.managed else ())], paths.all_paths(table)
    if table in (PODS, SERVICES):
        envelope += ["printed"]
    if table is PODS:
        of_object += [f"{part}.{name}" for part, names in _CONTAINER_LISTS.items() for name in names]
    return paths.schema_for(Observation, [*envelope, *(f"object.{path}" for path in of_object)])


def _pods(pods: pl.LazyFrame, containers: pl.LazyFrame) -> pl.LazyFrame:
    pods = pods.with_columns(pl.col("grace_s", "active_deadline_s").clip(0, _LONGEST_S))
    # Metrics give the deadline and no grace period, so the first scrape that has it dates the request.
    first_sight = pl.when(pl.col("deadline").is_not_null()).then(pl.min_horizontal("seen", "deadline"))
    requested = pl.when(times_from="samples").then(first_sight).otherwise(DELETION_REQUESTED)
    last_run = containers.group_by("revision").agg(_ran=pl.max_horizontal("started", "finished", "last_finished").max())
    printed = pl.col("_printed").struct
    is_deleting = pl.col("deadline").is_not_null() | pl.col("_deletion_grace_s").is_not_null()
    pods = pods.join(last_run, on="revision", how="left", maintain_order="left").with_columns(
        printed_status=printed["status"],
        within_grace=printed["within_grace"].fill_null(False),
        age_slack_s=printed["age_slack_s"].fill_null(0),
        deleting=is_deleting | printed["deleting"].fill_null(False),
        deletion_requested=requested,
        gated=pl.col("scheduling_gates").list.len().fill_null(0) > 0,
        unscheduled_reason=pl.when(pl.col("_unscheduled").is_not_null()).then(
            pl.col("unscheduled_reason").fill_null("Unknown")
        ),
        changed=pl.max_horizontal("changed", "accepted", requested, "_ran"),
    )
    return trimmed.with_parts_shown(pods, containers)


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
    rows = pl.concat([rows, _containers_of_table_rows(objects)], how="diagonal")
    is_sidecar = pl.col("init") & pl.col("own_restart_policy").eq_missing("Always")
    return rows.with_columns(
        pl.when(pl.col(TIME).dt.epoch() != 0).then(pl.col(TIME)),  # runtimes give the epoch for what never started
        role=pl.when(is_sidecar).then(pl.lit("sidecar")).when("init").then(pl.lit("init")).otherwise(pl.lit("main")),
    ).select(_KEPT.exclude("init"))


def _containers_of_table_rows(objects: pl.LazyFrame) -> pl.LazyFrame:
    """A row of `get pods` sums up its containers and names none. It gives one container, whose name is empty."""
    summaries = objects.select("revision", pl.col("printed").struct["containers"]).drop_nulls("containers")
    rows = summaries.unnest("containers").rename({"are_init": "init"})
    return rows.with_columns(container=pl.lit(""), has_pre_stop=False)


def _probe(name: str) -> tuple[pl.Expr, pl.Expr]:
    probe = pl.col("spec").struct[f"{name}Probe"]
    threshold = pl.when(probe.is_not_null()).then(probe.struct["failureThreshold"].fill_null(_FAILURE_THRESHOLD))
    budget = probe.struct["initialDelaySeconds"].fill_null(0) + threshold * probe.struct["periodSeconds"].fill_null(
        _PROBE_PERIOD_S
    )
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
        taints=pl.col("_taints").list.eval(each["key"] + ":" + each["effect"]).list.drop_nulls(),
        changed=pl.max_horizontal(
            "changed", latest("_conditions", "lastHeartbeatTime"), latest("_taints", "timeAdded")
        ),
    )


def _workloads(workloads: pl.LazyFrame) -> pl.LazyFrame:
    # The API leaves out a count of zero.
    counts_ready = pl.col("shows_counts") & pl.col("current").is_not_null() & (pl.col("kind") != "Job")
    is_whole = pl.any_horizontal(pl.col("_observed_generation", "update_revision").is_not_null())
    # As in the answer to a write, which is all that many audit logs have: its controller has not seen the new spec.
    status_is_behind = (pl.col("_generation") > pl.col("_observed_generation")).fill_null(False)
    return workloads.with_columns(
        pl.when(~status_is_behind).then("update_revision").alias("update_revision"),
        pl.col("suspended").fill_null(False),
        pl.col("pod_ports").list.eval(pl.element().explode().drop_nulls()),  # those of all its containers
        updated=pl.coalesce("updated", pl.when(is_whole).then(0)),
        ready=pl.coalesce("ready", pl.when(counts_ready).then(0)),
    )


def _services(services: pl.LazyFrame) -> pl.LazyFrame:
    """Only names tell a Service for metrics, and redaction replaces those, so it is noted here."""
    word = r"\bmetrics\b"
    each_port = pl.col("ports").list.eval(pl.element().struct["name"].str.contains(word).fill_null(False))
    return services.with_columns(
        is_for_metrics=pl.col("name").str.contains(word) | each_port.list.all().fill_null(False)
    )


def _quotas(quotas: pl.LazyFrame, batch: bytes, first_row: int) -> pl.LazyFrame:
    """One row for each resource of each revision. Resource names are map keys, which polars cannot read."""
    amounts: list[tuple[int, str, float | None, float | None]] = []
    for revision, one in enumerate(msgspec.json.decode(batch or b"[]", type=list[Observation]), first_row):
        quota = one.object
        usage = quota.status.total if quota.status and isinstance(quota.status.total, Usage) else quota.status
        hard = (usage and usage.hard) or (quota.spec and quota.spec.hard) or {}
        used = (usage and usage.used) or {}
        amounts += [(revision, name, parse_quantity(hard[name]), parse_quantity(used.get(name))) for name in hard]
    schema = pl.Schema({"revision": pl.UInt32, "resource": pl.String, "hard": pl.Float64, "used": pl.Float64})
    # Only a write dates the usage.
    dated = quotas.with_columns(changed=plausible(pl.col("_written").list.max()))
    return dated.join(pl.LazyFrame(amounts, schema, orient="row"), on="revision", maintain_order="left")


_COMPUTED: dict[Table, Callable[[pl.LazyFrame], pl.LazyFrame]] = {
    EVENTS: _events,
    SERVICES: _services,
    NODES: _nodes,
    WORKLOADS: _workloads,
}
