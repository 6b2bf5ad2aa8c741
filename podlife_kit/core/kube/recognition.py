"""Tells the kind of an object that misspells it or does not state it."""

from functools import cache
from unicodedata import normalize

from podlife_kit.core.kube.kinds import EVENTS, KINDS, WORKLOADS, Kind
from podlife_kit.core.kube.schema import Metadata, Object, Spec, Status


def usable_kind(found: Object) -> Kind | None:
    """The object's kind, if the kit reads that and the object says whom it is about. Corrects `found.kind`."""
    found.kind = found.kind or _kind_by_shape(found) or ""
    kind = KINDS.get(found.kind) or kind_meant(found.kind)
    if not kind:
        return None
    found.kind = kind.name
    if found.api_version != kind.api_version and not kind.has_version(found.api_version):
        return None
    if kind.table is WORKLOADS:
        _count_active(found.status)
    return kind if _names_its_subject(found, kind) else None


@cache
def kind_meant(spelling: str) -> Kind | None:
    """In a file that was edited by hand, `pod` is still a Pod."""
    word = normalize("NFKC", spelling).strip(" .").lower()
    return next((kind for name, kind in KINDS.items() if name.lower() == word), None)


def _names_its_subject(found: Object, kind: Kind) -> bool:
    if kind.table is EVENTS:
        return bool(found.involved_object or found.regarding)
    return bool(found.metadata and found.metadata.name)


def _count_active(status: Status | None) -> None:
    """A Job counts its active pods and a CronJob lists its active Jobs, but they share one column."""
    if status and isinstance(status.active, list):
        status.active = len(status.active)


def _kind_by_shape(found: Object) -> str | None:
    """For items of a bare array, or of a list whose kind comes after them."""
    if found.involved_object or found.regarding:
        return "Event"
    spec, status = found.spec or Spec(), found.status or Status()
    if spec.containers or status.container_statuses or status.init_container_statuses:
        return "Pod"
    if status.node_info:
        return "Node"
    if spec.hard or status.hard:
        return "ResourceQuota"
    if spec.type and (spec.ports or spec.external_name):
        return "Service"
    return _workload_by_shape(found.metadata, spec, status)


def _workload_by_shape(metadata: Metadata | None, spec: Spec, status: Status) -> str | None:
    if status.desired_number_scheduled is not None:
        return "DaemonSet"
    if spec.parallelism is not None:
        return "Job"
    if spec.replicas is None:
        return None
    if spec.update_strategy:
        return "StatefulSet"
    if spec.strategy:
        return "DeploymentConfig" if spec.strategy.rolling_params else "Deployment"
    labels = metadata and metadata.labels
    return "ReplicaSet" if labels and "pod-template-hash" in labels else None
