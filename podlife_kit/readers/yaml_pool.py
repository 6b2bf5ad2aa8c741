"""Parses YAML on the machine's other cores once there is enough of it to pay for a process.

Workers are plain subprocesses: forking is unsafe beside polars' threads, and multiprocessing's spawn would run the
caller's script again.
"""

import gc
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import IO

import msgspec

from podlife_kit.readers import yaml_stream
from podlife_kit.readers.limits import MIB
from podlife_kit.readers.yaml_stream import Parsed

_WORTHWHILE_BYTES = 2 * MIB
_BUNDLE_BYTES = MIB // 2
_MAX_WORKERS = 7

Chunk = tuple[bytes, bool]
Receiver = Callable[[Parsed], None]


class YamlPool:
    """Results reach their receivers on the caller's thread, in the order submitted."""

    def __init__(self) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._size = min(cores - 1, _MAX_WORKERS)
        self._threads = ThreadPoolExecutor(max(1, self._size))
        self._own = threading.local()
        self._workers: list[subprocess.Popen[bytes]] = []
        self._submitted_bytes = self._bundled_bytes = 0
        self._bundle: list[tuple[Chunk, Receiver]] = []
        self._waiting: deque[tuple[Future[list[Parsed]], list[Receiver]]] = deque()

    def submit(self, chunk: bytes, is_last: bool, receive: Receiver) -> None:
        self._bundle.append(((chunk, is_last), receive))
        self._submitted_bytes += len(chunk)
        self._bundled_bytes += len(chunk)
        if self._bundled_bytes >= _BUNDLE_BYTES:
            self._dispatch(may_lend=self._submitted_bytes > _WORTHWHILE_BYTES)

    def drain(self) -> None:
        self._dispatch(may_lend=False)
        self._deliver(leave=0)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            with worker:
                worker.kill()

    def _dispatch(self, may_lend: bool) -> None:
        chunks, receivers = [chunk for chunk, _ in self._bundle], [receive for _, receive in self._bundle]
        self._bundle, self._bundled_bytes = [], 0
        if may_lend and sum(not result.done() for result, _ in self._waiting) < 3 * self._size:
            result = self._threads.submit(self._lend, chunks)
        else:
            result = Future()
            result.set_result(_parse_all(chunks))
        self._waiting.append((result, receivers))
        self._deliver(leave=16 * self._size)

    def _deliver(self, leave: int) -> None:
        while self._waiting and (len(self._waiting) > leave or self._waiting[0][0].done()):
            result, receivers = self._waiting.popleft()
            for parsed, receive in zip(result.result(), receivers, strict=True):
                receive(parsed)

    def _lend(self, chunks: list[Chunk]) -> list[Parsed]:
        try:
            if not hasattr(self._own, "worker"):
                self._own.worker = _start_worker()
                self._workers.append(self._own.worker)
            _send(self._own.worker.stdin, msgspec.msgpack.encode(chunks))
            return msgspec.json.decode(_receive(self._own.worker.stdout), type=list[Parsed])
        except (OSError, msgspec.DecodeError):  # no process could be had, or it died: the work still has to be done
            return _parse_all(chunks)


def _parse_all(chunks: list[Chunk]) -> list[Parsed]:
    return [yaml_stream.parse(*chunk) for chunk in chunks]


def _start_worker() -> subprocess.Popen[bytes]:
    pipe, root = subprocess.PIPE, Path(__file__).parents[2]
    command = [sys.executable, "-m", __name__]
    return subprocess.Popen(command, cwd=root, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8) + message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    return pipe.read(int.from_bytes(pipe.read(8)))


if __name__ == "__main__":
    gc.set_threshold(200_000, 20, 100)
    while request := _receive(sys.stdin.buffer):
        _send(sys.stdout.buffer, msgspec.json.encode(_parse_all(msgspec.msgpack.decode(request, type=list[Chunk]))))
