"""Turns batches of objects into frames on other threads, while the next batch is being decoded."""

from collections import defaultdict, deque
from concurrent.futures import Future, ThreadPoolExecutor

import polars as pl

from podlife_kit.core.capture.flatten import flatten
from podlife_kit.core.kube.columns import Table
from podlife_kit.core.kube.kinds import KINDS, PODS

_ROWS_PER_BATCH = 4096  # revisions are numbered by batch, and a batch never holds more
_MAX_BATCHES_WAITING = 16


class TableBuilder:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(2)
        self._waiting: deque[Future[dict[str, pl.DataFrame]]] = deque()
        self._batches: dict[Table, int] = defaultdict(int)
        self._frames: dict[str, list[pl.DataFrame]] = defaultdict(list)
        # Even an empty table takes time, and the threads have nothing else to do while reading starts.
        for table in {kind.table for kind in KINDS.values()} - {PODS}:
            self.add(table, b"")

    def add(self, table: Table, batch: bytes) -> None:
        self._waiting.append(self._threads.submit(flatten, table, batch, self._batches[table] * _ROWS_PER_BATCH))
        self._batches[table] += 1
        while len(self._waiting) > _MAX_BATCHES_WAITING:
            self._take_oldest()

    def frames(self) -> dict[str, pl.DataFrame]:
        """Everything added so far."""
        if PODS not in self._batches:
            self.add(PODS, b"")
        while self._waiting:
            self._take_oldest()
        for parts in self._frames.values():
            parts[:] = [pl.concat(parts, rechunk=True)]
        return {name: parts[0] for name, parts in self._frames.items()}

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _take_oldest(self) -> None:
        for name, frame in self._waiting.popleft().result().items():
            self._frames[name].append(frame)
