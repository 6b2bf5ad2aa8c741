"""`load` and `read_text`: from what the user names to a Capture.

polars is imported only after reading has begun, so that a live cluster answers while it loads.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from podlife_kit.common.atomic import evidence_among
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.progress import progress
from podlife_kit.common.shipped import example_path
from podlife_kit.core.readers.files.paths import expand, files_under
from podlife_kit.core.readers.files.walker import is_saved_capture
from podlife_kit.core.readers.observations import Observations
from podlife_kit.core.readers.reading import Reading

if TYPE_CHECKING:
    from podlife_kit.core.capture.model import Capture
    from podlife_kit.core.live.snapshot import Page, Unreadable

SourceName = str | os.PathLike[str]
When = str | datetime | None
Feed = tuple[str, Callable[[Reading], str | None]]  # a source's name, and what reads it and gives its hash


class _Pasted(str):
    """Text that is itself the source."""


def load(
    *sources: "SourceName | Iterable[SourceName] | Capture",
    namespace: str | None = None,
    since: When = None,
    until: When = None,
    now: When = None,
    hashed: bool = True,
) -> "Capture":
    """Reads and merges paths, globs, archives, pasted text, `-`, `example:NAME`, `live:[CONTEXT]` and `prometheus:URL`.

    `since` and `until` take a time, or a duration before the capture such as "30m". `now` overrides the time of
    capture. With `hashed=False` the sources' SHA-256 is left out, which saves a second pass over them.

    >>> load("example:churn").lives.height
    6
    """
    if len(sources) == 1 and hasattr(sources[0], "tables"):  # a Capture, whose class is slow to import
        from podlife_kit.core.capture.selection import narrowed

        return narrowed(cast("Capture", sources[0]), namespace=namespace, since=since, until=until, now=now)
    names = list(dict.fromkeys(name for source in sources for name in _names(source)))
    if not names:
        raise PodlifeError("no source was given. Name a file, a folder, `live:` or `example:churn`.")
    paths = sorted({path for name in names if _is_path(name) for path in expand(name)})  # their order must not matter
    others = [name for name in names if not _is_path(name)]
    saved = next(filter(_is_saved, paths), None)
    if saved and (others or paths[1:]):
        raise PodlifeError(f"{saved}: a saved capture opens on its own. To merge, name the original sources.")
    servers = [name for name in others if name.startswith("prometheus:") and not isinstance(name, _Pasted)]
    feeds = [*map(_path_feed, paths), *(_feed(name, namespace or None) for name in others if name not in servers)]

    from podlife_kit.core.capture import selection, store

    if servers:
        start, end = selection.span_to_fetch(since, until, now)
        feeds += [(name, partial(_read_prometheus, name, namespace or None, start, end)) for name in servers]
        since, until = since and start, until and end
    files = [file for root in paths for file in evidence_among(files_under(root.absolute()))]
    if saved:
        capture = replace(store.open_saved(saved), read_from=files)
        return selection.narrowed(capture, namespace=namespace, since=since, until=until, now=now)
    size = None if others else sum(file.stat().st_size for file in files)
    capture = replace(_read(feeds, size, selection.parse_time(now, "now"), hashed), read_from=files)
    return selection.narrowed(capture, namespace=namespace, since=since, until=until)


def read_text(text: str, *, namespace: str | None = None, now: When = None) -> "Capture":
    """Reads kubectl output as it was pasted, with any prose around it.

    >>> read_text("web-0   1/1   Running   0   5m").pods["name"].to_list()
    ['web-0']
    """
    return load(_Pasted(text), namespace=namespace, now=now)


def _names(source: object) -> Iterator[str]:
    if hasattr(source, "tables"):
        raise PodlifeError("a Capture opens on its own. To merge, name the original sources.")
    if isinstance(source, str) and "\n" in source.strip() and not os.path.lexists(source):
        yield _Pasted(source)
    elif isinstance(source, str | os.PathLike):
        yield source if isinstance(source, str) else os.fspath(source)
    elif isinstance(source, Iterable) and not isinstance(source, bytes):
        yield from (name for inner in source for name in _names(inner))
    else:
        yield str(source)  # papermill turns a folder named 2024 into a number


def _is_path(name: str) -> bool:
    return not (isinstance(name, _Pasted) or name == "-" or name.startswith(("live:", "example:", "prometheus:")))


def _is_saved(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return path.suffix == ".podlife" or is_saved_capture(file.read(64))
    except OSError:
        return False  # reading will say why


def _path_feed(path: Path) -> Feed:
    return path.as_posix(), lambda reading: reading.path(path, path.as_posix())


def _feed(name: str, namespace: str | None) -> Feed:
    if isinstance(name, _Pasted):
        return "pasted text", lambda reading: reading.pasted("pasted text", name)
    if name == "-":
        return "standard input", Reading.standard_input
    if name.startswith("example:"):
        path = example_path(name.removeprefix("example:"))
        return name, lambda reading: reading.path(path, name)
    from podlife_kit.core.live.snapshot import snapshot

    return name, partial(_read_live, name, snapshot(name.removeprefix("live:") or None, namespace))


def _read_live(name: str, parts: "Iterable[Page | Unreadable]", reading: Reading) -> None:
    from podlife_kit.core.live.snapshot import Page

    for part in parts:
        if isinstance(part, Page):
            reading.page(part.kind, part.url, part.body, part.seen)
        else:
            reading.observations.deny(name, part.kind, part.reason)


def _read_prometheus(name: str, namespace: str | None, since: datetime, until: datetime, reading: Reading) -> None:
    from podlife_kit.core.live.prometheus.fetching import fetch

    fetch(name, namespace, since, until, reading.observations)


def _read(feeds: list[Feed], size: int | None, now: datetime | None, hashed: bool) -> "Capture":
    from podlife_kit.core.capture import assembly
    from podlife_kit.core.capture.builder import TableBuilder

    with closing(TableBuilder()) as builder, progress("Reading", size) as advance:
        observations = Observations(builder.add)
        with closing(Reading(observations, advance, hashed)) as reading:
            hashes = {name: read(reading) for name, read in feeds}
            text_clock = reading.finish(
                now,
                lambda: assembly.latest_time(builder.frames(), observations),
                lambda: assembly.births(builder.frames()),
            )
        return assembly.assemble(builder.frames(), observations, hashes, now, text_clock)
