"""What the metrics say of one object at one scrape, and since when."""

from collections.abc import Mapping
from datetime import UTC, datetime

from podlife_kit.core.readers.metrics.history import Slot, Value

_LATEST_S = 2**33


class Facts:
    """Metrics are named without their kind's prefix. One that is absent gives None: people drop many."""

    def __init__(self, kind: str) -> None:
        self.seen = at(0)
        self._prefix = f"kube_{kind.lower()}_"
        self._state: Mapping[Slot, Value] = {}
        self._since: dict[Slot, datetime] = {}
        self._opening: datetime | None = None

    def advance(self, time: float, state: Mapping[Slot, Value]) -> None:
        self.seen = at(time)
        self._opening = self._opening or self.seen
        self._since |= {slot: self.seen for slot, value in state.items() if self._state.get(slot) != value}
        self._state = state

    def number(self, name: str, *by: str) -> int | None:
        value = self._state.get((self._prefix + name, *by))
        return int(value) if isinstance(value, float) and abs(value) < 2**62 else None

    def flag(self, name: str, *by: str) -> bool | None:
        return None if (number := self.number(name, *by)) is None else bool(number)

    def time(self, name: str, *by: str) -> datetime | None:
        number = self.number(name, *by)
        return at(number) if number and 0 < number < _LATEST_S else None

    def said(self, name: str, *by: str, place: int = 0) -> str | None:
        value = self._state.get((self._prefix + name, *by))
        return value[place] or None if isinstance(value, tuple) else None

    def each(self, name: str) -> list[Slot]:
        """The `by` labels of all series of a metric, or of all metrics whose names start so."""
        wanted = self._prefix + name
        return sorted({slot[1:] for slot in self._state if slot[0].startswith(wanted)})

    def since(self, name: str, *by: str) -> datetime:
        """The first scrape that showed today's value. It may have held for longer."""
        return self._since[self._prefix + name, *by]

    def changed(self, family: str, *by: str) -> datetime:
        """The latest `since` of the metrics whose names start so."""
        wanted = self._prefix + family
        return max(self._since[slot] for slot in self._state if slot[0].startswith(wanted) and slot[1:] == by)

    def turned(self, name: str, *by: str) -> datetime | None:
        """`since`, where an earlier scrape showed another value."""
        since = self.since(name, *by)
        return None if since == self._opening else since


def at(seconds: float) -> datetime:
    return datetime.fromtimestamp(round(seconds, 3), UTC)
