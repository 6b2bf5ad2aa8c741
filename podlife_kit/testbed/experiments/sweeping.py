"""Runs a scenario for each combination of values, and does only what an earlier call left undone."""

import hashlib
import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from itertools import chain, product, starmap
from pathlib import Path

import polars as pl

from podlife_kit.common.atomic import write_atomically
from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.common.progress import progress
from podlife_kit.core.render.plain import printable
from podlife_kit.share.reports.folder import INDEX, in_reach
from podlife_kit.testbed.cluster.host import require_testbed
from podlife_kit.testbed.cluster.programs import Release
from podlife_kit.testbed.experiments.output import DESCRIPTIONS, Output, describe
from podlife_kit.testbed.experiments.results import TABLE, Row, in_words, render, row_of, write_runs
from podlife_kit.testbed.experiments.run import Run, Target
from podlife_kit.testbed.experiments.scenarios import ScenarioName, find_scenario
from podlife_kit.testbed.experiments.scenarios.scenario import Arm, Scenario
from podlife_kit.testbed.experiments.scheduling import Schedule

_log = logging.getLogger(__name__)

_RUNS = "runs"

Planned = tuple[Scenario, Arm, Release, int]  # The number counts the repeats.


def sweep(
    name: ScenarioName,
    out: str | os.PathLike[str],
    vary: Mapping[str, Iterable[object]],
    *,
    parameters: Mapping[str, object] | None = None,
    repeat: int = 1,
    jobs: int | None = None,
    share: int = 1,
    dask: str | None = None,
    report: bool = True,
) -> pl.DataFrame:
    """Gives a row for each run, which `out`/runs.csv keeps. `vary` names parameters, `kubernetes` or `arm`.

    A run that fails has an `error`, and the others go on. Called again with the same `out`, it does only the runs
    that are new, changed or failed. `jobs` clusters run at once, each with up to `share` runs.
    """
    scenario = find_scenario(name).with_parameters(parameters or {})
    axes = _axes(vary, parameters or {})
    points = [_point(scenario, dict(zip(axes, values, strict=True))) for values in product(*axes.values())]
    varied = [key for key in axes if key in scenario.parameters]
    with closing(RunTable(out, "sweep", Schedule(jobs, share, dask), varied)) as table:
        # All points once before any twice: an interrupted sweep then shows the whole curve.
        table.perform([(*point, number) for number in repeats(repeat) for point in points])
        return table.finish(report)


def repeats(repeat: int) -> range:
    if repeat < 1:
        raise PodlifeError("repeat: must be 1 or more")
    return range(1, repeat + 1)


def _axes(vary: Mapping[str, Iterable[object]], parameters: Mapping[str, object]) -> dict[str, list[object]]:
    """The values of each name that is varied."""
    axes: dict[str, list[object]] = {
        key: [values] if isinstance(values, str | int | float) else list(values) for key, values in vary.items()
    }
    for key, values in axes.items():
        if not values or key in parameters:
            raise PodlifeError(f"{key}: {'is both set and varied' if values else 'has no values to vary over'}")
    return axes


def _point(scenario: Scenario, values: dict[str, object]) -> tuple[Scenario, Arm, Release]:
    wanted, version = values.pop("arm", "bug"), values.pop("kubernetes", None)
    if (arm := next((arm for arm in scenario.arms if arm == wanted), None)) is None:
        raise not_among(f"arm of {scenario.name}", wanted, scenario.arms)
    in_arm = scenario.with_parameters(values).in_arm(arm)
    return in_arm, arm, Release.named(in_arm.kubernetes if version is None else str(version))


