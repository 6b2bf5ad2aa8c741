"""`podlife save`, `podlife compare` and `podlife batch`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

import podlife_kit as pk
from podlife_kit.cli import options
from podlife_kit.cli.analysis import Format


def save(
    sources: options.Sources,
    out: Annotated[Path, typer.Option(metavar="FILE.podlife", help="The file to write.", show_default=False)],
    namespace: options.Namespace = None,
    since: options.Since = None,
    until: options.Until = None,
    now: options.Now = None,
    redact: options.Redact = False,
    redact_key: options.RedactKey = None,
    redact_map: options.RedactMap = None,
) -> None:
    """Write the sources as one small file, which every command opens to the same findings."""
    from podlife_kit.output.plain import describe_capture, printable

    if redact_map and redact_map.resolve() == out.resolve():
        raise pk.PodlifeError(f"{out}: --out and --redact-map name the same file")
    capture = pk.load(sources, namespace=namespace, since=since, until=until, now=now)
    if redact or redact_map:
        capture = pk.redact(capture, key=redact_key, mapping=redact_map)
    size_kb = pk.save(capture, out).stat().st_size / 1000
    print(f"Saved {size_kb:,.0f} kB: {describe_capture(capture)}", file=sys.stderr)
    print(printable(out))


def compare(
    before: Annotated[str, typer.Argument(help="A source from before the change.", show_default=False)],
    after: Annotated[str, typer.Argument(help="A source from after it.", show_default=False)],
    format_: Annotated[Format, typer.Option("--format", help="How to print the result.")] = Format.TABLE,
) -> None:
    """Say which findings a change fixed, and which are new. Exits 1 on a new or worse finding."""
    raise pk.PodlifeError(f"compare is not available yet: {json.dumps([before, after, format_])}")


def batch(sources: options.Sources) -> None:
    """Check many runs, and show how often each bug occurs."""
    raise pk.PodlifeError("batch is not available yet")
