"""The end of a log of any length, in bounded memory."""

import os
from collections import deque
from pathlib import Path
from typing import NamedTuple

import stringzilla
from msgspec.structs import replace

from podlife_kit.core.kube.schema import Quote
from podlife_kit.core.readers.files.limits import MIB
from podlife_kit.core.readers.files.streams import Readable
from podlife_kit.core.readers.logs.containers.telling import telling_lines

_END_BYTES = 128 << 10  # Go prints the stack of every goroutine after its panic, and Java some 200 frames
_PIECE_BYTES = 64 << 10  # larger pieces are slower: each is then fresh memory from the system
_MOST_BYTES_COUNTED = 64 * MIB  # kubelets rotate a log well before this. In a longer one, no line number is given.


class LogEnd(NamedTuple):
    whose: Quote  # as yet without text. Its `line` is that at which `content` starts, if that is known.
    content: bytes

    def quote(self) -> Quote | None:
        told = telling_lines(self.content.decode(errors="replace"))
        if not told:
            return None
        return replace(self.whose, line=self.whose.line and self.whose.line + told.line, text=told.text)


class Tail:
    """Is written a log piece by piece, and keeps its end."""

    def __init__(self, first_line: int | None = 1) -> None:
        self._pieces: deque[bytes] = deque()
        self._bytes_kept = 0
        self._size = 0
        self._last_line = first_line

    def write(self, data: bytes) -> None:
        self._pieces.append(data)
        self._bytes_kept += len(data)
        while self._bytes_kept - len(self._pieces[0]) >= _END_BYTES:
            self._bytes_kept -= len(self._pieces.popleft())
        self._size += len(data)
        if self._size > _MOST_BYTES_COUNTED:
            self._last_line = None
        elif self._last_line:
            self._last_line += stringzilla.count(data, b"\n")  # bytes.count would take nearly as long as inflating

    def end(self, whose: Quote, *, has_heading: bool = False) -> LogEnd:
        """A first line that was cut is left out, since it could show the second half of a credential."""
        kept = b"".join(self._pieces)[-_END_BYTES:]
        content = kept.partition(b"\n")[2] if has_heading or self._size > _END_BYTES else kept
        return LogEnd(replace(whose, line=self._last_line and self._last_line - content.count(b"\n")), content)


def end_of(log: Readable, whose: Quote, first_line: int | None = 1) -> LogEnd:
    tail = Tail(first_line)
    while data := log.read(_PIECE_BYTES):
        tail.write(data)
    return tail.end(whose)


def end_of_file(path: Path, whose: Quote) -> LogEnd:
    with path.open("rb") as log:
        if path.stat().st_size <= _MOST_BYTES_COUNTED:
            return end_of(log, whose)
        log.seek(-2 * _END_BYTES, os.SEEK_END)
        return end_of(log, whose, first_line=None)
