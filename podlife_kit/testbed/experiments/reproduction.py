"""Runs both arms of a scenario, and records each."""

import logging
import os
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import polars as pl

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.cluster.host import require_testbed
from podlife_kit.testbed.cluster.programs import Release
from podlife_kit.testbed.experiments.output import DESCRIPTIONS, Output, describe
from podlife_kit.testbed.experiments.results import TABLE, Row, row_of, write_runs
from podlife_kit.testbed.experiments.run import Run, Target
from podlife_kit.testbed.experiments.scenarios import ScenarioName, find_scenario
from podlife_kit.testbed.experiments.scenarios.scenario import Scenario
from podlife_kit.testbed.experiments.scheduling import Schedule
from podlife_kit.testbed.experiments.sweeping import repeats

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reproduction:
    """The first recording of each arm, for `load`, and a row for each run. A scenario may have no control."""

    bug: Path
    control: Path | None
    runs: pl.DataFrame = field(default_factory=pl.DataFrame, compare=False, repr=False)


def reproduce(
    name: ScenarioName,
    out: str | os.PathLike[str],
    *,
    kubernetes: str | None = None,
    context: str | None = None,
    image: str | None = None,
    repeat: int = 1,
    **parameters: object,
) -> Reproduction:
    """Makes a bug happen, and records it beside a control, in `out`/bug and `out`/control.

    Each arm gets a private cluster, of version `kubernetes` if given. With `context`, the arms instead run one after
    the other on that cluster, which should be a disposable one: they create and remove a namespace and some CRDs.
    Its pods run `image`, by default the public busybox.
    """
    plan = {Path(out).expanduser(): find_scenario(name).with_parameters(parameters)}
    return reproduce_each(plan, kubernetes, Target(context, image), repeat, Schedule())[0]


def reproduce_each(
    plan: Mapping[Path, Scenario], kubernetes: str | None, target: Target, repeat: int, schedule: Schedule
) -> list[Reproduction]:
    """Runs scenarios side by side, each into its folder. The first run that fails stops all."""
    if target.context and kubernetes:
        raise PodlifeError("A Kubernetes version is for the testbed; a context's cluster already has its own.")
    runs_in = {out: _runs(scenario, out, kubernetes, repeat) for out, scenario in plan.items()}
    _require_possible(list(chain(*runs_in.values())), target)
    with ExitStack() as stack:
        outputs = [stack.enter_context(closing(Output(out, "reproduce"))) for out in plan]
        placed = {output: _placed(runs_in[output.folder], output) for output in outputs}
        for scenario in plan.values():
            _log.info("%s: starting %s", scenario.name, " and ".join(f"the {arm} arm" for arm in scenario.arms))
        _perform(list(chain(*placed.values())), target, schedule)
        rows = {output: _rows(its_runs) for output, its_runs in placed.items()}
        return [_finished(output, runs_in[output.folder], placed[output], rows[output]) for output in outputs]


def _runs(scenario: Scenario, out: Path, kubernetes: str | None, repeat: int) -> list[Run]:
    runs = []
    for arm in scenario.arms:
        in_arm = scenario.in_arm(arm)
        release = Release.named(kubernetes or in_arm.kubernetes)
        runs += [Run(in_arm, arm, release, n, out, f"{arm}-{n}" if n > 1 else arm) for n in repeats(repeat)]
    return runs


def _require_possible(runs: list[Run], target: Target) -> None:
    for run in runs:
        run.require_possible(target)
    if not target.context:
        require_testbed(dict.fromkeys(run.release for run in runs))


def _placed(runs: list[Run], output: Output) -> list[Run]:
    """Sets all the runs aside if any would replace a file, so a new bug arm never stands beside an old control."""
    output.claim(files=DESCRIPTIONS)
    is_taken = output.has_table or any(run.has_files for run in runs)
    return list(map(output.set_aside, runs)) if is_taken else runs


def _perform(runs: list[Run], target: Target, schedule: Schedule) -> None:
    with closing(schedule.perform(runs, target)) as ends:
        for run, error in ends:
            if error:
                logs = f"\nIts logs are in {run.logs}." if run.logs.exists() else ""
                raise PodlifeError(f"{run.scenario.name}, {run.arm} arm: {error}{logs}")
            _log.info("%s, %s arm: recorded", run.scenario.name, run.arm)


def _rows(runs: list[Run]) -> list[Row]:
    rows = [row_of(run, None) for run in runs]
    if failed := next((row for row in rows if row["error"]), None):
        write_runs(rows, runs[0].out)
        raise PodlifeError(f"{failed['scenario']}: {failed['error']}")
    return rows


def _finished(output: Output, runs: list[Run], placed: list[Run], rows: list[Row]) -> Reproduction:
    """`placed` are the runs where their files are now, and `runs` where those go."""
    with output.finishing([TABLE, *DESCRIPTIONS]) as draft:
        table = write_runs(rows, draft.path)
        describe(placed, table, draft.path)
    first = {run.arm: run.recording for run in runs if run.repeat == 1}
    return Reproduction(first["bug"], first.get("control"), table)
