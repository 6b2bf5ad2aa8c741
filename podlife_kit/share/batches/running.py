"""`batch`: plans the runs, performs those that are not done yet, and writes the fleet page."""

import logging
import os
import shlex
import shutil
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import as_completed
from contextlib import closing
from pathlib import Path

from podlife_kit.common.atomic import spare_inputs
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.progress import progress
from podlife_kit.common.workers import WorkerLostError, Workers, cores
from podlife_kit.core.capture.loading import SourceName
from podlife_kit.core.render.plain import printable
from podlife_kit.share.batches.dask_cluster import import_dask, on_dask
from podlife_kit.share.batches.fleet import TABLE_FILES, Fleet, build_fleet, verdicts_in_words
from podlife_kit.share.batches.journal import RUNS, Journal, fingerprint
from podlife_kit.share.batches.plan import Run, batch_files, is_path, plan
from podlife_kit.share.batches.redaction import Redaction
from podlife_kit.share.batches.task import Record, Task, perform
from podlife_kit.share.reports.folder import INDEX, claim_folder, replacing
from podlife_kit.share.reports.library import find_notebook
from podlife_kit.share.reports.options import Options, listed
from podlife_kit.share.reports.pages import run_notebook
from podlife_kit.share.reports.plan import validated
from podlife_kit.share.reports.request import Request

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
    if jobs is not None and (jobs < 1 or dask):
        raise PodlifeError("jobs: a Dask cluster has its own workers" if dask else "jobs: must be 1 or more")
    if dask:
        import_dask()
    overrides = Options(
        namespace=namespace,
        since=since,
        until=until,
        checks=listed(checks),
        settings=dict(settings or {}),
        plugins=[str(Path(plugin).absolute()) for plugin in listed(plugins)],
    )
    named = listed(sources)
    runs = _apart_from(out, plan(named, overrides))
    _validate(runs)
    mapping = None if redact_map is None else Path(redact_map).expanduser().absolute()
    redaction = Redaction(redact_key, mapping) if redact or mapping else None
    shown = [redaction.run(run) if redaction else run for run in runs]
    by_folder = {seen.folder: (run, seen.name) for run, seen in zip(runs, shown, strict=True)}
    inputs = [*batch_files(named), *(file for run in runs for file in run.files())]

    with replacing(out, [INDEX, "fleet.ipynb", RUNS, *TABLE_FILES.values()], inputs, "batch") as draft:
        journal = Journal(draft.folder, by_folder, is_redacted=redaction is not None)
        spare_inputs(journal.files_at_risk(), inputs)
        claim_folder(draft.folder, [RUNS])
        records = _finish(by_folder, journal, draft.path / RUNS, reports, redaction, jobs, dask, say)
        fleet = build_fleet([(run, records[run.folder]) for run in shown], draft.folder)
        fleet.write(draft.path)
        draft.along_with, draft.has_failed = journal.settle, fleet.verdicts.is_empty()
        parameters = {"batch": os.curdir, "command": _command(named, overrides, draft.folder, reports, redaction)}
        run_notebook("fleet", parameters, draft.path / INDEX, discreet=redaction is not None)
    return fleet


def _finish(
    runs: Mapping[str, tuple[Run, str]],
    journal: Journal,
    desk: Path,
    reports: bool,
    redaction: Redaction | None,
    jobs: int | None,
    dask: str | None,
    say: Callable[[str], None] | None,
) -> dict[str, Record]:
    """Performs those of the runs that are not done yet, each with the name to show. Both mappings go by folder."""
    secret, mapping = (redaction.key, redaction.mapping) if redaction else (None, None)
    fingerprints = {key: fingerprint(run, (secret, mapping)) for key, (run, _) in runs.items()}
    reusable = () if redaction and redaction.has_lost_mapping else runs
    records = {key: record for key in reusable if (record := journal.recall(key, fingerprints[key], reports))}
    if redaction:
        redaction.add_to_mapping({})  # a file that cannot take them is refused before the work
    if say and records:
        say(f"{len(records)} of {len(runs)} runs are done already.")
    tasks = {
        key: Task(run.sources, run.options, str(desk.absolute() / key) if reports else None, secret, bool(mapping))
        for key, (run, _) in runs.items()
        if key not in records
    }
    desk.mkdir()
    if dask and tasks:
        finished = on_dask(tasks, dask, perform, lambda why: Record(error=why))
    else:
        finished = in_processes(tasks, jobs or min(cores(), _MAX_DEFAULT_JOBS))
    with closing(finished), progress("Runs", len(tasks)) as advance:
        for key, record in finished:
            if redaction:
                redaction.add_to_mapping(record.pseudonyms)
            record.fingerprint = fingerprints[key]
            records[key] = journal.remember(key, record, desk / key)
            line = f"[{len(records)}/{len(runs)}] {runs[key][1]}: {_in_words(record)}"
            if say:
                say(line)
            else:
                advance(1)
                if record.error and redaction:  # the fleet will not tell the cause
                    _log.warning("%s", printable(line))
    shutil.rmtree(desk, ignore_errors=True)  # with what workers that died had begun
    return records


def _apart_from(out: str | os.PathLike[str] | None, runs: list[Run]) -> list[Run]:
    """On a second call, `*` also matches the output of the first."""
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
