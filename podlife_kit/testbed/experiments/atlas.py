"""Runs each shipped scenario that names an upstream report, on many releases."""

import os
from collections.abc import Sequence
from contextlib import closing

import polars as pl

from podlife_kit.core.judge.atlas_notes import ENTRIES
from podlife_kit.testbed.cluster.programs import Release
from podlife_kit.testbed.experiments.csv_files import to_csv
from podlife_kit.testbed.experiments.run import predates
from podlife_kit.testbed.experiments.scenarios import shipped_files
from podlife_kit.testbed.experiments.scenarios.file import FileScenario
from podlife_kit.testbed.experiments.scheduling import Schedule
from podlife_kit.testbed.experiments.sweeping import Planned, RunTable, repeats

# The newest patch of each minor version that conda-forge has, and the last release with the sidecar's bug.
RELEASES = (
    *("1.20.3", "1.21.2", "1.22.4", "1.23.6", "1.24.3", "1.25.3"),
    *("1.29.4", "1.30.3", "1.31.4", "1.32.3", "1.33.4", "1.34.0", "1.34.3"),
)


def entries() -> list[FileScenario]:
    return [scenario for scenario in map(FileScenario.read, shipped_files().values()) if scenario.upstream]


def described(scenarios: Sequence[FileScenario]) -> pl.DataFrame:
    columns = {"scenario": "name", "about": "about", "upstream": "upstream", "finding": "finding"}
    return pl.DataFrame({column: [getattr(one, key) for one in scenarios] for column, key in columns.items()})


def make_atlas(
    out: str | os.PathLike[str], versions: Sequence[str], repeat: int, schedule: Schedule, report: bool
) -> pl.DataFrame:
    """Each bug arm `repeat` times on each release, and each control once."""
    scenarios = entries()
    plan: list[Planned] = []
    for number in repeats(repeat):
        for release in map(Release.named, versions or RELEASES):
            for scenario in (one for one in scenarios if not predates(release, one)):
                plan.append((scenario, "bug", release, number))
                control = scenario.in_arm("control")
                # A control that differs by its version says nothing on any other.
                fits = control.kubernetes == scenario.kubernetes or Release(control.kubernetes).covers(release)
                if number == 1 and fits:
                    plan.append((control, "control", release, number))
    with closing(RunTable(out, "atlas", schedule, beside={ENTRIES: to_csv(described(scenarios))})) as table:
        table.perform(plan)
        return table.finish(report)
