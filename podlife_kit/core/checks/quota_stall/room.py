"""When a quota had room for a pod that it had refused.

The best evidence is the quota's own status. A snapshot has only the latest, and kubectl strips the managedFields that
would date it. Then a quota on pods can still be followed by counting the pods that held it.

A quota allows 2 pods. A third is refused at 12:00, one of the two ends at 12:03, and the data ends at 12:10.

    The data has                                        Known         The room
    a watch of the quota, or its managedFields          BY_STATUS     from 12:03 to 12:10
    an undated status or none, and the lives of both    BY_COUNTING   from 12:03 to 12:10
    an undated status, "1 of 2", and no pod that ended  UNDATED       there now, since some time after 12:00
    the refusal alone                                   NOT_AT_ALL

Had no pod ended, even an undated "2 of 2" would be known BY_STATUS, as no room.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from datetime import datetime
from enum import Enum, auto
from itertools import accumulate
from operator import itemgetter

from msgspec import Struct

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.frames.quota import Shortage

_Change = tuple[datetime, bool]  # from this time on there is room, or there is none
_TIME = itemgetter(0)
_ROUNDING = 1e-9  # as floats, 0.1 + 0.2 CPUs would not fit in 0.3


class Known(Enum):
    """How the room is known, best first."""

    BY_STATUS = auto()
    BY_COUNTING = auto()
    UNDATED = auto()
    NOT_AT_ALL = auto()


class Room(Struct, frozen=True):
    """What is known of the room between a refusal and the next attempt."""

    known: Known
    since: datetime | None = None  # the longest stretch of room, if it is dated and there was one
    until: datetime | None = None

    @property
    def is_dated(self) -> bool:
        return self.known in (Known.BY_STATUS, Known.BY_COUNTING)


class Holder(Struct, frozen=True):
    """A pod that counted against its namespace's quotas."""

    name: str
    subject: str
    held_from: datetime
    held_to: datetime | None
    qos: str | None
    priority_class: str | None
    active_deadline_s: int | None

    def is_in_scope_of(self, quota: Row) -> bool:
        if self.qos is None:  # its object was not read, so it is taken to count
            return True
        fits = {
            "Terminating": self.active_deadline_s is not None,
            "NotTerminating": self.active_deadline_s is None,
            "BestEffort": self.qos == "BestEffort",
            "NotBestEffort": self.qos != "BestEffort",
            "PriorityClass": not quota["priority_classes"] or self.priority_class in quota["priority_classes"],
        }
        return all(fits.get(scope, True) for scope in quota["scopes"] or ())


class _Latest(Enum):
    """What a quota's latest status says, whether or not it is dated."""

    HAS_ROOM = auto()
    IS_FULL = auto()
    NOT_READ = auto()


class _Status(Struct, frozen=True):
    """What a quota's own revisions say of the room for one kind of pod."""

    changes: list[_Change]  # of the revisions that are dated
    is_watched: bool
    latest: _Latest

    def changes_between(self, refused: datetime, end: datetime) -> list[_Change]:
        """A status from before the refusal cannot show room, whatever it says: the refusal is the later word."""
        return self.changes[bisect_left(self.changes, refused, key=_TIME) : bisect_left(self.changes, end, key=_TIME)]

    def can_date_room(self, refused: datetime, end: datetime, is_open: bool) -> bool:
        """A snapshot has only the last change. That settles a wait that goes on, or one during which it made room."""
        changed_since = bisect_left(self.changes, refused, key=_TIME) < len(self.changes)
        made_room = any(has_room for _, has_room in self.changes_between(refused, end)[:1])
        return self.is_watched or (is_open and changed_since) or made_room


