"""Keeps one kind's changes flowing into a recording: list, watch, resume, and list again when history is lost."""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from podlife_kit.core.live import gaps, watch
from podlife_kit.core.live.journal import Journal
from podlife_kit.core.live.listing import Lister, Page, StartedOver, Unreadable
from podlife_kit.core.live.mirror import Listener, Mirror, metadata_of
from podlife_kit.core.live.server import LoginFailed, Refused, Unreachable
from podlife_kit.core.live.watch import Frame, Watch

_RECONNECT_PAUSE_S = 1.0
_UNREADABLE_PAUSE_S = 30.0
_LOGIN_PATIENCE_S = 120.0  # A plugin can fail while the network is down, and the user can log in again.
_TRIAL_S = 1  # The shortest watch that can be asked for.
_TRIAL_SILENCE_S = 2.0
_SERVER_TROUBLE = (LoginFailed, Refused, Unreachable)


class _List(msgspec.Struct):
    items: list[msgspec.Raw] | None


def _items(page: Page) -> list[msgspec.Raw]:
    return msgspec.json.decode(page.body, type=_List).items or []


class Follower:
    def __init__(self, lister: Lister, journal: Journal, listener: Listener | None = None) -> None:
        self._lister = lister
        self._journal = journal
        self._kind = lister.resource.kind
        self._mirror = Mirror(lister.resource, journal, listener)
        self._version: str | None = None  # Where a watch would resume; None when a list has to come first.
        self._watch: Watch | None = None
        self._stopped = threading.Event()
        self._turn = threading.Condition()  # `follow` and `verify` run side by side.
        self._heard_of: set[str] | None = None  # The uids that the watch has told of since `verify` began.
        self._is_verified = False
        self.gaps = gaps.Gaps(self._kind, journal)
        self.has_listed = False
        self.refusal: str | None = None

    def list(self) -> None:
        """Writes how the kind differs from what the recording last said."""
        listed: set[str] = set()
        version = None
        for page in self._lister.read():
            if isinstance(page, Unreadable):
                version = None
                self._note_refusal(page.reason)
            elif isinstance(page, StartedOver):
                listed.clear()
            else:
                version = metadata_of(page.body).resource_version
                listed.update(map(self._mirror.write_listed, _items(page)))
        if version is not None:
            self._mirror.delete_all_but(listed)
            self.gaps.end(missed_changes=True, however_short=True)
            self._journal.write("LISTED", kind=self._kind)
            self._version, self.has_listed = version, True

    def follow(self) -> None:
        """Runs until `stop`. Of all trouble with the server, only a login that keeps failing ends it."""
        pause_s = 0.0 if self.has_listed else _UNREADABLE_PAUSE_S
        rejected_at = None
        while not self._stopped.wait(pause_s):
            try:
                self._advance()
                pause_s, rejected_at = _UNREADABLE_PAUSE_S if self._version is None else 0.0, None
            except _SERVER_TROUBLE as error:
                pause_s = self._recover_from(error)
                rejected_at = (rejected_at or time.monotonic()) if isinstance(error, LoginFailed) else None
                if rejected_at and time.monotonic() - rejected_at >= _LOGIN_PATIENCE_S:
                    raise

    def verify(self) -> None:
        """At the end, tells a stalled watch from a quiet one by asking afresh, and writes what it missed."""
        try:
            if self.has_listed:
                self._catch_up()
            self._is_verified = True
        except _SERVER_TROUBLE as error:
            self.gaps.trouble = self.gaps.trouble or str(error)
            if isinstance(error, LoginFailed):
                raise

    def stop(self) -> None:
        self._stop_watching()
        if self.has_listed:
            if not self._is_verified:
                self.gaps.trouble = self.gaps.trouble or "The recording ended before the last list."
            self.gaps.end(missed_changes=not self._is_verified)

    def _advance(self) -> None:
        if self._version is None:
            with self._turn:
                if not self.has_listed:
                    self.gaps.trouble = self.refusal
                self.list()
            return
        # A status of 200 may come from a proxy. So after trouble, ask for a short watch: a change on it, or its ending
        # on time, shows that the server is back.
        is_trial = self.gaps.trouble is not None
        self._watch = Watch(self._lister, self._version, _TRIAL_S if is_trial else watch.WATCH_S, watch.SILENCE_S)
        if self._stopped.is_set():
            self._watch.interrupt()
        elif not is_trial:
            self.gaps.begin("The watch was slow to resume.")
            self.gaps.end(missed_changes=True)
        for frame in self._watch:
            with self._turn:
                if self._stopped.is_set():
                    return
                self._write(frame)
                self.gaps.end(missed_changes=frame.type != "BOOKMARK")
                self._turn.notify()
        if not self._stopped.is_set():
            self.gaps.end(missed_changes=False)

    def _recover_from(self, error: Exception) -> float:
        """Says how long to pause."""
        if self.has_listed and not self._stopped.is_set():
            self.gaps.begin(str(error))
        status = error.status if isinstance(error, Refused) else None
        cannot_watch = status in (403, 404, 405)  # Lists may still be allowed, and each one notes the gap before it.
        if cannot_watch or status == 410 or "Too large resource version" in str(error):  # Our version is gone.
            self._version = None
        # Logging in may run a plugin, or even open a browser.
        return _UNREADABLE_PAUSE_S if cannot_watch or isinstance(error, LoginFailed) else _RECONNECT_PAUSE_S

    def _catch_up(self) -> None:
        with self._turn:
            heard_of = self._heard_of = set()
            version = self._version
        replayed = [] if version is None else [*self._replay(version)]
        news = {metadata_of(frame.object).uid for frame in replayed} | self._mirror.differences(self._present())
        with self._turn:
            # A sound watch may be a moment behind.
            is_sound = self._turn.wait_for(lambda: news <= heard_of, gaps.TOLERATED_DELAY.total_seconds())
            if is_sound and self._version is not None:
                if self.gaps.last_reason or self.gaps.trouble:  # A last LISTED shows that the gap has ended.
                    self.gaps.end(missed_changes=False)
                    self._journal.write("LISTED", kind=self._kind)
                return
            self._stop_watching()
            self.gaps.trouble = self.gaps.trouble or "The watch stalled."
            for frame in replayed if version == self._version else []:
                self._write(frame)
            self.list()

    def _replay(self, version: str) -> Iterator[Frame]:
        """The changes since, if the server still has them. No list shows an object that came and went."""
        deadline = time.monotonic() + _TRIAL_SILENCE_S
        with suppress(Refused, Unreachable):
            for frame in Watch(self._lister, version, _TRIAL_S, _TRIAL_SILENCE_S):
                if frame.type != "BOOKMARK":
                    yield frame
                if time.monotonic() > deadline:
                    return

    def _present(self) -> Iterator[msgspec.Raw]:
        for page in self._lister.read():
            if isinstance(page, Unreadable):
                raise Unreachable(page.reason)
            if isinstance(page, Page):
                yield from _items(page)

    def _write(self, frame: Frame) -> None:
        metadata = metadata_of(frame.object)
        if frame.type != "BOOKMARK":
            self._mirror.write_change(frame.type, metadata.uid, frame.object)
        if self._heard_of is not None:
            self._heard_of.add(metadata.uid)
        self._version = metadata.resource_version

    def _stop_watching(self) -> None:
        self._stopped.set()
        if self._watch:
            self._watch.interrupt()

    def _note_refusal(self, reason: str) -> None:
        if self.has_listed:
            raise Unreachable(reason)  # What was readable and no longer is makes a gap.
        if self.refusal is None:
            self._journal.write("UNREADABLE", kind=self._kind, reason=reason)
        self.refusal = reason
