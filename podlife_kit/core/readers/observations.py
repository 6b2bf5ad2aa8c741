"""Collects what readers find: objects by kind, and notes on how they were come by."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from podlife_kit.core.kube.columns import Table
from podlife_kit.core.kube.kinds import EVENTS, KINDS, WORKLOADS, Kind
from podlife_kit.core.kube.messages import masked
from podlife_kit.core.kube.schema import Metadata, Object, Spec, Status
from podlife_kit.core.readers.recordings import Gap as Gap
from podlife_kit.core.readers.recordings import Hearing

RECORDING_VERSION = 1
_BATCH_OBJECTS = 4000
_CHANGES = ("ADDED", "MODIFIED", "DELETED")
EVERYWHERE = "*"


class Skipped(NamedTuple):
    source: str
    reason: str
    line: int | None = None


class Listing(NamedTuple):
    """A file holds all objects of a kind, or all their changes."""

    kind: str
    file: int
    namespace: str | None = None  # or EVERYWHERE, where the source states it
    listed: bool = True
    watched: bool = False
    resolution_s: float | None = None  # it was sampled this often, and shows nothing of the time between


class SourceFile(Struct):
    name: str
    # The stated span in which the file was collected, if there is one.
    taken_from: datetime | None = None
    taken_to: datetime | None = None
    watched_from: datetime | None = None
    objects: int = 0
    ends_early: bool = False  # a watch that broke off says nothing of the time after
    namespace: str | None = None  # that a recording is of, or EVERYWHERE
    complaint: str | None = None  # what to say of it if nothing can be read from it


class NewerRecordingError(Exception):
    pass


class Observations(Struct):
    """`emit(table, json)` gets the objects in batches."""

    emit: Callable[[Table, bytes], None]
    files: list[SourceFile] = []
    skipped: list[Skipped] = []
    gaps: list[Gap] = []
    listings: set[Listing] = set()
    losses: list[Skipped] = []  # those of `skipped` that may have held any object
    denied: set[str] = set()
    origin: dict[str, str] = {}
    unused_kinds: set[str] = set()
    unkept_columns: set[str] = set()  # as TABLE.COLUMN: null because a source dropped them
    _pending: dict[Table, list[Object]] = {}
    _current_part: dict[int, int] = {}
    _hearings: dict[int, Hearing] = {}

    def open(self, name: str) -> int:
        self.files.append(SourceFile(encodable(name)))
        return len(self.files) - 1

    def open_part(self, file: int) -> int:
        """Each list of a file has its own time: a loop may have appended them over hours."""
        self.files.append(replace(self.files[file], objects=0, complaint=None))
        return len(self.files) - 1

    def skip(self, name: str, reason: str, line: int | None = None) -> None:
        self.skipped.append(Skipped(encodable(name), masked(reason), line))

    def lose(self, name: str, reason: str, line: int | None = None) -> None:
        """Skips a part of the input that is, or looks like, what the kit reads."""
        self.skip(name, reason, line)
        self.losses.append(self.skipped[-1])

    def deny(self, name: str, kind: str, reason: str) -> None:
        self.denied.add(kind)
        self.skip(name, f"{kind} could not be read: {reason}")

    def add(self, documents: Iterable[Object], file: int, list_kind: str | None = None) -> None:
        """Takes objects, lists, watch frames and the lines of a recording."""
        item_kind = (list_kind or "").removesuffix("List")
        kept = Counter[tuple[str, int]]()
        if item_kind in KINDS:
            self.listings.add(Listing(item_kind, file))
        for found in documents:
            if found.items is not None or (found.kind and found.kind.endswith("List")):
                self.add(found.items or (), self.open_part(file), found.kind or "List")
                continue
            if found.metadata is None and found.involved_object is None:
                if (unwrapped := self._unwrap(found, file)) is None:
                    continue
                found = unwrapped
            name = found.kind = found.kind or item_kind or _kind_by_shape(found)
            kind = KINDS.get(name or "") or _misspelled(found)
            if not kind or not _is_usable(found, kind):
                self.pass_over(name, found.api_version)
                continue
            found.file = self._current_part.get(file, file)
            kept[kind.name, found.file] += 1
            pending = self._pending.setdefault(kind.table, [])
            pending.append(found)
            if len(pending) >= _BATCH_OBJECTS:
                self._flush(kind.table)
        for (name, part), count in kept.items():
            self.files[part].objects += count
            self.listings |= {Listing(name, part)} if list_kind else set()

    def pass_over(self, kind: str | None, api_version: str | None = None) -> None:
        group = (api_version or "").rpartition("/")[0]
        self.unused_kinds |= {f"{kind}.{group}" if kind in KINDS and group else kind} if kind else set()

    def finish(self) -> None:
        for table in list(self._pending):
            self._flush(table)
        while self._hearings:
            self._end_recording(*self._hearings.popitem())

    def _end_recording(self, file: int, hearing: Hearing) -> None:
        """A recording that ends blind to pods was made when it last heard of them, however long it ticked on."""
        source = self.files[file]
        for gap in hearing.silences(source.taken_to) if source.taken_to else ():
            self.gaps.append(gap)
            if gap.kind == "Pod" and gap.end == source.taken_to:
                source.taken_from = gap.start

    def _flush(self, table: Table) -> None:
        self.emit(table, msgspec.json.encode(self._pending.pop(table)))

    def _unwrap(self, frame: Object, file: int) -> Object | None:
        if frame.podlife_recording is not None:
            self._begin_recording(frame, file)
            return None
        file = self._current_part.get(file, file)
        source = self.files[file]
        if frame.seen:
            source.watched_from = min(frame.seen, source.watched_from or frame.seen)
            source.taken_from = source.taken_to = max(frame.seen, source.taken_to or frame.seen)
            self._hear(frame, frame.seen, file)
        if frame.type in _CHANGES and frame.object:
            found = frame.object
            found.change, found.seen, found.listed = frame.type, frame.seen, frame.listed
            if not frame.seen and found.kind in KINDS:  # kubectl's watch opens with a list
                self.listings.add(Listing(found.kind, file, watched=True))
            return found
        if frame.type == "LISTED" and frame.kind in KINDS and frame.kind:
            self.listings.add(Listing(frame.kind, file, source.namespace, watched=True))
        elif frame.type == "UNREADABLE":
            self.deny(source.name, frame.kind or "A kind", frame.reason or "")
        elif frame.type == "ERROR" and frame.object:
            source.ends_early = True
            self.skip(source.name, f"the watch ended with an error: {frame.object.message}")
        elif frame.kind and frame.type is None:
            self.pass_over(frame.kind)
        return None

    def _hear(self, frame: Object, seen: datetime, file: int) -> None:
        hearing = self._hearings.get(file) or self._hearings.setdefault(file, Hearing())
        if frame.type == "GAP" and frame.since:
            hearing.gaps.append(Gap(frame.kind, frame.since, seen, frame.reason or ""))
        elif frame.type == "LISTED" or frame.type in _CHANGES:
            hearing.last_heard[(frame.object or frame).kind] = seen

    def _begin_recording(self, header: Object, file: int) -> None:
        if (header.podlife_recording or 0) > RECORDING_VERSION:
            raise NewerRecordingError(header.podlife_recording)
        self.origin |= header.origin or {}
        if self.files[file].watched_from:  # recordings that were joined into one file
            self._current_part[file] = self.open(self.files[file].name)
        source = self.files[self._current_part.get(file, file)]
        source.namespace = header.namespace or EVERYWHERE
        source.taken_from = source.taken_to = header.seen  # a rebuilt case states when it ends, and was never watched


@cache
def kind_meant(spelling: str) -> Kind | None:
    """In a file that was edited by hand, `pod` is still a Pod."""
    word = normalize("NFKC", spelling).strip(" .").lower()
    return next((kind for name, kind in KINDS.items() if name.lower() == word), None)


def encodable(name: str) -> str:
    """A file's name need not be valid UTF-8."""
    return name.encode(errors="backslashreplace").decode()


