"""From what the user names to a list of runs: sources, globs and batch files."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.live.prometheus.server import address_of
from podlife_kit.core.readers.files.paths import expand, files_under
from podlife_kit.share.reports.options import Options, listed

_BATCH_FILE_BYTES = 16 * 2**20
_HAS_RUNS = re.compile(rb"""^(?:\xef\xbb\xbf)?["']?runs["']? *:""", re.MULTILINE)
_IS_DUMP = re.compile(rb"^(?:apiVersion|kind|items) *:", re.MULTILINE)
_PORTABLE_NAME = re.compile(r"(?!(?:con|nul|prn|aux|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,59}")
_OPTIONS = [option.name for option in fields(Options)]
Scalar = str | bool | int | float


class Run(msgspec.Struct):
    name: str
    folder: str  # of its report, and safe as a file name
    sources: list[str]
    labels: dict[str, str]
    options: Options

    def files(self) -> list[Path]:
        """All that it reads."""
        notebooks = [notebook for notebook in self.options.notebooks if notebook.endswith(".ipynb")]
        control = listed(self.options.parameters.get("control") or None)
        names = filter(is_path, [*self.sources, *control, *self.options.plugins, *notebooks])
        return [file for name in names for path in _matches(name, Path()) for file in files_under(Path(path))]


@dataclass(frozen=True, kw_only=True)
class _Defaults(Options):
    labels: dict[str, Scalar] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class _Entry(_Defaults):
    source: str | list[str]  # a glob gives a run for each match; a list merges into one run
    name: str | int | None = None


class _BatchFile(msgspec.Struct, forbid_unknown_fields=True):
    runs: list[dict[str, Any]]
    defaults: dict[str, Any] = {}


_Section = TypeVar("_Section", bound=_Defaults)


class _Loader(yaml.SafeLoader):
    """Leaves as text what would not survive as a number or a date: version 4.10 is not 4.1."""

    def number(self, node: yaml.ScalarNode) -> object:
        number = self.construct_yaml_int(node) if node.tag.endswith("int") else self.construct_yaml_float(node)
        return number if str(number) == node.value else node.value


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.number)
_Loader.add_constructor("tag:yaml.org,2002:float", _Loader.number)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


def is_path(source: str) -> bool:
    return not source.startswith(("live:", "example:", "prometheus:"))


def batch_files(sources: Iterable[str]) -> list[Path]:
    return [Path(match) for source in sources for match in _matches(source, Path()) if _is_batch_file(match)]


def plan(sources: Iterable[str], overrides: Options) -> list[Run]:
    runs: dict[str, Run] = {}
    for source in (match for given in sources for match in _matches(given, Path())):
        for run in _runs_in(source, overrides):
            if runs.setdefault(run.folder, run) != run:
                raise PodlifeError(f"{source}: two runs are both called {run.name}. Give each its own `name`.")
    for source in (source for run in runs.values() for source in run.sources if source.startswith("prometheus:")):
        address_of(source)  # Refuses a URL with a password now, since the batch's pages would show it.
    return _with_short_names(list(runs.values()))


def _runs_in(source: str, overrides: Options) -> list[Run]:
    if _is_batch_file(source):
        return _read(Path(source), overrides)
    return [_run(_Entry(source=source), [source], _Defaults(), overrides)]


def _matches(source: str, base: Path) -> list[str]:
    if source == "-":
        raise PodlifeError("a batch cannot read standard input. Save it to a file first.")
    if not is_path(source):
        return [source]
    if not source.strip():
        raise PodlifeError("a source is empty. Name a file, a folder or a glob.")
    path = _absolute(source, base)
    try:
        return [str(match) for match in expand(path)]
    except PodlifeError:
        return [path]  # its run will fail and say why, and the others go on


def _absolute(path: str, base: Path) -> str:
    """Workers may have another working directory."""
    return os.path.abspath(base / os.path.expanduser(path))  # noqa: PTH100, PTH111 - links stay, and so does a bad ~user


def _is_batch_file(source: str) -> bool:
    """A dump is YAML too, but has no key `runs` at its top."""
    try:
        if not source.lower().endswith((".yaml", ".yml")) or Path(source).stat().st_size > _BATCH_FILE_BYTES:
            return False
        content = Path(source).read_bytes()
    except OSError:
        return False
    return bool(_HAS_RUNS.search(content)) and not _IS_DUMP.search(content)


