"""What the parsers make of text, before it is known when each block was printed."""

from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct, field

from podlife_kit.core.kube.schema import UNDATED_NOW, Metadata, Spec, Status
from podlife_kit.core.readers.observations import EVERYWHERE, Listing
from podlife_kit.core.readers.observed import Printed
from podlife_kit.core.readers.restoring import GUESSED
from podlife_kit.core.readers.text.commands import NO_COMMAND, Command
from podlife_kit.core.readers.text.times import Age, When

Key = tuple[str | None, str | None, str | None]  # kind, namespace, name


class PrintedObject(Struct):
    """One object, as one row, describe or fragment shows it. A manifest says what was asked for, not what is."""

    kind: str
    name: str | None
    line: int
    form: Literal["row", "describe", "fragment", "manifest"] = "row"
    namespace: str | None = None
    metadata: Metadata = field(default_factory=Metadata)
    spec: Spec = field(default_factory=Spec)
    status: Status = field(default_factory=Status)
    printed: Printed = field(default_factory=Printed)
    shows_deletion: bool = False  # it would say so if the pod were being deleted
    shows_spec: bool = False  # it would show probes and gates if there were any
    age: Age | None = None
    overdue: Age | None = None  # how long ago the deletion deadline passed
    restarted: Age | None = None
    ready_count: int | None = None
    alive_at: datetime | None = None  # when a node last renewed its lease
    change: str | None = None  # as --output-watch-events prints it
    stamp: datetime | None = None  # the wall clock, where a script put it before the row
    before_end_s: float = 0  # in a watch, how long before the last row this one was printed
    is_reborn: bool = False  # a new pod under the name of an earlier one
    is_handwritten: bool = False  # written down by a person, not printed by kubectl

    @property
    def key(self) -> Key:
        return self.kind, self.namespace, self.name

    @property
    def restarts(self) -> int:
        if self.printed.containers:
            return self.printed.containers.restarts or 0
        containers = (*(self.status.init_container_statuses or ()), *(self.status.container_statuses or ()))
        return sum(container.restart_count or 0 for container in containers)


class PrintedEvent(Struct):
    """One event row."""

    line: int
    reason: str
    message: str
    type: str | None = None
    kind: str | None = None
    namespace: str | None = None
    name: str | None = None
    field_path: str | None = None
    count: int = 1
    first: When | None = None
    last: When | None = None
    component: str | None = None
    host: str | None = None
    stamp: datetime | None = None  # a time of day, as consoles show it

    @property
    def key(self) -> Key:
        return self.kind, self.namespace, self.name


class Block(Struct, eq=False):
    """The output of one command, or a part of it."""

    file: int
    command: Command = NO_COMMAND
    session: int = 0  # blocks with no prose between them share this number
    kind: str | None = None  # of a table
    objects: list[PrintedObject] = []
    listed: set[Key] = set()  # the keys of a table's rows, as printed
    events: list[PrintedEvent] = []
    unread: list[tuple[int, str]] = []
    unused_kinds: list[str] = []
    unknown_tables: list[int] = []  # the lines where tables start that do not seem to be of pods
    namespace: str | None = None
    has_header: bool = False
    is_cut: bool = False  # an ellipsis or an unreadable row shows that rows are missing
    is_watch: bool = False
    stamp: datetime | None = None  # the wall clock when it was printed, if the text says
    follows: "Block | None" = None  # the same listing, run earlier
    at: datetime = UNDATED_NOW  # when its last line was printed; set by the clock

    @property
    def is_whole(self) -> bool:
        return bool(self.kind) and self.has_header and not self.is_cut and not self.command.filters

    @property
    def has_unread_rows(self) -> bool:
        return any(reason != GUESSED for _, reason in self.unread)

    @property
    def listing(self) -> Listing | None:
        if not self.kind or not (self.is_whole or self.is_watch):
            return None
        namespace = EVERYWHERE if self.command.all_namespaces else self.namespace or self.command.namespace
        return Listing(self.kind, self.file, namespace, self.is_whole, self.is_watch and not self.is_cut)

    def time_of(self, seen: PrintedObject) -> datetime:
        return self.at - timedelta(seconds=seen.before_end_s)
