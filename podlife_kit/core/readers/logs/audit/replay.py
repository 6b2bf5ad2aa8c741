"""Gives each object's revisions. A write whose result the log lacks is applied to the revision before it.

EKS, GKE and AKS all log a kubelet's status patch without its answer. At any level, a binding, an eviction and the
deletion of most kinds are answered with a Status and not with the object.
"""

from collections import defaultdict
from datetime import timedelta
from typing import Any

import msgspec
from msgspec.structs import replace

from podlife_kit.core.kube.kinds import CONFIGS, JUDGED_KINDS, KINDS
from podlife_kit.core.kube.reasons import FINISHED_PHASES
from podlife_kit.core.kube.schema import Condition, Metadata, Object, Spec, Status
from podlife_kit.core.readers.logs.audit.calls import DELETES, WRITES, Call
from podlife_kit.core.readers.objects.lenient import to_objects
from podlife_kit.core.readers.observed import FROM_A_LOG, Observation

# An object that was made before the log began may have been marked for deletion before then, too.
_KNOWN_BY_NAME = replace(FROM_A_LOG, deletion=False)


class Replay:
    """Takes calls in order of time. An object of which the log has shown only parts is marked as derived."""

    def __init__(self) -> None:
        self._latest: dict[tuple[str, str | None], dict[str | None, Observation]] = defaultdict(dict)
        self._unapplied: list[Call] = []

    def apply(self, call: Call) -> list[Observation]:
        if call.is_refused:
            return []
        revisions = self._revisions(call)
        for revision in revisions:
            revision.seen, revision.change = call.ended, _change(call, revision)
            revision.user = call.user if revision.change and call.subresource != "status" else None
            self._remember(call.kind, revision)
        return revisions

    def missed(self) -> list[Call]:
        """The writes that could not be applied. They matter only for kinds of which the log shows some object."""
        shown = {kind for (kind, _), objects in self._latest.items() if objects}
        return [call for call in self._unapplied if call.kind in shown and call.kind in JUDGED_KINDS]

    def _remember(self, kind: str, revision: Observation) -> None:
        metadata = _metadata(revision)
        objects = self._latest[kind, metadata.namespace]
        before = objects.get(metadata.name)
        # A read may be answered from a cache that is behind.
        if revision.change or not before or _version(revision) > _version(before):
            objects[metadata.name] = revision

    def _revisions(self, call: Call) -> list[Observation]:
        if call.verb == "deletecollection":
            return self._after_deleting_all(call)
        if call.returned is not None or call.verb not in WRITES:
            return [Observation(one) for one in call.returned or ()]
        before = self._object_of(call)
        if before and before.change == "DELETED" and not call.creates:
            return []  # the call raced with the deletion
        if KINDS[call.kind].table is CONFIGS:  # policies log no body for these, and the write is all there is to know
            return [_known_by_name(call)] if call.name else []
        if call.returned_metadata:
            return [_changed(before, metadata=call.returned_metadata)] if before else []
        return _if_changed(before, self._after_write(before, call))

    def _object_of(self, call: Call) -> Observation | None:
        """The latest revision of what the call is about. An earlier object of the same name does not count."""
        latest = self._latest[call.kind, call.namespace].get(call.name)
        is_namesake = latest and call.uid and _metadata(latest).uid not in (None, call.uid)
        return None if is_namesake else latest

    def _after_deleting_all(self, call: Call) -> list[Observation]:
        return [after for before in self._collection(call) for after in _if_changed(before, _deleted(before, call))]

    def _collection(self, call: Call) -> list[Observation]:
        """What a deletecollection hit. Its answer lists the objects as they were before."""
        if call.returned is not None:
            return [Observation(one) for one in call.returned]
        if call.is_by("namespace-controller"):  # it has no selector
            return [one for one in self._latest[call.kind, call.namespace].values() if one.change != "DELETED"]
        self._unapplied.append(call)
        return []

    def _after_write(self, before: Observation | None, call: Call) -> Observation | None:
        """What a write made of an object. None where that is not known."""
        if call.subresource == "binding":
            return before and _bound(before, call)
        if call.subresource == "scale":
            return before and _scaled(before, call)
        if _removes_at_once(call) and (before or call.uid):
            return replace(before or _known_by_name(call), change="DELETED")
        if call.deletes_one and (before is None or _shows_grace_period(call)):
            return before and _deleted(before, call)
        return self._after_other_write(before, call)

    def _after_other_write(self, before: Observation | None, call: Call) -> Observation | None:
        """Of the other writes, only one to the status can be applied, and only if its request was logged."""
        if after := _with_status(before, call):
            return after
        self._unapplied.append(call)
        if before and call.subresource == "status":  # the last status no longer holds, and the new one is not known
            shows = before.shows if before.shows.is_derived else FROM_A_LOG
            return replace(_changed(before, status=None), shows=shows)
        return None


def _removes_at_once(call: Call) -> bool:
    """A deletion is answered with a Status if the object is gone, and with the object if it has to wait."""
    return call.verb == "delete" and call.is_answered_by_status and call.kind != "Pod"


def _shows_grace_period(call: Call) -> bool:
    """Without its options in the log, a pod's deletion may have had any."""
    return call.kind != "Pod" or call.request is not None or call.is_forced


