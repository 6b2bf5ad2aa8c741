"""`report`: from sources to a folder of pages."""

import os
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from podlife_kit.core.api import Result, check
from podlife_kit.core.capture.loading import SourceName, load
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.capture.selection import When, narrowed
from podlife_kit.core.checks.catalog import BUGS
from podlife_kit.share.redaction.redactor import Redactor
from podlife_kit.share.reports import plan
from podlife_kit.share.reports.execution import execute_all
from podlife_kit.share.reports.folder import INDEX, others_in_reach, replacing
from podlife_kit.share.reports.inputs import Inputs, read_inputs
from podlife_kit.share.reports.library import NotebookName, find_notebook
from podlife_kit.share.reports.options import listed
from podlife_kit.share.reports.provenance import provenance
from podlife_kit.share.reports.request import Request
from podlife_kit.share.reports.site import write_site

PathName = str | os.PathLike[str]


class Report(NamedTuple):
    page: Path  # index.html
    failed: list[str]  # the notebooks that stopped early


def report(
    sources_or_capture: Capture | SourceName | Iterable[SourceName] | None = None,
    *,
    out: PathName | None = None,
    notebooks: NotebookName | Iterable[NotebookName] | None = None,
    parameters: Mapping[str, object] | None = None,
    namespace: str | None = None,
    since: When = None,
    until: When = None,
    now: When = None,
    checks: str | Iterable[str] | None = None,
    settings: Mapping[str, object] | None = None,
    plugins: PathName | Iterable[PathName] = (),
    redact: bool = False,
    redact_key: str | None = None,
    redact_map: PathName | None = None,
    single_file: bool = False,
) -> Path:
    """Writes executed notebooks and pages that open offline, and returns the path of index.html.

    It runs triage, the notebook of each check that found something, and `notebooks`; with no source, it shows the
    shipped cases. `parameters` go to each notebook that declares them. `out` is by default a new folder under
    papermill_runs/. A notebook that fails is named on the index and in the log, and the others still run.
    """
    given = sources_or_capture if isinstance(sources_or_capture, Capture) else None
    request = Request(
        sources=[source.name for source in given.sources] if given else listed(sources_or_capture),
        notebooks=listed(notebooks),
        parameters=dict(parameters or {}),
        namespace=namespace,
        since=_as_text(since),
        until=_as_text(until),
        now=_as_text(now),
        checks=listed(checks),
        settings=dict(settings or {}),
        plugins=listed(plugins),
        redact=redact or redact_map is not None,
        single_file=single_file,
    )
    redactor = Redactor(redact_key, request.plugins, request.settings) if request.redact else None
    return make_report(request, given and narrowed(given, **request.filters), out, redactor, redact_map).page


def make_report(
    request: Request,
    given: Capture | None,
    out: PathName | None,
    redactor: Redactor | None,
    mapping: PathName | None = None,
    batch: str | None = None,
) -> Report:
    """`batch` is the address of the page that lists this report among others."""
    # A typo should not cost a long read.
    asked = [find_notebook(name) for name in request.notebooks]
    request = plan.validated(request, asked)
    inputs = read_inputs(request, given, redactor)
    results = _results(inputs, request)
    chosen = plan.choose(results[0] if inputs.capture else None, asked, request.checks)
    pieces = [f"{notebook.name}.{kind}" for notebook in chosen for kind in ("html", "ipynb")]
    files = [*inputs.read_from, *(notebook.path for notebook in chosen)]
    with replacing(out, [INDEX] if request.single_file else [INDEX, *pieces, *inputs.files], files) as draft:
        if redactor and mapping is not None:
            redactor.write_mapping(mapping)
        with ExitStack() as stack:
            desk = draft.path
            if request.single_file:
                desk = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=desk)))
            offered = stack.enter_context(inputs.laid_out(desk))
            if asked:
                stack.enter_context(others_in_reach(draft))
            runs = execute_all(
                [(one, plan.parameters_of(one, offered)) for one in chosen], desk, discreet=request.redact
            )
        write_site(
            draft.path,
            results,
            runs,
            provenance(results, inputs.request),
            request.single_file,
            batch,
            is_shipped=not inputs.capture,
        )
        draft.has_failed = any(run.error for run in runs)
    return Report((draft.set_aside or draft.folder) / INDEX, [run.name for run in runs if run.error])


def _as_text(time: When) -> str | None:
    return time.isoformat() if isinstance(time, datetime) else time


def _results(inputs: Inputs, request: Request) -> list[Result]:
    settings = inputs.request.settings
    if inputs.capture:
        return [check(inputs.capture, request.checks, settings=settings, plugins=request.plugins)]
    return [
        check(load(f"example:{bug}"), bug, settings=settings, plugins=request.plugins)
        for bug in BUGS
        if bug in (request.checks or BUGS)
    ]
