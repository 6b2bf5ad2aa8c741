"""Runs notebooks in this process, which spares a kernel's start-up, and reads their outputs back."""

import io
import sys
from dataclasses import dataclass

import nbformat
import polars as pl
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from markupsafe import Markup

from podlife_kit.core.render.views.html import CHART_TYPE, style
from podlife_kit.notebook.showing import Section
from podlife_kit.share.reports.execution import Executed
from podlife_kit.share.reports.library import find_notebook


@dataclass
class Run:
    executed: Executed
    variables: dict

    @property
    def outputs(self):
        return [output["data"] for cell in self.executed.node.cells for output in cell.get("outputs", ())]

    @property
    def texts(self):
        return [
            Markup(data["text/html"].removeprefix(style())).striptags() for data in self.outputs if "text/html" in data
        ]

    @property
    def charts(self):
        return [data[CHART_TYPE] for data in self.outputs if CHART_TYPE in data]

    @property
    def titles(self):
        return [title_of(spec) for spec in self.charts]


def fresh_shell():
    main = sys.modules["__main__"]
    shell = InteractiveShell.instance()
    sys.modules["__main__"] = main  # IPython puts its own there, from which later tests could not spawn a process.
    shell.reset()
    return shell


def run_here(name, edits=None, **parameters):
    """`edits` replace text in the cells, as a reader would."""
    shell = fresh_shell()
    shell.display_formatter.active_types = shell.display_formatter.format_types
    node = nbformat.read(find_notebook(name).path, as_version=4)
    for old, new in (edits or {}).items():
        assert any(old in cell.source for cell in node.cells), old
        for cell in node.cells:
            cell.source = cell.source.replace(old, new)
    for cell in node.cells:
        if cell.cell_type == "code":
            with capture_output() as captured:
                outcome = shell.run_cell(cell.source)
                if outcome.result is not None and not isinstance(outcome.result, Section):
                    display(outcome.result)  # a cell's value is printed, where a kernel would publish it
            outcome.raise_error()
            assert "Traceback" not in captured.stdout, captured.stdout  # IPython swallows errors of display
            assert not captured.stderr
            cell.outputs = [
                nbformat.v4.new_output("display_data", output.data, metadata=output.metadata or {})
                for output in captured.outputs
                if output.data
            ]
            if "parameters" in cell.metadata.get("tags", ()):
                shell.user_ns.update(parameters)
    return Run(Executed(name, node, None), dict(shell.user_ns))


def title_of(spec):
    return " ".join(spec["title"]["text"])


def notes_of(spec):
    return " ".join(spec["title"].get("subtitle", ()))


def rows_with(spec, *columns):
    """The rows of every dataset of a chart that has these columns."""
    frames = [pl.read_csv(io.StringIO(text), infer_schema_length=None) for text in spec["datasets"].values()]
    return [row for frame in frames if set(columns) <= set(frame.columns) for row in frame.to_dicts()]


_CUT_OFF = """() => {
  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  const edge = document.documentElement.clientWidth + 1;
  const beyond = [...document.querySelectorAll("main *:not(svg *, pre *)")].filter(
    (one) => one.getBoundingClientRect().right > edge
  );
  const scrolled = [...document.querySelectorAll(".pk-scroll")].filter((one) => one.scrollWidth > one.clientWidth + 1);
  const shrunk = [...document.querySelectorAll("svg.marks")].filter(
    (one) => one.getBoundingClientRect().width < 0.9 * one.getAttribute("width")
  );
  return [...beyond, ...scrolled, ...shrunk].map((one) => `${one.tagName}: ${one.textContent.slice(0, 60)}`);
}"""


def cut_off(page, width):
    """What does not fit once the window has that width: beyond its edge, behind a scroll bar, or shrunk."""
    page.set_viewport_size({"width": width, "height": 800})
    page.wait_for_timeout(400)  # charts are redrawn once resizing has paused
    if page.locator("figure.chart").count():
        page.wait_for_selector("body[data-charts]", timeout=120_000)
    return page.evaluate(_CUT_OFF)


def own_notebook(path, parameters, code):
    first = nbformat.v4.new_code_cell(parameters, metadata={"tags": ["parameters"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[first, nbformat.v4.new_code_cell(code)]), path)
    return path
