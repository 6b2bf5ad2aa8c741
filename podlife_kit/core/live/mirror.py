"""What a recording says exists of one kind. Deleted objects are forgotten, which keeps memory flat."""

from collections.abc import Callable, Iterable

import msgspec

from podlife_kit.core.live.journal import Journal
from podlife_kit.core.live.resources import Resource
from podlife_kit.core.live.server import Unreachable
from podlife_kit.core.live.trimming import keep_needed


class ObjectVersion(msgspec.Struct, rename="camel"):
    uid: str = ""
    resource_version: str = ""


class _Object(msgspec.Struct):
    metadata: ObjectVersion


def metadata_of(raw: bytes | msgspec.Raw) -> ObjectVersion:
    try:
        return msgspec.json.decode(raw, type=_Object).metadata
    except msgspec.DecodeError:
        raise Unreachable("The server sent something other than a Kubernetes object.") from None


Listener = Callable[[str, msgspec.Raw | None], None]  # gets a uid, and the whole object or None once it is deleted


class Mirror:
    def __init__(self, resource: Resource, journal: Journal, listener: Listener | None = None) -> None:
        self._tell: Listener = listener or (lambda uid, raw: None)
        self._resource = resource
        self._journal = journal
        self._existing: dict[str, bytes] = {}  # By uid.

    def write_change(self, change: str, uid: str, raw: msgspec.Raw) -> None:
        self._existing[uid] = self._trim(raw)
        self._journal.write(change, object=msgspec.Raw(self._existing[uid]))
        self._tell(uid, raw)
        if change == "DELETED":
            del self._existing[uid]
            self._tell(uid, None)

    def write_listed(self, raw: msgspec.Raw) -> str:
        uid, kept = metadata_of(raw).uid, self._trim(raw)
        if self._existing.get(uid) != kept:
            self._journal.write("MODIFIED" if uid in self._existing else "ADDED", listed=True, object=msgspec.Raw(kept))
            self._existing[uid] = kept
            self._tell(uid, raw)
        return uid

    def delete_all_but(self, listed: set[str]) -> None:
        for uid in [uid for uid in self._existing if uid not in listed]:
            self._journal.write("DELETED", listed=True, object=msgspec.Raw(self._existing.pop(uid)))
            self._tell(uid, None)

    def differences(self, items: Iterable[msgspec.Raw]) -> set[str]:
        """The uids on which a whole list disagrees with the recording."""
        unlisted, changed = set(self._existing), set()
        for raw in items:
            unlisted.discard(uid := metadata_of(raw).uid)
            if self._existing.get(uid) != self._trim(raw):
                changed.add(uid)
        return unlisted | changed

    def _trim(self, raw: msgspec.Raw) -> bytes:
        try:
            kept = keep_needed(self._resource.kind, bytes(raw))
        except msgspec.ValidationError:  # One odd custom resource must not end a recording.
            kept = keep_needed(self._resource.kind, msgspec.json.encode({"metadata": _fields(raw)["metadata"]}))
        # The items of a list do not state their version.
        return msgspec.json.encode({"apiVersion": self._resource.api_version, **_fields(kept)})


def _fields(raw: bytes | msgspec.Raw) -> dict[str, msgspec.Raw]:
    return msgspec.json.decode(raw, type=dict[str, msgspec.Raw])
