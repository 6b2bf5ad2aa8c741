"""`podlife save`, `podlife compare` and `podlife batch`."""

import json
import logging
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import podlife_kit as pk
from podlife_kit.cli import options
from podlife_kit.cli.analysis import Format
from podlife_kit.common.atomic import spare_inputs

if TYPE_CHECKING:
    from podlife_kit.share.comparison.judge import Comparison


def save(
    sources: options.Sources,
    out: Annotated[Path, typer.Option(metavar="FILE.podlife", help="The file to write.", show_default=False)],
    *,
    source_flags: options.SourceFlags,
    redaction: options.RedactionFlags,
) -> None:
    """Write the sources as one small file, which every command opens to the same findings."""
    from podlife_kit.core.render.plain import describe_capture, printable

    if redaction.redact_map and redaction.redact_map.resolve() == out.resolve():
        raise pk.PodlifeError(f"{out}: --out and --redact-map name the same file")
    capture = source_flags.load(sources)
    spare_inputs([out], capture.read_from)  # before a mapping is written
    [capture] = redaction.apply([capture], options.CheckFlags())
    size_kb = pk.save(capture, out).stat().st_size / 1000
    _say(f"Saved {size_kb:,.0f} kB: {describe_capture(capture)}")
    print(printable(out))


def compare(
    before: Annotated[str, typer.Argument(help="A source from before the change.", show_default=False)],
    after: Annotated[str, typer.Argument(help="A source from after it.", show_default=False)],
    format_: Annotated[Format, typer.Option("--format", help="How to print the result.")] = Format.TABLE,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Also write DIR/index.html, with timelines.")] = None,
    namespace: options.Namespace = None,
    logs: options.Logs = False,
    *,
    checking: options.CheckFlags,
    redaction: options.RedactionFlags,
) -> None:
    """Say which findings a change fixed, and which are new. Exits 1 on a new or worse finding."""
    from podlife_kit.share.reports.folder import INDEX, replacing

    checking.choose()
    if before == after == "-":
        raise pk.PodlifeError("standard input can be only one side of a comparison")
    sides = [pk.load(source, namespace=namespace, logs=logs) for source in (before, after)]
    inputs = [*(file for side in sides for file in side.read_from), *checking.plugins]
    with replacing(out, [INDEX], inputs) if out else nullcontext() as draft:
        old, new = redaction.apply(sides, checking)
        comparison = pk.compare(old, new, **checking.arguments)
        print(_render(comparison, format_), flush=True)
        if draft:
            from podlife_kit.share.comparison.writing import write_comparison

            write_comparison(old, new, draft.path, checking.checks or (), checking.settings, checking.plugins)
    if out:
        _say(f"Wrote {out.expanduser() / INDEX}")
    raise typer.Exit(int(comparison.has_regressed))


def _render(comparison: "Comparison", format_: Format) -> str:
    from podlife_kit.share.comparison import text

    renderers = {
        Format.TABLE: lambda: text.for_terminal(comparison, options.terminal_width(), options.wants_colour()),
        Format.JSON: lambda: json.dumps(comparison.to_dict(), indent=2, default=str),
        Format.MARKDOWN: lambda: text.as_markdown(comparison),
        Format.JUNIT: lambda: text.as_junit(comparison),
    }
    return renderers[format_]()


def batch(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="SOURCE...|FILE.yaml", help="One run for each source, or a YAML file of runs."),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The same folder resumes a batch.", show_default=False)],
    jobs: Annotated[int | None, typer.Option("--jobs", "-j", help="Processes. Default: one per core, up to 8.")] = None,
    dask: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")] = None,
    reports: Annotated[bool, typer.Option(help="Write a report for each run. Without, it is much faster.")] = True,
    *,
    filters: options.FilterFlags,
    checking: options.CheckFlags,
    redaction: options.RedactionFlags,
) -> None:
    """Count how often each bug occurs in many runs. Exits 1 if a run failed or was read in part; 2 if all failed."""
    from podlife_kit.core.render.plain import printable
    from podlife_kit.share.reports.folder import INDEX

    if dask:  # Dask logs a traceback on losing its scheduler, and the batch says so in a sentence
        logging.disable(logging.ERROR)
    given = vars(filters) | checking.arguments | vars(redaction)
    fleet = pk.batch(*sources, out=out, jobs=jobs, dask=dask, reports=reports, say=_say, **given)
    if failures := fleet.failures.rows():
        _say(f"{fleet.failures_in_words}:")
        for run, error in failures:
            _say(f"  {run}: {error}")
    print(printable(out / INDEX))
    raise typer.Exit(2 if fleet.verdicts.is_empty() else int(bool(failures)))


def _say(line: str) -> None:
    from podlife_kit.core.render.plain import printable

    print(printable(line), file=sys.stderr, flush=True)