class RunTable:
    """Performs the runs of one output folder, and keeps their table.

    A run's files are named by a hash of all that decides what it does, so a later call finds those that are done.
    `beside` are further files to go with the table, by name.
    """

    def __init__(
        self,
        out: str | os.PathLike[str],
        notebook: str,
        schedule: Schedule,
        varied: Sequence[str] = (),
        beside: Mapping[str, bytes] | None = None,
    ) -> None:
        self._output = Output(Path(out).expanduser().absolute(), notebook)
        self._notebook, self._schedule, self._varied = notebook, schedule, varied
        self._beside = beside or {}
        self._files = [TABLE, INDEX, f"{notebook}.ipynb", *self._beside]
        self._is_of_one_scenario = notebook == "sweep"
        self._files += DESCRIPTIONS if self._is_of_one_scenario else ()
        self._runs: dict[str, Run] = {}  # by name, each where its files are
        self._rows: dict[str, Row | None] = {}  # by the run's name, in the order of planning

    def close(self) -> None:
        self._output.close()

    def perform(self, plan: Sequence[Planned]) -> list[Row]:
        """Performs the runs that are not done yet, and gives the rows of all."""
        self._prepare(plan)
        # Only now are the runs' names known: installing 1.34 settles which patch that stands for.
        runs = {run.name: run for run in starmap(self._run, plan)}
        new = [run for name, run in runs.items() if name not in self._rows]
        self._rows |= dict.fromkeys(run.name for run in new)
        self._fill_rows(new)
        return [row for name in runs if (row := self._rows[name])]

    def _prepare(self, plan: Sequence[Planned]) -> None:
        """Refuses what cannot work, and then installs the releases. Dask's workers have their own."""
        for run in starmap(self._run, plan):
            run.require_possible(Target())
        is_local = not self._schedule.dask
        if is_local:
            require_testbed([])
        self._output.claim([_RUNS], self._files)
        for release in dict.fromkeys(release for _, _, release, _ in plan):
            if is_local and not release.is_installed:
                release.install()

    def _fill_rows(self, runs: list[Run]) -> None:
        done = [(run, None) for run in runs if run.is_done]
        to_do = [self._output.set_aside(run) if run.has_files else run for run in runs if not run.is_done]
        if done:
            _log.info("%d of %d runs are done already.", len(done), len(runs))
        with closing(self._schedule.perform(to_do, Target())) as ends, progress("Runs", len(runs)) as advance:
            for count, (run, error) in enumerate(chain(done, ends), 1):
                row = self._add_row(run, error)
                if not _log.isEnabledFor(logging.INFO):
                    advance(1)
                elif count > len(done) or row["error"]:
                    _log.info("[%d/%d] %s", count, len(runs), printable(f"{self._label(row)}: {in_words(row)}"))

    def _add_row(self, run: Run, error: str | None) -> Row:
        """A run that ended well takes its place at once, so that the next call finds it even if this one is stopped."""
        run = self._runs[run.name] = run if error else self._output.move_in(run)
        row = self._rows[run.name] = row_of(run, error, self._varied)
        write_runs(self._finished(), self._output.unfinished)
        return row

    def finish(self, report: bool, summary: str | None = None) -> pl.DataFrame:
        """Replaces the earlier table and its page, unless every run failed. `summary` opens report.md."""
        rows = self._finished()
        if self._output.has_table and all(row["error"] for row in rows):
            return write_runs(rows, self._output.unfinished)
        with self._output.finishing(self._files) as draft:
            runs = write_runs(rows, draft.path)
            if self._is_of_one_scenario:
                describe([self._runs[name] for name, row in self._rows.items() if row], runs, draft.path, summary)
            for name, content in self._beside.items():
                write_atomically(draft.path / name, content)
            if report:
                with in_reach(draft, [_RUNS]):
                    render(self._notebook, draft.path, draft.path)
        return runs

    def _finished(self) -> list[Row]:
        return [row for row in self._rows.values() if row]

    def _run(self, scenario: Scenario, arm: Arm, release: Release, repeat: int) -> Run:
        exact = release if self._schedule.dask else release.exact
        digest = hashlib.sha256(ascii((scenario.name, scenario.script())).encode()).hexdigest()[:10]
        name = f"{_RUNS}/{exact.identity}-{arm}-{digest}-{repeat}"
        return Run(scenario, arm, exact, repeat, self._output.folder, name)

    def _label(self, row: Row) -> str:
        values = [f"{name}={row[name]}" for name in self._varied]
        return ", ".join([f"{row['scenario']}", f"{row['arm']} arm", *values, f"Kubernetes {row['kubernetes']}"])
