"""What only an audit log tells: who created, bound, evicted and deleted each pod, and which pods were refused."""

import re
from collections.abc import Iterator

from podlife_kit.core.kube.schema import Metadata, Object, Reference
from podlife_kit.core.readers.logs.audit.calls import DELETES, WRITES, Call
from podlife_kit.core.readers.observed import FROM_A_LOG, Observation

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
        answer, message = call.answer, call.answer.message or ""
        if call.verb == "create" and not call.subresource and (answer.code == 403 or "webhook" in message):
            yield _refusal(call)
        # The server also answers 429 when it is merely busy.
        elif call.subresource == "eviction" and (
            re.search("(?i)disruption ?budget", message) or (answer.code == 429 and not message)
        ):
            causes = [cause.message or "" for cause in (answer.details and answer.details.causes) or ()]
            uid = self._uids.get((call.namespace, call.name))
            about = Reference(kind="Pod", namespace=call.namespace, name=call.name, uid=uid)
            yield _event(call, about, "PodEvictionRefused", " ".join([message or "Eviction refused", *causes]))

    def _granted(self, call: Call, pod: Observation | None) -> Iterator[Object]:
        metadata = (pod.object.metadata if pod else None) or Metadata()
        name = metadata.name or call.name
        if not name:  # at Metadata level, a create with generateName does not tell the name
            return
        key = (metadata.namespace or call.namespace, name)
        is_create, is_delete = call.verb == "create" and not call.subresource, call.verb in DELETES
        if is_create:
            self._uids.pop(key, None)
        if uid := metadata.uid or call.uid:
            self._uids[key] = uid
        about = Reference(kind="Pod", namespace=key[0], name=name, uid=self._uids.get(key))
        who = _actor(call)
        if call.subresource == "binding":
            node = f" to {call.request.target.name}" if call.request and call.request.target else ""
            yield _event(call, about, "Scheduled", f"Successfully assigned {key[0]}/{name}{node}")
        elif call.subresource == "eviction":
            yield _event(call, about, "PodEvictionRequested", f"Eviction requested by {who}")
        elif is_create:
            yield _event(call, about, "PodCreated", f"Created by {who}")
        # A kubelet only confirms what someone else asked for; it must not be named as who deleted the pod.
        elif is_delete and not call.is_by_kubelet:
            yield _event(call, about, "PodDeleteRequested", f"Deletion requested by {who}")
        if pod.change == "DELETED" if pod else is_delete and call.is_forced:
            yield _event(call, about, "PodGone", f"Removed by {who}")
            self._uids.pop(key, None)


def _refusal(call: Call) -> Object:
    metadata = (call.request.metadata if call.request else None) or Metadata()
    owners = metadata.owner_references or []
    if owner := next((one for one in owners if one.controller), owners[0] if owners else None):
        about = Reference(kind=owner.kind, namespace=call.namespace, name=owner.name, uid=owner.uid)
    else:
        quoted = re.match(r'pods? "([^"]+)"', call.answer.message or "", re.IGNORECASE)
        stated = metadata.name or call.name
        generated = re.sub(r"-(?:[a-z0-9]{5})?$", "", quoted[1]) if quoted else None
        stem = (metadata.generate_name or "").rstrip("-") or stated or generated
        kind = _KIND_OF_CONTROLLER.get(call.user.rpartition(":")[2]) if stem and not stated else None
        about = Reference(kind=kind, namespace=call.namespace, name=stem)
    message = call.answer.message or "pod creation is forbidden; the log gives no reason"
    event = _event(call, about, "FailedCreate", message)
    event.type = "Warning"
    return event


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
