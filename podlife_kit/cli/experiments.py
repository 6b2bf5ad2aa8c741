"""`podlife reproduce`, `sweep`, `bisect` and `atlas`. Imports wait inside them, so that other commands start fast."""

import json
import logging
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import podlife_kit as pk
from podlife_kit.cli import options
from podlife_kit.common.errors import PodlifeError

if TYPE_CHECKING:
    import polars as pl

    from podlife_kit.testbed import Reproduction, Scenario

Name = Annotated[str, typer.Argument(metavar="NAME|FILE", help="A shipped scenario, or a file of your own.")]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The same folder resumes.", show_default=False)]
Parameters = Annotated[list[str] | None, typer.Option("-p", metavar="NAME VALUE", help="A scenario parameter.")]
Repeat = Annotated[int, typer.Option(metavar="N", help="How often to do each run.")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", help="Clusters at once. Default: as memory allows.")]
Share = Annotated[int, typer.Option(metavar="N", help="Runs on one cluster. They must keep to their namespaces.")]
Dask = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")]
Report = Annotated[bool, typer.Option(help="Write the page with charts.")]


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"


def reproduce(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME|FILE", help="A shipped scenario, a file of your own, or `all`.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="The folder for the recordings and report.")] = None,
    new: Annotated[str | None, typer.Option(metavar="NAME", help="Only write NAME.yaml, to start from.")] = None,
    kubernetes: Annotated[str | None, typer.Option(metavar="VERSION|NAME", help="Run both arms on this one.")] = None,
    context: Annotated[str | None, typer.Option(help="Use this disposable cluster instead of the testbed.")] = None,
    image: Annotated[str | None, typer.Option(help="With --context: a busybox image that it can pull.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Agree that --context's cluster is written to.")] = False,
    parameters: Parameters = None,
    repeat: Repeat = 1,
    jobs: Jobs = None,
    report: Report = True,
) -> None:
    """Make a bug happen on a real Kubernetes, beside a control.

    Exits 0 when the bug appeared in every bug arm and in no control, and 1 otherwise.
    """
    from podlife_kit.testbed.experiments.reproduction import reproduce_each
    from podlife_kit.testbed.experiments.run import Target
    from podlife_kit.testbed.experiments.scenarios import write_template
    from podlife_kit.testbed.experiments.scheduling import Schedule

    if new is not None and name is None:
        say(f"Wrote {write_template(new, out)}. Edit it, and give it to `podlife reproduce`.")
        return
    if name is None or out is None or new is not None:
        raise PodlifeError("Give either a scenario and --out DIR, or --new NAME.")
    if context is not None and not yes:
        raise PodlifeError(
            f"This creates and removes a namespace and CRDs on {context!r}; add --yes if it is disposable."
        )
    plan = _plan(name, out.expanduser(), options.parse_parameters(parameters), on_testbed=context is None)
    with options.showing_progress():
        reproductions = reproduce_each(plan, kubernetes, Target(context, image), repeat, Schedule(jobs))
    raise typer.Exit(0 if _tell(plan, reproductions, report) else 1)


def sweep(
    name: Name,
    out: Out,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=A,B,C", help="A parameter, `kubernetes` or `arm`, and its values; repeatable."),
    ] = None,
    kubernetes: Annotated[str | None, typer.Option(metavar="VERSION|NAME", help="Run all on this one.")] = None,
    parameters: Parameters = None,
    repeat: Repeat = 1,
    jobs: Jobs = None,
    share: Share = 1,
    dask: Dask = None,
    report: Report = True,
) -> None:
    """Run a scenario for each combination of values. Exits 1 if some runs failed, and 2 if all did."""
    from podlife_kit import testbed

    axes: dict[str, list[str]] = {}
    for axis in [*(vary or ()), *([f"kubernetes={kubernetes}"] if kubernetes else ())]:
        key, _, values = axis.partition("=")
        if not values or key in axes:
            raise PodlifeError(f"--vary {axis}: name each thing once, with its values, as in grace_s=5,30")
        axes[key] = [value.strip() for value in values.split(",")]
    given = options.parse_parameters(parameters)
    with options.showing_progress():
        quieten(dask)
        runs = testbed.sweep(
            name, out, axes, parameters=given, repeat=repeat, jobs=jobs, share=share, dask=dask, report=report
        )
    _conclude(runs, list(axes) or ["scenario"], out, report, is_one_scenario=True)


def bisect(
    name: Name,
    out: Out,
    first: Annotated[str, typer.Option("--from", metavar="VERSION", help="The older end.", show_default=False)],
    last: Annotated[str, typer.Option("--to", metavar="VERSION", help="The newer end.", show_default=False)],
    parameters: Parameters = None,
    repeat: Repeat = 1,
    jobs: Jobs = None,
    format_: Annotated[Format, typer.Option("--format", help="How to print the result.")] = Format.TABLE,
    report: Report = True,
) -> None:
    """Find the releases between which a bug was fixed, or came. Exits 1 if the ends agree or the answer flickers."""
    from podlife_kit import testbed

    given = options.parse_parameters(parameters)
    with options.showing_progress():
        found = testbed.bisect(name, out, first, last, parameters=given, repeat=repeat, jobs=jobs, report=report)
    if format_ is Format.JSON:
        print(json.dumps(found.to_dict(), indent=2))
    else:
        for version, tally in found.tested.items():
            say(f"{version:<8} {tally.k} of {tally.n}  {tally.trouble or ''}".rstrip())
        _offer_issue(out)
        say(found.summary)
    raise typer.Exit(int(found.before is None))


