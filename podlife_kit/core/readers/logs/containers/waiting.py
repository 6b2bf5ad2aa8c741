"""Holds the ends of logs until it is known which containers fail. In an archive, a log may come before its pod."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from isal import isal_zlib

from podlife_kit.core.kube.schema import Object, Quote
from podlife_kit.core.readers.files.limits import MIB
from podlife_kit.core.readers.files.streams import Readable
from podlife_kit.core.readers.logs.containers import cluster_info, terminations
from podlife_kit.core.readers.logs.containers.ends import LogEnd, end_of, end_of_file

_MOST_BYTES_HELD = 100 * MIB  # compressed, which is the ends of some 7,000 long logs


class WaitingLogs:
    def __init__(self) -> None:
        self._files: list[tuple[Quote, Path]] = []
        self._compressed: list[LogEnd] = []
        self._bytes_held = 0
        self._messages: dict[tuple[str | None, ...], Quote] = {}  # the latest of each container
        self._quotes: list[Quote] = []

    def __bool__(self) -> bool:
        return bool(self._files or self._compressed or self._messages or self._quotes)

    def add_file(self, whose: Quote, path: Path) -> None:
        """It is opened only if its container fails."""
        self._files.append((whose, path))

    def add_stream(self, whose: Quote, log: Readable) -> None:
        for end in [end_of(log, whose)] if whose.container else cluster_info.ends_in(log, whose):
            self.add_end(end)

    def add_end(self, end: LogEnd) -> None:
        if self._bytes_held > _MOST_BYTES_HELD:  # picking its lines at once is slower, and takes no room
            self.add_quotes([end.quote()])
        elif end.content:
            self._compressed.append(end._replace(content=isal_zlib.compress(end.content, 1)))
            self._bytes_held += len(self._compressed[-1].content)

    def add_terminations(self, pod: Object, source: str, line: int | None) -> None:
        for message in terminations.termination_messages(pod):
            message.source, message.line = source, line
            self._messages[message.namespace, message.pod, message.container] = message

    def add_quotes(self, quotes: Iterable[Quote | None]) -> None:
        self._quotes += filter(None, quotes)

    def quotes(self, is_failing: Callable[[Quote], bool]) -> list[Quote]:
        """In the order of reading, for each kind of source."""
        messages = (terminations.cut_down(one) for one in self._messages.values() if is_failing(one))
        from_logs = (end.quote() for end in self._ends(is_failing))
        return [*filter(None, messages), *filter(None, from_logs), *filter(is_failing, self._quotes)]

    def _ends(self, is_failing: Callable[[Quote], bool]) -> Iterator[LogEnd]:
        for whose, path in self._files:
            if is_failing(whose):
                with suppress(OSError):  # the finding then says how to get the log
                    yield from (end for end in _ends_of_file(whose, path) if is_failing(end.whose))
        for end in self._compressed:
            if is_failing(end.whose):
                yield end._replace(content=isal_zlib.decompress(end.content))


def _ends_of_file(whose: Quote, path: Path) -> list[LogEnd]:
    if whose.container:
        return [end_of_file(path, whose)]
    with path.open("rb") as logs:
        return cluster_info.ends_in(logs, whose)
