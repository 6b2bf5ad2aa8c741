"""What could stand behind a Service: the pods that there are, and those that workloads would make."""

from datetime import timedelta

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, collected
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import container_states, pod_states
from podlife_kit.core.frames.workload_states import workload_states
from podlife_kit.core.kube.kinds import AUTOSCALERS, KEEPS_PODS

_SCALING_EVENTS = ("ScalingReplicaSet", "SuccessfulDelete", "ReplicationControllerScaled")
_JUST_AFTER = timedelta(minutes=2)  # long enough for a readiness probe to fail three times


def templates(capture: Capture) -> pl.DataFrame:
    """The workloads that keep pods running, each with the `labels` and `declared` ports of its template."""
    workloads = workload_states(capture, "workload", "pod_labels", "pod_ports", "selector", "ready", "changed")
    # Where the template is not shown, its pods have at least the labels that the workload selects.
    selected = pl.col("selector").list.filter(pl.element().str.contains(r"^[^!|]+=[^|]*$"))
    return workloads.filter(pl.col("workload_kind").is_in(KEEPS_PODS)).select(
        *(*WORKLOAD, "workload", "workload_kind", "replicas", "ready", "changed"),
        labels=pl.coalesce("pod_labels", selected),
        shows_labels=pl.col("pod_labels").is_not_null(),
        declared="pod_ports",
    )


def live_pods(capture: Capture, workloads: pl.DataFrame) -> pl.DataFrame:
    """One row for the pods of a workload that have the same labels. A row of `get pods` borrows from its template."""
    pods = pod_states(capture, "workload", "labels", "ready_changed", "shows_owner", "shows_spec", "times_from")
    of_template = workloads.select(*WORKLOAD, "labels", "shows_labels", "declared")
    shows_own_labels = pl.col("labels").is_not_null() | pl.col("shows_owner")
    has_named_port = pl.col("declared").list.eval(pl.element().struct["name"].is_not_null()).list.any()
    return collected(
        pods.lazy()
        .filter("is_live", "shows_status")
        .join(_declared_ports(capture), on="uid", how="left")
        .join(of_template.lazy(), on=WORKLOAD, how="left", nulls_equal=True, suffix="_of_template")
        .with_columns(
            labels=pl.coalesce("labels", pl.when(~shows_own_labels).then("labels_of_template")),
            shows_labels=shows_own_labels | pl.col("shows_labels").fill_null(False),
            declared=pl.when("shows_spec").then("declared").otherwise("declared_of_template"),
            has_silent_container=pl.col("shows_spec") & pl.col("has_silent_container"),
            # Only a recent kubectl describes a port with its name.
            shows_port_names=pl.col("shows_spec") & ((pl.col("times_from") != "ages") | has_named_port),
        )
        .group_by(*WORKLOAD, "labels")
        .agg(
            pl.first("workload"),
            pl.all("shows_labels", "shows_port_names"),
            pl.any("has_silent_container"),
            pl.col("declared").drop_nulls().first(),
            selected_pods=pl.len(),
            ready_pods=pl.sum("is_ready"),
            unready_pods=(~pl.col("is_ready")).sum(),
            unready_since=pl.coalesce("ready_changed", "created").max(),
            node=pl.min("node"),
        )
    )


def with_scaling(parked: pl.DataFrame, capture: Capture) -> pl.LazyFrame:
    """Adds when each workload was `scaled` down, and a `sufferer`: a neighbour that lost readiness just after."""
    events = capture.events.lazy().filter(pl.col("reason").is_in(_SCALING_EVENTS))
    by_events = events.group_by("namespace", subject=pl.col("kind") + "/" + pl.col("name")).agg(reported=pl.max("last"))
    workloads = parked.lazy().join(by_events, on=WORKLOAD, how="left", nulls_equal=True)
    can_be_scaled = pl.col("workload_kind") != "DaemonSet"
    workloads = workloads.with_columns(scaled=pl.when(can_be_scaled).then(pl.coalesce("reported", "changed")))
    workloads = workloads.join(_scaled_on_demand(capture), on=WORKLOAD, how="left", nulls_equal=True)
    lost_readiness = (
        pod_states(capture, "ready_changed", "started")
        .lazy()
        .filter("is_live", ~pl.col("is_ready"), pl.col("ready_changed") > pl.col("started"), restarts=0)
        .select("namespace", "ready_changed", sufferer="subject")
    )
    return workloads.sort("scaled").join_asof(
        lost_readiness.sort("ready_changed", "sufferer"),
        left_on="scaled",
        right_on="ready_changed",
        by="namespace",
        strategy="forward",
        tolerance=_JUST_AFTER,
        check_sortedness=False,
    )


def _scaled_on_demand(capture: Capture) -> pl.LazyFrame:
    """The workloads whose autoscaler may idle them at zero. KEDA does that, and owns the autoscalers that it makes."""
    may_idle = pl.col("owner_kind").is_not_null() | (pl.col("min_replicas") == 0)
    autoscalers = capture.tables[AUTOSCALERS.name].lazy().filter(may_idle)
    return autoscalers.select(
        "namespace", subject=pl.format("{}/{}", "target_kind", "target_name"), idles=True
    ).unique()


def _declared_ports(capture: Capture) -> pl.LazyFrame:
    """A container that declares no port is silent, and may listen on any."""
    containers = container_states(capture).lazy().filter(pl.col("role") != "init")
    return containers.group_by("uid").agg(
        declared=pl.col("ports").explode().drop_nulls(),
        has_silent_container=(pl.col("ports").list.len().fill_null(0) == 0).any(),
    )
