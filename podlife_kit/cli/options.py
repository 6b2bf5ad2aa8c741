"""Options that several commands share."""

import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

import podlife_kit as pk
from podlife_kit.common.errors import PodlifeError

if TYPE_CHECKING:
    from podlife_kit.core.judge.choosing import Choice

_FILTERS, _CHECKS, _REDACTION = "Filters", "Checks", "Redaction"
SOURCES_HELP = (
    "Files, folders, globs, archives, - for standard input, live:CONTEXT (or live:), prometheus:URL, or example:NAME."
)

Sources = Annotated[list[str], typer.Argument(help=SOURCES_HELP, metavar="SOURCE...", show_default=False)]
Namespace = Annotated[
    str | None, typer.Option("--namespace", "-n", help="Only this namespace.", rich_help_panel=_FILTERS)
]
Logs = Annotated[
    bool,
    typer.Option(
        "--logs",
        help="Put containers' last words into files and machine formats too. They may be private.",
        rich_help_panel=_REDACTION,
    ),
]


@dataclass(frozen=True)
class FilterFlags:
    namespace: Namespace = None
    since: Annotated[
        str | None,
        typer.Option(
            metavar="TIME",
            help="From this time (UTC), or from this long before the capture: 30m.",
            rich_help_panel=_FILTERS,
        ),
    ] = None
    until: Annotated[str | None, typer.Option(metavar="TIME", help="Up to this time.", rich_help_panel=_FILTERS)] = None
    logs: Logs = False


@dataclass(frozen=True)
class SourceFlags(FilterFlags):
    """The fields are named as `load` takes them."""

    now: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="When the data was captured, if it does not say.", rich_help_panel=_FILTERS),
    ] = None

    def load(self, sources: list[str], *, hashed: bool = True, for_the_screen: bool = False) -> "pk.Capture":
        """A person at a terminal sees last words without asking."""
        given: dict[str, Any] = vars(self) | {"logs": self.logs or (for_the_screen and not output_is_stored())}
        return pk.load(sources, **given, hashed=hashed)


@dataclass(frozen=True)
class CheckFlags:
    checks: Annotated[
        list[str] | None,
        typer.Option("--check", metavar="NAME", help="Run only this check; repeatable.", rich_help_panel=_CHECKS),
    ] = None
    assignments: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="CHECK.PARAM=VALUE", help="Change a threshold; repeatable.", rich_help_panel=_CHECKS
        ),
    ] = None
    plugin_files: Annotated[
        list[Path] | None,
        typer.Option(
            "--plugin", metavar="FILE.py", help="Add the check_* functions of this file.", rich_help_panel=_CHECKS
        ),
    ] = None

    @property
    def settings(self) -> dict[str, str]:
        return _pairs(self.assignments, "--set", "write it as CHECK.PARAM=VALUE, such as churn.min_pods=5")

    @property
    def plugins(self) -> list[Path]:
        return self.plugin_files or []

    @property
    def arguments(self) -> dict[str, Any]:
        """As `check`, `compare`, `report` and `batch` take them."""
        return {"checks": self.checks, "settings": self.settings, "plugins": self.plugins}

    def choose(self) -> "Choice":
        """Refuses an unknown name. Called before the sources are read, so that a typo does not cost a long read."""
        from podlife_kit.core.checks.catalog import choose

        return choose(self.checks, self.settings, self.plugins)


@dataclass(frozen=True)
class RedactionFlags:
    """The fields are named as `report` and `batch` take them."""

    redact: Annotated[
        bool, typer.Option("--redact", help="Replace names with pseudonyms.", rich_help_panel=_REDACTION)
    ] = False
    redact_key: Annotated[
        str | None,
        typer.Option(
            metavar="KEY",
            envvar="PODLIFE_REDACT_KEY",
            help="The same key gives the same pseudonyms. Random if not given.",
            rich_help_panel=_REDACTION,
        ),
    ] = None
    redact_map: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write which pseudonym is which to this file.", rich_help_panel=_REDACTION),
    ] = None

    def apply(self, captures: "list[pk.Capture]", checking: CheckFlags) -> "list[pk.Capture]":
        """The captures, with the same pseudonyms in all if redaction was asked for."""
        if not self.redact and not self.redact_map:
            return captures
        from podlife_kit.share.redaction.redactor import Redactor

        redactor = Redactor(self.redact_key, checking.plugins, checking.settings)
        redacted = redactor.captures(captures)
        if self.redact_map:
            redactor.write_mapping(self.redact_map)
        return redacted


def with_flag_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take a dataclass of flags, such as `SourceFlags`, as one parameter.

    typer has no such groups. It reads a command's signature, so it is shown one with each group's fields spelled out.
    """
    parameters = signature(command).parameters.values()
    groups: dict[str, Any] = {one.name: one.annotation for one in parameters if is_dataclass(one.annotation)}
    flags: list[Parameter] = []
    for one in parameters:
        flags += signature(one.annotation).parameters.values() if one.name in groups else [one]

    @wraps(command)
    def call(**values: object) -> None:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        command(**values)

    call.__signature__ = Signature([flag.replace(kind=Parameter.KEYWORD_ONLY) for flag in flags])  # type: ignore[attr-defined]
    call.__annotations__ = {flag.name: flag.annotation for flag in flags}
    return call


class PairedParameters(TyperCommand):
    """typer has no repeatable option with two values, so `-p NAME VALUE` is rewritten as `-p NAME=VALUE`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        flags = {flag for option in self.params for flag in option.opts if flag.startswith("--")}
        joined: list[str] = []
        for word in args:
            if joined[1:] and joined[-2] in ("-p", "--parameter") and "=" not in joined[-1] and word not in flags:
                joined[-1] += f"={word}"
            else:
                joined.append(word)
        return super().parse_args(ctx, joined)


def parse_parameters(parameters: list[str] | None) -> dict[str, str]:
    return _pairs(parameters, "-p", "give a name and a value, as in -p NAME VALUE")


def _pairs(given: list[str] | None, flag: str, advice: str) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in given or ()]
    for name, equals, _ in pairs:
        if not equals:
            raise PodlifeError(f"{flag} {name}: {advice}")
    return {name: value for name, _, value in pairs}


@contextmanager
def showing_progress() -> Iterator[None]:
    import logging

    log, to_stderr = logging.getLogger("podlife_kit"), logging.StreamHandler()
    log.setLevel(logging.INFO)
    log.addHandler(to_stderr)
    try:
        yield
    finally:
        log.removeHandler(to_stderr)


def terminal_width() -> int:
    return min(shutil.get_terminal_size((120, 24)).columns, 140)


def output_is_stored() -> bool:
    """In a file, or in the log of a CI job."""
    if os.environ.get("CI"):
        return True
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except (OSError, ValueError):  # a program has put a buffer of its own there, and may store it
        return True


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
