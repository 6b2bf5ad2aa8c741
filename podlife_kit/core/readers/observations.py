"""Collects what readers find: objects by kind, and notes on how they were come by."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from podlife_kit.core.kube.columns import Table
from podlife_kit.core.kube.kinds import CONTROLLER_REVISIONS, KINDS, WORKLOADS
from podlife_kit.core.kube.messages import masked
from podlife_kit.core.kube.recognition import usable_kind
from podlife_kit.core.kube.schema import Object
from podlife_kit.core.readers.held_templates import HeldTemplates
from podlife_kit.core.readers.logs.containers.waiting import WaitingLogs
from podlife_kit.core.readers.observed import Observation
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


class Step(NamedTuple):
    time: datetime
    step: str
    detail: str | None
    node: str | None
    source: str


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
    """`emit(table, json)` gets the observations in batches."""

    emit: Callable[[Table, bytes], None]
    files: list[SourceFile] = []
    skipped: list[Skipped] = []
    gaps: list[Gap] = []
    steps: list[Step] = []
    listings: set[Listing] = set()
    losses: list[Skipped] = []  # those of `skipped` that may have held any object
    denied: set[str] = set()
    origin: dict[str, str] = {}
    unused_kinds: set[str] = set()
    unkept_columns: set[str] = set()  # as TABLE.COLUMN: null because a source dropped them
    templates: HeldTemplates = msgspec.field(default_factory=HeldTemplates)
    logs: WaitingLogs = msgspec.field(default_factory=WaitingLogs)
    _pending: dict[Table, list[Observation]] = {}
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
        """Takes what the API or a recorder wrote: objects, lists, watch frames and the lines of a recording."""
        item_kind = (list_kind or "").removesuffix("List")
        if item_kind in KINDS:
            self.listings.add(Listing(item_kind, file))
        kinds = self.take(self._observed(documents, file, item_kind))
        if list_kind:
            self.listings |= {Listing(kind, self._current_part.get(file, file)) for kind in kinds}

    def take(self, observations: Iterable[Observation], file: int | None = None) -> set[str]:
        """Keeps those of the kinds that the kit reads, and returns these kinds. `file` is for any that name none."""
        kinds = set()
        for one in observations:
            kind = usable_kind(one.object)
            if not kind:
                self.pass_over(one.object.kind, one.object.api_version)
                continue
            if one.file is None:
                one.file = file
            assert one.file is not None
            self.files[one.file].objects += 1
            kinds.add(kind.name)
            if kind.table in (WORKLOADS, CONTROLLER_REVISIONS):
                self.templates.take_from(one)
            if kind.name == "Pod":
                self.logs.add_terminations(one.object, self.files[one.file].name, one.line)
            pending = self._pending.setdefault(kind.table, [])
            pending.append(one)
            if len(pending) >= _BATCH_OBJECTS:
                self._flush(kind.table)
        return kinds

    def _observed(self, documents: Iterable[Object], file: int, item_kind: str) -> Iterator[Observation]:
        for document in documents:
            if document.items is not None or (document.kind and document.kind.endswith("List")):
                self.add(document.items or (), self.open_part(file), document.kind or "List")
                continue
            is_frame = document.metadata is None and document.involved_object is None
            if one := self._unwrap(document, file) if is_frame else Observation(document):
                one.object.kind = one.object.kind or item_kind
                one.file = self._current_part.get(file, file)
                yield one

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

    def _unwrap(self, frame: Object, file: int) -> Observation | None:
        """A watch frame or a line of a recording. Only a change holds an object; the others are noted."""
        if frame.podlife_recording is not None:
            self._begin_recording(frame, file)
            return None
        file = self._current_part.get(file, file)
        if frame.seen and not frame.quote:  # a log may arrive after the watches have ended
            self._hear(frame, frame.seen, file)
        if frame.type not in _CHANGES or not frame.object:
            self._note(frame, file)
            return None
        if not frame.seen and frame.object.kind in KINDS:  # kubectl's watch opens with a list
            self.listings.add(Listing(frame.object.kind, file, watched=True))
        return Observation(frame.object, seen=frame.seen, change=frame.type, relisted=frame.listed)

    def _note(self, frame: Object, file: int) -> None:
        source = self.files[file]
        if frame.type == "LISTED" and frame.kind in KINDS:
            self.listings.add(Listing(frame.kind, file, source.namespace, watched=True))
        elif frame.type == "UNREADABLE":
            self.deny(source.name, frame.kind or "A kind", frame.reason or "")
        elif frame.type == "QUOTE" and frame.quote:
            self.logs.add_quotes([replace(frame.quote, source=source.name, text=masked(frame.quote.text or ""))])
        elif frame.type == "STEP" and (step := frame.scenario_step) and frame.seen:
            self.steps.append(Step(frame.seen, step.step, step.detail and masked(step.detail), step.node, source.name))
        elif frame.type == "ERROR" and frame.object:
            source.ends_early = True
            self.skip(source.name, f"the watch ended with an error: {frame.object.message}")
        elif frame.type is None:
            self.pass_over(frame.kind)

    def _hear(self, frame: Object, seen: datetime, file: int) -> None:
        source = self.files[file]
        source.watched_from = min(seen, source.watched_from or seen)
        source.taken_from = source.taken_to = max(seen, source.taken_to or seen)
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


def encodable(name: str) -> str:
    """A file's name need not be valid UTF-8."""
    return name.encode(errors="backslashreplace").decode()
