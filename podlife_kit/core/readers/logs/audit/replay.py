"""Gives each object's revisions. A write whose result the log lacks is applied to the revision before it.

EKS, GKE and AKS all log a kubelet's status patch without its answer. At any level, a binding, an eviction and the
deletion of most kinds are answered with a Status and not with the object.
"""

from collections import defaultdict
from datetime import timedelta
from typing import Any

import msgspec
from msgspec.structs import replace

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
            self._remember(call.kind, revision)
        return revisions

    def missed(self) -> list[Call]:
        """The writes that leave a hole. A log that shows no object of a kind claims nothing on its state."""
        shown = {kind for (kind, _), objects in self._latest.items() if objects}
        return [call for call in self._unapplied if call.kind in shown]

    def _remember(self, kind: str, revision: Observation) -> None:
        metadata = _metadata(revision)
        objects = self._latest[kind, metadata.namespace]
        before = objects.get(metadata.name)
        # A read may be answered from a cache that is behind.
        if revision.change or not before or _version(revision) > _version(before):
            objects[metadata.name] = revision

    def _revisions(self, call: Call) -> list[Observation]:
        if call.verb == "deletecollection":
            # Its answer lists the objects as they were before.
            pairs = [(one, _deleted(one, call)) for one in self._collection(call)]
            return [_with_next_version(after) for before, after in pairs if after and after != before]
        if call.returned is not None or call.verb not in WRITES:
            return [Observation(one) for one in call.returned or ()]
        before = self._latest[call.kind, call.namespace].get(call.name)
        if before and call.uid and _metadata(before).uid not in (None, call.uid):
            before = None  # an earlier object of that name
        if before and before.change == "DELETED" and (call.verb != "create" or call.subresource):
            return []  # the call raced with the deletion
        if call.returned_metadata:
            return [_changed(before, metadata=call.returned_metadata)] if before else []
        after = self._written(before, call)
        return [_with_next_version(after)] if after and after != before else []

    def _collection(self, call: Call) -> list[Observation]:
        if call.returned is not None:
            return [Observation(one) for one in call.returned]
        if call.is_by("namespace-controller"):  # it has no selector
            return [one for one in self._latest[call.kind, call.namespace].values() if one.change != "DELETED"]
        self._unapplied.append(call)
        return []

    def _written(self, before: Observation | None, call: Call) -> Observation | None:
        """What a write made of an object. None where that is not known."""
        if call.subresource == "binding":
            return before and _bound(before, call)
        if call.verb == "delete" and call.is_answered_by_status and call.kind != "Pod" and (before or call.uid):
            return replace(before or _known_by_name(call), change="DELETED")  # one that has to wait is returned
        is_deletion = call.verb == "delete" or call.subresource == "eviction"
        # Without its options, a pod's deletion may have had any grace period.
        if is_deletion and (not before or call.kind != "Pod" or call.request or call.is_forced):
            return before and _deleted(before, call)
        if after := _with_status(before, call):
            return after
        self._unapplied.append(call)
        if before and call.subresource == "status":  # the last status no longer holds, and the new one is not known
            shows = before.shows if before.shows.is_derived else FROM_A_LOG
            return replace(_changed(before, status=None), shows=shows)
        return None


def _change(call: Call, revision: Observation) -> str | None:
    metadata = _metadata(revision)
    if call.verb not in WRITES:
        return None
    if revision.change == "DELETED":
        return "DELETED"
    if call.verb == "create" and not call.subresource:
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
            by_type: dict[str, Any] = {}
            for one in (one for one in (*(after.get(key) or ()), *value) if isinstance(one, dict)):
                by_type[str(one.get("type"))] = _merged(by_type.get(str(one.get("type"))), one)
            after[key] = [one for one in by_type.values() if one.get("$patch") != "delete"]
        else:
            after[key] = _merged(after.get(key), value) if isinstance(value, dict) else value
    return after


def _bound(pod: Observation, call: Call) -> Observation:
    """As the server binds a pod: it sets the node, and the condition PodScheduled."""
    spec, status = pod.object.spec or Spec(), pod.object.status or Status()
    if spec.node_name:
        return pod
    node = call.request.target.name if call.request and call.request.target else None
    scheduled = Condition("PodScheduled", "True", last_transition_time=call.ended and call.ended.replace(microsecond=0))
    conditions = [*(one for one in status.conditions or () if one.type != "PodScheduled"), scheduled]
    return _changed(pod, spec=replace(spec, node_name=node), status=replace(status, conditions=conditions))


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
    """Its true version is at least this, which keeps the revisions in order."""
    version = str(_version(after) + 1) if _version(after) else None
    return _changed(after, metadata=replace(_metadata(after), resource_version=version))


def _version(revision: Observation) -> int:
    version = _metadata(revision).resource_version or ""
    return int(version) if version.isdecimal() else 0


def _metadata(revision: Observation) -> Metadata:
    return revision.object.metadata or Metadata()
