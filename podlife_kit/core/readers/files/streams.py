"""Byte streams that can be peeked at, counted and transcoded, without seeking."""

import codecs
import json
import re
from collections.abc import Callable
from typing import BinaryIO, Protocol, cast

_NO_BYTE_ORDER_MARK = ("-le", "-be")  # how the name of an encoding that has none ends


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Stream:
    """Reads in full sizes, and shows its first bytes without using them up."""

    def __init__(self, raw: Readable, on_read: Callable[[int], None] | None = None) -> None:
        self._raw = raw
        self._on_read = on_read
        self._ahead = b""
        self.cut_short = False  # compressed data ended before its end marker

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

    def readinto(self, buffer: memoryview, /) -> int:
        """As isal asks for its input."""
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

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


def as_utf8(stream: Stream) -> Stream:
    """The same text without a byte order mark, whichever Unicode encoding it was saved in. PowerShell saves UTF-16."""
    head = stream.peek(64)
    encoding = json.detect_encoding(head)
    # Without a mark, json goes by zeros in the first four bytes. Binary files and rotated logs have those too.
    is_doubtful = encoding.endswith(_NO_BYTE_ORDER_MARK)
    if encoding == "utf-8" or (is_doubtful and not re.fullmatch("[\x01-\xff]{4,}", head.decode(encoding, "ignore"))):
        return stream
    return Stream(codecs.EncodedFile(cast(BinaryIO, stream), "utf-8", encoding, "replace"))
