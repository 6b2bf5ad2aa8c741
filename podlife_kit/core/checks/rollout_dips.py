"""The moments at which a rollout took a Ready pod out of service, and how far availability then fell."""

from bisect import bisect_left, bisect_right
from collections import Counter
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.checks.rollout_floor import Floor, floor_at

POD_FACTS = (
    *("namespace", "subject", "workload_kind", "name", "node", "revision", "phase", "is_ready", "deleting"),
    *("first_seen", "started", "deletion_requested", "gone", "last_seen", "left_ready", "witnessed", "watched"),
)
_SECOND, _PROMPTLY, _LATER = timedelta(seconds=1), timedelta(seconds=10), timedelta(seconds=30)


class Dip(Struct, frozen=True):
    """From one deletion of a Ready pod until the floor was met again."""

    start: datetime
    end: datetime
    floor: Floor
    lowest: Row
    was_watched: bool
    is_open: bool

    @property
    def is_breach(self) -> bool:
        return bool(self.lowest["available"] < self.floor.pods)


def dips_of(pods: list[Row], counts: list[Row], specs: list[Row], given_floor: int) -> list[Dip]:
    """`pods` are in order of birth, `counts` are their availability, and `specs` the workload's revisions."""
    times, births = [row["time"] for row in counts], [pod["first_seen"] for pod in pods]
    last_seen = max(pod["last_seen"] for pod in pods)
    dips: list[Dip] = []
    counted: dict[str | None, tuple[int, bool]] = {}
    for time, pod in _moments(pods):
        if (dips and dips[-1].end > time) or not (successor := _successor(pod, pods, births, time)):
            continue
        if pod["revision"] not in counted:
            counted[pod["revision"]] = _replicas_at(pods, pod, time), _looks_recreated(pods, pod, successor)
        replicas, looks_recreated = counted[pod["revision"]]
        # Pods that came well after a deletion are a later scale-up, which that deletion cannot have foreseen.
        asked = pod["deletion_requested"] if not pod["witnessed"] else None
        added = len(pods) - bisect_left(births, asked + _LATER) if asked else 0
        floor = floor_at(time, pod["workload_kind"], specs, replicas, added)
        if given_floor and (pod["revision"] or floor.replicas >= given_floor):
            floor = replace(floor, pods=given_floor, basis="as given", is_assumed=False, is_promised=True)
        elif pod["revision"] is None or (looks_recreated and not any(spec["strategy"] for spec in specs)):
            floor = replace(floor, is_promised=False)
        first = max(0, bisect_right(times, time) - 1)
        recovery = next((i for i in range(first, len(counts)) if counts[i]["available"] >= floor.pods), len(counts))
        lowest = min(counts[first : max(recovery, first + 1)], key=lambda row: row["available"])
        if not pod["witnessed"] and lowest["available"] < floor.pods <= lowest["available"] + _outdated(pods, pod):
            floor = replace(floor, is_promised=False)
        end = max(time, times[recovery] if recovery < len(counts) else last_seen)
        dips.append(Dip(time, end, floor, lowest, pod["witnessed"], recovery == len(counts)))
    return dips


def _moments(pods: list[Row]) -> list[tuple[datetime, Row]]:
    """When a deletion took a Ready pod out of service: as watched, or else as a listing found it."""
    moments = [
        (pod["deletion_requested"] if pod["witnessed"] else pod["gone"] or pod["last_seen"], pod)
        for pod in pods
        if pod["left_ready"]
    ]
    return sorted(((time.replace(microsecond=0), pod) for time, pod in moments if time), key=lambda moment: moment[0])


def _successor(old: Row, pods: list[Row], births: list[datetime], time: datetime) -> Row | None:
    """The newest pod then, or the next to come, if it is of another revision or has none to tell by."""
    place = bisect_right(births, time + _SECOND)
    following = [
        pod for pod in pods[place : place + 1] if not old["gone"] or pod["first_seen"] <= old["gone"] + _PROMPTLY
    ]
    if old["revision"] is None:
        return next(
            (pod for pod in pods[max(0, place - 1) : place] + following if pod["first_seen"] >= time - _SECOND), None
        )
    return next((pod for pod in pods[place - 1 : place] + following if pod["revision"] != old["revision"]), None)


def _replicas_at(pods: list[Row], old: Row, time: datetime) -> int:
    """The size of the largest revision: neither the old nor the new one ever exceeds the replicas."""
    born_by = time + _SECOND if old["revision"] else time - _SECOND
    here = (pod for pod in pods if pod["first_seen"] <= born_by and (pod["gone"] is None or pod["gone"] >= time))
    return max(Counter(pod["revision"] for pod in here).values(), default=0)


def _outdated(pods: list[Row], deleted: Row) -> int:
    """A listing made earlier than this deletion, or overtaken by events, may miss pods that have become Ready."""
    waiting = (pod for pod in pods if not pod["deleting"] and not pod["is_ready"] and pod["gone"] is None)
    since = deleted["deletion_requested"] or deleted["first_seen"]
    return sum(
        pod["last_seen"] < since or (pod["phase"] == "Pending" and pod["started"] is not None) for pod in waiting
    )


def _looks_recreated(pods: list[Row], old: Row, newest: Row) -> bool:
    """With no strategy to go by: every old pod was told to stop before the first new one was made."""
    requests = [pod["deletion_requested"] for pod in pods if pod["revision"] == old["revision"]]
    first_new = min(pod["first_seen"] for pod in pods if pod["revision"] == newest["revision"])
    return all(request is not None and request < first_new for request in requests)
