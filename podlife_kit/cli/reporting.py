"""`podlife report` and `podlife notebooks`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

import podlife_kit as pk
from podlife_kit.cli import options

_NOTEBOOKS = "Notebooks"


def report(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            help=f"{options.SOURCES_HELP} With none, the shipped cases.", metavar="[SOURCE]...", show_default=False
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write. By default a new folder under papermill_runs/.")
    ] = None,
    single_file: Annotated[bool, typer.Option("--single-file", help="Put every page into index.html.")] = False,
    extra: Annotated[
        list[str] | None,
        typer.Option("--notebook", metavar="NAME|PATH", help="Also run this; repeatable.", rich_help_panel=_NOTEBOOKS),
    ] = None,
    parameters: Annotated[
        list[str] | None,
        typer.Option(
            "-p",
            "--parameter",
            metavar="NAME VALUE",
            help="Set a notebook parameter; repeatable.",
            rich_help_panel=_NOTEBOOKS,
        ),
    ] = None,
    *,
    source_flags: options.SourceFlags,
    checking: options.CheckFlags,
    redaction: options.RedactionFlags,
) -> None:
    """Run the notebooks, and write pages that open offline. Exits 0, and prints its path, if it wrote index.html."""
    index = pk.report(
        sources,
        out=out,
        notebooks=extra,
        parameters=options.parse_parameters(parameters),
        single_file=single_file,
        **vars(source_flags),
        **checking.arguments,
        **vars(redaction),
    )
    print(index, flush=True)


def notebooks(folder: Annotated[Path, typer.Argument(metavar="DIR", show_default=False)]) -> None:
    """Copy the notebooks out, for work in JupyterLab. A notebook that differs from the shipped one is left alone."""
    from podlife_kit.share.reports.library import copy_notebooks

    words = {"copied": "copied", "same": "already there", "kept": "left alone, since it differs from the shipped one"}
    for path, outcome in copy_notebooks(folder).items():
        print(f"{path}: {words[outcome]}")
    print(f"To begin: jupyter lab {shlex.quote(str(folder / '0-start-here.ipynb'))}")
