"""An audit entry, and what the kit keeps of it. One line of a log, shortened:

{"auditID": "8bdf…", "stage": "ResponseComplete", "verb": "patch", "user": {"username": "system:node:n1"},
 "objectRef": {"resource": "pods", "subresource": "status", "namespace": "shop", "name": "web"},
 "responseStatus": {"code": 200}, "requestObject": {"status": {"phase": "Running"}}, "stageTimestamp": "2024-…"}

The policy's level decides on the bodies: none at Metadata, `requestObject` at Request, and both at RequestResponse.
"""

import re
from datetime import datetime
from typing import TypeVar
from urllib.parse import parse_qs

import msgspec

from podlife_kit.core.kube.kinds import KINDS
from podlife_kit.core.kube.schema import Metadata, Object, Part, Reference
from podlife_kit.core.readers.objects.lenient import Complain, to_objects

DELETES = ("delete", "deletecollection")
WRITES = ("create", "update", "patch", *DELETES)

# An escaped quote never matches, so a dump that carries such a line inside a string is not taken for a log.
_SIGNS = (rb'[{,]\s*"auditID"\s*:\s*"', rb'[{,]\s*"(?:requestURI|stage|verb)"\s*:\s*"')
_DUMP = rb'"(?:involvedObject|regarding|containers|resourceVersion)"\s*:'
_KIND_OF_RESOURCE = {kind.plural: kind for kind in KINDS.values()}
_SUBRESOURCES = ("", "status", "binding", "eviction")
_NOTHING = msgspec.Raw()
_OBJECT = msgspec.json.Decoder(Object)
_Body = TypeVar("_Body")


class _User(Part):
    username: str | None = None
    uid: str | None = None


class _Target(Part):
    api_group: str | None = None
    resource: str | None = None
    subresource: str | None = None
    namespace: str | None = None
    name: str | None = None
    uid: str | None = None


class _Cause(Part):
    message: str | None = None


class _Details(Part):
    uid: str | None = None
    causes: list[_Cause] | None = None


class Answer(Part):
    """A Status, which says how a call ended. A client may also ask for an object's metadata alone."""

    kind: str | None = None
    metadata: Metadata | None = None
    code: int = 0
    message: str | None = None
    details: _Details | None = None


class Entry(Part):
    audit_id: str | None = msgspec.field(default=None, name="auditID")
    stage: str | None = None
    request_uri: str = msgspec.field(default="", name="requestURI")
    verb: str | None = None
    user: _User | None = None
    impersonated_user: _User | None = None
    user_agent: str = ""
    object_ref: _Target | None = None
    response_status: Answer | None = None
    # Bodies stay undecoded until they prove to be of a kind that the kit reads.
    request_object: msgspec.Raw = _NOTHING
    response_object: msgspec.Raw = _NOTHING
    request_received_timestamp: datetime | None = None
    stage_timestamp: datetime | None = None
    items: "list[Entry] | None" = None  # the webhook backend sends lists


class Request(Part):
    """What is needed of a Binding, an Eviction, DeleteOptions, a patch or a refused Pod."""

    metadata: Metadata | None = None
    target: Reference | None = None
    preconditions: Reference | None = None
    grace_period_seconds: int | None = None
    dry_run: list[str] | None = None
    delete_options: "Request | None" = None


class Call(msgspec.Struct, kw_only=True, gc=False):
    id: str | None
    file: int
    began: datetime | None
    ended: datetime | None
    user: str  # as whom it was made: a proxy such as Rancher or Teleport impersonates the person behind it
    user_agent: str
    verb: str
    kind: str
    subresource: str
    namespace: str | None
    name: str | None
    uid: str | None
    request: Request | None  # None: it was not logged, or the answer says it all
    grace_s: int | None  # of a delete or an eviction, if it states one
    answer: Answer
    returned: list[Object] | None  # None: no objects came back, or the log does not have them
    returned_metadata: Metadata | None  # all that the garbage collector asks for
    is_answered_by_status: bool
    status_write: bytes  # the request of a write to the status, where it must stand in for the answer

    @property
    def is_refused(self) -> bool:
        return self.answer.code >= 300

    @property
    def is_by_kubelet(self) -> bool:
        return self.user.startswith("system:node:") or self.user_agent.startswith("kubelet/")

    @property
    def is_forced(self) -> bool:
        """Of a pod's deletion. These two always force it, whether or not the log shows their options."""
        return self.grace_s == 0 or self.is_by_kubelet or self.is_by("pod-garbage-collector")

    def is_by(self, controller: str) -> bool:
        return self.user.endswith(controller) or self.user_agent.endswith(controller)


