"""When a quota had room for a pod that it had refused."""

from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, groupby

from podlife_kit.checks.support import Row
from podlife_kit.units import parse_quantity

Step = tuple[datetime, bool]


@dataclass(frozen=True)
class Room:
    """What is known of the room between a refusal and the next attempt."""

    known: bool
    since: datetime | None = None  # the start of the longest stretch of room
    until: datetime | None = None
    undated: bool = False  # there is room at the end, since an unknown time
    how: str = "observed"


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
    return [row for row in rows if refusal["quota"] in (None, row["name"])]


def find_room(refusal: Row, end: datetime, is_open: bool, quotas: list[Row], holders: list[Row]) -> Room:
    start, needs = refusal["last"], needs_of(refusal)
    rows = quota_rows(refusal, quotas)
    dated = sorted((row for row in rows if _written(row)), key=lambda row: _written(row) or start)
    steps, free = [], dict[tuple[str, str], bool]()
    for row in dated:
        free[row["name"], row["resource"]] = _fits(row, needs)
        # Usage from before the refusal cannot show room, whatever it says: the refusal is the later word.
        if (time := _written(row)) and time >= start:
            steps.append((time, all(free.values())))
    if any(row["change"] for row in dated) or (steps and (is_open or (steps[0][0] < end and steps[0][1]))):
        return _longest(steps, end, "observed")
    latest = {(row["name"], row["resource"]): _fits(row, needs) for row in rows}
    if is_open and latest and not all(latest.values()):
        return Room(known=True)
    counted = _steps_from_pods(refusal, holders)
    if counted is not None and ((room := _longest(counted, end, "inferred")).since or not (is_open and latest)):
        return room
    return Room(known=is_open and bool(latest), undated=is_open and bool(latest))


def _written(row: Row) -> datetime | None:
    """kubectl strips managedFields, and then nothing says when usage last changed."""
    time: datetime | None = row["at"] if row["change"] else row["changed"]
    return time


def _fits(row: Row, needs: dict[str, float]) -> bool:
    return bool(row["hard"] is not None and row["used"] + needs[row["resource"]] <= row["hard"] + 1e-9)


def _steps_from_pods(refusal: Row, holders: list[Row]) -> list[Step] | None:
    """Counts pods instead, where the quota is on pods and the count agrees with the refusal's."""
    start, needs = refusal["last"], needs_of(refusal)
    limit = amounts(refusal["limited"]).get("pods", refusal["old_limit"])
    used = amounts(refusal["used"]).get("pods", limit)
    held = sum(pod["held_from"] <= start and (pod["held_to"] is None or pod["held_to"] > start) for pod in holders)
    if list(needs) != ["pods"] or limit is None or held != used:
        return None
    changes = [(pod["held_from"], 1) for pod in holders] + [(pod["held_to"], -1) for pod in holders if pod["held_to"]]
    later = sorted(change for change in changes if change[0] > start)
    net = [(time, sum(step for _, step in same)) for time, same in groupby(later, key=lambda change: change[0])]
    usage = accumulate(step for _, step in net)
    return [(time, held + change + needs["pods"] <= limit) for (time, _), change in zip(net, usage, strict=True)]


def _longest(steps: list[Step], end: datetime, how: str) -> Room:
    stretches, since = [], None
    for time, has_room in [*(step for step in steps if step[0] < end), (end, False)]:
        if has_room:
            since = since or time
        elif since:
            stretches.append((time - since, since, time))
            since = None
    return Room(True, *max(stretches)[1:], how=how) if stretches else Room(known=True, how=how)
