"""An audit entry, and what the kit keeps of it. One line of a log, shortened:

{"auditID": "8bdf…", "stage": "ResponseComplete", "verb": "patch", "user": {"username": "system:node:n1"},
 "objectRef": {"resource": "pods", "subresource": "status", "namespace": "shop", "name": "web"},
 "responseStatus": {"code": 200}, "requestObject": {"status": {"phase": "Running"}}, "stageTimestamp": "2024-…"}

The policy's level decides on the bodies: none at Metadata, `requestObject` at Request, and both at RequestResponse.
"""

import re
from datetime import datetime
from typing import NamedTuple, TypeVar
from urllib.parse import parse_qs

import msgspec
from msgspec.structs import replace

from podlife_kit.core.kube.kinds import KINDS
from podlife_kit.core.kube.schema import Metadata, Object, Part, Reference
from podlife_kit.core.readers.objects.lenient import Complain, to_objects

DELETES = ("delete", "deletecollection")
WRITES = ("create", "update", "patch", *DELETES)

# An escaped quote never matches, so a dump that carries such a line inside a string is not taken for a log.
_SIGNS = (rb'[{,]\s*"auditID"\s*:\s*"', rb'[{,]\s*"(?:requestURI|stage|verb)"\s*:\s*"')
_DUMP_KEY = rb'"(?:involvedObject|regarding|containers|resourceVersion)"\s*:'
_KIND_OF_RESOURCE = {kind.plural: kind for kind in KINDS.values()}
_SUBRESOURCES = ("", "status", "binding", "eviction", "scale")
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


class ApiStatus(Part):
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
    response_status: ApiStatus | None = None
    # Bodies stay undecoded until they prove to be of a kind that the kit reads.
    request_object: msgspec.Raw = _NOTHING
    response_object: msgspec.Raw = _NOTHING
    request_received_timestamp: datetime | None = None
    stage_timestamp: datetime | None = None
    items: "list[Entry] | None" = None  # the webhook backend sends lists

    @property
    def username(self) -> str:
        """As whom the call was made: a proxy such as Rancher or Teleport impersonates the person behind it."""
        return (self.impersonated_user or self.user or _User()).username or ""

    @property
    def began(self) -> datetime | None:
        return self.request_received_timestamp or self.stage_timestamp

    @property
    def ended(self) -> datetime | None:
        return self.stage_timestamp or self.request_received_timestamp


class _Scale(Part):
    replicas: int = 0  # the API leaves out a count of zero


class RequestBody(Part):
    """What is needed of a Binding, an Eviction, a Scale, DeleteOptions, a patch or a refused Pod."""

    metadata: Metadata | None = None
    spec: _Scale | None = None
    target: Reference | None = None
    preconditions: Reference | None = None
    grace_period_seconds: int | None = None
    dry_run: list[str] | None = None
    delete_options: "RequestBody | None" = None


class Call(msgspec.Struct, kw_only=True, gc=False):
    """One finished call to the API server, with only what the kit needs of its entry."""

    id: str | None
    file: int
    began: datetime | None
    ended: datetime | None
    user: str
    user_agent: str
    verb: str
    kind: str
    subresource: str
    namespace: str | None
    name: str | None
    uid: str | None
    request: RequestBody | None  # None: it was not logged, or the answer says it all
    grace_s: int | None  # of a delete or an eviction, if it states one
    answer: ApiStatus
    returned: list[Object] | None  # None: no objects came back, or the log does not have them
    returned_metadata: Metadata | None  # all that the garbage collector asks for
    is_answered_by_status: bool
    status_write: bytes  # the request of a write to the status, where it must stand in for the answer

    @property
    def is_refused(self) -> bool:
        return self.answer.code >= 300

    @property
    def creates(self) -> bool:
        """A binding and an eviction have the verb `create` too, but make no object."""
        return self.verb == "create" and not self.subresource

    @property
    def deletes_one(self) -> bool:
        return self.verb == "delete" or self.subresource == "eviction"

    @property
    def is_by_kubelet(self) -> bool:
        return self.user.startswith("system:node:") or self.user_agent.startswith("kubelet/")

    @property
    def is_forced(self) -> bool:
        """Of a pod's deletion. The kubelet and the garbage collector always force it."""
        return self.grace_s == 0 or self.is_by_kubelet or self.is_by("pod-garbage-collector")

    def is_by(self, controller: str) -> bool:
        return self.user.endswith(controller) or self.user_agent.endswith(controller)


class _Response(NamedTuple):
    """What a call gave back: objects, a Status, an object's metadata, or nothing that was logged."""

    objects: list[Object] | None = None
    status: ApiStatus | None = None
    metadata: Metadata | None = None


def matches(head: bytes) -> bool:
    if b'"auditID"' not in head:
        return False
    found = [re.search(sign, head) for sign in _SIGNS]
    dump = re.search(_DUMP_KEY, head)
    first = min((sign.start() for sign in found if sign), default=0)
    # Sorted keys put the annotations first, but nothing of a dump can come before an entry's own fields.
    return all(found) and not (dump and dump.start() < first)


