"""An experiment's folder. Work that would replace anything in it waits aside until the experiment is whole."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec
import polars as pl

from podlife_kit.common.atomic import write_atomically
from podlife_kit.core.readers.files.paths import files_under
from podlife_kit.share.reports.folder import (
    Draft,
    claim_folder,
    replacing,
    require_replaceable,
    tell_of_unfinished,
    unfinished_folder,
)
from podlife_kit.testbed.experiments.issue.report import REPORT, issue_report
from podlife_kit.testbed.experiments.results import ABOUT, TABLE, About
from podlife_kit.testbed.experiments.run import LOGS, Run

DESCRIPTIONS = (REPORT, ABOUT)


def describe(runs: Sequence[Run], rows: pl.DataFrame, folder: Path, summary: str | None = None) -> None:
    """Writes the DESCRIPTIONS of one scenario's runs. `rows` has a row for each, in the same order."""
    write_atomically(folder / REPORT, issue_report(runs, rows, summary))
    write_atomically(folder / ABOUT, msgspec.json.encode(About.of(min(runs, key=lambda run: run.arm).scenario)))


class Output:
    """What waits is in `unfinished-KIND-…`, a folder that stays if the call fails or is killed."""

    def __init__(self, folder: Path, kind: str) -> None:
        self.folder, self._kind = folder, kind
        self.has_table = (folder / TABLE).exists()
        self._aside = unfinished_folder(folder, kind)
        self._waiting: list[Run] = []

    def close(self) -> None:
        """Says where the work is, if it could not take the earlier output's place."""
        if self._aside.exists() and files_under(self._aside):
            tell_of_unfinished(self._aside)
        else:
            shutil.rmtree(self._aside, ignore_errors=True)

    @property
    def unfinished(self) -> Path:
        """The folder for a table that is not whole."""
        return self._aside if self.has_table else self.folder

    def claim(self, folders: Sequence[str] = (), files: Sequence[str] = ()) -> None:
        """Refuses, before the work, where a name that is needed is someone else's."""
        require_replaceable(self.folder, files)
        claim_folder(self.folder, [LOGS, TABLE, *folders])

    def set_aside(self, run: Run) -> Run:
        """The same run, with files that replace none."""
        self._waiting.append(aside := replace(run, out=self._aside))
        return aside

    def move_in(self, run: Run) -> Run:
        """Puts a run that was set aside in its place, and gives it as it is there."""
        place = replace(run, out=self.folder)
        if run in self._waiting:
            self._waiting.remove(run)
            shutil.rmtree(place.logs, ignore_errors=True)  # First, since they hold the old `done` marker.
            for new, old in ((run.recording, place.recording), (run.logs, place.logs)):
                if new.exists():
                    old.parent.mkdir(parents=True, exist_ok=True)
                    new.replace(old)
        return place

    @contextmanager
    def finishing(self, names: Sequence[str]) -> Iterator[Draft]:
        """Once the block has written these files, they and all the runs that wait take their places at once."""

        def move_all_in() -> None:
            for run in self._waiting.copy():
                self.move_in(run)

        with replacing(self.folder, names, [], self._kind) as draft:
            draft.along_with = move_all_in
            yield draft
