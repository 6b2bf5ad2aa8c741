"""Small Kubernetes objects for tests. Times are seconds after START."""

import copy
import itertools
from datetime import UTC, datetime, timedelta

from podlife_kit.core.kube.kinds import KINDS

START = datetime(2025, 3, 1, 12, tzinfo=UTC)
NAMESPACE = "shop"
_serial = itertools.count(1)


def moment(seconds):
    return START + timedelta(seconds=seconds)


def at(seconds):
    return None if seconds is None else moment(seconds).strftime("%Y-%m-%dT%H:%M:%SZ")


def listing(*objects):
    return {"apiVersion": "v1", "items": list(objects), "kind": "List", "metadata": {}}


def frame(change, changed, seen=None):
    """A line of a watch stream."""
    return {"type": change, "object": changed} | ({} if seen is None else {"seen": at(seen)})


def _object(kind, name, namespace, created, uid=None, owner=None, api="v1", **metadata):
    metadata |= {"name": name, "uid": uid or f"uid-{name}", "creationTimestamp": at(created)}
    metadata["resourceVersion"] = str(next(_serial))
    if namespace:
        metadata["namespace"] = namespace
    if owner:
        owner_kind, owner_name = owner.split("/", 1)
        metadata["ownerReferences"] = [{"kind": owner_kind, "name": owner_name, "controller": True}]
    return {"apiVersion": api, "kind": kind, "metadata": metadata}


def condition(type_, status, since, **more):
    return {"type": type_, "status": str(status), "lastTransitionTime": at(since), **more}


def running(since):
    return {"running": {"startedAt": at(since)}}


def waiting(reason, message=None):
    return {"waiting": {"reason": reason, "message": message}}


def terminated(start, end, code=0, reason=None):
    reason = reason or ("Error" if code else "Completed")
    return {"terminated": {"startedAt": at(start), "finishedAt": at(end), "exitCode": code, "reason": reason}}


def status(state, name="app", ready=False, restarts=0, last=None):
    return {"name": name, "ready": ready, "restartCount": restarts, "state": state, "lastState": last or {}}


def pod(
    name,
    *,
    owner=None,
    namespace=NAMESPACE,
    uid=None,
    node="node-a",
    created=0,
    ready=2,
    unready=None,
    deleted=None,
    grace=30,
    phase="Running",
    containers=None,
    init=(),
    conditions=(),
    spec=None,
    reason=None,
    message=None,
    **metadata,
):
    """Started 1 s and Ready `ready` seconds after `created`; `ready=None` for never. The other times are absolute."""
    is_ready = ready is not None and unready is None and phase == "Running"
    if deleted is not None:
        metadata |= {"deletionTimestamp": at(deleted + grace), "deletionGracePeriodSeconds": grace}
    if containers is None:
        containers = [status(running(created + 1), ready=is_ready)] if phase == "Running" else []
    changed = unready if unready is not None else created + (ready if is_ready else 0)
    own = [condition("PodScheduled", True, created), condition("Ready", is_ready, changed)] if node else []
    return _object("Pod", name, namespace, created, uid, owner, **metadata) | {
        "spec": {"nodeName": node, "containers": [{"name": "app", "image": "example.com/app:1"}], **(spec or {})},
        "status": {
            "phase": phase,
            "reason": reason,
            "message": message,
            "startTime": at(created) if node else None,
            "conditions": [*own, *conditions],
            "containerStatuses": list(containers),
            "initContainerStatuses": list(init),
        },
    }


def event(about, reason, first, message="", *, last=None, count=1, namespace=NAMESPACE, uid="", container=None):
    """`about` is a pod's name, or Kind/name. `uid=None` leaves the reference without one."""
    kind, _, name = about.rpartition("/") if about[0].isupper() else ("Pod", "", about)
    reference = {"kind": kind, "name": name, "namespace": namespace, "uid": f"uid-{name}" if uid == "" else uid}
    if container:
        reference["fieldPath"] = f"spec.containers{{{container}}}"
    return _object("Event", f"{name}.{next(_serial)}", namespace, first) | {
        "involvedObject": reference,
        "type": "Warning" if reason.startswith(("Fail", "BackOff", "Unhealthy", "Evicted")) else "Normal",
        "reason": reason,
        "message": message,
        "count": count,
        "firstTimestamp": at(first),
        "lastTimestamp": at(first if last is None else last),
    }


def short_life(name, created, lifetime, **options):
    """The events that a deleted pod leaves behind."""
    return [
        event(name, "Scheduled", created, f"Successfully assigned {name} to node-a", **options),
        event(name, "Started", created + 1, "Started container app", container="app", **options),
        event(name, "Killing", created + lifetime, "Stopping container app", container="app", **options),
    ]


def node(name, lost=None, since=-3600):
    ready = condition("Ready", True, since) if lost is None else condition("Ready", "Unknown", lost)
    return _object("Node", name, None, -3600) | {
        "status": {"conditions": [ready], "nodeInfo": {"kubeletVersion": "v1.34.0"}}
    }


def workload(subject, *, namespace=NAMESPACE, owner=None, created=-600, status=None, **spec):
    kind, name = subject.split("/")
    return _object(kind, name, namespace, created, owner=owner, api=KINDS[kind].api_version) | {
        "spec": spec,
        "status": status or {},
    }


def quota(used, hard, *, written=None, name="cap", resource="pods", namespace=NAMESPACE):
    writes = [] if written is None else [{"time": at(written)}]
    return _object("ResourceQuota", name, namespace, -600, managedFields=writes) | {
        "status": {"hard": {resource: str(hard)}, "used": {resource: str(used)}}
    }


def as_events_k8s_io(core_event):
    renamed = {"involvedObject": "regarding", "message": "note", "count": "deprecatedCount"}
    renamed |= {"firstTimestamp": "deprecatedFirstTimestamp", "lastTimestamp": "deprecatedLastTimestamp"}
    fields = {renamed.get(key, key): value for key, value in copy.deepcopy(core_event).items()}
    return fields | {"apiVersion": "events.k8s.io/v1"}