def _misspelled(found: Object) -> Kind | None:
    kind = kind_meant(found.kind or "")
    found.kind = kind.name if kind else found.kind
    return kind


def _is_usable(found: Object, kind: Kind) -> bool:
    if found.api_version != kind.api_version and not kind.has_version(found.api_version):
        return False
    if kind.table is EVENTS:
        return bool(found.involved_object or found.regarding)
    if kind.table is WORKLOADS and found.status and isinstance(found.status.active, list):
        found.status.active = len(found.status.active)
    return bool(found.metadata and found.metadata.name)


def _kind_by_shape(found: Object) -> str | None:
    """For items of a bare array, or of a list whose kind comes after them."""
    if found.involved_object or found.regarding:
        return "Event"
    metadata, spec, status = found.metadata or Metadata(), found.spec or Spec(), found.status or Status()
    if spec.containers or status.container_statuses or status.init_container_statuses:
        return "Pod"
    if status.node_info:
        return "Node"
    if spec.hard or status.hard:
        return "ResourceQuota"
    if status.desired_number_scheduled is not None:
        return "DaemonSet"
    if spec.parallelism is not None:
        return "Job"
    if spec.replicas is None:
        return None
    if spec.update_strategy:
        return "StatefulSet"
    if spec.strategy:
        return "DeploymentConfig" if spec.strategy.rolling_params else "Deployment"
    return "ReplicaSet" if "pod-template-hash" in (metadata.labels or ()) else None
