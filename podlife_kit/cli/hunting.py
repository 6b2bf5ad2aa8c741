"""`podlife scenario`, `shrink` and `hunt`. Imports wait inside them, so that other commands start fast."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from podlife_kit.cli import options
from podlife_kit.cli.experiments import Dask, Format, Jobs, Report, quieten, say
from podlife_kit.common.units import counted

if TYPE_CHECKING:
    from podlife_kit.testbed.hunt.findings import Bug

NewFile = Annotated[Path, typer.Option(metavar="FILE", help="The scenario file to write.", show_default=False)]


def scenario(
    sources: options.Sources,
    pod: Annotated[str, typer.Option(metavar="NAME", help="Perhaps after NAMESPACE/.", show_default=False)],
    out: NewFile,
    source_flags: options.SourceFlags,
) -> None:
    """Turn a pod of a capture into a scenario file, with none of its names, images or commands."""
    from podlife_kit import testbed

    written = testbed.scenario_from(source_flags.load(sources, hashed=False), pod, out)
    say(f"Wrote {out}, which looks for {written.bug}. Run it with `podlife reproduce`.")
    for note in written.notes:
        say(f"  {note}")


def shrink(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A scenario file that shows its bug.")],
    out: NewFile,
    kubernetes: Annotated[str | None, typer.Option(metavar="VERSION", help="In place of the file's own.")] = None,
    minutes: Annotated[float, typer.Option(metavar="N", help="Keep the smallest so far after this long.")] = 10,
    jobs: Jobs = None,
) -> None:
    """Find the least of a scenario that still shows its bug, and its control. Exits 1 if the bug does not appear."""
    from podlife_kit import testbed
    from podlife_kit.testbed.hunt.shrinking import NeverAppeared

    try:
        with options.showing_progress():
            shrunk = testbed.shrink(file, out, kubernetes=kubernetes, minutes=minutes, jobs=jobs)
    except NeverAppeared as error:
        say(f"{file}: nothing was written. {error}")
        raise typer.Exit(1) from None
    ending = "Nothing more can go." if shrunk.is_least else "The time ran out; shrink that file to go on."
    say(f"Wrote {out}, of {counted(len(shrunk.text.splitlines()), 'line')}. {ending}")
    _say_all(_of_a_shrink((shrunk.k, shrunk.n), shrunk.needs, shrunk.control))
    raise typer.Exit(int(not shrunk.k))


def hunt(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for all that it finds.", show_default=False)],
    kubernetes: Annotated[str | None, typer.Option(metavar="VERSION", help="A version, or a build's name.")] = None,
    against: Annotated[str | None, typer.Option(metavar="VERSION", help="Run the same pods on this too.")] = None,
    minutes: Annotated[float, typer.Option(metavar="N", help="How long to try pods.")] = 10,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed draws the same pods.")] = None,
    pods: Annotated[int, typer.Option(metavar="N", help="Pods side by side in each round.")] = 45,
    shrink_minutes: Annotated[float, typer.Option(metavar="N", help="For each bug, afterwards; 0 for none.")] = 10,
    jobs: Annotated[int | None, typer.Option("--jobs", "-j", help="Clusters at once. Default: one a core.")] = None,
    dask: Dask = None,
    format_: Annotated[Format, typer.Option("--format", help="How to print the result.")] = Format.TABLE,
    report: Report = True,
) -> None:
    """Try random pods and faults on the testbed, and shrink each bug that they show.

    Exits 1 if it found a bug. With --against it exits 1 for a difference, or else 2 if a bug could not be compared.
    """
    from podlife_kit import testbed
    from podlife_kit.share.reports.folder import INDEX
    from podlife_kit.testbed.cluster.programs import CURRENT

    with options.showing_progress():
        quieten(dask)
        found = testbed.run_hunt(
            out,
            kubernetes=kubernetes or CURRENT,
            against=against,
            minutes=minutes,
            seed=seed,
            pods=pods,
            shrink_minutes=shrink_minutes,
            jobs=jobs,
            dask=dask,
            report=report,
        )
    summary = found.summary
    if format_ is Format.JSON:
        print(json.dumps(found.to_dict(), indent=2))
    else:
        say(f"{counted(summary.pods, 'pod')} with the seed {summary.seed} showed {counted(len(summary.bugs), 'bug')}.")
        for bug in summary.bugs:
            say(f"{bug.name}, in {counted(bug.pods, 'pod')}")
            _say_all(_of_a_bug(bug, out))
        for line in (*summary.errors, *([str(out / INDEX)] if report else ())):
            say(line)
    raise typer.Exit(_exit_code_of_comparison(summary.bugs) if against else int(bool(summary.bugs)))


def _exit_code_of_comparison(bugs: list["Bug"]) -> int:
    if any(bug.differs for bug in bugs):
        return 1
    return 0 if all(bug.is_compared for bug in bugs) else 2


def _of_a_bug(bug: "Bug", out: Path) -> Iterator[tuple[str, str | None]]:
    if len(bug.pods_on) > 1:
        pods = ", ".join(f"{counted(count, 'pod')} on {build}" for build, count in bug.pods_on.items())
        repeats = ", ".join(f"{k} of {n} on {build}" for build, (k, n) in bug.repeats.items())
        yield from (("differs", f"{bug.differs_in_words}: {pods}"), ("repeated", repeats))
    if bug.appeared:
        yield from _of_a_shrink(bug.appeared, bug.needs, bug.control)
    yield from (("note", bug.note), ("scenario", str(out / bug.scenario)))


def _of_a_shrink(appeared: tuple[int, int], needs: list[str], control: str | None) -> Iterator[tuple[str, str]]:
    yield "appeared", "in {} of the last {} runs".format(*appeared)
    yield "needs", "; ".join(needs) or "nothing that the runs could tell"
    yield "control", control or "none was found"


def _say_all(lines: Iterator[tuple[str, str | None]]) -> None:
    for label, text in lines:
        if text:
            say(f"  {label:<10}{text}")
