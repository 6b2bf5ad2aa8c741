"""Turns executed notebooks into HTML pages that need no network."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.highlight import Highlight2HTML
from nbconvert.filters.markdown_mistune import markdown2html_mistune

from podlife_kit.common.version import __version__
from podlife_kit.core.render.views.html import CHART_TYPE, Html, style, templates
from podlife_kit.share.reports.execution import Executed, execute_all
from podlife_kit.share.reports.folder import FailedPageError
from podlife_kit.share.reports.library import NotebookName, find_notebook
from podlife_kit.share.reports.vega import vega_script

_TEMPLATES = Path(__file__).with_name("templates")
_PICTURES = ("image/png", "image/jpeg")


@dataclass(frozen=True)
class PagePart:
    """A piece of a page. `kind` is markup, code, text, error, picture or chart."""

    kind: str
    content: Any
    picture: str | None = None  # a data URL
    caption: Sequence[str] = ()  # a chart's title, and then its notes


def run_notebook(
    notebook: NotebookName,
    parameters: Mapping[str, object],
    page: str | os.PathLike[str],
    *,
    discreet: bool = False,
) -> Path:
    """Runs a notebook, by name or path, in the folder of `page`. Writes that page, and NAME.ipynb beside it.

    If the notebook fails, both are written as far as it came, and the error says why.
    """
    path = Path(page)
    [executed] = execute_all([(find_notebook(notebook), parameters)], path.parent, discreet=discreet)
    executed.save(path.with_name(f"{executed.name}.ipynb"))
    write_page(path, executed.title, notebook_html(executed), has_charts=has_charts(executed))
    if executed.error:
        raise FailedPageError(f"the notebook {executed.name} failed: {executed.error}")
    return path


def render(template: str, **values: object) -> Html:
    return Html(templates(_TEMPLATES).get_template(f"{template}.html").render(values))


def notebook_html(executed: Executed) -> Html:
    return render("notebook", blocks=list(blocks(executed)), error=executed.error)


def write_page(
    path: Path, title: str, body: Html, *, has_charts: bool, links: Mapping[str, str] | None = None, here: str = ""
) -> None:
    """`links` are the report's pages by name, and `here` is this one's."""
    page = render(
        "page",
        title=title,
        body=body,
        links=links or {},
        here=here,
        has_code='class="code"' in body.markup,
        style=Markup(style()),
        vega=vega_script() if has_charts else None,
        version=__version__,
    )
    path.write_text(page.markup, encoding="utf-8")


def has_charts(executed: Executed) -> bool:
    outputs = (output for cell in executed.node.cells for output in cell.get("outputs", ()))
    return any(CHART_TYPE in output.get("data", ()) for output in outputs)


def blocks(executed: Executed, *, with_code: bool = True) -> Iterator[PagePart]:
    highlight = Highlight2HTML(pygments_lexer="python")  # type: ignore[no-untyped-call]
    for cell in executed.node.cells:
        if cell.cell_type == "markdown":
            yield _prose(cell.source)
        elif cell.cell_type == "code":
            if with_code:
                yield PagePart("code", Markup(highlight(cell.source)))
            yield from map(_output, cell.outputs)


def _prose(markdown: str) -> PagePart:
    return PagePart("markup", Markup(markdown2html_mistune(markdown)))


def _output(output: Any) -> PagePart:
    if output.output_type == "error":
        return PagePart("error", strip_ansi("\n".join(output.traceback)).splitlines())  # type: ignore[no-untyped-call]
    data = output.get("data", {})
    picture = next((f"data:{kind};base64,{''.join(data[kind].split())}" for kind in _PICTURES if kind in data), None)
    if CHART_TYPE in data:
        return _chart(dict(data[CHART_TYPE]), picture)
    if markup := data.get("text/html", data.get("image/svg+xml")):
        return PagePart("markup", Markup(markup.removeprefix(style())))
    if "text/markdown" in data:
        return _prose(data["text/markdown"])
    if picture:
        return PagePart("picture", None, picture)
    text = output.get("text", data.get("text/plain", ""))
    return PagePart("text", strip_ansi(text).splitlines())  # type: ignore[no-untyped-call]


def _chart(spec: dict[str, Any], picture: str | None) -> PagePart:
    """The title moves out of the chart and into the page, where it can wrap."""
    title = spec.pop("title", {})
    parts = (title.get("text"), title.get("subtitle")) if isinstance(title, dict) else (title, None)
    return PagePart(
        "chart", spec, picture, [" ".join(part) if isinstance(part, list) else part for part in parts if part]
    )
