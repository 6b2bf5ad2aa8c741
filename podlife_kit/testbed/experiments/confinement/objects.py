"""The kinds that a scenario may touch, and the fields that it may set."""

from collections.abc import Iterator
from typing import Any

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.experiments.confinement.bounds import Bounds

# By API group: the kinds that go with their namespace and do nothing outside it, each with kubectl's other names for
# it. A RoleBinding is not among them: it could let a pod take the Pod Security label off its namespace.
_NAMESPACED = {
    "": (
        "pod pods po",
        "replicationcontroller replicationcontrollers rc",
        "service services svc",
        "endpoints ep",
        "configmap configmaps cm",
        "secret secrets",
        "serviceaccount serviceaccounts sa",
        "persistentvolumeclaim persistentvolumeclaims pvc",
        "resourcequota resourcequotas quota",
        "limitrange limitranges limits",
        "event events ev",
    ),
    "apps": (
        "deployment deployments deploy",
        "replicaset replicasets rs",
        "statefulset statefulsets sts",
        "daemonset daemonsets ds",
        "controllerrevision controllerrevisions",
    ),
    "autoscaling": ("horizontalpodautoscaler horizontalpodautoscalers hpa",),
    "batch": ("job jobs", "cronjob cronjobs cj"),
    "coordination.k8s.io": ("lease leases",),
    "discovery.k8s.io": ("endpointslice endpointslices",),
    "networking.k8s.io": ("networkpolicy networkpolicies netpol",),
    "policy": ("poddisruptionbudget poddisruptionbudgets pdb",),
}
_GROUP_OF = {name: group for group, kinds in _NAMESPACED.items() for names in kinds for name in names.split()}

# The volumes of Kubernetes' restricted Pod Security Standard but for csi, whose drivers may mount anything.
_VOLUMES = (
    "configMap",
    "downwardAPI",
    "emptyDir",
    "ephemeral",
    "image",
    "persistentVolumeClaim",
    "projected",
    "secret",
)
# Those of its baseline standard, and those that act only on the testbed's own network and processes.
_BASELINE_CAPABILITIES = (
    *("AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD", "NET_BIND_SERVICE"),
    *("SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT"),
)
_TESTBED_CAPABILITIES = ("IPC_LOCK", "NET_ADMIN", "NET_RAW", "SYS_NICE", "SYS_PTRACE", "SYS_RESOURCE")
_TESTBED_FIELDS = (
    *("hostPath", "hostNetwork", "hostPID", "hostIPC", "hostPort", "hostProcess"),  # the node's own
    "priorityClassName",  # preempts the pods of others
    "externalIPs",  # takes their traffic
    "volumeName",  # claims their volume
)
# Their keys are the user's own words, so that a label may be called `privileged`.
_FREE_MAPS = ("labels", "annotations", "matchLabels", "selector", "nodeSelector", "data", "stringData", "binaryData")


def require_kind(name: str, group: str | None, bounds: Bounds) -> None:
    """`name` is any of kubectl's names for it. Without a `group`, kubectl takes the built-in kind."""
    known = _GROUP_OF.get(name.lower())
    if known is None or group not in (None, known):
        bounds.require_testbed(f"the kind {name}.{group}" if group else f"the kind {name}")


def require_object(manifest: Any, bounds: Bounds) -> None:
    """Also each one in a List. kubectl takes whatever has `items` for a List."""
    if not isinstance(manifest, dict):
        raise PodlifeError("an object must be lines of `key: value`")
    kind, items = str(manifest.get("kind")), manifest.get("items")
    if isinstance(items, list):
        for item in items:
            require_object(item, bounds)
    if not (isinstance(items, list) and kind.endswith("List")):
        require_kind(kind, str(manifest.get("apiVersion")).rpartition("/")[0], bounds)
        _require_fields(manifest, bounds)


def require_patch(patch: Any, bounds: Bounds) -> None:
    """A merge patch or a JSON patch. That of `run --overrides` can even change the kind."""
    for part in [_as_merge(step, bounds) for step in patch] if isinstance(patch, list) else [patch]:
        if not isinstance(part, dict):
            raise PodlifeError("a patch must be an object, or a list of operations on its fields")
        if "kind" in part:
            require_kind(str(part["kind"]), None, bounds)
        if "apiVersion" in part and str(part["apiVersion"]).rpartition("/")[0] not in _NAMESPACED:
            bounds.require_testbed(f"the API {part['apiVersion']}")
        _require_fields(part, bounds)


def _as_merge(operation: Any, bounds: Bounds) -> Any:
    """{op: add, path: /volumes/-, value: V} sets what {volumes: [V]} does."""
    if not isinstance(operation, dict):
        return operation
    if operation.get("op") in ("remove", "test"):
        return {}
    if operation.get("op") not in ("add", "replace"):
        bounds.require_testbed(f"a patch's {operation.get('op')}, whose value is not known beforehand,")
    value = operation.get("value")
    for key in reversed(str(operation.get("path")).split("/")[1:]):
        value = [value] if key == "-" or key.isdecimal() else {key: value}
    return value


def _require_fields(manifest: dict[Any, Any], bounds: Bounds) -> None:
    """Wherever they stand, so that a pod's template is held to the same as a pod."""
    metadata = manifest.get("metadata")
    if isinstance(metadata, dict) and metadata.get("namespace"):
        bounds.require_namespace(metadata["namespace"])
    for name, value in _set_fields(manifest):
        match name, value:
            case "privileged", bool() | str():
                raise PodlifeError("a privileged container can change the machine that it runs on")
            case "capabilities", {"add": list(added)}:
                _require_capabilities(added, bounds)
            case "volumes", list():
                _require_volumes(value, bounds)
            case _ if name in _TESTBED_FIELDS:
                bounds.require_testbed(name)


def _set_fields(value: Any) -> Iterator[tuple[str, Any]]:
    """At any depth, those that are not false, null or empty."""
    if isinstance(value, list):
        for item in value:
            yield from _set_fields(item)
    elif isinstance(value, dict):
        for name, inner in value.items():
            if inner and name not in _FREE_MAPS:
                yield name, inner
                yield from _set_fields(inner)


def _require_capabilities(added: list[Any], bounds: Bounds) -> None:
    for name in added:
        if name in _TESTBED_CAPABILITIES:
            bounds.require_testbed(f"the capability {name}")
        elif name not in _BASELINE_CAPABILITIES:
            raise PodlifeError(f"with the capability {name}, a container may change the machine that it runs on")


def _require_volumes(volumes: list[Any], bounds: Bounds) -> None:
    fields = [field for volume in volumes if isinstance(volume, dict) for field in volume.items()]
    for name, source in fields:
        if source is not None and name not in ("name", "$patch", "$retainKeys", *_VOLUMES):
            bounds.require_testbed(f"a volume of type {name}")