def of_entry(entry: Entry, file: int, complain: Complain) -> Call | None:
    """None for a dry run, and for a call that shows nothing of the kinds that the kit reads."""
    target = entry.object_ref
    kind = _kind_read(target) if target else None
    if not target or not kind or not _shows_something(entry, kind):
        return None
    request, subresource = _decoded(entry.request_object, RequestBody), target.subresource or ""
    options = _options(request, entry.request_uri)
    if options.dry_run:
        return None
    response = _response(entry.response_object, kind, subresource, complain)
    return Call(
        id=entry.audit_id,
        file=file,
        began=entry.began,
        ended=entry.ended,
        user=entry.username,
        user_agent=entry.user_agent,
        verb=entry.verb or "",
        kind=kind,
        subresource=subresource,
        namespace=target.namespace if KINDS[kind].namespaced else None,
        name=target.name,
        uid=_uid(target, request, options, response.status),
        request=None if response.objects else request,
        grace_s=options.grace_period_seconds,
        answer=_answer(entry, response),
        returned=response.objects,
        returned_metadata=response.metadata,
        is_answered_by_status=response.status is not None,
        status_write=_status_write(entry, subresource, response),
    )


def order(call: Call) -> tuple[float, int, bool, int, str]:
    """By when a call began, since a call that reacts to another can be logged as complete before it.

    Where times tie, an object is made, changed and deleted in that order, and its containers start and then end.
    """
    step = WRITES.index(call.verb) if call.verb in WRITES else 0
    progress = len(re.findall(rb'"(?:started|finished)At"', call.status_write))
    return call.began.timestamp() if call.began else 0, step, bool(call.subresource), progress, call.id or ""


def _kind_read(target: _Target) -> str | None:
    kind = _KIND_OF_RESOURCE.get(target.resource or "")
    if not kind or (target.subresource or "") not in _SUBRESOURCES:
        return None
    return kind.name if kind.has_version(f"{target.api_group or ''}/") else None


def _shows_something(entry: Entry, kind: str) -> bool:
    """A finished call does if it changed an object, or if its answer was logged."""
    if entry.stage not in ("ResponseComplete", None):
        return False
    is_change = entry.verb in WRITES and kind != "Event"  # an event that is deleted has still happened
    return is_change or (bool(entry.response_object) and entry.verb not in DELETES)


def _options(request: RequestBody | None, uri: str) -> RequestBody:
    """A call's options stand in its body, under `deleteOptions` in an Eviction's body, or in its query."""
    options = (request.delete_options or request) if request else RequestBody()
    query = parse_qs(uri.partition("?")[2])
    if "dryRun" in query:
        return replace(options, dry_run=query["dryRun"])
    return replace(options, grace_period_seconds=0) if query.get("gracePeriodSeconds") == ["0"] else options


def _response(body: msgspec.Raw, kind: str, subresource: str, complain: Complain) -> _Response:
    answer = _decoded(body, ApiStatus) or ApiStatus()
    if answer.kind == "Status":
        return _Response(status=answer)
    if answer.kind == "PartialObjectMetadata":
        return _Response(metadata=answer.metadata)
    return _Response(objects=_returned(body, kind, complain) if body and subresource in ("", "status") else None)


def _answer(entry: Entry, response: _Response) -> ApiStatus:
    return entry.response_status or response.status or ApiStatus()


def _status_write(entry: Entry, subresource: str, response: _Response) -> bytes:
    return bytes(entry.request_object) if subresource == "status" and not response.objects else b""


def _uid(target: _Target, request: RequestBody | None, options: RequestBody, status: ApiStatus | None) -> str | None:
    # Only a subresource's request names an object that exists. A create may state any uid, which the server replaces.
    requested = request.metadata if request and target.subresource else None
    places = (target, options.preconditions, requested, status and status.details)
    return next((one.uid for one in places if one and one.uid), None)


def _decoded(body: msgspec.Raw, shape: type[_Body]) -> _Body | None:
    try:
        return msgspec.json.decode(body, type=shape) if body else None
    except msgspec.ValidationError:
        return None


def _returned(response: msgspec.Raw, kind: str, complain: Complain) -> list[Object] | None:
    """The one object of a response, or the items of its list. None if it is something else, such as a Table."""
    body = _as_object(response, complain)
    if body is None or (body.kind or kind).removesuffix("List") != kind:
        return None
    if body.items is None and body.kind != f"{kind}List":
        return _named([body], kind, body.api_version) or None
    return _named(body.items or [], kind, body.api_version)


def _as_object(response: msgspec.Raw, complain: Complain) -> Object | None:
    try:
        return _OBJECT.decode(response)
    except msgspec.ValidationError:
        return next(iter(to_objects(msgspec.json.decode(response), complain)), None)


def _named(objects: list[Object], kind: str, api_version: str | None) -> list[Object]:
    """Those that have a name, with the kind and version that the items of a list do not state."""
    named = [one for one in objects if one.metadata and one.metadata.name]
    for one in named:
        one.kind, one.api_version = kind, one.api_version or api_version
    return named