def _read(path: Path, overrides: Options) -> list[Run]:
    try:
        content = msgspec.convert(yaml.load(path.read_text("utf-8-sig"), _Loader), _BatchFile)
        defaults = _section(content.defaults, _Defaults, path, "defaults")
        entries = [_section(run, _Entry, path, f"run {number}") for number, run in enumerate(content.runs, 1)]
    except (ValueError, RecursionError, yaml.YAMLError, msgspec.ValidationError) as error:
        raise PodlifeError(f"{path}: is not a valid batch file: {error}") from None
    if not entries:
        raise PodlifeError(f"{path}: lists no runs")
    return [run for entry in entries for run in _runs_of(entry, path.parent, defaults, overrides)]


def _section(given: dict[str, Any], kind: type[_Section], path: Path, place: str) -> _Section:
    """The defaults or a run, with absolute paths."""
    if unknown := given.keys() - {known.name for known in fields(kind)}:
        raise ValueError(f"{place}: unknown field `{min(unknown)}`")
    try:
        section = msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        raise ValueError(f"{place}: {error}") from None
    if misplaced := section.parameters.keys() & {"source", *_OPTIONS}:
        raise ValueError(f"{place}: `{min(misplaced)}` belongs beside `parameters`, not under it")
    if isinstance(control := section.parameters.get("control"), str) and is_path(control):
        section.parameters["control"] = _absolute(control, path.parent)
    return replace(
        section,
        plugins=[_absolute(plugin, path.parent) for plugin in section.plugins],
        notebooks=[_absolute(one, path.parent) if one.endswith(".ipynb") else one for one in section.notebooks],
    )


def _runs_of(entry: _Entry, base: Path, defaults: _Defaults, overrides: Options) -> Iterator[Run]:
    if isinstance(entry.source, list):
        yield _run(entry, [match for one in entry.source for match in _matches(one, base)], defaults, overrides)
        return
    matches = _matches(entry.source, base)
    for match, short in zip(matches, _shortened(matches), strict=True):
        name = f"{entry.name}/{short}" if entry.name and matches[1:] else entry.name
        yield _run(replace(entry, name=name), [match], defaults, overrides)


def _run(entry: _Entry, sources: list[str], defaults: _Defaults, overrides: Options) -> Run:
    merged = _merged(defaults, entry, overrides)
    labels = {name: _as_label(value) for name, value in merged.get("labels", {}).items()}
    options = Options(**{name: merged[name] for name in _OPTIONS if name in merged})
    name = str(merged.get("name", ""))
    return Run(name, _folder(name, sources, entry), sources, labels, options)


def _merged(*layers: Options) -> dict[str, Any]:
    """What the layers set. A later one wins, and for a mapping such as `settings` it wins key by key."""
    merged: dict[str, Any] = {}
    for layer in layers:
        for name, value in vars(layer).items():
            if value:
                merged[name] = merged.get(name, {}) | value if isinstance(value, dict) else value
    return merged


def _as_label(value: Scalar) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _folder(name: str, sources: list[str], entry: _Entry) -> str:
    """The run's name if any file system takes it, and otherwise such as `dump-json-3fa81c02`.

    It depends on no other run, so that adding a run to a batch redoes none.
    """
    if _PORTABLE_NAME.fullmatch(name):
        return name
    identity = name or repr((sources, [getattr(entry, option) for option in _OPTIONS]))
    slug = re.sub(r"[^a-z0-9]+", "-", (name or Path(*sources[:1]).name).lower()).strip("-")[:50] or "run"
    return f"{slug}-{hashlib.sha256(identity.encode(errors='replace')).hexdigest()[:8]}"


def _with_short_names(runs: list[Run]) -> list[Run]:
    """A run without a name is called by its first source."""
    nameless = [run for run in runs if not run.name]
    for run, name in zip(nameless, _shortened([next(iter(run.sources), "") for run in nameless]), strict=True):
        run.name = name + (f" and {len(run.sources) - 1} more" if run.sources[1:] else "")
    seen: Counter[str] = Counter()
    for run in runs:
        seen[run.name] += 1
        run.name += f" ({seen[run.name]})" if seen[run.name] > 1 else ""
    return runs


def _shortened(sources: list[str]) -> list[str]:
    """Each path's shortest ending that no other has. It includes the file's folder, unless all are in one folder."""
    paths = {source: Path(source).parts for source in sources if is_path(source)}
    endings = Counter(parts[-length:] for parts in paths.values() for length in range(1, len(parts) + 1))
    shortest = 2 if len({parts[:-1] for parts in paths.values()}) > 1 else 1
    names = {}
    for source, parts in paths.items():
        length = next((length for length in range(shortest, len(parts)) if endings[parts[-length:]] == 1), len(parts))
        names[source] = Path(*parts[-length:]).as_posix()
    return [names.get(source, source) for source in sources]
