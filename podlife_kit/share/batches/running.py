"""`batch`: plans the runs, performs those that are not done yet, and writes the fleet page."""

import logging
import os
import shlex
import shutil
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import as_completed
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from podlife_kit.common.atomic import spare_inputs
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.progress import progress
from podlife_kit.common.workers import WorkerLostError, Workers, cores
from podlife_kit.core.capture.loading import SourceName
from podlife_kit.core.render.plain import printable
from podlife_kit.share.batches.dask_cluster import import_dask, on_dask
from podlife_kit.share.batches.fleet import TABLE_FILES, Fleet, build_fleet, verdicts_in_words
from podlife_kit.share.batches.plan import Run, batch_files, is_path, plan
from podlife_kit.share.batches.redaction import Redaction
from podlife_kit.share.batches.run_store import RUNS, RunStore, fingerprint
from podlife_kit.share.batches.task import Record, Task, perform
from podlife_kit.share.reports.folder import INDEX, claim_folder, replacing
from podlife_kit.share.reports.library import find_notebook
from podlife_kit.share.reports.options import Options, Request, listed
from podlife_kit.share.reports.pages import run_notebook
from podlife_kit.share.reports.plan import validated

_log = logging.getLogger(__name__)

_MAX_DEFAULT_JOBS = 8  # each holds a capture and a kernel in memory


def batch(
    *sources: SourceName | Iterable[SourceName],
    out: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    dask: str | None = None,
    reports: bool = True,
    namespace: str | None = None,
    since: str | None = None,
    until: str | None = None,
    logs: bool = False,
    checks: Iterable[str] = (),
    settings: Mapping[str, str | float] | None = None,
    plugins: Iterable[str | os.PathLike[str]] = (),
    redact: bool = False,
    redact_key: str | None = None,
    redact_map: str | os.PathLike[str] | None = None,
    say: Callable[[str], None] | None = None,
) -> Fleet:
    """Each source, match of a glob and entry of a batch file is a run. `say` takes the progress bar's place.

    A run that fails, or is read only in part, is listed in `Fleet.failures`, and the others go on. Called again with
    the same `out`, it does only those runs and the ones that changed; a redacted batch needs the same `redact_key`.
    """
    executor = _Executor(jobs, dask)
    overrides = Options(
        namespace=namespace,
        since=since,
        until=until,
        logs=logs,
        checks=listed(checks),
        settings=dict(settings or {}),
        plugins=[str(Path(plugin).absolute()) for plugin in listed(plugins)],
    )
    named = listed(sources)
    runs = _apart_from(out, plan(named, overrides))
    _validate(runs)
    mapping = None if redact_map is None else Path(redact_map).expanduser().absolute()
    redaction = Redaction(redact_key, mapping) if redact or mapping else None
    planned = {one.shown.folder: one for one in _planned(runs, redaction)}
    inputs = [*batch_files(named), *(file for run in runs for file in run.files())]

    with replacing(out, [INDEX, "fleet.ipynb", RUNS, *TABLE_FILES.values()], inputs, "batch") as draft:
        store = RunStore(draft.folder, planned, is_redacted=redaction is not None)
        spare_inputs(store.files_at_risk(), inputs)
        claim_folder(draft.folder, [RUNS])
        records = _Batch(planned, store, draft.path / RUNS, reports, redaction, say).finish(executor)
        fleet = build_fleet([(one.shown, records[folder]) for folder, one in planned.items()], draft.folder)
        fleet.write(draft.path)
        draft.along_with, draft.has_failed = store.settle, fleet.verdicts.is_empty()
        parameters = {"batch": os.curdir, "command": _command(named, overrides, draft.folder, reports, redaction)}
        run_notebook("fleet", parameters, draft.path / INDEX, discreet=redaction is not None)
    return fleet


@dataclass(frozen=True)
class _Executor:
    """Where runs are performed: in `jobs` processes of this machine, or on a Dask cluster."""

    jobs: int | None
    dask: str | None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.dask:
            raise PodlifeError("jobs: a Dask cluster has its own workers")
        if self.jobs is not None and self.jobs < 1:
            raise PodlifeError("jobs: must be 1 or more")
        if self.dask:
            import_dask()

    def perform(self, tasks: Mapping[str, Task]) -> Generator[tuple[str, Record]]:
        if self.dask and tasks:
            return on_dask(tasks, self.dask, perform, lambda why: Record(error=why))
        return in_processes(tasks, self.jobs or min(cores(), _MAX_DEFAULT_JOBS))


class _Planned(NamedTuple):
    real: Run
    shown: Run  # with pseudonyms, if the batch is redacted
    fingerprint: str | None


