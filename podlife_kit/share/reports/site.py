"""A report's index, and the pages that it links to."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote

from podlife_kit.common.version import __version__
from podlife_kit.core.api import Result
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.render import views
from podlife_kit.core.render.views.evidence import window
from podlife_kit.core.render.views.html import Html
from podlife_kit.share.reports import pages
from podlife_kit.share.reports.execution import Executed
from podlife_kit.share.reports.folder import INDEX
from podlife_kit.share.reports.links import TRIAGE, Links, Place
from podlife_kit.share.reports.options import Request
from podlife_kit.share.reports.plan import notebook_for

_TITLE = "Pod lifecycle report"


def write_site(
    folder: Path,
    results: Sequence[Result],
    runs: Sequence[Executed],
    request: Request,
    batch: str | None,
    examples: Mapping[str, Capture] | None,
) -> None:
    """`results` holds the one result of a source, or one for each shipped case.

    Where no source was given, `examples` has the one that each notebook fell back on.
    """
    single_file, is_shipped = request.single_file, examples is not None
    addresses = {run.name: f"#{quote(run.name)}" if single_file else f"{quote(run.name)}.html" for run in runs}
    bodies = {run.name: pages.notebook_html(run) for run in runs}
    links = Links.among(bodies, _timeline_places(runs), single_file)
    for name, body in bodies.items():
        shares_timeline = examples is None or examples.get(name) is examples.get(TRIAGE)
        bodies[name] = links.filled_in(body, name, shares_timeline=shares_timeline)
    index = pages.render(
        "index",
        results=results,
        is_shipped=is_shipped,
        runs=runs,
        links=addresses,
        previews={} if single_file else {run.name: _preview(run) for run in runs},
        link=lambda check: addresses.get(notebook_for(check)),
        views=views,
    )
    index = links.filled_in(index, None, shares_timeline=not is_shipped)
    footer, checked = partial(_provenance, results, request), [result.capture for result in results]
    menu = {**({"all runs": batch} if batch else {}), "findings": "#" if single_file else INDEX, **addresses}
    if single_file:
        body = index + pages.render("chapters", chapters=bodies) + footer([*checked, *(examples or {}).values()])
        pages.write_page(folder / INDEX, _TITLE, body, has_charts=any(map(pages.has_charts, runs)), links=menu)
        return
    for run in runs:
        run.save(folder / f"{run.name}.ipynb")
        shown = checked if examples is None else [examples[run.name]] if run.name in examples else []
        path, body = folder / f"{run.name}.html", bodies[run.name] + footer(shown)
        pages.write_page(path, run.title, body, has_charts=pages.has_charts(run), links=menu, here=run.name)
    pages.write_page(folder / INDEX, _TITLE, index + footer(checked), has_charts=False, links=menu, here="findings")


def _timeline_places(runs: Sequence[Executed]) -> list[Place]:
    parts = (part for run in runs if run.name == TRIAGE for part in pages.blocks(run, with_code=False))
    charts = (part.content for part in parts if part.kind == "chart")
    return [place for chart in charts for place in chart.get("usermeta", {}).get("places", ())]


def _preview(run: Executed) -> str | None:
    return next((block.picture for block in pages.blocks(run, with_code=False) if block.picture), None)


def _provenance(results: Sequence[Result], request: Request, captures: Sequence[Capture]) -> Html:
    """What a page was made from, and the command that makes the report again."""
    sources = {
        (source.name, source.sha256, window(capture)): None for capture in captures for source in capture.sources
    }
    thresholds = {check: values for result in results for check, values in result.parameters.items()}
    return pages.render(
        "provenance",
        sources=list(sources),
        request=request,
        thresholds=[
            f"{check}.{name}={value}" for check, values in thresholds.items() for name, value in values.items()
        ],
        version=__version__,
    )
