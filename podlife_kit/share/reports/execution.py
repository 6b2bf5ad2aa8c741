"""Runs notebooks through papermill."""

import logging
import re
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from papermill.engines import papermill_engines
from papermill.iorw import load_notebook_node
from papermill.parameterize import parameterize_notebook

from podlife_kit.common.progress import progress
from podlife_kit.common.workers import cores, wake_on_ctrl_c
from podlife_kit.core.render.plain import printable
from podlife_kit.share.reports.kernels import NAME, Kernels
from podlife_kit.share.reports.library import Notebook
from podlife_kit.share.reports.vega import vega_script

_log = logging.getLogger(__name__)
logging.getLogger("papermill").addHandler(logging.NullHandler())  # a failure is reported once, below

_KERNEL_PATIENCE_S = 180


@dataclass(frozen=True)
class Executed:
    """A notebook with its outputs, as far as it came. `error` says in one line why it stopped."""

    name: str
    node: Any
    error: str | None

    @property
    def title(self) -> str:
        """The first heading."""
        prose = "\n".join(cell.source for cell in self.node.cells if cell.cell_type == "markdown")
        return heading[1] if (heading := re.search(r"^# +(.+)", prose, re.MULTILINE)) else self.name

    def save(self, path: Path) -> None:
        path.write_text(nbformat.writes(self.node) + "\n", encoding="utf-8")  # type: ignore[no-untyped-call]


def execute_all(
    notebooks: Sequence[tuple[Notebook, Mapping[str, object]]], folder: Path, *, discreet: bool = False
) -> list[Executed]:
    """Runs each notebook with its parameters, in a kernel that works in `folder`.

    With `discreet`, tracebacks and warnings are dropped: they name local paths.
    """
    wake_on_ctrl_c()
    pool, kernels = ThreadPoolExecutor(cores()), Kernels(folder)
    try:
        with progress("Running notebooks", len(notebooks)) as advance:
            runs = [pool.submit(execute, *notebook, folder, kernels, discreet) for notebook in notebooks]
            vega_script()  # built while the kernels start
            advance(0)
            for finished in as_completed(runs):
                if error := finished.result().error:
                    _log.warning("The notebook %s failed: %s", finished.result().name, printable(error))
                advance(1)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        kernels.close()
        pool.shutdown()
    return [finished.result() for finished in runs]


def execute(
    notebook: Notebook, parameters: Mapping[str, object], folder: Path, kernels: Kernels, discreet: bool
) -> Executed:
    # papermill's own entry point treats paths as format strings, and changes the whole process's directory.
    node = nbformat.v4.new_notebook()  # type: ignore[no-untyped-call]
    try:
        node = load_notebook_node(nbformat.read(notebook.path, as_version=4))  # type: ignore[no-untyped-call]
        if parameters:
            node = parameterize_notebook(node, dict(parameters), kernel_name=NAME, language="python")
        # A user's notebook may change a library's settings, which the next notebook must not inherit.
        with kernels.lend(is_shared=notebook.is_shipped) as kernel:
            papermill_engines.execute_notebook_with_engine(
                None,
                node,
                kernel_name=NAME,
                km=kernel,
                progress_bar=False,
                record_timing=False,
                start_timeout=_KERNEL_PATIENCE_S,
            )
        failures = [output for output in _outputs(node) if output.output_type == "error" and _stopped(node)]
        error = f"{failures[-1].ename}: {failures[-1].evalue}".removeprefix("PodlifeError: ") if failures else None
    except Exception as failure:  # a kernel that died or never started must not take the other notebooks with it
        error = f"{type(failure).__name__}: {failure}"
    if discreet:
        _drop_diagnostics(node, folder)
        error = error and _without_paths(error, folder)
    return Executed(notebook.name, node, error)


def _outputs(node: Any) -> list[Any]:
    return [output for cell in node.cells for output in cell.get("outputs", ())]


def _stopped(node: Any) -> bool:
    return bool(node.metadata.papermill.get("exception"))


def _drop_diagnostics(node: Any, folder: Path) -> None:
    for cell in node.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    for output in _outputs(node):
        if output.output_type == "error":
            output.evalue = _without_paths(output.evalue, folder)
            output.traceback = [f"{output.ename}: {output.evalue}"]


def _without_paths(text: str, folder: Path) -> str:
    places = (folder.resolve(), folder.absolute(), Path(sys.prefix), Path(__file__).parents[3], Path.home())
    for place in sorted((str(place) for place in places if place.name), key=len, reverse=True):
        text = text.replace(place, "…")
    return text
