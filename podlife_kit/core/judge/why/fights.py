"""Two writers that keep undoing each other, as an autoscaler and a GitOps tool do where both set `replicas`."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from itertools import combinations
from typing import NamedTuple

from podlife_kit.common.units import how_often
from podlife_kit.core.capture.changes.replicas import AUTOSCALER
from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.model import Finding
from podlife_kit.core.judge.why import bearing

_ROUNDS = 3  # once or twice is somebody trying things out


class Fight(NamedTuple):
    sides: tuple[list[Row], list[Row]]  # each writer's changes, latest first

    @property
    def latest(self) -> list[Row]:
        return [side[0] for side in self.sides]


def among(changes: list[Row], began: datetime, finding: Finding) -> Fight | None:
    """Takes one object's changes, latest first. The fight must have lasted into the trouble."""
    by_field: dict[str, dict[str | None, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in changes:
        if bearing.can_bear(row["what"], finding):
            by_field[row["field"]][row["by"]].append(row)
    for writers in by_field.values():
        busy = [side for side in writers.values() if _times(side) >= _ROUNDS and side[0]["time"] >= began]
        for one, other in combinations(sorted(busy, key=lambda side: not _is_autoscaler(side)), 2):
            if _undo_each_other(one, other):
                return Fight((one, other))
    return None


def _undo_each_other(one: list[Row], other: list[Row]) -> bool:
    """They write over the same span and never the same value, and one of them always writes the same.

    Where the values are not kept, as for two people who each restart a workload, nothing shows that.
    """
    values = [{row["after"] for row in side} for side in (one, other)]
    overlap = one[-1]["time"] < other[0]["time"] and other[-1]["time"] < one[0]["time"]
    # An autoscaler reports each of its own writes, so one without a name is somebody else's.
    are_two = _is_autoscaler(one) or bool(one[0]["by"] and other[0]["by"])
    always_differ = None not in values[0] | values[1] and not values[0] & values[1]
    return are_two and overlap and always_differ and min(map(len, values)) == 1


def told(fight: Fight, finding: Finding) -> Finding:
    one, other = fight.sides
    sentence = f"Two writers keep undoing each other's {one[0]['field']}: {_deeds(one)}, and {_deeds(other)}."
    advice = "Let only one of the two set that field."
    if _is_autoscaler(one):
        advice = "Leave `replicas` to the autoscaler: take it out of the manifest or script that the other applies."
    return replace(finding, summary=f"{finding.summary} {sentence}", next_steps=[advice, *finding.next_steps])


def _deeds(side: list[Row]) -> str:
    value = f" to {side[0]['after']}" if side[0]["after"] and len({row["after"] for row in side}) == 1 else ""
    return f"{side[0]['by'] or 'a writer that the data does not name'} set it{value} ({how_often(_times(side))})"


def _times(side: list[Row]) -> int:
    return sum(row["times"] for row in side)


def _is_autoscaler(side: list[Row]) -> bool:
    return str(side[0]["by"]).startswith(AUTOSCALER)
