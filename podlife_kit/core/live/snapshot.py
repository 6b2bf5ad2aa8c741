"""The present state of a cluster, as raw list pages."""

import re
import threading
from collections.abc import Iterator
from itertools import chain
from queue import SimpleQueue
from typing import NamedTuple

import msgspec

from podlife_kit.core.kube.schema import Object, Quote
from podlife_kit.core.live.listing import Lister, Page, StartedOver, Unreadable, nothing_readable
from podlife_kit.core.live.logs import FailingRun, LogReader, failing_runs
from podlife_kit.core.live.resources import require_namespace_name, served_resources
from podlife_kit.core.live.server import ApiServer

__all__ = ["LastWords", "Page", "Part", "Unreadable", "snapshot"]

_PAGES_AHEAD = 8
_SIGN_OF_TROUBLE = re.compile(rb'"(?:ready": ?false|terminated")')
_FOR_LOGS_S = 10.0  # in all; the findings matter more than their last words


class LastWords(NamedTuple):
    quotes: list[Quote]
    refusal: str | None  # why this account may not read logs


Part = Page | Unreadable | LastWords


def snapshot(context: str | None, namespace: str | None) -> Iterator[Part]:
    """Every page of every kind that the kit reads, and then the last words of failing containers.

    Fetching starts with the call, and runs ahead of the iteration.
    After an expired continue token a list starts over, so an object can come twice.
    """
    require_namespace_name(namespace)
    server = ApiServer(context)
    server.version()
    return _drain(server, [_Fetcher(Lister(server, resource, namespace)) for resource in served_resources(server)])


def _drain(server: ApiServer, fetchers: "list[_Fetcher]") -> Iterator[Part]:
    reasons: dict[str, str] = {}
    read_any = False
    failing: list[FailingRun] = []
    try:
        for item in chain.from_iterable(fetchers):
            if isinstance(item, Unreadable):
                reasons[item.kind] = item.reason
            else:
                read_any = True
                failing += _failing_in(item)
            yield item
        logs = LogReader(server)
        if (quotes := logs.read_all(failing, _FOR_LOGS_S)) or logs.refusals:
            yield LastWords(quotes, min(logs.refusals.values(), default=None))
    finally:
        for fetcher in fetchers:
            fetcher.abandon()
        server.close()
    if not read_any:
        raise nothing_readable(server, reasons["Pod"])


def _failing_in(page: Page) -> list[FailingRun]:
    has_trouble = page.kind == "Pod" and _SIGN_OF_TROUBLE.search(page.body)  # most pages need no second decoding
    try:
        pods = msgspec.json.decode(page.body, type=Object).items if has_trouble else None
    except (ValueError, RecursionError):  # the page's reader says what is wrong with it
        return []
    return [run for pod in pods or () for run in failing_runs(pod)]


class _Fetcher:
    """Reads a lister in a thread, a bounded number of pages ahead of whoever iterates."""

    def __init__(self, lister: Lister) -> None:
        self._fetched: SimpleQueue[Page | Unreadable | Exception | None] = SimpleQueue()
        self._room = threading.Semaphore(_PAGES_AHEAD)
        self._abandoned = False
        threading.Thread(target=self._fetch, args=(lister,), daemon=True).start()

    def __iter__(self) -> Iterator[Page | Unreadable]:
        while (item := self._fetched.get()) is not None:
            if isinstance(item, Exception):
                raise item
            self._room.release()
            yield item

    def abandon(self) -> None:
        self._abandoned = True
        self._room.release()

    def _fetch(self, lister: Lister) -> None:
        try:
            for item in lister.read():
                if isinstance(item, StartedOver):
                    continue
                self._fetched.put(item)
                self._room.acquire()
                if self._abandoned:
                    return
            self._fetched.put(None)
        except Exception as error:
            self._fetched.put(error)