def _planned(runs: list[Run], redaction: Redaction | None) -> list[_Planned]:
    key_and_mapping = (redaction.key, redaction.mapping) if redaction else (None, None)
    return [_Planned(run, redaction.run(run) if redaction else run, fingerprint(run, key_and_mapping)) for run in runs]


@dataclass(frozen=True)
class _Batch:
    """Each run goes by the name of its folder. Reports are written in `scratch`, from where the store takes them."""

    runs: Mapping[str, _Planned]
    store: RunStore
    scratch: Path
    reports: bool
    redaction: Redaction | None
    say: Callable[[str], None] | None

    def finish(self, executor: _Executor) -> dict[str, Record]:
        """Performs the runs that are not done yet, and gives the records of all."""
        records = self._done_already()
        if self.redaction:
            self.redaction.add_to_mapping({})  # Refuses a file that cannot be written, before the work.
        if self.say and records:
            self.say(f"{len(records)} of {len(self.runs)} runs are done already.")
        tasks = {folder: self._task(folder) for folder in self.runs if folder not in records}
        self.scratch.mkdir()
        with closing(executor.perform(tasks)) as finished, progress("Runs", len(tasks)) as advance:
            for folder, record in finished:
                records[folder] = self._keep(folder, record)
                line = f"[{len(records)}/{len(self.runs)}] {self.runs[folder].shown.name}: {_in_words(record)}"
                if self.say:
                    self.say(line)
                    continue
                advance(1)
                if record.error and self.redaction:  # A redacted fleet does not keep the cause, so it is shown now.
                    _log.warning("%s", printable(line))
        shutil.rmtree(self.scratch, ignore_errors=True)  # A worker that died may have left half a report.
        return records

    def _done_already(self) -> dict[str, Record]:
        if self.redaction and self.redaction.has_lost_mapping:
            return {}
        found = {folder: self.store.recall(folder, run.fingerprint, self.reports) for folder, run in self.runs.items()}
        return {folder: record for folder, record in found.items() if record}

    def _task(self, folder: str) -> Task:
        run = self.runs[folder].real
        task = Task(run.sources, run.options, report=str(self.scratch.absolute() / folder) if self.reports else None)
        if self.redaction:
            task.redact_key, task.lists_pseudonyms = self.redaction.key, bool(self.redaction.mapping)
        return task

    def _keep(self, folder: str, record: Record) -> Record:
        if self.redaction:
            self.redaction.add_to_mapping(record.pseudonyms)
        record.fingerprint = self.runs[folder].fingerprint
        return self.store.remember(folder, record, self.scratch / folder)


def _apart_from(out: str | os.PathLike[str] | None, runs: list[Run]) -> list[Run]:
    """The runs, without one whose source is `out` itself: on a second call, `*` also matches the first one's output."""
    folder = None if out is None else Path(out).expanduser().resolve()
    kept = []
    for run in runs:
        paths = [Path(source).resolve() for source in run.sources if is_path(source)]
        if folder and any(path in folder.parents for path in paths):
            raise PodlifeError(f"{out}: lies inside a source of the run {run.name}. Choose another folder.")
        if paths != [folder] or not (paths[0] / RUNS).is_dir():
            kept.append(run)
    if not kept:
        raise PodlifeError("no run was given. Name sources, or a batch file.")
    return kept


def _validate(runs: list[Run]) -> None:
    """A typo should stop the batch at once, and not fail each run after its long read."""
    for run in {repr(run.options): run for run in reversed(runs)}.values():
        try:
            validated(Request(run.sources, **vars(run.options)), list(map(find_notebook, run.options.notebooks)))
        except PodlifeError as error:
            raise PodlifeError(f"run {run.name}: {error}") from None


def in_processes(tasks: Mapping[str, Task], jobs: int) -> Generator[tuple[str, Record]]:
    """Yields each task's key and record as it finishes."""
    with closing(Workers(jobs)) as workers:
        keys = {workers.submit(perform, task): key for key, task in tasks.items()}
        for done in as_completed(keys):
            try:
                record = done.result()
            except WorkerLostError as error:
                record = Record(error=str(error))
            yield keys.pop(done), record


def _in_words(record: Record) -> str:
    found = [name for name, verdict in record.verdicts.items() if verdict == "found"]
    outcome = verdicts_in_words(found, sum(one == "unknown" for one in record.verdicts.values()), len(record.verdicts))
    if record.unread:
        return f"{outcome}; {record.error}"
    return f"failed: {record.error}" if record.error else outcome


def _command(sources: list[str], options: Options, folder: Path, reports: bool, redaction: Redaction | None) -> str:
    if redaction:
        sources, options, folder = ["SOURCE"], redaction.options(options), Path("DIR")
    switches = [flag for flag, is_on in (("--no-reports", not reports), ("--redact", redaction)) if is_on]
    return shlex.join(["podlife", "batch", *sources, *options.flags(), *switches, "--out", str(folder)])
