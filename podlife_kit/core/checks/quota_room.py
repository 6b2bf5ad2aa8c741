"""When a quota had room for a pod that it had refused."""

from bisect import bisect_left, bisect_right
from datetime import datetime
from itertools import accumulate, groupby
from operator import itemgetter

from msgspec import Struct

from podlife_kit.common.units import parse_quantity
from podlife_kit.core.capture.expressions import Row

Step = tuple[datetime, bool]
_TIME = itemgetter(0)


class Room(Struct, frozen=True):
    """What is known of the room between a refusal and the next attempt."""

    known: bool
    since: datetime | None = None  # the start of the longest stretch of room
    until: datetime | None = None
    undated: bool = False  # there is room at the end, since an unknown time
    how: str = "observed"


class _Usage(Struct, frozen=True):
    """A quota's revisions, as room for one demand."""

    steps: list[Step]
    is_watched: bool
    has_room_now: bool | None


def amounts(text: str | None) -> dict[str, float]:
    """`pods=1,requests.cpu=500m` as numbers."""
    pairs = (pair.partition("=") for pair in (text or "").split(","))
    return {name: amount for name, _, quantity in pairs if (amount := parse_quantity(quantity)) is not None}


def needs_of(refusal: Row) -> dict[str, float]:
    return amounts(refusal["requested"]) or {"pods": 1.0}


def quota_rows(refusal: Row, quotas: list[Row]) -> list[Row]:
    """The revisions that bear on a refusal. The oldest form of the message names no quota."""
    needs = needs_of(refusal)
    rows = [row for row in quotas if row["resource"] in needs and row["used"] is not None]
    if refusal["quota"] is None:
        return [row for row in rows if row["kind"] != "ClusterResourceQuota"]
    return [row for row in rows if row["name"] == refusal["quota"]]


def _is_in_scope(pod: Row, quota: Row) -> bool:
    """A pod whose object was not read is taken to count."""
    has_deadline, is_best_effort = pod["active_deadline_s"] is not None, pod["qos"] == "BestEffort"
    classes = quota["priority_classes"]
    fits = {
        **{"Terminating": has_deadline, "NotTerminating": not has_deadline},
        **{"BestEffort": is_best_effort, "NotBestEffort": not is_best_effort},
        "PriorityClass": not classes or pod["priority_class"] in classes,
    }
    return pod["qos"] is None or all(fits.get(scope, True) for scope in quota["scopes"] or ())


class Namespace:
    """One namespace's quotas and the pods that held them. Each history is made once, and searched for each refusal."""

    def __init__(self, quotas: list[Row], holders: list[Row]) -> None:
        self.quotas, self.holders = quotas, holders
        self._usages: dict[tuple[str | None, str | None], _Usage] = {}
        self._counts: dict[str | None, list[tuple[datetime, int]]] = {}

    def holders_of(self, refusal: Row) -> list[Row]:
        latest = quota_rows(refusal, self.quotas)[-1:]
        return [pod for pod in self.holders if all(_is_in_scope(pod, quota) for quota in latest)]

    def room(self, refusal: Row, end: datetime, is_open: bool) -> Room:
        demand = (refusal["quota"], refusal["requested"])
        usage = self._usages.get(demand) or self._usages.setdefault(demand, self._usage(refusal))
        # Usage from before the refusal cannot show room, whatever it says: the refusal is the later word.
        first = bisect_left(usage.steps, refusal["last"], key=_TIME)
        steps = usage.steps[first : bisect_left(usage.steps, end, key=_TIME)]
        if usage.is_watched or (is_open and first < len(usage.steps)) or (steps and steps[0][1]):
            return _longest(steps, end, "observed")
        if is_open and usage.has_room_now is False:
            return Room(known=True)
        has_room_now = is_open and bool(usage.has_room_now)
        counted = self._steps_from_pods(refusal, end)
        if counted is not None and ((room := _longest(counted, end, "inferred")).since or not has_room_now):
            return room
        return Room(known=has_room_now, undated=has_room_now)

    def _usage(self, refusal: Row) -> _Usage:
        needs, rows = needs_of(refusal), quota_rows(refusal, self.quotas)
        # kubectl strips managedFields, and then nothing says when usage last changed.
        dated = [(time, row) for row in rows if (time := row["at"] if row["change"] else row["changed"])]
        steps, free = [], dict[tuple[str, str], bool]()
        for time, row in sorted(dated, key=_TIME):
            free[row["name"], row["resource"]] = _fits(row, needs)
            steps.append((time, all(free.values())))
        latest = {(row["name"], row["resource"]): _fits(row, needs) for row in rows}
        return _Usage(steps, any(row["change"] for _, row in dated), all(latest.values()) if latest else None)

    def _pods_held(self, refusal: Row) -> list[tuple[datetime, int]]:
        holders = self.holders_of(refusal)
        changes = [(pod["held_from"], 1) for pod in holders]
        changes += [(max(pod["held_to"], pod["held_from"]), -1) for pod in holders if pod["held_to"]]
        net = [(time, sum(step for _, step in same)) for time, same in groupby(sorted(changes), key=_TIME)]
        return list(zip(map(_TIME, net), accumulate(step for _, step in net), strict=True))

    def _steps_from_pods(self, refusal: Row, end: datetime) -> list[Step] | None:
        """Counts pods instead, where the quota is on pods and the count agrees with the refusal's."""
        if refusal["quota"] not in self._counts:
            self._counts[refusal["quota"]] = self._pods_held(refusal)
        needs, counts = needs_of(refusal), self._counts[refusal["quota"]]
        limit = amounts(refusal["limited"]).get("pods", refusal["old_limit"])
        first = bisect_right(counts, refusal["last"], key=_TIME)
        held = counts[first - 1][1] if first else 0
        if list(needs) != ["pods"] or limit is None or held != amounts(refusal["used"]).get("pods", limit):
            return None
        return [
            (time, count + needs["pods"] <= limit)
            for time, count in counts[first : bisect_left(counts, end, key=_TIME)]
        ]


def _fits(row: Row, needs: dict[str, float]) -> bool:
    return bool(row["hard"] is not None and row["used"] + needs[row["resource"]] <= row["hard"] + 1e-9)


def _longest(steps: list[Step], end: datetime, how: str) -> Room:
    stretches, since = [], None
    for time, has_room in [*steps, (end, False)]:
        if has_room:
            since = since or time
        elif since:
            stretches.append((time - since, since, time))
            since = None
    return Room(True, *max(stretches)[1:], how=how) if stretches else Room(known=True, how=how)
