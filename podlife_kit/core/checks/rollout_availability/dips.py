"""The moments at which a rollout took a Ready pod out of service, and how far availability then fell."""

from bisect import bisect_left, bisect_right
from collections import Counter
from datetime import datetime, timedelta
from enum import Enum, auto
from itertools import takewhile
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from podlife_kit.core.checks.rollout_availability.floor import UNPACED, Floor, Spec, floor_at

_SECOND = timedelta(seconds=1)  # the API's times are whole seconds, so a rollout's two halves may be one apart
_PROMPTLY = timedelta(seconds=10)  # a controller that waits for a pod to be gone makes the next within this
_UNRELATED = timedelta(seconds=30)  # a pod made so long after a deletion was not made for it
_BIRTH = attrgetter("first_seen")


class Pod(Struct, frozen=True):
    name: str
    node: str | None
    workload_kind: str | None
    revision: str | None
    phase: str | None
    is_ready: bool | None
    deleting: bool
    first_seen: datetime
    started: datetime | None
    deletion_requested: datetime | None
    gone: datetime | None
    last_seen: datetime
    watched: bool
    left_ready: bool  # it was deleted while Ready, and not by an eviction
    was_seen_leaving: bool  # a watch saw that happen


class Count(Struct, frozen=True):
    """A row of `availability`."""

    time: datetime
    available: int
    terminating_ready: int
    naive: int


class Workload(Struct, frozen=True):
    """Each list is oldest first."""

    pods: list[Pod]
    counts: list[Count]
    specs: list[Spec]

    def counts_from(self, time: datetime) -> list[Count]:
        """The count that held at that time, and all later ones."""
        return self.counts[max(0, bisect_right(self.counts, time, key=attrgetter("time")) - 1) :]


class Doubt(Enum):
    """Why falling under the floor would not prove a broken promise."""

    UNPACED_STRATEGY = auto()  # OnDelete and Custom promise nothing
    NO_REVISIONS = auto()  # as under a custom owner, whose promise is not known
    MAY_BE_RECREATE = auto()  # no strategy was read, and the pods behaved as under Recreate
    STALE_LISTING = auto()  # enough pods may have become Ready since they were listed


class Dip(Struct, frozen=True):
    """From one deletion of a Ready pod until the floor was met again. If the floor held, it ends as it starts."""

    start: datetime
    end: datetime
    floor: Floor
    lowest: Count
    was_watched: bool
    is_open: bool  # the data ends before it does
    doubt: Doubt | None

    @property
    def margin(self) -> int:
        """How many pods there were to spare. It is negative under the floor."""
        return self.lowest.available - self.floor.pods

    @property
    def length_s(self) -> float:
        return (self.end - self.start).total_seconds()


class _OldRevision(Struct, frozen=True):
    """What the pods show of a revision's rollout as its first pod leaves. It stands in for a spec that was not read."""

    replicas: int
    looks_recreated: bool


def dips_of(workload: Workload, given_floor: int) -> list[Dip]:
    pods, dips = workload.pods, list[Dip]()
    revisions: dict[str | None, _OldRevision] = {}
    for time, pod in _departures(pods):
        if dips and time < dips[-1].end:
            continue  # it only deepens the dip that is under way
        successor = _successor(pods, pod, time)
        if successor is None:
            continue  # a scale-down, or a pod that was deleted by hand
        if pod.revision not in revisions:
            revisions[pod.revision] = _OldRevision(
                _replicas_at(pods, pod, time), _looks_recreated(pods, pod, successor)
            )
        dips.append(_dip(workload, pod, time, revisions[pod.revision], given_floor))
    return dips


def _departures(pods: list[Pod]) -> list[tuple[datetime, Pod]]:
    """When a deletion took a Ready pod out of service: as watched, or else as a listing found it."""
    departures = []
    for pod in pods:
        time = pod.deletion_requested if pod.was_seen_leaving else pod.gone or pod.last_seen
        if pod.left_ready and time:
            departures.append((time.replace(microsecond=0), pod))
    return sorted(departures, key=lambda departure: departure[0])


