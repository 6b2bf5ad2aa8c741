"""Writes the last words of failing containers into a recording, before the next restart or a deletion takes them."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait

import msgspec

from podlife_kit.core.kube.schema import Object, Quote
from podlife_kit.core.live.journal import Journal
from podlife_kit.core.live.logs import FailingRun, LogReader, failing_runs
from podlife_kit.core.live.server import ApiServer
from podlife_kit.core.readers.logs.containers import terminations

_AT_ONCE = 4
_AT_THE_END_S = 1.0  # for the logs that are still to be fetched; the last list has used up most of a stop's time


class LogRecorder:
    def __init__(self, server: ApiServer, journal: Journal) -> None:
        self._reader = LogReader(server)
        self._journal = journal
        self._threads = ThreadPoolExecutor(_AT_ONCE)
        self._failing: dict[str, list[FailingRun]] = {}  # by the pod's uid

    def note(self, uid: str, raw: msgspec.Raw | None) -> None:
        """Takes each change to a pod, untrimmed, and None once it is deleted."""
        known = {run.identity for run in self._failing.pop(uid, ())}
        try:
            pod = msgspec.json.decode(raw, type=Object) if raw else Object()
        except msgspec.ValidationError:
            return
        if runs := list(failing_runs(pod)):
            self._failing[uid] = runs
        fresh = [run.whose for run in runs if run.ended and run.identity not in known]
        if fresh:
            self._write(map(terminations.cut_down, terminations.termination_messages(pod)))
            self._threads.submit(self._write, map(self._reader.read, fresh))

    def finish(self) -> str | None:
        """Returns why logs were refused, if they were."""
        # Every container is unready while it starts, so only those that still are at the end have their logs read.
        unready = [run for runs in list(self._failing.values()) for run in runs if not run.ended]
        self._write(self._reader.read_all(unready, _AT_THE_END_S))
        wait([self._threads.submit(lambda: None)], _AT_THE_END_S)  # its turn comes when all before it have begun
        self.close()
        return min(self._reader.refusals.values(), default=None)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _write(self, quotes: Iterable[Quote | None]) -> None:
        for quote in filter(None, quotes):
            self._journal.write("QUOTE", quote=msgspec.structs.replace(quote, source=None))
