"""Changes of scale. A watch or a log shows each one. In a snapshot, only events are left of them."""

from collections.abc import Iterator
from datetime import timedelta

import polars as pl

from podlife_kit.core.capture.changes.rows import OBJECT, Captured, number_in_message, occurrences, rows, steps
from podlife_kit.core.kube.kinds import AUTOSCALERS, EVENTS, WORKLOADS

AUTOSCALER = "HorizontalPodAutoscaler"
_SCALABLE = ["Deployment", "StatefulSet", "DeploymentConfig"]
_OWNER = ["namespace", "object"]
_FIELD = pl.lit("replicas")
_SAME_STEP = timedelta(seconds=5)  # a rollout scales its new ReplicaSet as it makes it, or as it scales an old one
_ONE_SCALING = timedelta(minutes=2)  # a StatefulSet's pods go one after another


def watched(capture: Captured) -> Iterator[pl.DataFrame]:
    # A DaemonSet's count follows the nodes, and that of an owned ReplicaSet follows its rollout.
    is_unowned_set = pl.col("kind").is_in(["ReplicaSet", "ReplicationController"]) & pl.col("owner_name").is_null()
    is_scaled = pl.col("kind").is_in(_SCALABLE) | is_unowned_set
    history = capture.tables[WORKLOADS.name]
    if history["change"].null_count() == history.height:
        return
    scalings = steps(history.filter(is_scaled), pl.col("replicas")).with_columns(object=OBJECT)
    scalings = scalings.filter(pl.col("change").is_not_null(), ~pl.col("relisted"))
    scalings = scalings.join(_autoscalers(capture).unique(_OWNER, keep="last"), on=_OWNER, how="left")
    writer = pl.coalesce("user", "replicas_by")
    is_an_autoscalers = writer.str.contains("horizontal-pod-autoscaler$|kube-controller-manager$")
    by = pl.when(is_an_autoscalers).then("autoscaler").otherwise(writer)
    yield rows(scalings, "replicas", time="at", object="object", field=_FIELD, before="before", after="after", by=by)


def by_autoscalers(capture: Captured) -> Iterator[pl.DataFrame]:
    """SuccessfulRescale  New size: 3; reason: cpu resource utilization (percentage of request) above target"""
    events = capture.tables[EVENTS.name].filter(kind=AUTOSCALER, reason="SuccessfulRescale")
    if events.is_empty():
        return
    rescales = occurrences(events).with_columns(autoscaler=OBJECT)
    rescales = rescales.join(_autoscalers(capture), on=["namespace", "autoscaler"], how="left")
    # Where the autoscaler's own object was not read, it is taken to be named after its target, as most are.
    scalable = capture.workloads.lazy().filter(pl.col("kind").is_in(_SCALABLE)).sort("kind")
    namesakes = scalable.unique(["namespace", "name"], keep="first").select("namespace", "name", namesake=OBJECT)
    yield rows(
        rescales.join(namesakes, on=["namespace", "name"], how="left"),
        "replicas",
        pl.when(pl.col("object").is_null()).then(pl.lit("inferred")).otherwise(pl.lit("observed")),
        time="time",
        object=pl.coalesce("object", "namesake", "autoscaler"),
        field=_FIELD,
        after=number_in_message(r"New size: (\d+)"),
        by="autoscaler",
        note=pl.col("message").str.extract("reason: (.+)"),
    )


def of_deployments(capture: Captured) -> Iterator[pl.DataFrame]:
    """ScalingReplicaSet  Scaled down replica set web-5d9c7b from 3 to 1

    A rollout says the same. So an event counts only after the last rollout, and for the ReplicaSet that it left:

        10:00  down web-old from 3 to 0              a rollout, since web-new is scaled after it
        10:01  up web-new from 0 to 3                still one, under Recreate: these are web-new's first pods
        10:30  down web-new from 3 to 0              a change of scale
        10:40  up web-new from 0 to 3                a change of scale, since it had been scaled to 0
    """
    events = capture.tables[EVENTS.name].filter(kind="Deployment", reason="ScalingReplicaSet")
    if events.is_empty() or capture.workloads.is_empty():
        return
    scalings = occurrences(events).with_columns(
        object=OBJECT,
        replica_set=pl.col("message").str.extract(r"replica set (\S+)"),
        before=number_in_message(r" from (\d+)"),
        after=number_in_message(r" to (\d+)"),
    )
    sets = capture.workloads.lazy().filter(kind="ReplicaSet", owner_kind="Deployment")
    others_have_pods = pl.col("replicas").sum().over("namespace", "owner_name") > pl.col("replicas")
    sets = sets.select("namespace", "created", replica_set="name", is_alone=~others_have_pods)
    time = pl.col("time")
    is_last_scaled = pl.col("replica_set") == pl.col("replica_set").sort_by("time", "after").last().over(_OWNER)
    rolled_until = pl.max_horizontal("created", time.filter(~pl.col("is_last_scaled")).max().over(_OWNER))
    # Its first pods come from 0 too, and under Recreate long after the others went.
    has_been_at_zero = time > time.filter(pl.col("after") == 0).min().over(_OWNER)
    is_a_start = (pl.col("before").fill_null(0) == 0) & pl.col("message").str.contains("Scaled up")
    own = (
        scalings.join(sets, on=["namespace", "replica_set"], how="left")
        .with_columns(is_last_scaled=is_last_scaled)
        .filter("is_last_scaled", "is_alone", time > rolled_until + _SAME_STEP)
        .filter(~is_a_start | has_been_at_zero)
    )
    yield rows(own, "replicas", "inferred", time="time", object="object", field=_FIELD, before="before", after="after")


def of_stateful_sets(capture: Captured) -> Iterator[pl.DataFrame]:
    """SuccessfulDelete  delete Pod db-2 in StatefulSet db successful

    It was scaled down if it no longer wants a pod of that number.
    """
    events = capture.events.filter(kind="StatefulSet", reason="SuccessfulDelete")
    if events.is_empty():
        return
    sets = capture.workloads.lazy().filter(kind="StatefulSet").select("namespace", "name", "replicas", "replicas_by")
    scalings = (
        events.lazy()
        .with_columns(ordinal=number_in_message(r"Pod \S+-(\d+) in"), object=OBJECT)
        .join(sets, on=["namespace", "name"])
        .filter(pl.col("ordinal") >= pl.col("replicas"))
        .filter(pl.col("last") >= pl.max("last").over(_OWNER) - _ONE_SCALING)
        .group_by(_OWNER)
        .agg(pl.min("last", "source", "replicas", "replicas_by"), before=pl.max("ordinal") + 1)
    )
    columns = {"time": "last", "object": "object", "before": "before", "after": "replicas", "by": "replicas_by"}
    yield rows(scalings, "replicas", "inferred", field=_FIELD, **columns)


def _autoscalers(capture: Captured) -> pl.LazyFrame:
    target = pl.format("{}/{}", "target_kind", "target_name")
    named = capture.latest(AUTOSCALERS.name).lazy()
    return (
        named.select("namespace", object=target, autoscaler=f"{AUTOSCALER}/" + pl.col("name")).unique().sort(pl.all())
    )
