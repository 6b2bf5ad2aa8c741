"""Which pods were evicted, when and for what. A pod's reason, its DisruptionTarget condition or an event may tell."""

import re

import polars as pl

from podlife_kit.common.units import parse_quantity, quantity
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_events import Events, with_events
from podlife_kit.core.frames.pod_states import pod_states

_CAUSE_OF_REASON = {
    "Evicted": "pressure",
    "TerminationByKubelet": "pressure",
    "Preempted": "preemption",
    "Preempting": "preemption",
    "PreemptionByScheduler": "preemption",
    "PreemptionByKubeScheduler": "preemption",
    "TaintManagerEviction": "taint",
    "DeletionByTaintManager": "taint",
}
# The node was low on resource: memory. | The node had condition: [DiskPressure]. | Usage of EmptyDir volume "x" ...
SHORTAGE = r"low on resource: \[?([\w./-]*\w)|had condition: \[(\w+)|(ephemeral|EmptyDir)"
# Container app was using 912Mi, which exceeds its request of 256Mi. Since 1.26: ... 912Mi, request is 256Mi, has ...
_USE = (
    r"Container (?P<container>\S+) was using (?P<use>\d+\w*), "
    r"(?:which exceeds its request of|request is) (?P<request>\d+\w*)"
)
# Autoscalers, drains and the VPA report their routine evictions as Evicted too.
EVICTIONS = Events(
    ["Evicted", "Preempted", "Preempting", "TaintManagerEviction"], unless="^Evicted pod|^Cancelling deletion"
)


def with_evictions(capture: Capture, *more: str) -> pl.LazyFrame:
    """`pod_states`, and an evicted pod's `cause`, `start`, what was `said`, the `resource` and the `preemptor`."""
    of_the_end = ("finished", "reason", "message", "disruption", "disruption_message", "disrupted")
    pods = with_events(pod_states(capture, *of_the_end, *more), capture, EVICTIONS)
    # The kubelet also marks pods with TerminationByKubelet when its node shuts down.
    names_a_shortage = pl.col("disruption_message").str.contains(SHORTAGE).fill_null(False)
    is_shutdown = (pl.col("disruption") == "TerminationByKubelet") & ~names_a_shortage
    reasons = (pl.col("reason"), pl.when(~is_shutdown).then("disruption"), pl.col("event_reason"))
    cause = pl.coalesce(reason.replace_strict(_CAUSE_OF_REASON, default=None) for reason in reasons)
    pods = _with_first_reason(capture, pods).with_columns(
        cause=cause,
        said=pl.when(cause.is_not_null()).then(pl.coalesce("message", "said", "disruption_message")),
        start=pl.when(cause.is_not_null()).then(pl.coalesce("first", "disrupted", "finished")),
    )
    shortage = pl.col("said").str.extract_groups(SHORTAGE).struct
    is_storage = shortage["3"].is_not_null()
    resource = pl.coalesce(shortage["1"], shortage["2"], pl.when(is_storage).then(pl.lit("ephemeral-storage")))
    return _with_preemptors(capture, _with_use(pods.with_columns(resource=resource)))


def _with_use(pods: pl.LazyFrame) -> pl.LazyFrame:
    """The `container` that was furthest over its request, its `use`, that `request`, and the `excess` in bytes."""
    fields = pl.Struct(dict.fromkeys(("container", "use", "request"), pl.String) | {"excess": pl.Float64})
    named = pl.when(pl.col("said").str.contains(_USE)).then("said")
    return pods.with_columns(greediest=named.map_elements(_greediest, fields)).unnest("greediest")


def _greediest(message: str) -> dict[str, object]:
    def excess(found: re.Match[str]) -> float:
        return (parse_quantity(found["use"]) or 0) - (parse_quantity(found["request"]) or 0)

    worst = max(re.finditer(_USE, message), key=excess)
    return worst.groupdict() | {
        "use": quantity(parse_quantity(worst["use"]) or 0, "memory"),
        "excess": float(excess(worst)),
    }


def _with_first_reason(capture: Capture, pods: pl.LazyFrame) -> pl.LazyFrame:
    """A kubelet may go on to overwrite the status that told of an eviction."""
    if capture.pod_revisions.height == capture.pods.height:
        return pods
    told = capture.pod_revisions.lazy().filter(pl.col("reason").is_in(list(_CAUSE_OF_REASON)))
    first = told.group_by("uid").agg(pl.first("reason", "message"), finished=pl.first("at"))
    return (
        pods.join(first, on="uid", how="left", suffix="_then", maintain_order="left")
        .with_columns(
            pl.coalesce("finished", "finished_then"),
            *(pl.coalesce(f"{one}_then", one).alias(one) for one in ("reason", "message")),
        )
        .drop("reason_then", "message_then", "finished_then")
    )


def _with_preemptors(capture: Capture, pods: pl.LazyFrame) -> pl.LazyFrame:
    """The scheduler names the pod by its uid, or in older versions by its name."""
    named = pl.col("said").str.extract(r"Preempted by (?:pod )?([0-9a-f-]{32,36}|\S+/\S+)")
    others = capture.lives.lazy().select(named="uid", preemptor=pl.format("{} ({})", "name", "subject"))
    joined = pods.with_columns(named=named).join(others, on="named", how="left", maintain_order="left")
    return joined.with_columns(preemptor=pl.coalesce("preemptor", "the pod " + pl.col("named")))
