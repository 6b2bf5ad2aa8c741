"""Which of the containers' words a Capture keeps: those of failing containers, and their text only if asked."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import msgspec
import polars as pl

from podlife_kit.core.capture.model import Capture
from podlife_kit.core.capture.source_options import SourceOptions
from podlife_kit.core.kube.gist import gist
from podlife_kit.core.kube.schema import Quote
from podlife_kit.core.readers.logs.containers.waiting import WaitingLogs

_OF_MEMORY = re.compile(r"memory|heap|\boom|killed|alloc", re.IGNORECASE)
_IS_UNREADY = pl.col("ready").ne_missing(True) & pl.col("exit_code").ne_missing(0)
_HAS_FAILED = (_IS_UNREADY | (pl.col("restarts") > 0) | pl.col("state").is_null()).fill_null(False)
_IS_OUT_OF_MEMORY = pl.coalesce(pl.when(state="terminated").then("reason"), "last_reason").eq_missing("OOMKilled")


class _Containers:
    """A set of containers. A source may leave out the namespace or the container's name, and then any fits."""

    def __init__(self, rows: pl.DataFrame) -> None:
        self._by_pod: dict[str, list[tuple[str | None, str | None]]] = defaultdict(list)
        for namespace, pod, container in rows.select("namespace", "pod", "container").unique().rows():
            self._by_pod[pod].append((namespace, container))

    def has(self, whose: Quote) -> bool:
        return any(whose.may_be_of(namespace, container) for namespace, container in self._by_pod.get(whose.pod, ()))


def with_quotes(capture: Capture, logs: WaitingLogs) -> Capture:
    if not logs:
        return capture
    failing = _Containers(pl.concat([_failed_containers(capture), _known_only_by_warnings(capture)]))
    quotes = logs.quotes(lambda whose: whose.is_of_a_workload or failing.has(whose))
    # The kernel kills without warning, so what a program last complained of is seldom the reason.
    killed = _Containers(capture.containers.filter(_IS_OUT_OF_MEMORY))
    return replace(capture, quotes=[one for one in quotes if not killed.has(one) or _OF_MEMORY.search(one.text or "")])


def with_quotes_as_asked(capture: Capture, options: SourceOptions) -> Capture:
    """Every way to load ends here, so no text gets past it without `logs`."""
    quotes = [
        one if options.logs else msgspec.structs.replace(one, text=None)
        for one in _numbered(capture.quotes)
        if one.may_be_of(options.namespace, None)
    ]
    return capture if quotes == list(capture.quotes) else replace(capture, quotes=quotes)


def _numbered(quotes: Iterable[Quote]) -> Iterator[Quote]:
    """The number comes of where those words were first seen, and so gives nothing of them away."""
    numbers: dict[str, int] = {}
    for one in quotes:
        place = zlib.crc32(msgspec.json.encode((one.namespace, one.pod, one.container, one.run, one.line)))
        alike = numbers.setdefault(gist(one.text, [one.pod]), place) if one.text else one.alike
        yield msgspec.structs.replace(one, alike=alike)


def _failed_containers(capture: Capture) -> pl.DataFrame:
    return capture.container_revisions.filter(_HAS_FAILED).select("namespace", "pod", "container")


def _known_only_by_warnings(capture: Capture) -> pl.DataFrame:
    warned = capture.tables["event_revisions"].filter(pl.col("type").ne_missing("Normal"), kind="Pod")
    pods = warned.select("namespace", pod="name", container=pl.lit(None, pl.String))
    return pods.join(capture.containers, on="pod", how="anti")
