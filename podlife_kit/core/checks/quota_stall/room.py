"""When a quota had room for a pod that it had refused.

The best evidence is the quota's own status. A snapshot has only the latest, and kubectl strips the managedFields that
would date it. Then a quota on pods can still be followed by counting the pods that held it.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from datetime import datetime
from itertools import accumulate
from operator import itemgetter

from msgspec import Struct

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.frames.quota import Shortage

_Change = tuple[datetime, bool]  # from this time on there is room, or there is none
_TIME = itemgetter(0)
_ROUNDING = 1e-9  # as floats, 0.1 + 0.2 CPUs would not fit in 0.3


class Room(Struct, frozen=True):
    """What is known of the room between a refusal and the next attempt."""

    is_known: bool
    since: datetime | None = None  # the longest stretch of room, if there was one
    until: datetime | None = None
    is_undated: bool = False  # there is room at the end, since an unknown time
    is_counted: bool = False  # from the pods, and not from the quota's status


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


class _Status(Struct, frozen=True):
    """What a quota's own revisions say of the room for one kind of pod."""

    changes: list[_Change]
    is_watched: bool
    has_room_now: bool | None

    def changes_between(self, refused: datetime, end: datetime, is_open: bool) -> list[_Change] | None:
        """None where the status cannot date the room."""
        # A status from before the refusal cannot show room, whatever it says: the refusal is the later word.
        first = bisect_left(self.changes, refused, key=_TIME)
        during = self.changes[first : bisect_left(self.changes, end, key=_TIME)]
        # A snapshot has only the last change. That settles a wait that goes on, or one during which it made room.
        changed_since = first < len(self.changes)
        made_room = bool(during) and during[0][1]
        return during if self.is_watched or (is_open and changed_since) or made_room else None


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
        changes = status.changes_between(refused, end, is_open)
        if changes is not None:
            return _longest_room(changes, end)
        has_room_at_end = status.has_room_now if is_open else None
        if has_room_at_end is False:
            return Room(is_known=True)
        counted = self._room_by_counting(shortage, refused, end)
        if has_room_at_end and counted.since is None:
            return Room(is_known=True, is_undated=True)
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
            return Room(is_known=False)
        if shortage.quota not in self._pod_counts:
            self._pod_counts[shortage.quota] = _running_count(self._in_scope(shortage))
        counts = self._pod_counts[shortage.quota]
        first = bisect_right(counts, refused, key=_TIME)
        counted = counts[first - 1][1] if first else 0
        stated = limit if shortage.in_use is None else shortage.in_use
        if counted != stated:
            return Room(is_known=False)
        during = counts[first : bisect_left(counts, end, key=_TIME)]
        return _longest_room([(time, held + needs["pods"] <= limit) for time, held in during], end, is_counted=True)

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
    fits_now = {(row["name"], row["resource"]): _fits(row, needs) for row in revisions}
    return _Status(
        changes,
        is_watched=any(row["change"] for _, row in dated),
        has_room_now=all(fits_now.values()) if revisions else None,
    )


def _fits(revision: Row, needs: dict[str, float]) -> bool:
    wanted = revision["used"] + needs[revision["resource"]]
    return revision["hard"] is not None and wanted <= revision["hard"] + _ROUNDING


def _running_count(holders: list[Holder]) -> list[tuple[datetime, int]]:
    """How many pods there were after each change."""
    steps = Counter(pod.held_from for pod in holders)
    steps.subtract(max(pod.held_to, pod.held_from) for pod in holders if pod.held_to)
    times = sorted(steps)
    return list(zip(times, accumulate(steps[time] for time in times), strict=True))


def _longest_room(changes: list[_Change], end: datetime, is_counted: bool = False) -> Room:
    stretches, since = [], None
    for time, has_room in [*changes, (end, False)]:
        if has_room:
            since = since or time
        elif since:
            stretches.append((time - since, since, time))
            since = None
    if not stretches:
        return Room(is_known=True, is_counted=is_counted)
    _, since, until = max(stretches)
    return Room(is_known=True, since=since, until=until, is_counted=is_counted)
