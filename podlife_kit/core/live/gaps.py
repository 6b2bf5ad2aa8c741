"""Decides which trouble with one kind is a gap, and from when."""

from datetime import UTC, datetime, timedelta

from podlife_kit.core.live.journal import Journal, timestamp

# A resumed watch loses nothing, but what it catches up on is stamped late. Beyond this, that counts as a gap.
TOLERATED_DELAY = timedelta(seconds=3)
# A long outage is noted as it goes, in case the recorder is killed before it ends.
_LONGEST_UNNOTED = timedelta(seconds=10)


class Gaps:
    def __init__(self, kind: str, journal: Journal) -> None:
        self._kind = kind
        self._journal = journal
        self._current_at = datetime.now(UTC)  # When the recording was last known to be up to date.
        self._noticed_at = self._current_at  # When the trouble showed. A watch may have stalled long before.
        self.trouble: str | None = None
        self.last_reason: str | None = None

    def begin(self, trouble: str) -> None:
        now = datetime.now(UTC)
        if self.trouble is None:
            self._noticed_at = now
        self.trouble = trouble
        if now - self._noticed_at > _LONGEST_UNNOTED:
            self.end(missed_changes=True)
            self.trouble, self._noticed_at = trouble, now

    def end(self, *, missed_changes: bool, however_short: bool = False) -> None:
        """The recording is up to date. A quiet watch that a load balancer cuts has missed nothing, and makes no gap."""
        now, since = datetime.now(UTC), self._current_at if missed_changes else self._noticed_at
        if self.trouble and (however_short or now - since > TOLERATED_DELAY):
            self._journal.write("GAP", kind=self._kind, since=timestamp(since), reason=self.trouble)
            self.last_reason = self.trouble
        self.trouble, self._current_at = None, now
