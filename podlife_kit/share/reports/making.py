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
from podlife_kit.core.capture.source_options import When
from podlife_kit.core.checks.catalog import BUGS
from podlife_kit.share.redaction.redactor import Redactor
from podlife_kit.share.reports import plan
from podlife_kit.share.reports.execution import Executed, execute_all
from podlife_kit.share.reports.folder import INDEX, Draft, others_in_reach, replacing
from podlife_kit.share.reports.inputs import Inputs, read_inputs
from podlife_kit.share.reports.library import Notebook, NotebookName, find_notebook
from podlife_kit.share.reports.options import Request, listed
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
    logs: bool = False,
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
        logs=logs,
        checks=listed(checks),
        settings=dict(settings or {}),
        plugins=listed(plugins),
        redact=redact or redact_map is not None,
        single_file=single_file,
    )
    redactor = Redactor(redact_key, request.plugins, request.settings) if request.redact else None
    return make_report(request, given and load(given, **request.filters), out, redactor, redact_map).page


def make_report(
    request: Request,
    given: Capture | None,
    out: PathName | None,
    redactor: Redactor | None,
    mapping: PathName | None = None,
    batch: str | None = None,
) -> Report:
    """`batch` is the address of the page that lists this report among others."""
    # Names are checked first, so that a typo does not cost a long read.
    asked = [find_notebook(name) for name in request.notebooks]
    request = plan.validated(request, asked)
    inputs = read_inputs(request, given, redactor)
    results = _results(inputs, request)
    chosen = plan.choose(results[0] if inputs.capture else None, asked, request.checks)
    read = [*inputs.read_from, *(notebook.path for notebook in chosen)]
    with replacing(out, _files_to_write(chosen, inputs), read) as draft:
        if redactor and mapping is not None:
            redactor.write_mapping(mapping)
        runs = _execute(chosen, inputs, draft, has_own_notebooks=bool(asked))
        write_site(draft.path, results, runs, inputs.request, batch, None if inputs.capture else _examples(chosen))
        draft.has_failed = any(run.error for run in runs)
    return Report((draft.set_aside or draft.folder) / INDEX, [run.name for run in runs if run.error])


def _files_to_write(notebooks: list[Notebook], inputs: Inputs) -> list[str]:
    if inputs.request.single_file:
        return [INDEX]
    pages = [f"{notebook.name}.{kind}" for notebook in notebooks for kind in ("html", "ipynb")]
    return [INDEX, *pages, *inputs.files]


def _execute(notebooks: list[Notebook], inputs: Inputs, draft: Draft, *, has_own_notebooks: bool) -> list[Executed]:
    """Runs the notebooks beside the saved captures. For a single file, that is in a folder which then goes."""
    with ExitStack() as stack:
        working_folder = draft.path
        if inputs.request.single_file:
            working_folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=draft.path)))
        offered = stack.enter_context(inputs.laid_out(working_folder))
        if has_own_notebooks:
            stack.enter_context(others_in_reach(draft))
        calls = [(notebook, plan.parameters_of(notebook, offered)) for notebook in notebooks]
        return execute_all(calls, working_folder, discreet=inputs.request.redact)


def _examples(notebooks: list[Notebook]) -> dict[str, Capture]:
    """The shipped case that each of the kit's notebooks shows by default. Only those that load a capture take `now`."""
    names = {one.name: str(one.defaults["source"]) for one in notebooks if one.is_shipped and "now" in one.defaults}
    captures = {example: load(example) for example in set(names.values())}
    return {name: captures[example] for name, example in names.items()}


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
