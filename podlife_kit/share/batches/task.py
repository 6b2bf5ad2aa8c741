"""The work of one run. It is the same in a local process and on a Dask worker."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.version import __version__
from podlife_kit.core.api import check
from podlife_kit.core.capture.loading import load
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge.model import Metric, Severity, Verdict
from podlife_kit.core.render.plain import describe_skip
from podlife_kit.share.redaction.redactor import Redactor
from podlife_kit.share.reports.options import Options, Request

_REPORT_FAILED = "a notebook of its report failed; the report says why"


class Task(msgspec.Struct):
    sources: list[str]
    options: Options
    report: str | None = None  # the folder to write it in
    redact_key: str | None = None  # with None, nothing is redacted
    lists_pseudonyms: bool = False
    version: str = __version__


class Found(msgspec.Struct):
    """A finding, without the advice and evidence that its run's report has."""

    check: str
    severity: Severity
    namespace: str | None
    subject: str
    summary: str
    pods: list[str]
    nodes: list[str]
    start: datetime | None
    end: datetime | None
    cause: str | None
    how: str
    metrics: dict[str, Metric]


class Record(msgspec.Struct, kw_only=True, omit_defaults=True):
    """What came of a run. One that was read in part, or whose report failed, has both verdicts and an `error`."""

    error: str | None = None
    captured: datetime | None = None
    kubernetes: str | None = None
    pods: int | None = None
    events: int | None = None
    skipped: int | None = None
    unread: int | None = None  # those of the skipped parts that could hide trouble
    sha256: list[str | None] = []
    verdicts: dict[str, Verdict] = {}
    findings: list[Found] = []
    has_report: bool = False
    fingerprint: str | None = None  # of the input that this is the result of
    pseudonyms: dict[str, str] = {}  # with their originals, for the mapping; never stored


def perform(task: Task) -> Record:
    record, options = Record(), task.options
    redactor = Redactor(task.redact_key, options.plugins, options.settings) if task.redact_key else None
    try:
        if task.version != __version__:
            raise PodlifeError(f"the worker has podlife-kit {__version__}, and the batch {task.version}")
        capture = load(task.sources, **options.filters)
        shown = redactor.capture(capture) if redactor else capture
        settings = (options.redacted(redactor) if redactor else options).settings
        record = _record(shown, check(shown, options.checks, settings=settings, plugins=options.plugins).to_dict())
        record.error = _what_is_unread(capture)
        if task.report:
            _add_report(record, task, Path(task.report), capture, redactor)
    except PodlifeError as error:
        record.error = str(error)
    except (Exception, SystemExit, pl.exceptions.PanicException) as error:  # whatever it was, the other runs go on
        record.error = f"{type(error).__name__}: {error}"
    record.error = record.error and record.error.encode(errors="replace").decode()
    if redactor and task.lists_pseudonyms:
        record.pseudonyms = dict(redactor.originals)
    return record


def _add_report(record: Record, task: Task, folder: Path, capture: Capture, redactor: Redactor | None) -> None:
    from podlife_kit.share.reports.making import make_report  # slow to import, and optional

    # A batch that was stopped has removed the folder above, and its Dask workers must not make it again.
    if not folder.parent.is_dir():
        raise PodlifeError("its worker does not see the batch's folder, which the workers must share")
    request = Request(task.sources, redact=redactor is not None, **vars(task.options))
    report = make_report(request, capture, folder, redactor, batch="../../index.html")
    record.has_report = True
    if report.failed:
        record.error = "; ".join(filter(None, (record.error, _REPORT_FAILED)))


def _what_is_unread(capture: Capture) -> str | None:
    if not capture.losses:
        return None
    first, *others = capture.losses
    return f"read only in part: {describe_skip(first)}" + (f" (and {len(others):,} more)" if others else "")


def _record(capture: Capture, result: Mapping[str, Any]) -> Record:
    versions = capture.nodes["kubelet_version"].str.extract(r"^v?(\d+\.\d+)").drop_nulls()
    return Record(
        captured=capture.clock.now if capture.clock.dated else None,
        kubernetes=min(versions.mode(), default=None),
        pods=capture.counts["pods"],
        events=capture.counts["events"],
        skipped=len(capture.skipped),
        unread=len(capture.losses),
        sha256=[source.sha256 for source in capture.sources],
        verdicts={name: outcome["verdict"] for name, outcome in result["checks"].items()},
        findings=msgspec.convert(result["findings"], list[Found]),
    )
