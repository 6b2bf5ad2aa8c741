"""Decodes JSON of any size in windows: one document, concatenated ones, JSON lines, or one huge list.

The fast path guesses where a window's last whole value ends and lets the decoder prove the guess. The slow path
finds each value's exact end, and so can step over what is broken.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

import msgspec

from podlife_kit.core.readers.files import limits
from podlife_kit.core.readers.files.streams import Readable, Stream
from podlife_kit.core.readers.objects.lenient import Complain

T = TypeVar("T")

_BLANKS = re.compile(rb"[\s,]*")
_KEY = re.compile(rb'"((?:[^"\\]|\\.){0,256})"\s*:\s*')  # "items":
_OPENING = re.compile(rb'\{\s*["}]|\[\s*[{\]]')  # {"kind  or  [{  but not  [INFO]
# The start of a string or a word: `"Runn`, `tru`. A fault with only this after it means that more text is needed.
_UNFINISHED = re.compile(r'\s*+(?:"(?:[^"\\\n]++|\\.)*+\\?|\\?[\w.+-]*+)')
# Unlike msgspec, json tells where a value ends or breaks. It only measures here, so it builds as little as it can.
_MEASURER = json.JSONDecoder(object_pairs_hook=len, parse_int=len, parse_float=len)
_SKIPPER = msgspec.json.Decoder(msgspec.Raw)
_FIRST_LOOK_BYTES = 32 << 10  # most objects end within this
_MAX_INDENT = 64
_SLOW_STRETCH_BYTES = 64 << 10  # how much of a list is read item by item before the fast path is tried again
_JOINT_BYTES = 96  # enough to tell the start of an item from that of an object inside one
_JOINTS_COMPARED = 8
_MAX_PROSE_BYTES = 1 << 20


class _BrokenError(Exception):
    def __init__(self, cut_short: bool) -> None:
        self.cut_short = cut_short


def _common_start(samples: list[bytes]) -> bytes:
    lowest, highest = min(samples, default=b""), max(samples, default=b"")
    return lowest[: next((i for i, byte in enumerate(lowest) if byte != highest[i]), len(lowest))]


class JsonStream(Generic[T]):
    r"""Iterates over batches of `item_type`. A large or broken list is taken apart, and its items come out instead.

    `mend` gets any value that does not fit the type. Lines that are not JSON collect in `prose`.

    >>> from io import BytesIO
    >>> cut_off = BytesIO(b'$ kubectl get po -o json\n{"items": [{"a": 1}, {"a": 2}, {"a')
    >>> list(JsonStream(cut_off, dict, mend=list, complain=print))
    is cut short at line 2; only whole objects can be read
    [[{'a': 1}], [{'a': 2}]]
    """

    def __init__(
        self,
        stream: Readable,
        item_type: type[T],
        mend: Callable[[Any], list[T]],
        complain: Complain,
        list_keys: tuple[bytes, ...] = (b"items",),
    ) -> None:
        self._list_keys = list_keys
        self.prose = bytearray()
        self.list_kind: str | None = None  # of the list being taken apart; "List" unless stated before the items
        self.lists_opened = 0
        self._stream = Stream(stream)
        self._one = msgspec.json.Decoder(item_type)
        self._many = msgspec.json.Decoder(list[item_type])  # type: ignore[valid-type]
        self._mend = mend
        self._complain = complain
        self._buffer = b""
        self._position = 0
        self._bytes_dropped = self._lines = self._counted_to = 0
        self._ended = False

    def __iter__(self) -> Iterator[list[T]]:
        try:
            yield from self._documents()
        except RecursionError:
            raise limits.too_deep() from None

    def _documents(self) -> Iterator[list[T]]:
        slow_bytes = 0  # what is left of a window on which the fast path failed
        is_in_broken_value = False  # then only a value at the margin is a new one
        while self._next_byte():
            start = self._position
            if not self._opens_value(only_at_margin=is_in_broken_value):
                self._pass_line(keep=not is_in_broken_value)
                continue
            if slow_bytes <= 0:
                if (batch := self._whole_window()) is not None:
                    yield batch
                    continue
                slow_bytes = len(self._buffer) - start
            try:
                yield from self._document()
                is_in_broken_value = False
            except _BrokenError as error:
                problem = "is cut short" if error.cut_short else "has broken JSON"
                self._complain(f"{problem} at {self._place()}; only whole objects can be read")
                if error.cut_short:
                    return
                is_in_broken_value = True
                self._pass_line(keep=False)
            has_same_window = self._position > start
            slow_bytes = slow_bytes - (self._position - start) if has_same_window else 0

    def _opens_value(self, only_at_margin: bool) -> bool:
        if only_at_margin and self._buffer[self._position - 1] != ord("\n"):
            return False
        return bool(_OPENING.match(self._buffer, self._position))

    def _whole_window(self) -> list[T] | None:
        """The fast path: all values up to the last that opens at the margin, which may not be whole yet."""
        cut = len(self._buffer) if self._ended else self._buffer.rfind(b"\n{", self._position)
        batch = self._attempt(self._one.decode_lines, self._view(cut)) if cut > self._position else None
        if batch is not None:
            self._position = cut
        return batch

    def _document(self) -> Iterator[list[T]]:
        """The slow path: one value."""
        self.list_kind = None
        if self._buffer[self._position] == ord("["):
            self.list_kind = "List"
            yield from self._items()
            self.list_kind = None
            return
        try:
            end = self._value_end(may_grow=False)
        except _BrokenError:
            yield from self._object_in_pieces()
        else:
            yield self._decode(self._take(end))

    def _object_in_pieces(self) -> Iterator[list[T]]:
        """Reads a large or broken object key by key, and so finds the items of a list."""
        members: dict[str, msgspec.Raw] = {}
        size, is_list = 0, False
        self._position += 1
        while self._next_byte() != b"}":
            key = _KEY.match(self._buffer, self._position)
            if not key:
                raise _BrokenError(self._ended and b":" not in self._buffer[self._position :])
            self._position = key.end()
            if key[1] in self._list_keys and self._next_byte() == b"[":
                is_list = True
                self.list_kind = bytes(members.get("kind", b"")).decode(errors="replace").strip('"') or "List"
                yield from self._items()
                self.list_kind = None
                continue
            value = members[key[1].decode(errors="replace")] = msgspec.Raw(self._take(self._value_end()))
            if (size := size + len(value)) > limits.MAX_OBJECT_BYTES:
                raise limits.too_large()
        self._position += 1
        if not is_list:
            yield self._decode(msgspec.json.encode(members))

    def _items(self) -> Iterator[list[T]]:
        """Reads a few items slowly, to learn the bytes where one meets the next, such as `}, {"apiVersion": "v1"`.

        The fast path then decodes everything up to the window's last such joint at once.
        """
        self.lists_opened += 1
        self._position += 1
        joint = b""
        while self._next_byte() != b"]":
            cut = self._buffer.rfind(joint, self._position) + 1 if joint else 0
            if cut and (batch := self._attempt(self._many.decode, b"".join((b"[", self._view(cut), b"]")))):
                self._position = cut
                yield batch
                continue
            budget, joints = max(cut - self._position, _SLOW_STRETCH_BYTES), list[bytes]()
            while (budget > 0 or len(joints) < 2) and self._next_byte() != b"]":
                item = self._take(self._value_end())
                joints.append(self._buffer[self._position - 1 : self._position + _JOINT_BYTES])
                budget -= len(item)
                yield self._decode(item)
            joint = _common_start(joints[-_JOINTS_COMPARED:])
        self._position += 1

    def _value_end(self, may_grow: bool = True) -> int:
        return self._end_by_layout() or self._measured_end(may_grow)

    def _end_by_layout(self) -> int | None:
        """Guesses an object's end from what stands around it, and lets the decoder prove the guess."""
        start = self._position
        before = self._buffer[max(0, start - _MAX_INDENT) : start]
        if self._buffer.startswith((b"{\n", b"{\r\n"), start):  # indented: it closes at the depth at which it opened
            ending, following = b"\n" + before.rpartition(b"\n")[2] + b"}", b""
        elif before.endswith(b"\n"):  # a line for each object
            ending, following = b"", b"\n"
        else:  # on one line, the next object is joined on and starts as this one does
            ending, following = b"}", before.rpartition(b"}")[2] + self._buffer[start : start + 8]
        found = self._buffer.find(ending + following, start, start + _FIRST_LOOK_BYTES)
        if found < 0:
            return None
        try:
            return start + len(_SKIPPER.decode(self._view(found + len(ending))))
        except msgspec.DecodeError:
            return None

    def _measured_end(self, may_grow: bool) -> int:
        """Looks ever further ahead. Without `may_grow`, a long value counts as cut short unless the input has ended."""
        reach = _FIRST_LOOK_BYTES
        while True:
            text = str(self._view(self._position + reach), "latin-1")  # one character for each byte
            try:
                return self._position + _MEASURER.raw_decode(text)[1]
            except json.JSONDecodeError as error:
                cut_short = bool(_UNFINISHED.fullmatch(text, error.pos))
            held = len(self._buffer) - self._position
            may_look_further = held > reach if self._ended else may_grow
            if not cut_short or not may_look_further:
                raise _BrokenError(cut_short)
            if held <= reach:
                if held > limits.MAX_OBJECT_BYTES:
                    raise limits.too_large()
                self._refill(max(held, limits.WINDOW_BYTES))
            reach = 4 * len(text)

    def _decode(self, value: bytes) -> list[T]:
        try:
            return [self._one.decode(value)]
        except (msgspec.DecodeError, UnicodeDecodeError):
            pass
        try:
            return self._mend(msgspec.json.decode(value.decode(errors="replace")))
        except msgspec.DecodeError as error:
            self._complain(f"an object before {self._place()} was left out: {error}")
            return []

    @staticmethod
    def _attempt(decode: Callable[[Any], list[T]], data: bytes | memoryview) -> list[T] | None:
        try:
            return decode(data)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return None

    def _next_byte(self) -> bytes:
        """Steps over blanks and commas, keeps the window full, and shows the byte ahead."""
        while True:
            self._position = _BLANKS.match(self._buffer, self._position).end()  # type: ignore[union-attr]
            if self._ended or len(self._buffer) - self._position > limits.WINDOW_BYTES // 4:
                return self._buffer[self._position : self._position + 1]
            self._refill(limits.WINDOW_BYTES)

    def _refill(self, size: int) -> None:
        fresh = self._stream.read(size)
        self._ended = len(fresh) < size
        kept_from = max(0, self._position - 1)  # one byte back tells whether a line starts here
        self._bytes_dropped += kept_from
        self._buffer, self._position = self._buffer[kept_from:] + fresh, self._position - kept_from

    def _pass_line(self, keep: bool) -> None:
        line = self._take(self._buffer.find(b"\n", self._position) + 1 or len(self._buffer))
        if keep and len(self.prose) < _MAX_PROSE_BYTES:
            self.prose += line

    def _place(self) -> str:
        """For a complaint. In a large file it is a byte, since counting lines would add a fifth to the time."""
        if self._bytes_dropped:
            return f"byte {self._bytes_dropped + self._position:,}"
        self._lines += self._buffer.count(b"\n", self._counted_to, self._position)
        self._counted_to = self._position
        return f"line {self._lines + 1}"

    def _view(self, end: int) -> memoryview:
        return memoryview(self._buffer)[self._position : end]

    def _take(self, end: int) -> bytes:
        taken, self._position = self._buffer[self._position : end], end
        return taken
