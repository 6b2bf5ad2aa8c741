"""Records a cluster's changes into a file that `load` reads."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from podlife_kit.core.live.follower import Follower
from podlife_kit.core.live.journal import DEFAULT_NAME, Journal, timestamp
from podlife_kit.core.live.listing import Lister, nothing_readable
from podlife_kit.core.live.log_recorder import LogRecorder
from podlife_kit.core.live.resources import require_namespace_name, served_resources
from podlife_kit.core.live.server import ApiServer, LoginFailed

_TICK_S = 2.0
_LONGEST_STANDSTILL = timedelta(seconds=10)  # on a busy machine a tick may be some seconds late
_LAST_LIST_S = 8.0  # Docker kills a program 10 s after SIGTERM.


class Recording:
    """A recording under way. Its `path` can be loaded at any moment."""

    def __init__(self, journal: Journal, stopping: threading.Event) -> None:
        self.path = journal.path
        self._journal = journal
        self.unreadable: dict[str, str] = {}  # Why, for each kind that could not be listed in full.
        self.gaps: dict[str, str] = {}  # Once it has ended: why, for each kind that has a gap.
        self._stopping = stopping
        self._failure: Exception | None = None

    def __repr__(self) -> str:
        return f"<Recording {self.path}>"

    def wait(self, seconds: float | None = None) -> None:
        """Lets it run for so long, or until interrupted. Raises if the file cannot be written, or the login is lost."""
        deadline = time.monotonic() + (float("inf") if seconds is None else seconds)
        # In slices, because Windows cannot interrupt a wait.
        while (left := deadline - time.monotonic()) > 0 and not self._stopping.wait(min(left, 0.5)):
            pass
        if isinstance(self._failure, LoginFailed):
            raise LoginFailed(f"{self._failure} What was recorded until then is in {self.path}.")
        if self._failure:
            raise self._failure

    def note(self, line_type: str, **fields: object) -> None:
        """Adds a line that the cluster did not send, such as a scenario's step."""
        self._journal.write(line_type, **fields)

    def _in_background(self, work: Callable[[], None]) -> threading.Thread:
        def run() -> None:
            try:
                work()
            except Exception as error:
                if not self._stopping.is_set():
                    self._failure = error
                    self._stopping.set()

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return thread


def record(
    out: str | os.PathLike[str], *, context: str | None = None, namespace: str | None = None, logs: bool = False
) -> AbstractContextManager[Recording]:
    """Records a cluster for as long as the `with` block runs. It only reads, and `out` must be a new file.

    With `logs=True` it also keeps the last words of failing containers.
    The block starts once the present state is in the file:

        with pk.record("rollout.jsonl", namespace="shop") as recording:
            recording.wait(120)
        capture = pk.load(recording.path)
    """
    require_namespace_name(namespace)
    path = Path(out).expanduser()
    return record_server(
        ApiServer(context), path / DEFAULT_NAME if path.is_dir() else path, namespace, origin={}, logs=logs
    )


@contextmanager
def record_server(
    server: ApiServer,
    path: Path,
    namespace: str | None,
    origin: Mapping[str, str],
    *,
    logs: bool = False,
    facts: Mapping[str, object] | None = None,
) -> Iterator[Recording]:
    """`facts` go into the first line, and into no Capture."""
    header: dict[str, object] = {
        "context": server.context.name,
        "namespace": namespace,
        "kubernetes": server.version(),
        "origin": origin,
    }
    header |= facts or {}
    listers = [Lister(server, resource, namespace) for resource in served_resources(server)]
    with closing(server), closing(Journal(path, header)) as journal, closing(LogRecorder(server, journal)) as words:
        listeners = {"Pod": words.note} if logs else {}
        followers = {one.resource.kind: Follower(one, journal, listeners.get(one.resource.kind)) for one in listers}
        recording = Recording(journal, threading.Event())
        try:
            _start(recording, followers, server)
        except BaseException:
            _stop(recording, followers)
            journal.close()
            path.unlink()  # Our own file, and it would stand in the way of the next try.
            raise

        try:
            recording._in_background(lambda: _tick(journal, list(followers), recording._stopping))
            yield recording
        finally:
            try:
                _verify(recording, followers)
            finally:
                _stop(recording, followers)
                journal.write("TICK")
                if refusal := words.finish():
                    recording.unreadable["pods/log"] = refusal
        recording.wait(0)


def _tick(journal: Journal, kinds: list[str], stopping: threading.Event) -> None:
    """A tick that is late shows that the recorder stood still, as after Ctrl-Z or in a laptop that slept."""
    last = datetime.now(UTC)
    while not stopping.wait(_TICK_S):
        now = datetime.now(UTC)
        if now - last > _LONGEST_STANDSTILL:
            for kind in kinds:
                journal.write("GAP", kind=kind, since=timestamp(last), reason="the recorder was suspended")
        journal.write("TICK")
        last = now


def _start(recording: Recording, followers: dict[str, Follower], server: ApiServer) -> None:
    for kind, follower in followers.items():
        follower.list()
        if follower.refusal:
            recording.unreadable[kind] = follower.refusal
        recording._in_background(follower.follow)  # At once: on a large cluster the other lists take a while.
    if not any(follower.has_listed for follower in followers.values()):
        raise nothing_readable(server, recording.unreadable["Pod"])


def _verify(recording: Recording, followers: dict[str, Follower]) -> None:
    if not recording._failure:
        deadline = time.monotonic() + _LAST_LIST_S
        for thread in [recording._in_background(follower.verify) for follower in followers.values()]:
            thread.join(max(0.0, deadline - time.monotonic()))


def _stop(recording: Recording, followers: dict[str, Follower]) -> None:
    recording._stopping.set()
    for kind, follower in followers.items():
        follower.stop()
        if follower.gaps.last_reason:
            recording.gaps[kind] = follower.gaps.last_reason