def _successor(pods: list[Pod], old: Pod, time: datetime) -> Pod | None:
    """The pod that makes this deletion part of a rollout: the newest at that time, or else the next to come."""
    born = bisect_right(pods, time + _SECOND, key=_BIRTH)
    newest, upcoming = pods[born - 1 : born], pods[born : born + 1]
    candidates = newest + [pod for pod in upcoming if not old.gone or pod.first_seen <= old.gone + _PROMPTLY]
    if old.revision is None:  # with no revisions to tell by, it must have been made with the deletion or after it
        return next((pod for pod in candidates if pod.first_seen >= time - _SECOND), None)
    return next((pod for pod in candidates if pod.revision != old.revision), None)


def _replicas_at(pods: list[Pod], old: Pod, time: datetime) -> int:
    """The size of the largest revision: neither the old nor the new one ever exceeds the replicas."""
    # With no revisions to tell by, the successor must not be counted among the old pods.
    born_by = time + _SECOND if old.revision else time - _SECOND
    present = (pod for pod in pods if pod.first_seen <= born_by and (pod.gone is None or pod.gone >= time))
    return max(Counter(pod.revision for pod in present).values(), default=0)


def _looks_recreated(pods: list[Pod], old: Pod, successor: Pod) -> bool:
    """Every old pod was told to stop before the first new one was made."""
    requests = [pod.deletion_requested for pod in pods if pod.revision == old.revision]
    first_new = min(pod.first_seen for pod in pods if pod.revision == successor.revision)
    return all(request is not None and request < first_new for request in requests)


def _floor(workload: Workload, old: Pod, time: datetime, revision: _OldRevision, given: int) -> Floor:
    floor = floor_at(time, old.workload_kind, workload.specs, revision.replicas, _scaled_up_since(workload.pods, old))
    # A given floor is for all workloads, so it is not held against a custom owner that never had so many pods.
    if given and (old.revision or floor.replicas >= given):
        return replace(floor, pods=given, basis="as given", is_assumed=False, is_given=True)
    return floor


def _scaled_up_since(pods: list[Pod], old: Pod) -> int:
    """A listing shows the replicas of now. Those added well after a deletion are not held against that deletion."""
    if old.was_seen_leaving or old.deletion_requested is None:
        return 0
    return len(pods) - bisect_left(pods, old.deletion_requested + _UNRELATED, key=_BIRTH)


def _dip(workload: Workload, old: Pod, time: datetime, revision: _OldRevision, given_floor: int) -> Dip:
    floor = _floor(workload, old, time, revision, given_floor)
    counts = workload.counts_from(time)
    under = list(takewhile(lambda count: count.available < floor.pods, counts))
    lowest = min(under, key=attrgetter("available"), default=counts[0])
    is_open = len(under) == len(counts)
    end = max(pod.last_seen for pod in workload.pods) if is_open else counts[len(under)].time
    doubt = _doubt(workload, old, revision, floor, lowest)
    return Dip(time, max(time, end), floor, lowest, was_watched=old.was_seen_leaving, is_open=is_open, doubt=doubt)


def _doubt(workload: Workload, old: Pod, revision: _OldRevision, floor: Floor, lowest: Count) -> Doubt | None:
    """A floor that the user gave settles what was promised, and not how many pods there were."""
    if not floor.is_given:
        if floor.strategy in UNPACED:
            return Doubt.UNPACED_STRATEGY
        if old.revision is None:
            return Doubt.NO_REVISIONS
        if revision.looks_recreated and not any(spec.strategy for spec in workload.specs):
            return Doubt.MAY_BE_RECREATE
    missing = floor.pods - lowest.available
    if not old.was_seen_leaving and 0 < missing <= _may_be_ready(workload.pods, old):
        return Doubt.STALE_LISTING
    return None


def _may_be_ready(pods: list[Pod], old: Pod) -> int:
    """Unready pods whose listing is out of date: it is older than this deletion, or events show a start since."""
    unready = (pod for pod in pods if not pod.deleting and not pod.is_ready and pod.gone is None)
    deleted = old.deletion_requested or old.first_seen
    return sum(pod.last_seen < deleted or (pod.phase == "Pending" and pod.started is not None) for pod in unready)
