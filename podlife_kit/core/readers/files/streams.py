"""Byte streams that can be peeked at, counted and transcoded, without seeking."""

import codecs
from collections.abc import Callable
from typing import Protocol


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Stream:
    """Reads in full sizes, and shows its first bytes without using them up."""

    def __init__(self, raw: Readable, on_read: Callable[[int], None] | None = None) -> None:
        self._raw = raw
        self._on_read = on_read
        self._ahead = b""
        self.cut_short = False

    def peek(self, size: int) -> bytes:
        parts, have = [self._ahead] if self._ahead else [], len(self._ahead)
        while have < size and (part := self._pull(size - have)):
            parts.append(part)
            have += len(part)
        self._ahead = b"".join(parts)
        return self._ahead[:size]

    def read(self, size: int = -1, /) -> bytes:
        if size < 0:
            return b"".join(iter(lambda: self.read(1 << 20), b""))
        if len(self._ahead) < size:
            self.peek(size)
        data, self._ahead = self._ahead[:size], self._ahead[size:]
        return data

    def _pull(self, size: int) -> bytes:
        if self.cut_short:
            return b""
        try:
            # read1 hands over what a decompressor has so far; read would lose it at a cut.
            part: bytes = getattr(self._raw, "read1", self._raw.read)(size)
        except EOFError:
            self.cut_short = True
            return b""
        if self._on_read:
            self._on_read(len(part))
        return part


class _Transcoded:
    def __init__(self, raw: Readable, encoding: str) -> None:
        self._raw = raw
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")

    def read(self, size: int, /) -> bytes:
        while data := self._raw.read(max(size, 4)):
            if text := self._decoder.decode(data):
                return text.encode()
        return b""


def as_utf8(stream: Stream) -> Stream:
    """The same text without a byte order mark, whichever Unicode encoding it was saved in."""
    head = stream.peek(64)
    if head.startswith(codecs.BOM_UTF8):
        stream.read(len(codecs.BOM_UTF8))
        return stream
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return Stream(_Transcoded(stream, "utf-32"))
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return Stream(_Transcoded(stream, "utf-16"))
    for text, padding, encoding in ((head[::2], head[1::2], "utf-16-le"), (head[1::2], head[::2], "utf-16-be")):
        if len(head) >= 8 and not any(padding) and all(text):
            return Stream(_Transcoded(stream, encoding))
    return stream


class WithoutLogs:
    """`cluster-info dump` output minus its container logs, which can hold JSON that looks like an object."""

    _START = b"==== START logs for container "
    _END = b"==== END logs for container "

    def __init__(self, raw: Readable) -> None:
        self._raw = raw
        self._held = b""
        self._awaited = self._START
        self._at_line_start = True

    def read(self, size: int, /) -> bytes:
        while True:
            fresh = self._raw.read(max(size, 4096))
            kept = self._filter(self._held + fresh, last=not fresh)
            if kept or not fresh:
                return kept

    def _filter(self, data: bytes, last: bool) -> bytes:
        kept, position = [], 0
        while (found := data.find(self._awaited, position)) >= 0:
            after = found + len(self._awaited)
            if self._awaited is self._START:
                opens_line = data[found - 1 : found] == b"\n" if found else self._at_line_start
                kept.append(data[position : found if opens_line else after])
                self._awaited = self._END if opens_line else self._START
            else:  # the END marker may start in mid-line; the rest of its line goes too
                self._awaited = b"\n" if self._awaited is self._END else self._START
                after -= self._awaited is self._START
            position = after
        keep_to = len(data) if last else max(position, len(data) - len(self._START))
        if self._awaited is self._START:
            kept.append(data[position:keep_to])
        if keep_to:
            self._at_line_start = data[keep_to - 1 : keep_to] == b"\n"
        self._held = data[keep_to:]
        return b"".join(kept)
