"""What a recorder heard, and when it was blind."""

from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec import Struct

# A recorder notes a long outage in pieces. In older recordings they are 30 s long, with only ticks in between.
_NOTED_WITHIN = timedelta(seconds=35)
_ADJOINING = timedelta(seconds=1)


class Gap(NamedTuple):
    kind: str | None
    start: datetime
    end: datetime
    reason: str


class Hearing(Struct):
    """One recording's gaps, and when each kind was last heard of."""

    gaps: list[Gap] = []
    last_heard: dict[str | None, datetime] = {}

    def silences(self, end: datetime) -> list[Gap]:
        """The gaps, with adjoining ones joined. One that no word of its kind follows lasts to the recording's `end`."""
        whole: list[Gap] = []
        for kind in dict.fromkeys(gap.kind for gap in self.gaps):
            *earlier, last = self._joined(kind)
            is_open = self.last_heard.get(kind, last.start) <= last.start and end - last.end <= _NOTED_WITHIN
            whole += [*earlier, last._replace(end=end) if is_open else last]
        return whole

    def _joined(self, kind: str | None) -> list[Gap]:
        joined: list[Gap] = []
        heard = self.last_heard.get(kind)
        for gap in sorted(one for one in self.gaps if one.kind == kind):
            before = joined[-1] if joined else None
            if before and gap.start - before.end <= _ADJOINING and not (heard and before.start < heard <= gap.start):
                joined[-1] = gap._replace(start=before.start, end=max(before.end, gap.end))
            else:
                joined.append(gap)
        return joined
