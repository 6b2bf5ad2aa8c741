"""`podlife check` and `podlife explain`."""

import json
from enum import StrEnum
from typing import Annotated

import typer

import podlife_kit as pk
from podlife_kit.cli import options

_MOST_INDENTED = 1000  # findings. Indenting JSON is ten times slower, and nobody reads more than these by eye.


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    MARKDOWN = "markdown"
    JUNIT = "junit"


class FailOn(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"
    NEVER = "never"


def check(
    sources: options.Sources,
    format_: Annotated[Format, typer.Option("--format", help="How to print the result.")] = Format.TABLE,
    everything: Annotated[bool, typer.Option("--all", help="Also show info findings and evidence.")] = False,
    fail_on: Annotated[FailOn, typer.Option(help="Exit 1 on a finding at least this severe.")] = FailOn.WARNING,
    fail_on_unknown: Annotated[
        bool, typer.Option("--fail-on-unknown", help="Also exit 1 on an unknown verdict.")
    ] = False,
    *,
    source_flags: options.SourceFlags,
    checking: options.CheckFlags,
    redaction: options.RedactionFlags,
) -> None:
    """Say what is wrong with the pods. Exits 0 if nothing, 1 on a finding, 2 on a wrong call or unreadable input."""
    if checking.checks or checking.settings:
        checking.choose()
    capture = source_flags.load(sources, hashed=format_ is Format.MARKDOWN, for_the_screen=format_ is Format.TABLE)
    [capture] = redaction.apply([capture], checking)
    result = pk.check(capture, **checking.arguments)
    print(_render(result, format_, fail_on, fail_on_unknown, everything), flush=True)
    is_unproven = fail_on_unknown and bool(result.unproven)
    raise typer.Exit(int(is_unproven or (fail_on is not FailOn.NEVER and result.reaches(fail_on))))


def _render(result: "pk.Result", format_: Format, fail_on: FailOn, fail_on_unknown: bool, everything: bool) -> str:
    if format_ is Format.JSON:
        return json.dumps(result.to_dict(), indent=2 if len(result.ordered) < _MOST_INDENTED else None, default=str)
    if format_ is Format.MARKDOWN:
        from podlife_kit.core.render import markdown

        return markdown.render(result)
    if format_ is Format.JUNIT:
        from podlife_kit.core.render import junit

        return junit.render(result, fail_on, fail_on_unknown)
    from podlife_kit.core.render import terminal

    return terminal.render(result, options.terminal_width(), options.wants_colour(), everything)


def explain(
    pod: Annotated[
        str,
        typer.Argument(
            help="A pod's name, or a workload such as deploy/web; perhaps after NAMESPACE/.", show_default=False
        ),
    ],
    sources: options.Sources,
    *,
    source_flags: options.SourceFlags,
) -> None:
    """Tell a pod's or a workload's story in order, from its events, states, node and owner."""
    from podlife_kit.core.render import terminal

    story = pk.explain(source_flags.load(sources, hashed=False, for_the_screen=True), pod)
    print(terminal.render_story(story, story.findings, options.terminal_width(), options.wants_colour()), flush=True)
