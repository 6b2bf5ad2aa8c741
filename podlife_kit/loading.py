"""`load` and `read_text`: from what the user names to a Capture."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from podlife_kit import selection, store
from podlife_kit.capture import Capture, Source
from podlife_kit.errors import PodlifeError
from podlife_kit.examples import example_path
from podlife_kit.progress import progress
from podlife_kit.readers.files import expand, files_under
from podlife_kit.readers.harvest import Harvest
from podlife_kit.readers.reading import Reading
from podlife_kit.selection import When
from podlife_kit.tables import clock, merge
from podlife_kit.tables.builder import TableBuilder

SourceName = str | os.PathLike[str]
_MAX_CAUSES_SHOWN = 5


class _Pasted(str):
    """Text that is itself the source."""


def load(
    *sources: SourceName | Iterable[SourceName],
    namespace: str | None = None,
    since: When = None,
    until: When = None,
    now: When = None,
    hashed: bool = True,
) -> Capture:
    """Reads and merges paths, globs, folders, archives, `-`, `example:NAME` and `live:[CONTEXT]`.

    `since` and `until` take a time, or a duration before the capture such as "30m". `now` overrides the time of
    capture. With `hashed=False` the sources' SHA-256 is left out, which saves a second pass over them.

    >>> load("example:churn").lives.height
    6
    """
    names = [name for source in sources for name in _names(source)]
    if not names:
        raise PodlifeError("no source was given. Name a file, a folder, `live:` or `example:churn`.")
    if saved := _saved_capture(names):
        return selection.narrowed(saved, namespace=namespace, since=since, until=until, now=now)
    capture = _read(names, namespace or None, selection.parse_time(now, "now"), hashed)
    return selection.narrowed(capture, namespace=namespace, since=since, until=until)


def read_text(text: str, *, namespace: str | None = None, now: When = None) -> Capture:
    """Reads kubectl output as it was pasted, with any prose around it.

    >>> read_text("web-0   1/1   Running   0   5m").pods["name"].to_list()
    ['web-0']
    """
    return load(_Pasted(text), namespace=namespace, now=now)


def _names(source: SourceName | Iterable[SourceName]) -> Iterator[str]:
    if isinstance(source, str | os.PathLike):
        yield source if isinstance(source, str) else os.fspath(source)
    elif isinstance(source, Iterable) and not isinstance(source, bytes):
        yield from (name for inner in source for name in _names(inner))
    else:
        yield str(source)  # papermill turns a folder named 2024 into a number


def _is_path(name: str) -> bool:
    return not (isinstance(name, _Pasted) or name == "-" or name.startswith(("live:", "example:")))


def _saved_capture(names: list[str]) -> Capture | None:
    paths = [path for name in names if _is_path(name) for path in expand(name)]
    for path in filter(Path.is_file, paths):
        try:
            with path.open("rb") as file:
                is_saved = store.is_saved_capture(file.read(64))
        except OSError:
            continue  # reading will say why
        if is_saved or path.suffix == ".podlife":
            if len(set(paths)) > 1 or not all(map(_is_path, names)):
                raise PodlifeError(f"{path}: a saved capture opens on its own. To merge, name the original sources.")
            return store.open_saved(str(path), path)
    return None


def _read(names: list[str], namespace: str | None, now: datetime | None, hashed: bool) -> Capture:
    paths = {name: expand(name) for name in names if _is_path(name)}
    size = sum(file.stat().st_size for roots in paths.values() for root in roots for file in files_under(root))
    with closing(TableBuilder()) as builder, progress("Reading", size if len(paths) == len(names) else None) as advance:
        harvest = Harvest(builder.add)
        with closing(Reading(harvest, advance, hashed)) as reading:
            sources = [source for name in dict.fromkeys(names) for source in _feed(reading, name, paths, namespace)]
            text_clock = reading.finish(now, lambda: clock.settle(builder.frames(), harvest.files, None)[0].now)
        frames = builder.frames()
    settled, files = clock.settle(frames, harvest.files, now)
    if text_clock and not now:
        settled = replace(settled, how=text_clock.how, dated=text_clock.dated)
    capture = Capture(
        tables=merge.merge(frames, files),
        clock=settled,
        sources=sources,
        skipped=harvest.skipped,
        gaps=harvest.gaps,
        listed=frozenset(harvest.listed),
        denied=frozenset(harvest.denied),
        origin=harvest.origin,
    )
    _require_pods(capture, harvest)
    return capture


def _feed(reading: Reading, name: str, paths: dict[str, list[Path]], namespace: str | None) -> Iterator[Source]:
    if isinstance(name, _Pasted):
        yield Source("pasted text", reading.pasted("pasted text", name))
    elif name == "-":
        yield Source("standard input", reading.standard_input())
    elif name.startswith("example:"):
        yield Source(name, reading.path(example_path(name.removeprefix("example:")), name))
    elif name.startswith("live:"):
        _feed_live(reading, name, namespace)
        yield Source(name)
    else:
        yield from (Source(path.as_posix(), reading.path(path, path.as_posix())) for path in paths[name])


def _feed_live(reading: Reading, name: str, namespace: str | None) -> None:
    from podlife_kit.live.snapshot import Page, snapshot

    for part in snapshot(name.removeprefix("live:") or None, namespace):
        if isinstance(part, Page):
            reading.page(part.kind, part.url, part.body, part.seen)
        else:
            reading.harvest.deny(name, part.kind, part.reason)


def _require_pods(capture: Capture, harvest: Harvest) -> None:
    """Input that says nothing about pods is an error, never a clean result."""
    workloads = capture.tables["workload_revisions"]
    if capture.pod_revisions.height or capture.tables["event_revisions"].height:
        return
    if workloads["failing_since"].is_not_null().any() or (workloads["kind"] == "Build").any():
        return  # a pod that was never created is about pods too
    causes = [f"{skip.source}: {skip.reason}" for skip in capture.skipped if skip.line is None]
    names = ", ".join(source.name for source in capture.sources)
    if len(causes) > _MAX_CAUSES_SHOWN:
        causes[_MAX_CAUSES_SHOWN:] = [f"and {len(causes) - _MAX_CAUSES_SHOWN} more"]
    if len(causes) == 1 and causes[0].startswith(f"{names}: "):
        raise PodlifeError(causes[0])
    kinds = {*harvest.other_kinds, *workloads["kind"], *(["Node"] if capture.nodes.height else [])} - {"unknown"}
    only = f", only {', '.join(sorted(kinds)[:_MAX_CAUSES_SHOWN])}" if kinds else ""
    raise PodlifeError("\n  ".join([f"{names}: holds no pods and no events{only}", *causes]))