def atlas(
    out: Out,
    kubernetes: Annotated[
        list[str] | None,
        typer.Option(metavar="VERSION", help="A version; repeat for more. Default: those of the shipped atlas."),
    ] = None,
    repeat: Repeat = 2,
    jobs: Annotated[int, typer.Option("--jobs", "-j", help="Clusters at once.")] = 2,
    share: Share = 8,
    dask: Dask = None,
    report: Report = True,
) -> None:
    """Run the atlas's bugs on many releases. Exits 1 if some runs failed, and 2 if all did."""
    from podlife_kit.testbed.experiments.atlas import make_atlas
    from podlife_kit.testbed.experiments.scheduling import Schedule

    with options.showing_progress():
        quieten(dask)
        runs = make_atlas(out, kubernetes or (), repeat, Schedule(None if dask else jobs, share, dask), report)
    _conclude(runs, ["scenario", "arm"], out, report)


def _plan(name: str, out: Path, parameters: dict[str, str], *, on_testbed: bool) -> "dict[Path, Scenario]":
    from podlife_kit.core.checks.catalog import BUGS
    from podlife_kit.testbed.experiments.scenarios import find_scenario

    if name != "all":
        return {out: find_scenario(name).with_parameters(parameters)}
    scenarios = list(map(find_scenario, BUGS))
    known = {parameter for scenario in scenarios for parameter in scenario.parameters}
    if unknown := sorted(parameters.keys() - known):
        raise PodlifeError(f"No scenario has a parameter {unknown[0]!r}; they have {', '.join(sorted(known))}.")
    plan = {}
    for scenario in scenarios:
        if scenario.breaks_a_node and not on_testbed:
            typer.echo(f"Leaving out {scenario.name}: it kills a kubelet, so it only runs on the testbed.", err=True)
            continue
        its_own = {key: value for key, value in parameters.items() if key in scenario.parameters}
        plan[out / scenario.name] = scenario.with_parameters(its_own)
    return plan


def _tell(plan: "dict[Path, Scenario]", reproductions: "list[Reproduction]", report: bool) -> bool:
    """Prints the results and then writes the reports. True if every scenario went as expected."""
    done = [(folder, scenario, arms) for (folder, scenario), arms in zip(plan.items(), reproductions, strict=True)]
    as_expected = [_describe(*one) for one in done]
    if report:
        for folder, scenario, arms in done:
            say(f"{scenario.name}, report: {_render(folder, scenario, arms)}")
    return all(as_expected)


def _describe(folder: Path, scenario: "Scenario", arms: "Reproduction") -> bool:
    """Prints what each run showed, and says whether that was the bug in one arm and not in the other."""
    from podlife_kit.testbed.experiments.results import build_of, figures_in, in_words

    runs = arms.runs
    for row in runs.to_dicts():
        say(f"{scenario.name}, {row['arm']} arm: {in_words(row)} on Kubernetes {build_of(row)}")
        origin = scenario.in_arm(row["arm"]).origin(row["arm"])
        figures = ", ".join(f"{name}={row[name]:g}" for name in figures_in(runs) if row[name] is not None)
        lines = {label: origin[label] for label in ("setup", "parameters", "controller", "timers")}
        lines |= {"figures": figures, "note": row["note"], "recording": str(folder / row["recording"])}
        for label, text in lines.items():
            if text:
                say(f"  {label:<11}{text}")
    if runs["repeat"].n_unique() > 1:
        _tally(runs, ["scenario", "arm"])
    _offer_issue(folder)
    return runs["appeared"].eq_missing(runs["arm"] == "bug").all()


def _render(folder: Path, scenario: "Scenario", arms: "Reproduction") -> Path:
    from podlife_kit.core.checks.catalog import BUGS
    from podlife_kit.share.reports.folder import INDEX, replacing
    from podlife_kit.testbed.experiments.results import render

    if scenario.name == scenario.bug and scenario.bug in BUGS and arms.control:
        control = {"control": str(arms.control.absolute())}
        return pk.report(arms.bug, out=folder / "report", notebooks=scenario.bug, parameters=control)
    with replacing(folder / "report", [INDEX, "sweep.ipynb"], []) as draft:
        render("sweep", folder.absolute(), draft.path)
    return draft.folder / INDEX


def _tally(runs: "pl.DataFrame", by: list[str]) -> None:
    from podlife_kit.testbed.experiments.answers import tally

    for of_point in runs.partition_by(by):
        point = ", ".join(f"{name}={of_point[name][0]}" for name in by)
        say(f"{point}: appeared in {tally(of_point)}" if of_point["appeared"].count() else f"{point}: no answer")


def _conclude(runs: "pl.DataFrame", by: list[str], out: Path, report: bool, is_one_scenario: bool = False) -> None:
    from podlife_kit.share.reports.folder import INDEX
    from podlife_kit.testbed.experiments.results import TABLE

    _tally(runs, by)
    if failed := runs["error"].count():
        typer.echo(f"{failed} of {runs.height} runs failed. The same command tries those again.", err=True)
    if failed == runs.height:
        raise typer.Exit(2)  # with no path, since the page there may be an earlier call's
    if is_one_scenario:
        _offer_issue(out)
    say(str(out / (INDEX if report else TABLE)))
    raise typer.Exit(int(bool(failed)))


def _offer_issue(folder: Path) -> None:
    from podlife_kit.core.render.plain import printable
    from podlife_kit.testbed.experiments.issue.report import REPORT

    typer.echo(printable(f"To paste into an issue: {folder / REPORT}"), err=True)


def quieten(dask: str | None) -> None:
    """Dask logs a traceback on losing its scheduler, and the command says so in a sentence."""
    if dask:
        for name in ("distributed", "tornado", "asyncio"):
            logging.getLogger(name).setLevel(logging.CRITICAL)


def say(line: str) -> None:
    from podlife_kit.core.render.plain import printable

    print(printable(line), flush=True)