def matches(head: bytes) -> bool:
    if b'"auditID"' not in head:
        return False
    found = [re.search(sign, head) for sign in _SIGNS]
    dump = re.search(_DUMP, head)
    first = min((sign.start() for sign in found if sign), default=0)
    # Sorted keys put the annotations first, but nothing of a dump can come before an entry's own fields.
    return all(found) and not (dump and dump.start() < first)


def of_entry(entry: Entry, file: int, complain: Complain) -> Call | None:
    """None for a dry run, and for a call that shows nothing of the kinds that the kit reads."""
    if not entry.object_ref or not (kind := _kind_of_use(entry, entry.object_ref)):
        return None
    target, subresource = entry.object_ref, entry.object_ref.subresource or ""
    request = _decoded(entry.request_object, Request)
    options = (request.delete_options or request) if request else Request()
    query = parse_qs(entry.request_uri.partition("?")[2])
    if options.dry_run or "dryRun" in query:
        return None
    response = _decoded(entry.response_object, Answer) or Answer()
    status = response if response.kind == "Status" else None
    returned = None if status or subresource not in ("", "status") else _returned(entry.response_object, kind, complain)
    user = entry.impersonated_user or entry.user or _User()
    # A create may state any uid, which the server replaces.
    about = request.metadata if request and subresource else None
    with_uid = (target, options.preconditions, about, status and status.details)
    return Call(
        id=entry.audit_id,
        file=file,
        began=entry.request_received_timestamp or entry.stage_timestamp,
        ended=entry.stage_timestamp or entry.request_received_timestamp,
        user=user.username or "",
        user_agent=entry.user_agent,
        verb=entry.verb or "",
        kind=kind,
        subresource=subresource,
        namespace=target.namespace if KINDS[kind].namespaced else None,
        name=target.name,
        uid=next((one.uid for one in with_uid if one and one.uid), None),
        request=None if returned else request,
        grace_s=0 if query.get("gracePeriodSeconds") == ["0"] else options.grace_period_seconds,
        answer=entry.response_status or status or Answer(),
        returned=returned,
        returned_metadata=response.metadata if response.kind == "PartialObjectMetadata" else None,
        is_answered_by_status=status is not None,
        status_write=bytes(entry.request_object) if subresource == "status" and not returned else b"",
    )


def order(call: Call) -> tuple[float, int, bool, int, str]:
    """By when a call began, since a call that reacts to another can be logged as complete before it.

    Where times tie, an object is made, changed and deleted in that order, and its containers start and then end.
    """
    step = WRITES.index(call.verb) if call.verb in WRITES else 0
    progress = len(re.findall(rb'"(?:started|finished)At"', call.status_write))
    return call.began.timestamp() if call.began else 0, step, bool(call.subresource), progress, call.id or ""


def _kind_of_use(entry: Entry, target: _Target) -> str | None:
    kind = _KIND_OF_RESOURCE.get(target.resource or "")
    if not kind or entry.stage not in ("ResponseComplete", None) or (target.subresource or "") not in _SUBRESOURCES:
        return None
    if not kind.has_version(f"{target.api_group or ''}/"):
        return None
    is_change = entry.verb in WRITES and kind.name != "Event"  # an event that is deleted has still happened
    return kind.name if is_change or (entry.response_object and entry.verb not in DELETES) else None


def _decoded(body: msgspec.Raw, shape: type[_Body]) -> _Body | None:
    try:
        return msgspec.json.decode(body, type=shape) if body else None
    except msgspec.ValidationError:
        return None


def _returned(response: msgspec.Raw, kind: str, complain: Complain) -> list[Object] | None:
    try:
        bodies = [_OBJECT.decode(response)] if response else []
    except msgspec.ValidationError:
        bodies = to_objects(msgspec.json.decode(response), complain)
    if not bodies or (bodies[0].kind or kind).removesuffix("List") != kind:
        return None
    body = bodies[0]
    is_list = body.items is not None or body.kind == f"{kind}List"
    named = [one for one in ((body.items or []) if is_list else [body]) if one.metadata and one.metadata.name]
    for one in named:
        one.kind, one.api_version = kind, one.api_version or body.api_version
    return named if named or is_list else None