class Quotas:
    """One namespace's quotas and the pods that held them. Each history is made once, and searched for each refusal."""

    def __init__(self, revisions: list[Row], holders: list[Holder]) -> None:
        self.revisions = revisions
        self._holders = holders
        self._statuses: dict[tuple[str | None, str | None], _Status] = {}
        self._pod_counts: dict[str | None, list[tuple[datetime, int]]] = {}

    def holders_at(self, shortage: Shortage, time: datetime) -> list[Holder]:
        return [pod for pod in self._in_scope(shortage) if pod.held_from <= time <= (pod.held_to or time)]

    def room(self, shortage: Shortage, refused: datetime, end: datetime, is_open: bool) -> Room:
        """A wait `is_open` if its `end` is only the end of the data."""
        status = self._status(shortage)
        if status.can_date_room(refused, end, is_open):
            return _longest_room(status.changes_between(refused, end), end, Known.BY_STATUS)
        # The latest status tells only of a wait that still goes on.
        if is_open and status.latest is _Latest.IS_FULL:
            return Room(Known.BY_STATUS)
        counted = self._room_by_counting(shortage, refused, end)
        if is_open and status.latest is _Latest.HAS_ROOM and counted.since is None:
            return Room(Known.UNDATED)
        return counted

    def _status(self, shortage: Shortage) -> _Status:
        key = shortage.quota, shortage.requested
        if key not in self._statuses:
            self._statuses[key] = _status_of(shortage.revisions_among(self.revisions), shortage.needs)
        return self._statuses[key]

    def _room_by_counting(self, shortage: Shortage, refused: datetime, end: datetime) -> Room:
        """It is known only for a quota on pods, and only if the count at the refusal is the one that it states."""
        needs, limit = shortage.needs, shortage.limit
        if list(needs) != ["pods"] or limit is None:
            return Room(Known.NOT_AT_ALL)
        if shortage.quota not in self._pod_counts:
            self._pod_counts[shortage.quota] = _running_count(self._in_scope(shortage))
        counts = self._pod_counts[shortage.quota]
        first = bisect_right(counts, refused, key=_TIME)
        counted = counts[first - 1][1] if first else 0
        stated = limit if shortage.in_use is None else shortage.in_use
        if counted != stated:
            return Room(Known.NOT_AT_ALL)
        during = counts[first : bisect_left(counts, end, key=_TIME)]
        return _longest_room([(time, held + needs["pods"] <= limit) for time, held in during], end, Known.BY_COUNTING)

    def _in_scope(self, shortage: Shortage) -> list[Holder]:
        revisions = shortage.revisions_among(self.revisions)
        return [pod for pod in self._holders if not revisions or pod.is_in_scope_of(revisions[-1])]


def _status_of(revisions: list[Row], needs: dict[str, float]) -> _Status:
    """There is room while the pod fits every resource of every quota."""
    # A watch dates each revision. Otherwise only managedFields do.
    written = [(row["at"] if row["change"] else row["changed"], row) for row in revisions]
    dated = sorted(((time, row) for time, row in written if time), key=_TIME)
    changes, fits = [], {}
    for time, row in dated:
        fits[row["name"], row["resource"]] = _fits(row, needs)
        changes.append((time, all(fits.values())))
    return _Status(changes, is_watched=any(row["change"] for _, row in dated), latest=_latest(revisions, needs))


def _latest(revisions: list[Row], needs: dict[str, float]) -> _Latest:
    if not revisions:
        return _Latest.NOT_READ
    fits_now = {(row["name"], row["resource"]): _fits(row, needs) for row in revisions}
    return _Latest.HAS_ROOM if all(fits_now.values()) else _Latest.IS_FULL


def _fits(revision: Row, needs: dict[str, float]) -> bool:
    wanted = revision["used"] + needs[revision["resource"]]
    return revision["hard"] is not None and wanted <= revision["hard"] + _ROUNDING


def _running_count(holders: list[Holder]) -> list[tuple[datetime, int]]:
    """How many pods there were after each change."""
    steps = Counter(pod.held_from for pod in holders)
    steps.subtract(max(pod.held_to, pod.held_from) for pod in holders if pod.held_to)
    times = sorted(steps)
    return list(zip(times, accumulate(steps[time] for time in times), strict=True))


def _longest_room(changes: list[_Change], end: datetime, known: Known) -> Room:
    stretches, since = [], None
    for time, has_room in [*changes, (end, False)]:
        if has_room:
            since = since or time
        elif since:
            stretches.append((time - since, since, time))
            since = None
    if not stretches:
        return Room(known)
    _, since, until = max(stretches)
    return Room(known, since, until)
