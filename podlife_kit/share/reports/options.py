"""The options that decide a result. A report and each run of a batch have the same ones."""

import os
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Self

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.capture.source_options import SourceOptions
from podlife_kit.share.redaction.redactor import Redactor


@dataclass(frozen=True, kw_only=True)
class Options:
    """The fields are named as in `report` and in a batch file. The first are SourceOptions, with times as text."""

    namespace: str | None = None
    since: str | None = None
    until: str | None = None
    now: str | None = None
    logs: bool = False
    checks: list[str] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    plugins: list[str] = field(default_factory=list)
    notebooks: list[str] = field(default_factory=list)
    parameters: dict[str, Any] = field(default_factory=dict)

    @property
    def filters(self) -> dict[str, Any]:
        """As `load` takes them."""
        return {one.name: getattr(self, one.name) for one in fields(SourceOptions)}

    def flags(self) -> list[str]:
        """The same options, as words of a command."""
        valued = {"-n": self.namespace, "--since": self.since, "--until": self.until, "--now": self.now}
        options = [
            *((flag, value) for flag, value in valued.items() if value),
            *([("--logs",)] if self.logs else []),
            *(("--check", name) for name in self.checks),
            *(("--set", f"{name}={value}") for name, value in self.settings.items()),
            *(("--plugin", path) for path in self.plugins),
            *(("--notebook", name) for name in self.notebooks),
            *(("-p", name, value) for name, value in self.parameters.items()),
        ]
        return [str(word) for option in options for word in option]

    def redacted(self, redactor: Redactor) -> Self:
        """The same options with pseudonyms, so that they can be shown, and so that they fit a redacted capture."""
        return replace(
            self,
            namespace=self.namespace and "NAMESPACE",
            notebooks=[Path(name).name for name in self.notebooks],
            plugins=["FILE.py" for _ in self.plugins],
            parameters={name: _hidden(name, value, redactor) for name, value in self.parameters.items()},
            settings={name: _hidden(name, value, redactor) for name, value in self.settings.items()},
        )


@dataclass(frozen=True)
class Request(Options):
    """What a report was asked for."""

    sources: list[str]
    redact: bool = False
    single_file: bool = False

    def command(self) -> str:
        """The command that makes the same report."""
        switches = [flag for flag, is_on in (("--redact", self.redact), ("--single-file", self.single_file)) if is_on]
        sources = ["-" if name in ("standard input", "pasted text") else name for name in self.sources]
        return shlex.join(["podlife", "report", *sources, *self.flags(), *switches])


def _hidden(name: str, value: object, redactor: Redactor) -> object:
    if value is None or isinstance(value, int | float) or value == "":
        return value
    if isinstance(value, Mapping):
        return {_hidden("", key, redactor): _hidden(name, inner, redactor) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_hidden(name, inner, redactor) for inner in value]
    if name == "control" or isinstance(value, os.PathLike):
        return redactor.path(str(value))
    if name in ("workload", "node"):
        kind, slash, rest = str(value).rpartition("/")
        return f"{redactor.text(kind)}{slash}{redactor.name(rest)}"
    return value if str(value).replace(".", "", 1).isdecimal() else redactor.text(str(value))


def listed(names: object) -> list[str]:
    """None, one name or path, or several."""
    if isinstance(names, str | os.PathLike):
        return [os.fspath(names)]
    if isinstance(names, Iterable) and not isinstance(names, bytes):
        return [name for inner in names for name in listed(inner)]
    if names is None:
        return []
    raise PodlifeError(f"{names!r} is not a name or a path. Notebooks run in other processes, so they need files.")
