"""The `podlife` command: thin commands over the public API. Each imports what it needs when it runs."""

import gc
import io
import os
import sys
import traceback
from importlib import import_module
from typing import Annotated

import typer

from podlife_kit.cli.options import PairedParameters, with_flag_groups
from podlife_kit.cli.stopping import stoppable
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.version import __version__
from podlife_kit.common.workers import collect_garbage_rarely

_FIND, _KEEP, _STAGE = "Find what went wrong", "Watch, keep and compare", "Make it happen again"
# Each command's module, and its heading in --help.
_COMMANDS = {
    **dict.fromkeys(("check", "explain"), ("analysis", _FIND)),
    **dict.fromkeys(("report", "notebooks"), ("reporting", _FIND)),
    "record": ("cluster", _KEEP),
    "alerts": ("alerting", _KEEP),
    **dict.fromkeys(("save", "compare", "batch"), ("captures", _KEEP)),
    **dict.fromkeys(("reproduce", "sweep", "bisect", "atlas"), ("experiments", _STAGE)),
    **dict.fromkeys(("scenario", "shrink", "hunt"), ("hunting", _STAGE)),
}


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"podlife {__version__}")
        raise typer.Exit


def _podlife(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Find, chart and reproduce Kubernetes pod lifecycle bugs. Try: podlife check example:churn"""


def build_app(only: str | None = None) -> typer.Typer:
    """Declaring a command takes time, so a call that names one declares only that."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_podlife)
    for name in [only] if only and only in _COMMANDS else _COMMANDS:
        home, group = _COMMANDS[name]
        command = getattr(import_module(f"{__name__}.{home}"), name)
        app.command(name, cls=PairedParameters, rich_help_panel=group)(stoppable()(with_flag_groups(command)))
    if only not in _COMMANDS:
        app.add_typer(import_module(f"{__name__}.testbed").testbed_app, name="testbed", rich_help_panel=_STAGE)
    return app


def main() -> None:
    collect_garbage_rarely()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        build_app(sys.argv[1] if sys.argv[1:] else None)(prog_name="podlife")
    except PodlifeError as error:
        from podlife_kit.core.render.plain import printable

        print("podlife:", "\n".join(map(printable, str(error).split("\n"))), file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        print(f"podlife: {error.filename or 'output'}: {error.strerror or error}", file=sys.stderr)
        sys.exit(2)
    except Exception:
        traceback.print_exc()
        print("podlife: this is a fault in podlife itself. Please report it, with the lines above.", file=sys.stderr)
        sys.exit(2)  # Python would exit with 1, which means a finding.
    finally:
        gc.freeze()  # The process is about to exit, so a last collection of garbage would only cost time.
