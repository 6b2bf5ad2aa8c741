"""Whom an event is about, and for what reason, where its row does not say."""

import re

from podlife_kit.common.patterns import regex
from podlife_kit.core.kube.reasons import COMBINED, OWNER_EVENTS, POD_EVENTS
from podlife_kit.core.readers.text.blocks import PrintedEvent
from podlife_kit.core.readers.text.names import NAME, NAMESPACE, is_generated, without_hash, without_suffix

_NODE_REASON = regex(r"Node(?:Has|Ready|NotReady|Alloc|NotSched|Sched)|Starting$|Rebooted|RegisteredNode|SystemOOM")
_KIND_OF_COMPONENT = {
    "replicaset-controller": "ReplicaSet",
    "replication-controller": "ReplicationController",
    "deployment-controller": "Deployment",
    "deploymentconfig-controller": "DeploymentConfig",
    "statefulset-controller": "StatefulSet",
    "daemonset-controller": "DaemonSet",
    "daemon-set": "DaemonSet",
    "job-controller": "Job",
    "cronjob-controller": "CronJob",
    "build-controller": "Build",
}
_REASON_OF_MESSAGE = (
    (r"Successfully assigned ", "Scheduled"),
    (r"\d+/\d+ nodes are available|[Nn]o nodes (?:are )?available", "FailedScheduling"),
    (r"[Pp]ulling image", "Pulling"),
    (r"Successfully pulled|Container image .* already present", "Pulled"),
    (r"Created container", "Created"),
    (r"Started container", "Started"),
    (r"Stopping container|Killing container|Container \S+ failed \w+ probe", "Killing"),
    (r"\w+ probe (?:failed|errored)", "Unhealthy"),
    (r"Back-off ", "BackOff"),
    (r"Created pod: ", "SuccessfulCreate"),
    (r"Deleted pod: ", "SuccessfulDelete"),
    (r"Error creating|create Pod .* failed", "FailedCreate"),
    (r"Stop retrying", "FailedRetry"),
    (r"Scaled (?:up|down) replica set", "ScalingReplicaSet"),
    (r"Failed (?:to )?create pod sandbox", "FailedCreatePodSandBox"),
    (r"MountVolume\.\w+ failed|Unable to (?:attach or )?mount", "FailedMount"),
    (r"Multi-Attach error|AttachVolume\.Attach failed", "FailedAttachVolume"),
    (r"The node (?:was low on|had condition)", "Evicted"),
    (r"Failed to pull image|Error: ", "Failed"),
)
_NAMED_POD = tuple(
    regex(pattern)
    for pattern in (
        rf"Successfully assigned (?:(?P<namespace>{NAMESPACE})/)?(?P<name>{NAME})",
        rf"[Pp]od:?[ =]\\?\"?(?P<name>{NAME})_(?P<namespace>{NAMESPACE})\(",
        rf"(?:deletion|deleting) (?:of )?[Pp]od:? (?P<namespace>{NAMESPACE})/(?P<name>{NAME})",
        rf"k8s_(?P<name>{NAME})_(?P<namespace>{NAMESPACE})_[0-9a-f]{{8}}-",
        rf"(?:network for|sandbox for) pod \\?\"(?P<name>{NAME})\\?\"(?P<namespace>)",
    )
)
_CHILD = regex(rf'(?:(?:Created|Deleted) pod: |[Pp]ods? "|replica set |(?:Created|Deleted) job )({NAME})')


def is_known(reason: str) -> bool:
    return reason in POD_EVENTS or reason in OWNER_EVENTS or reason.startswith("Node")


def reason_of(message: str) -> str:
    message = message.removeprefix(COMBINED)
    return next((reason for start, reason in _REASON_OF_MESSAGE if re.match(start, message)), "")


def kind_of(event: PrintedEvent) -> str | None:
    if event.kind:
        return event.kind
    if kind := _KIND_OF_COMPONENT.get(event.component or ""):
        return kind
    if event.reason in POD_EVENTS or event.field_path or event.message == "Node is not ready":
        return "Pod"
    if _NODE_REASON.match(event.reason):
        return "Node"
    if " in StatefulSet " in event.message:
        return "StatefulSet"
    if event.reason == "ScalingReplicaSet":
        return "Deployment"
    return "Pod" if event.component == "kubelet" and event.reason == "DeadlineExceeded" else None


def name_from_messages(events: list[PrintedEvent], is_one_object: bool) -> None:
    """Names what the rows' own messages name. In the events of one object, one such message speaks for all."""
    is_one_object &= not any(event.kind and not event.name for event in events)  # a describe has no column of kinds
    for event in events:
        event.kind = kind_of(event)
        namespace, name = _named(event)
        if name and event.name in (name, None):
            event.name, event.namespace = name, event.namespace or namespace
    if not is_one_object:
        return
    latest = {event.kind: event for event in reversed(events) if event.name}
    for event in events:
        if event.name:
            latest[event.kind] = event
        elif known := latest.get(event.kind):
            event.name, event.namespace = known.name, event.namespace or known.namespace


def pod_in(message: str) -> tuple[str | None, str] | None:
    """The namespace and name of the pod that a message of the kubelet or the scheduler speaks of."""
    found = next(filter(None, (pattern.search(message) for pattern in _NAMED_POD)), None)
    return (found["namespace"] or None, found["name"]) if found else None


def _named(event: PrintedEvent) -> tuple[str | None, str | None]:
    message = event.message
    if event.kind == "Pod":
        return pod_in(message) or (None, None)
    if event.kind in ("Node", "StatefulSet"):
        found = re.search(rf"\b{event.kind} (?:({NAMESPACE})/)?({NAME}) (?:status|event|succ|failed|is )", message)
        return (found[1], found[2]) if found else (None, None)
    if deployer := re.search(rf'deployer pod for "?({NAMESPACE})/({NAME})', message):
        return deployer[1], deployer[2] if event.kind == "ReplicationController" else deployer[2].rpartition("-")[0]
    if event.reason not in OWNER_EVENTS or not (child := _CHILD.search(message)):
        return None, None
    if event.kind == "Deployment":
        stem = without_hash(child[1])
        return None, stem if stem != child[1] else child[1].rpartition("-")[0]
    if event.kind == "CronJob":
        return None, child[1].rpartition("-")[0]
    if event.kind is None and not (is_generated(child[1]) or child[1].endswith("-")):
        return None, child[1]
    return None, re.sub(r"-(?:\d+-deploy|build)$", "", without_suffix(child[1]) if event.kind != "Build" else child[1])
