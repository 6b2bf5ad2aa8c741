"""What only an audit log tells: who created, bound, evicted and deleted each pod, and which pods were refused."""

import re
from collections.abc import Iterator
from http import HTTPStatus

from podlife_kit.core.kube.schema import Metadata, Object, Reference
from podlife_kit.core.readers.logs.audit.calls import DELETES, WRITES, ApiStatus, Call
from podlife_kit.core.readers.observed import FROM_A_LOG, Observation

_NO_REASON = "pod creation is forbidden; the log gives no reason"
_KIND_OF_CONTROLLER = {
    "replicaset-controller": "ReplicaSet",
    "replication-controller": "ReplicationController",
    "job-controller": "Job",
    "daemon-set-controller": "DaemonSet",
}


class PodEvents:
    """Takes calls in order of time. Remembers the uids of living pods, since most calls give only a name."""

    def __init__(self) -> None:
        self._uids: dict[tuple[str | None, str | None], str] = {}

    def of(self, call: Call, revisions: list[Observation]) -> list[Observation]:
        return [Observation(event, FROM_A_LOG, seen=call.ended) for event in self._events(call, revisions)]

    def _events(self, call: Call, revisions: list[Observation]) -> Iterator[Object]:
        if call.kind != "Pod" or call.verb not in WRITES:
            return
        if call.is_refused:
            yield from self._refused(call)
        elif revisions:
            yield from (event for pod in revisions for event in self._granted(call, pod))
        else:
            yield from self._granted(call, None)

    def _refused(self, call: Call) -> Iterator[Object]:
        if call.creates and (call.answer.code == HTTPStatus.FORBIDDEN or "webhook" in (call.answer.message or "")):
            yield _failed_create(call)
        elif call.subresource == "eviction" and _is_for_a_budget(call.answer):
            uid = self._uids.get((call.namespace, call.name))
            about = Reference(kind="Pod", namespace=call.namespace, name=call.name, uid=uid)
            yield _event(call, about, "PodEvictionRefused", _why_not_evicted(call.answer))

    def _granted(self, call: Call, pod: Observation | None) -> Iterator[Object]:
        about = self._identify(call, (pod.object.metadata if pod else None) or Metadata())
        if about is None:
            return
        if request := _request(call, about):
            yield request
        is_gone = pod.change == "DELETED" if pod else call.verb in DELETES and call.is_forced
        if is_gone:
            yield _event(call, about, "PodGone", f"Removed by {_actor(call)}")
            self._uids.pop((about.namespace, about.name), None)

    def _identify(self, call: Call, metadata: Metadata) -> Reference | None:
        namespace, name = metadata.namespace or call.namespace, metadata.name or call.name
        if not name:  # at Metadata level, a create with generateName does not tell the name
            return None
        if call.creates:
            self._uids.pop((namespace, name), None)
        if uid := metadata.uid or call.uid:
            self._uids[namespace, name] = uid
        return Reference(kind="Pod", namespace=namespace, name=name, uid=self._uids.get((namespace, name)))


def _request(call: Call, about: Reference) -> Object | None:
    """The event that says what was asked for, and by whom."""
    if call.subresource == "binding":
        node = f" to {call.request.target.name}" if call.request and call.request.target else ""
        return _event(call, about, "Scheduled", f"Successfully assigned {about.namespace}/{about.name}{node}")
    if call.subresource == "eviction":
        return _event(call, about, "PodEvictionRequested", f"Eviction requested by {_actor(call)}")
    if call.creates:
        return _event(call, about, "PodCreated", f"Created by {_actor(call)}")
    # A kubelet only confirms what someone else asked for; it must not be named as who deleted the pod.
    if call.verb in DELETES and not call.is_by_kubelet:
        return _event(call, about, "PodDeleteRequested", f"Deletion requested by {_actor(call)}")
    return None


def _is_for_a_budget(refusal: ApiStatus) -> bool:
    """The server also answers 429 when it is merely busy, so the code counts only where no message was logged."""
    if refusal.message:
        return bool(re.search("(?i)disruption ?budget", refusal.message))
    return refusal.code == HTTPStatus.TOO_MANY_REQUESTS


def _why_not_evicted(refusal: ApiStatus) -> str:
    causes = refusal.details.causes if refusal.details else None
    return " ".join([refusal.message or "Eviction refused", *(cause.message or "" for cause in causes or ())])


def _failed_create(call: Call) -> Object:
    metadata = (call.request.metadata if call.request else None) or Metadata()
    if owners := metadata.owner_references:
        owner = next((one for one in owners if one.controller), owners[0])
        about = Reference(kind=owner.kind, namespace=call.namespace, name=owner.name, uid=owner.uid)
    else:
        about = _owner_by_name(call, metadata)
    event = _event(call, about, "FailedCreate", call.answer.message or _NO_REASON)
    event.type = "Warning"
    return event


def _owner_by_name(call: Call, metadata: Metadata) -> Reference:
    """`pods "web-5d9c7b-" is forbidden`, said to the replicaset-controller, is about the ReplicaSet web-5d9c7b."""
    stated = metadata.name or call.name
    quoted = re.match(r'pods? "([^"]+)"', call.answer.message or "", re.IGNORECASE)
    generated = re.sub(r"-(?:[a-z0-9]{5})?$", "", quoted[1]) if quoted else None
    stem = (metadata.generate_name or "").rstrip("-") or stated or generated
    kind = _KIND_OF_CONTROLLER.get(call.user.rpartition(":")[2]) if stem and not stated else None
    return Reference(kind=kind, namespace=call.namespace, name=stem)


def _event(call: Call, about: Reference, reason: str, message: str) -> Object:
    identity = f"audit:{call.id}:{reason}:{about.name}" if call.id else None
    return Object(
        kind="Event",
        metadata=Metadata(namespace=about.namespace, uid=identity),
        involved_object=about,
        type="Normal",
        reason=reason,
        message=message,
        count=1,
        first_timestamp=call.ended,
        last_timestamp=call.ended,
        reporting_component=call.user or None,
    )


def _actor(call: Call) -> str:
    user = call.user or "an unknown user"
    program = call.user_agent.partition("/")[0]
    return f"{user} ({program})" if program else user