def _if_changed(before: Observation | None, after: Observation | None) -> list[Observation]:
    return [_with_next_version(after)] if after and after != before else []


def _change(call: Call, revision: Observation) -> str | None:
    """The type that a watch would have given this revision. None for a read."""
    metadata = _metadata(revision)
    if call.verb not in WRITES:
        return None
    if revision.change == "DELETED":
        return "DELETED"
    if call.creates:
        return "ADDED"
    if metadata.deletion_timestamp is None:
        return "DELETED" if call.verb in DELETES else "MODIFIED"
    # The server removes an object as soon as it has neither a grace period nor a finalizer left.
    return "MODIFIED" if metadata.deletion_grace_period_seconds or metadata.finalizers else "DELETED"


def _with_status(before: Observation | None, call: Call) -> Observation | None:
    """None unless the request is an object or a patch in its shape. A JSON patch, which is a list, is not."""
    request = msgspec.json.decode(call.status_write or b"null")
    if not isinstance(request, dict):
        return None
    patched = (before or _known_by_name(call)) if call.verb == "patch" else None
    if patched:
        request = _merged(msgspec.to_builtins(patched.object), {"status": request.get("status", {})})
    for after in to_objects(request | {"kind": call.kind}, lambda _: None):
        if after.metadata:
            return replace(patched, object=after) if patched else Observation(after)
    return None


def _merged(before: Any, patch: dict[str, Any]) -> dict[str, Any]:
    """A strategic merge, as far as a status needs it: conditions merge by type, and other lists are replaced."""
    after = dict(before) if isinstance(before, dict) else {}
    for key, value in patch.items():
        if key == "conditions" and isinstance(value, list):
            after[key] = _merged_conditions([*(after.get(key) or ()), *value])
        else:
            after[key] = _merged(after.get(key), value) if isinstance(value, dict) else value
    return after


def _merged_conditions(old_then_new: list[Any]) -> list[dict[str, Any]]:
    by_type: dict[str, dict[str, Any]] = {}
    for condition in old_then_new:
        if isinstance(condition, dict):
            name = str(condition.get("type"))
            by_type[name] = _merged(by_type.get(name), condition)
    return [condition for condition in by_type.values() if condition.get("$patch") != "delete"]


def _bound(pod: Observation, call: Call) -> Observation:
    """As the server binds a pod: it sets the node, and the condition PodScheduled."""
    spec, status = pod.object.spec or Spec(), pod.object.status or Status()
    if spec.node_name:
        return pod
    node = call.request.target.name if call.request and call.request.target else None
    scheduled = Condition("PodScheduled", "True", last_transition_time=call.ended and call.ended.replace(microsecond=0))
    conditions = [*(one for one in status.conditions or () if one.type != "PodScheduled"), scheduled]
    return _changed(pod, spec=replace(spec, node_name=node), status=replace(status, conditions=conditions))


def _scaled(workload: Observation, call: Call) -> Observation | None:
    if not (call.request and call.request.spec and workload.object.spec):
        return None
    return _changed(workload, spec=replace(workload.object.spec, replicas=call.request.spec.replicas))


def _deleted(before: Observation, call: Call) -> Observation | None:
    """As the server marks an object for deletion. None where a pod's grace period is not known."""
    metadata, grace_s = _metadata(before), _grace_s(before, call)
    if grace_s is None or call.ended is None:
        return None
    if metadata.deletion_timestamp and grace_s >= (metadata.deletion_grace_period_seconds or 0):
        return before  # a second deletion can only shorten the grace period
    requested = call.ended.replace(microsecond=0)
    if metadata.deletion_timestamp:
        requested = metadata.deletion_timestamp - timedelta(seconds=metadata.deletion_grace_period_seconds or 0)
    deadline = requested + timedelta(seconds=grace_s)
    return _changed(
        before, metadata=replace(metadata, deletion_timestamp=deadline, deletion_grace_period_seconds=grace_s)
    )


def _grace_s(before: Observation, call: Call) -> int | None:
    """Only a pod that is on a node and has not finished gets any time to stop."""
    spec, status = before.object.spec or Spec(), before.object.status or Status()
    is_unbound = not before.shows.is_derived and not spec.node_name
    if call.kind != "Pod" or call.is_forced or is_unbound or status.phase in FINISHED_PHASES:
        return 0
    return call.grace_s or spec.termination_grace_period_seconds


def _known_by_name(call: Call) -> Observation:
    metadata = Metadata(call.name, namespace=call.namespace, uid=call.uid)
    return Observation(Object(call.kind, metadata=metadata), _KNOWN_BY_NAME)


def _changed(before: Observation, **parts: Metadata | Spec | Status | None) -> Observation:
    return replace(before, object=replace(before.object, **parts))


def _with_next_version(after: Observation) -> Observation:
    """The log lacks its resourceVersion. One more than the last keeps the revisions in order."""
    version = str(_version(after) + 1) if _version(after) else None
    return _changed(after, metadata=replace(_metadata(after), resource_version=version))


def _version(revision: Observation) -> int:
    version = _metadata(revision).resource_version or ""
    return int(version) if version.isdecimal() else 0


def _metadata(revision: Observation) -> Metadata:
    return revision.object.metadata or Metadata()
