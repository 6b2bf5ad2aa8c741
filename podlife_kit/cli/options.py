"""Options that several commands share."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from podlife_kit.common.errors import PodlifeError

if TYPE_CHECKING:
    from podlife_kit.core.capture.model import Capture

_FILTERS, _CHECKS, _REDACTION = "Filters", "Checks", "Redaction"
SOURCES_HELP = (
    "Files, folders, globs, archives, - for standard input, live:CONTEXT (or live:), prometheus:URL, or example:NAME."
)

Sources = Annotated[list[str], typer.Argument(help=SOURCES_HELP, metavar="SOURCE...", show_default=False)]
Namespace = Annotated[
    str | None, typer.Option("--namespace", "-n", help="Only this namespace.", rich_help_panel=_FILTERS)
]
Since = Annotated[
    str | None,
    typer.Option(
        metavar="TIME",
        help="From this time (UTC), or from this long before the capture: 30m.",
        rich_help_panel=_FILTERS,
    ),
]
Until = Annotated[str | None, typer.Option(metavar="TIME", help="Up to this time.", rich_help_panel=_FILTERS)]
Now = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="When the data was captured, if it does not say.", rich_help_panel=_FILTERS),
]
Checks = Annotated[
    list[str] | None,
    typer.Option("--check", metavar="NAME", help="Run only this check; repeatable.", rich_help_panel=_CHECKS),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="CHECK.PARAM=VALUE", help="Change a threshold; repeatable.", rich_help_panel=_CHECKS),
]
Plugins = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin", metavar="FILE.py", help="Add the check_* functions of this file.", rich_help_panel=_CHECKS
    ),
]
Redact = Annotated[bool, typer.Option("--redact", help="Replace names with pseudonyms.", rich_help_panel=_REDACTION)]
RedactKey = Annotated[
    str | None,
    typer.Option(
        metavar="KEY",
        envvar="PODLIFE_REDACT_KEY",
        help="The same key gives the same pseudonyms. Random if not given.",
        rich_help_panel=_REDACTION,
    ),
]
RedactMap = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Write which pseudonym is which to this file.", rich_help_panel=_REDACTION),
]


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


def parse_settings(settings: list[str] | None) -> dict[str, str]:
    return _pairs(settings, "--set", "write it as CHECK.PARAM=VALUE, such as churn.min_pods=5")


def _pairs(given: list[str] | None, flag: str, advice: str) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in given or ()]
    for name, equals, _ in pairs:
        if not equals:
            raise PodlifeError(f"{flag} {name}: {advice}")
    return {name: value for name, _, value in pairs}


def redacted(
    captures: "list[Capture]",
    redact: bool,
    key: str | None,
    mapping: Path | None,
    plugins: list[Path] | None = None,
    settings: dict[str, str] | None = None,
) -> "list[Capture]":
    """The captures as the three redaction options ask for them, with the same pseudonyms in all."""
    if not redact and not mapping:
        return captures
    from podlife_kit.share.redaction.redactor import Redactor

    redactor = Redactor(key, plugins or (), settings)
    hidden = redactor.captures(captures)
    if mapping:
        redactor.write_mapping(mapping)
    return hidden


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


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
