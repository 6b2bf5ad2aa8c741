"""`load` and `read_text`: from what the user names to a Capture.

polars is imported only after reading has begun, so that a live cluster answers while it loads.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from podlife_kit.common.atomic import evidence_among
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.progress import progress
from podlife_kit.common.shipped import example_path
from podlife_kit.core.capture.source_options import SourceOptions, When
from podlife_kit.core.readers.files.paths import expand, files_under
from podlife_kit.core.readers.files.walker import is_saved_capture
from podlife_kit.core.readers.observations import Observations
from podlife_kit.core.readers.reading import Reading

if TYPE_CHECKING:
    from podlife_kit.core.capture.model import Capture
    from podlife_kit.core.live.snapshot import Part

SourceName = str | os.PathLike[str]
Feed = tuple[str, Callable[[Reading], str | None]]  # a source's name, and what reads it and gives its hash

_WORDS_OF_A_ROW = 5  # NAME, READY, STATUS, RESTARTS and AGE
_LIKE_A_PATH = re.compile(r"^(?:[/~.]|[A-Za-z]:[\\/]|live:|prometheus:)|(?:[/*]|\.[a-z]+)$")
_LIKE_JSON = re.compile(r'\[?\s*\{\s*"')


class _Pasted(str):
    """Text that is itself the source."""


class _Named(NamedTuple):
    """The sources that the user named."""

    paths: list[Path]
    servers: list[str]  # of Prometheus
    others: list[str]  # pasted text, standard input, examples and live clusters


def load(
    *sources: "SourceName | Iterable[SourceName] | Capture",
    namespace: str | None = None,
    since: When = None,
    until: When = None,
    now: When = None,
    logs: bool = False,
    hashed: bool = True,
) -> "Capture":
    """Reads and merges paths, globs, archives, pasted text, `-`, `example:NAME`, `live:[CONTEXT]` and `prometheus:URL`.

    `since` and `until` take a time, or a duration before the capture such as "30m". `now` overrides the time of
    capture. With `hashed=False` the sources' SHA-256 is left out, which saves a second pass over them.
    What containers printed may be private, so findings quote their last words only with `logs=True`.

    >>> load("example:churn").lives.height
    6
    """
    options = SourceOptions(namespace or None, since, until, now, logs is True)  # papermill may pass the text "false"
    if len(sources) == 1 and hasattr(sources[0], "tables"):  # a Capture, whose class is slow to import
        return _narrowed(cast("Capture", sources[0]), options)
    named = _sorted_by_kind(sources)
    if saved := _saved_capture(named):
        return _narrowed(_open(saved), options)
    feeds = [*map(_path_feed, named.paths), *(_feed(name, options.namespace) for name in named.others)]
    if named.servers:
        server_feeds, options = _server_feeds(named.servers, options)
        feeds += server_feeds
    files = _evidence_in(named.paths)
    size = None if named.others or named.servers else sum(file.stat().st_size for file in files)
    capture = replace(_read(feeds, size, now, hashed), read_from=files)
    return _narrowed(capture, replace(options, now=None))  # Reading has applied `now` already.


def read_text(text: str, *, namespace: str | None = None, now: When = None, logs: bool = False) -> "Capture":
    """Reads kubectl output as it was pasted, with any prose around it.

    >>> read_text("web-0   1/1   Running   0   5m").pods["name"].to_list()
    ['web-0']
    """
    return load(_Pasted(text), namespace=namespace, now=now, logs=logs)


def _sorted_by_kind(sources: Iterable[object]) -> _Named:
    names = list(dict.fromkeys(name for source in sources for name in _names(source)))
    if not names:
        raise PodlifeError("no source was given. Name a file, a folder, `live:` or `example:churn`.")
    paths, servers, others = set[Path](), [], []
    for name in names:
        if isinstance(name, _Pasted) or name == "-" or name.startswith(("live:", "example:")):
            others.append(name)
        elif name.startswith("prometheus:"):
            servers.append(name)
        else:
            paths.update(expand(name))
    return _Named(sorted(paths), servers, others)  # the order in which paths are named must not matter


def _names(source: object) -> Iterator[str]:
    if hasattr(source, "tables"):
        raise PodlifeError("a Capture opens on its own. To merge, name the original sources.")
    if isinstance(source, str) and _is_text(source) and not os.path.lexists(source):
        yield _Pasted(source)
    elif isinstance(source, str | os.PathLike):
        yield source if isinstance(source, str) else os.fspath(source)
    elif isinstance(source, Iterable) and not isinstance(source, bytes):
        yield from (name for inner in source for name in _names(inner))
    else:
        yield str(source)  # papermill turns a folder named 2024 into a number


def _is_text(source: str) -> bool:
    """Several lines; or one that is JSON, or has the words of a row such as `web-0 0/1 Error 3 5m`."""
    text = source.strip()
    is_row = len(text.split()) >= _WORDS_OF_A_ROW and not _LIKE_A_PATH.search(text)
    return "\n" in text or is_row or bool(_LIKE_JSON.match(text))


def _saved_capture(named: _Named) -> Path | None:
    saved = next(filter(_is_saved, named.paths), None)
    if saved and (named.servers or named.others or named.paths[1:]):
        raise PodlifeError(f"{saved}: a saved capture opens on its own. To merge, name the original sources.")
    return saved


def _is_saved(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return path.suffix == ".podlife" or is_saved_capture(file.read(64))
    except OSError:
        return False  # reading will say why


def _open(saved: Path) -> "Capture":
    from podlife_kit.core.capture.store import open_saved

    return replace(open_saved(saved), read_from=_evidence_in([saved]))


def _evidence_in(paths: list[Path]) -> list[Path]:
    return [file for root in paths for file in evidence_among(files_under(root.absolute()))]


def _narrowed(capture: "Capture", options: SourceOptions) -> "Capture":
    from podlife_kit.core.capture.selection import narrowed

    return narrowed(capture, options)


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


def _server_feeds(servers: list[str], options: SourceOptions) -> tuple[list[Feed], SourceOptions]:
    """Also returns `since` and `until` as times: a duration counts back from the present here, not from the data."""
    from podlife_kit.core.capture.selection import span_to_fetch

    start, end = span_to_fetch(options)
    feeds: list[Feed] = [(name, partial(_read_prometheus, name, options.namespace, start, end)) for name in servers]
    return feeds, replace(options, since=options.since and start, until=options.until and end)


def _read_live(name: str, parts: "Iterable[Part]", reading: Reading) -> None:
    from podlife_kit.core.live.snapshot import LastWords, Page

    for part in parts:
        if isinstance(part, Page):
            reading.page(part.kind, part.url, part.body, part.seen)
        elif isinstance(part, LastWords):
            reading.observations.logs.add_quotes(part.quotes)
            if part.refusal:
                reading.observations.skip(name, f"containers' logs could not be read: {part.refusal}")
        else:
            reading.observations.deny(name, part.kind, part.reason)


def _read_prometheus(name: str, namespace: str | None, since: datetime, until: datetime, reading: Reading) -> None:
    from podlife_kit.core.live.prometheus.fetching import fetch

    fetch(name, namespace, since, until, reading.observations)


def _read(feeds: list[Feed], size: int | None, stated_now: When, hashed: bool) -> "Capture":
    from podlife_kit.core.capture import assembly, dating
    from podlife_kit.core.capture.builder import TableBuilder
    from podlife_kit.core.capture.selection import parse_time

    now = parse_time(stated_now, "now")
    with closing(TableBuilder()) as builder, progress("Reading", size) as advance:
        observations = Observations(builder.add)
        with closing(Reading(observations, advance, hashed)) as reading:
            hashes = {name: read(reading) for name, read in feeds}
            reading.finish_dated()
            certainty = dating.date_the_rest(reading, builder, now)
            reading.note_unusable_files()
        return assembly.assemble(builder.frames(), observations, hashes, now, certainty)
