"""Parses YAML on the machine's other cores once there is enough of it to pay for a process."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

import msgspec
from msgspec import Struct

from podlife_kit.common.workers import WorkerLostError, Workers, cores
from podlife_kit.core.readers.files.limits import MIB
from podlife_kit.core.readers.objects import yaml_stream
from podlife_kit.core.readers.objects.yaml_stream import Parsed

_WORTHWHILE_BYTES = 2 * MIB  # less than this is parsed sooner than a process starts
_BUNDLE_BYTES = MIB // 2  # small files travel together, so that sending them costs little beside parsing them
_MAX_WORKERS = 7

Chunk = tuple[bytes, bool]
Receiver = Callable[[Parsed], None]


class _Bundle(Struct):
    """Chunks that are parsed together: by a worker if they were `lent`, and otherwise here."""

    chunks: list[Chunk] = []
    receivers: list[Receiver] = []
    size: int = 0
    lent: Future[bytes] | None = None
    parsed: list[Parsed] = []

    @property
    def is_done(self) -> bool:
        return self.lent is None or self.lent.done()

    def results(self) -> list[Parsed]:
        try:
            return msgspec.json.decode(self.lent.result(), type=list[Parsed]) if self.lent else self.parsed
        except (WorkerLostError, msgspec.DecodeError):  # the work still has to be done
            return _parse_all(self.chunks)


class YamlPool:
    """Results reach their receivers on the caller's thread, in the order submitted."""

    def __init__(self) -> None:
        self._size = min(cores() - 1, _MAX_WORKERS)
        self._workers = Workers(max(1, self._size))
        self._submitted_bytes = 0
        self._bundle = _Bundle()
        self._waiting: deque[_Bundle] = deque()

    def submit(self, chunk: bytes, is_last: bool, receive: Receiver) -> None:
        self._bundle.chunks.append((chunk, is_last))
        self._bundle.receivers.append(receive)
        self._bundle.size += len(chunk)
        self._submitted_bytes += len(chunk)
        if self._bundle.size >= _BUNDLE_BYTES:
            self._dispatch(may_lend=self._submitted_bytes > _WORTHWHILE_BYTES)

    def drain(self) -> None:
        self._dispatch(may_lend=False)
        self._deliver(leave=0)

    def close(self) -> None:
        self._workers.close()

    def _dispatch(self, may_lend: bool) -> None:
        bundle, self._bundle = self._bundle, _Bundle()
        if may_lend and sum(not other.is_done for other in self._waiting) < 3 * self._size:
            bundle.lent = self._workers.submit(_parse_to_json, bundle.chunks)
        else:
            bundle.parsed = _parse_all(bundle.chunks)
        self._waiting.append(bundle)
        self._deliver(leave=16 * self._size)

    def _deliver(self, leave: int) -> None:
        while self._waiting and (len(self._waiting) > leave or self._waiting[0].is_done):
            bundle = self._waiting.popleft()
            for parsed, receive in zip(bundle.results(), bundle.receivers, strict=True):
                receive(parsed)


def _parse_all(chunks: list[Chunk]) -> list[Parsed]:
    return [yaml_stream.parse(*chunk) for chunk in chunks]


def _parse_to_json(chunks: list[Chunk]) -> bytes:
    """Structs travel faster as JSON than as pickles."""
    return msgspec.json.encode(_parse_all(chunks))
