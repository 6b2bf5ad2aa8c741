"""The records and reports of finished runs, by which a batch resumes."""

import hashlib
import shutil
from collections.abc import Collection
from pathlib import Path

import msgspec

from podlife_kit.common.atomic import write_atomically
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.version import __version__
from podlife_kit.core.readers.files.paths import files_under
from podlife_kit.share.batches.plan import Run
from podlife_kit.share.batches.task import Record
from podlife_kit.share.reports.folder import INDEX, publish, remove_output, require_replaceable

RUNS = "runs"
_WITHHELD = "the cause may hold names, so it was shown only while the batch ran"


def report_page(run: Run) -> str:
    """Relative to the batch's folder."""
    return f"{RUNS}/{run.folder}/{INDEX}"


def fingerprint(run: Run, redaction: object = None) -> str | None:
    """Changes with the run's files, its options, its redaction and the kit. None where a result is never reused."""
    if any(source.startswith(("live:", "prometheus:")) for source in run.sources):
        return None
    try:
        files = [(file, file.stat()) for file in run.files()]
    except OSError:
        return None
    stamps = [(str(file), status.st_size, status.st_mtime_ns) for file, status in files]
    options = msgspec.json.encode(run.options, order="deterministic")
    return hashlib.sha256(ascii((__version__, run.sources, options, stamps, redaction)).encode()).hexdigest()


class RunStore:
    """Keeps `runs/NAME.json` and the report `runs/NAME/` for each run.

    A run that would replace an earlier result waits in `runs/.pending` until `settle`. So a batch that is stopped
    keeps what it finished, and the earlier fleet page still agrees with the reports that it links to.
    """

    def __init__(self, folder: Path, names: Collection[str], is_redacted: bool) -> None:
        self._runs = folder / RUNS
        self._aside = self._runs / ".pending"
        self._names = names
        self._is_redacted = is_redacted
        self._waiting: dict[str, Record] = {}

    def files_at_risk(self) -> list[Path]:
        names = [*self._names, *self._strays()]
        places = [self._aside, *(self._runs / f"{name}{ending}" for name in names for ending in ("", ".json"))]
        return [file for place in places for file in files_under(place)]

    def recall(self, name: str, wanted: str | None, needs_report: bool) -> Record | None:
        """The run's record, if it succeeded with all of the input whose fingerprint is `wanted`."""
        for place in (self._runs, self._aside):
            try:
                record = msgspec.json.decode((place / f"{name}.json").read_bytes(), type=Record)
            except (OSError, ValueError, msgspec.DecodeError):
                continue
            record.has_report = record.has_report and (place / name / INDEX).is_file()
            is_current = wanted is not None and record.fingerprint == wanted and not record.error and record.unread == 0
            if is_current and (record.has_report or not needs_report):
                if place == self._aside:
                    self._waiting[name] = record
                return record
        return None

    def remember(self, name: str, record: Record, report: Path) -> Record:
        """Takes over the folder `report`, and gives the record as it was stored."""
        (self._aside / f"{name}.json").unlink(missing_ok=True)  # or, after a crash, it would describe the new report
        if record.has_report:
            try:
                require_replaceable(self._runs / name, [file.name for file in report.glob("[!.]*") if file.is_file()])
                publish(report, self._aside / name)
            except PodlifeError as error:
                record.has_report, record.error = False, str(error)
        is_withheld = record.error and self._is_redacted
        stored = msgspec.structs.replace(record, error=_WITHHELD if is_withheld else record.error, pseudonyms={})
        write_atomically(self._aside / f"{name}.json", msgspec.json.encode(stored))
        if (self._runs / f"{name}.json").exists():
            self._waiting[name] = stored
        else:
            self._move_in(name, stored)
        return stored

    def settle(self) -> None:
        for name, record in self._waiting.items():
            self._move_in(name, record)
        for name in self._strays():
            (self._runs / f"{name}.json").unlink(missing_ok=True)
            remove_output(self._runs / name)
        shutil.rmtree(self._aside, ignore_errors=True)

    def _move_in(self, name: str, record: Record) -> None:
        if record.has_report:
            (self._runs / f"{name}.json").unlink(missing_ok=True)
            publish(self._aside / name, self._runs / name)
        (self._aside / f"{name}.json").replace(self._runs / f"{name}.json")

    def _strays(self) -> set[str]:
        """The runs of earlier batches, which a redacted folder must not keep."""
        entries = self._runs.glob("[!.]*") if self._is_redacted else ()
        names = {entry.stem for entry in entries if entry.suffix == ".json" or entry.is_dir()}
        return names.difference(self._names)
