"""Takes the containers' logs out of `cluster-info dump` output, since they can hold JSON that looks like an object.

==== START logs for container app of pod shop/web-0 ====
{"kind": "Pod", "metadata": {"name": "only-printed"}}
==== END logs for container app of pod shop/web-0 ====
"""

from podlife_kit.core.readers.files.streams import Readable

_START = b"==== START logs for container "
_END = b"==== END logs for container "  # in mid-line, if the log does not end with a line break
_LINE_END = b"\n"


class WithoutLogs:
    """Waits for `_START`, `_END` and `_LINE_END` in turn, and gives only what comes while it waits for `_START`."""

    def __init__(self, raw: Readable) -> None:
        self._raw = raw
        self._held = b""  # the last bytes of a read, which may be the first of a marker
        self._awaited = _START
        self._at_line_start = True

    def read(self, size: int, /) -> bytes:
        while True:
            fresh = self._raw.read(max(size, 4096))
            kept = self._filter(self._held + fresh, is_last=not fresh)
            if kept or not fresh:
                return kept

    def _filter(self, data: bytes, is_last: bool) -> bytes:
        kept, position = [], 0
        while (found := data.find(self._awaited, position)) >= 0:
            after = found + len(self._awaited)
            if self._awaited == _END:
                self._awaited, position = _LINE_END, after
            elif self._awaited == _LINE_END:
                self._awaited, position = _START, found
            elif self._opens_line(data, found):
                kept.append(data[position:found])
                self._awaited, position = _END, after
            else:  # a string only quotes the marker
                kept.append(data[position:after])
                position = after
        end = len(data) if is_last else max(position, len(data) - len(_START))
        if self._awaited == _START:
            kept.append(data[position:end])
        self._at_line_start, self._held = self._opens_line(data, end), data[end:]
        return b"".join(kept)

    def _opens_line(self, data: bytes, position: int) -> bool:
        return data[position - 1 : position] == _LINE_END if position else self._at_line_start
