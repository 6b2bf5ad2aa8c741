"""Parts the containers' logs from the rest of `cluster-info dump` output. They can hold JSON that looks like an object.

==== START logs for container app of pod shop/web-0 ====
{"kind": "Pod", "metadata": {"name": "only-printed"}}
==== END logs for container app of pod shop/web-0 ====
"""

import re
from collections.abc import Callable

from podlife_kit.core.kube.schema import Quote
from podlife_kit.core.readers.files.streams import Readable
from podlife_kit.core.readers.logs.containers.ends import LogEnd, Tail, end_of

_START = b"==== START logs for container "
_END = b"==== END logs for container "  # in mid-line, if the log does not end with a line break
_LINE_END = b"\n"
_HEADING = re.compile(r"(?P<container>[\w-]+) of pod (?P<namespace>[\w-]+)/(?P<pod>[\w.-]+) ====")
_LONGEST_HEADING = 512


def ends_in(file: Readable, whose: Quote) -> list[LogEnd]:
    """Of a file that holds only logs. One without markers is all one log."""
    ends: list[LogEnd] = []
    unmarked = end_of(WithoutLogs(file, whose.source, ends.append), whose)
    return ends or [unmarked]


class WithoutLogs:
    """Waits for `_START`, `_END` and `_LINE_END` in turn, and gives only what comes while it waits for `_START`.

    `take` gets the end of each log.
    """

    def __init__(self, raw: Readable, source: str | None, take: Callable[[LogEnd], None]) -> None:
        self._raw = raw
        self._source, self._take = source, take
        self._held = b""  # the last bytes of a read, which may be the first of a marker
        self._awaited = _START
        self._at_line_start = True
        self._line = 1  # at which `_held` starts
        self._log, self._heading = Tail(), b""

    def read(self, size: int, /) -> bytes:
        while True:
            fresh = self._raw.read(max(size, 4096))
            kept = self._filter(self._held + fresh, is_last=not fresh)
            if kept or not fresh:
                return kept

    def _filter(self, data: bytes, is_last: bool) -> bytes:
        kept, position, counted = [], 0, 0
        while (found := data.find(self._awaited, position)) >= 0:
            after = found + len(self._awaited)
            if self._awaited == _END:
                self._add_to_log(data[position:found], is_last=True)
                self._awaited, position = _LINE_END, after
            elif self._awaited == _LINE_END:
                self._awaited, position = _START, found
            elif self._opens_line(data, found):
                kept.append(data[position:found])
                self._line, counted = self._line + data.count(_LINE_END, counted, found), found
                self._log, self._heading = Tail(self._line), b""
                self._awaited, position = _END, after
            else:  # a string only quotes the marker
                kept.append(data[position:after])
                position = after
        end = len(data) if is_last else max(position, len(data) - len(_START))
        if self._awaited == _START:
            kept.append(data[position:end])
        elif self._awaited == _END:
            self._add_to_log(data[position:end], is_last=False)  # where a dump was cut, its log's end is missing
        self._line += data.count(_LINE_END, counted, end)
        self._at_line_start, self._held = self._opens_line(data, end), data[end:]
        return b"".join(kept)

    def _add_to_log(self, data: bytes, is_last: bool) -> None:
        self._heading += data[: _LONGEST_HEADING - len(self._heading)]
        self._log.write(data)
        if is_last and (names := _HEADING.match(self._heading.decode(errors="replace"))):
            whose = Quote(names["pod"], names["namespace"], names["container"], source=self._source)
            self._take(self._log.end(whose, has_heading=True))

    def _opens_line(self, data: bytes, position: int) -> bool:
        return data[position - 1 : position] == _LINE_END if position else self._at_line_start
