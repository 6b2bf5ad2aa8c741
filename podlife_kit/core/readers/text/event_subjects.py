"""Whom an event is about, and for what reason, where its row does not say.

>>> event = PrintedEvent(1, "SuccessfulCreate", "Created pod: web-5d9c7b-x7k2p", component="replicaset-controller")
>>> name_from_messages([event], is_one_object=True)
>>> event.kind, event.name
('ReplicaSet', 'web-5d9c7b')
"""

import re

from podlife_kit.core.kube.reasons import COMBINED, OWNER_EVENTS, POD_EVENTS
from podlife_kit.core.readers.text.blocks import PrintedEvent
from podlife_kit.core.readers.text.names import NAME, NAMESPACE, is_generated, without_hash, without_suffix

_NODE_REASON = re.compile(
    r"Node(?:Has|Ready|NotReady|Alloc|NotSched|Sched)|Starting$|Rebooted|RegisteredNode|SystemOOM"
)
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
# For rows without a reason: how the message of each reason starts.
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
    re.compile(pattern)
    for pattern in (
        # Successfully assigned shop/web-0 to n1
        rf"Successfully assigned (?:(?P<namespace>{NAMESPACE})/)?(?P<name>{NAME})",
        # ... container=app pod=web-0_shop(UID)
        rf"[Pp]od:?[ =]\\?\"?(?P<name>{NAME})_(?P<namespace>{NAMESPACE})\(",
        # Marking for deletion Pod shop/web-0
        rf"(?:deletion|deleting) (?:of )?[Pp]od:? (?P<namespace>{NAMESPACE})/(?P<name>{NAME})",
        # ... pod network sandbox k8s_web-0_shop_UID
        rf"k8s_(?P<name>{NAME})_(?P<namespace>{NAMESPACE})_[0-9a-f]{{8}}-",
        # failed to set up network for pod "web-0"
        rf"(?:network for|sandbox for) pod \\?\"(?P<name>{NAME})\\?\"(?P<namespace>)",
    )
)
# What an owner says that it made: `Created pod: web-x7k2p`, `pods "web-" is forbidden`, `replica set web-5d9c7b`.
_CHILD = re.compile(rf'(?:(?:Created|Deleted) pod: |[Pp]ods? "|replica set |(?:Created|Deleted) job )({NAME})')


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
    if is_one_object:
        _share_names(events)


def pod_in(message: str) -> tuple[str | None, str] | None:
    """The namespace and name of the pod that a message of the kubelet or the scheduler speaks of."""
    found = next(filter(None, (pattern.search(message) for pattern in _NAMED_POD)), None)
    return (found["namespace"] or None, found["name"]) if found else None


def _share_names(events: list[PrintedEvent]) -> None:
    """A row without a name gets that of the nearest row of its kind above it, or else below it."""
    nearest = {event.kind: event for event in reversed(events) if event.name}
    for event in events:
        if event.name:
            nearest[event.kind] = event
        elif known := nearest.get(event.kind):
            event.name, event.namespace = known.name, event.namespace or known.namespace


def _named(event: PrintedEvent) -> tuple[str | None, str | None]:
    """The namespace and the name that the message gives for the event's object."""
    message = event.message
    if event.kind == "Pod":
        return pod_in(message) or (None, None)
    if event.kind in ("Node", "StatefulSet"):  # Node n1 status is now: NodeNotReady
        found = re.search(rf"\b{event.kind} (?:({NAMESPACE})/)?({NAME}) (?:status|event|succ|failed|is )", message)
        return (found[1], found[2]) if found else (None, None)
    # Error creating deployer pod for shop/web-3, where web-3 is the ReplicationController of web
    if deployer := re.search(rf'deployer pod for "?({NAMESPACE})/({NAME})', message):
        return deployer[1], deployer[2] if event.kind == "ReplicationController" else deployer[2].rpartition("-")[0]
    child = _CHILD.search(message) if event.reason in OWNER_EVENTS else None
    return None, _owner_of(child[1], event.kind) if child else None


def _owner_of(child: str, kind: str | None) -> str:
    """A controller names what it makes after itself, with a suffix."""
    if kind == "Deployment" and without_hash(child) != child:
        return without_hash(child)
    if kind in ("Deployment", "CronJob"):
        return child.rpartition("-")[0]
    if kind is None and not (is_generated(child) or child.endswith("-")):
        return child
    stem = child if kind == "Build" else without_suffix(child)
    return re.sub(r"-(?:\d+-deploy|build)$", "", stem)  # OpenShift's web-3-deploy and web-3-build
