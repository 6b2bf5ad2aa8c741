"""A report's index, and the pages that it links to."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from podlife_kit.common.version import __version__
from podlife_kit.core.api import Result
from podlife_kit.core.render import views
from podlife_kit.core.render.views.evidence import window
from podlife_kit.core.render.views.html import Html
from podlife_kit.share.reports import pages
from podlife_kit.share.reports.execution import Executed
from podlife_kit.share.reports.folder import INDEX
from podlife_kit.share.reports.options import Request
from podlife_kit.share.reports.plan import notebook_for


def write_site(
    folder: Path,
    results: Sequence[Result],
    runs: Sequence[Executed],
    request: Request,
    batch: str | None,
    is_shipped: bool,
) -> None:
    """`results` holds the one result of a source, or one for each shipped case."""
    provenance, single_file = _provenance(results, request), request.single_file
    links = {run.name: f"#{quote(run.name)}" if single_file else f"{quote(run.name)}.html" for run in runs}
    index = pages.render(
        "index",
        results=results,
        is_shipped=is_shipped,
        runs=runs,
        links=links,
        previews={} if single_file else {run.name: _preview(run) for run in runs},
        link=lambda check: links.get(notebook_for(check)),
        views=views,
    )
    title = "Pod lifecycle report"
    menu = {**({"all runs": batch} if batch else {}), "findings": "#" if single_file else INDEX, **links}
    if single_file:
        chapters = pages.render("chapters", chapters={run.name: pages.notebook_html(run) for run in runs})
        has_charts = any(map(pages.has_charts, runs))
        pages.write_page(folder / INDEX, title, index + chapters + provenance, has_charts=has_charts, links=menu)
        return
    for run in runs:
        run.save(folder / f"{run.name}.ipynb")
        path, body = folder / f"{run.name}.html", pages.notebook_html(run) + provenance
        pages.write_page(path, run.title, body, has_charts=pages.has_charts(run), links=menu, here=run.name)
    pages.write_page(folder / INDEX, title, index + provenance, has_charts=False, links=menu, here="findings")


def _preview(run: Executed) -> str | None:
    return next((block.picture for block in pages.blocks(run, with_code=False) if block.picture), None)


def _provenance(results: Sequence[Result], request: Request) -> Html:
    """What a report was made from, and the command that makes it again."""
    thresholds = {check: values for result in results for check, values in result.parameters.items()}
    return pages.render(
        "provenance",
        sources=[(source, window(result.capture)) for result in results for source in result.capture.sources],
        request=request,
        thresholds=[
            f"{check}.{name}={value}" for check, values in thresholds.items() for name, value in values.items()
        ],
        version=__version__,
    )
