"""Undoes changes of case. Azure's service ignores it, and may return `phase="running"` now and `"RUNNING"` later."""

from collections.abc import Mapping

from podlife_kit.core.kube import reasons
from podlife_kit.core.kube.kinds import KINDS
from podlife_kit.core.readers.metrics.catalog import METRICS, OWN_LABELS

_KINDS = (*KINDS, "Build")
_KNOWN_VALUES = {
    "phase": reasons.PHASES,
    "condition": (
        *("true", "Ready", "MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable"),
        *("Available", "Progressing", "ReplicaFailure"),
    ),
    "reason": (
        *(*reasons.STATUS_WORDS, *reasons.JOB_FAILURES, "PreemptionByScheduler", "TerminationByKubelet"),
        *("FailedCreate", "ProgressDeadlineExceeded", "NewReplicaSetAvailable", "NewReplicaSetCreated"),
        *("FoundNewReplicaSet", "ReplicaSetUpdated", "ReplicaSetCreateError", "DeploymentPaused", "DeploymentResumed"),
        *("MinimumReplicasAvailable", "MinimumReplicasUnavailable"),
    ),
    "owner_kind": _KINDS,
    "created_by_kind": _KINDS,
    "type": ("Always", "OnFailure", "Never"),
    "restart_policy": ("Always", "OnFailure", "Never"),
    "effect": ("NoSchedule", "PreferNoSchedule", "NoExecute"),
    "key": ("ToBeDeletedByClusterAutoscaler",),
}
_LOWER_CASE = {metric.name_label for metric in METRICS.values()} | {
    *("__name__", "namespace", "uid", "container", "owner_name", "created_by_name", "revision"),
    *("status", "resource", "key", "owner_is_controller"),
}


class Spelling:
    """Kubernetes' names and words get Kubernetes' spelling. Anything else keeps the one in which it first came."""

    def __init__(self) -> None:
        self._names = {name: name for name in (*OWN_LABELS, "job", "instance")}
        self._values = {(name, word.lower()): word for name, words in _KNOWN_VALUES.items() for word in words}

    def of(self, labels: Mapping[str, str]) -> dict[str, str]:
        return dict(map(self._label, labels, labels.values()))

    def _label(self, name: str, value: str) -> tuple[str, str]:
        name, lower = self._names.setdefault(name.lower(), name), value.lower()
        if name.removeprefix("exported_") in _LOWER_CASE:
            return name, self._values.get((name, lower), lower)
        return name, self._values.setdefault((name, lower), value)
