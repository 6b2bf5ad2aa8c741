"""The capture's clock: when "now" is, and how to say a time. `dating.py` sets it."""

from dataclasses import dataclass
from datetime import datetime

from podlife_kit.common.units import duration


@dataclass(frozen=True)
class Clock:
    """`now` is the earliest moment at which the capture can have been made, and `end` the latest time in it.

    Where `dated` is false the source gave only ages: times are then true relative to `now`, but are no dates.
    """

    start: datetime
    now: datetime
    end: datetime
    how: str  # of `now`: observed, inferred or assumed
    dated: bool = True

    def say(self, time: datetime | None) -> str:
        """A time for a sentence."""
        if time is None:
            return "an unknown time"
        if self.dated:
            return time.strftime("%H:%M:%S UTC" if time.date() == self.now.date() else "%Y-%m-%d %H:%M:%S UTC")
        before = (self.now - time).total_seconds()
        if abs(before) < 1:
            return "the time of capture"
        return f"{duration(abs(before))} {'before' if before > 0 else 'after'} the capture"

    def iso(self, time: datetime | None) -> str | None:
        """RFC 3339 text, or None where no date is known."""
        return time.strftime("%Y-%m-%dT%H:%M:%SZ") if time and self.dated else None
