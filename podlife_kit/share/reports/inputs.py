"""Reads a report's sources once, redacts them if asked, and lays them out for the notebooks."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.capture import store
from podlife_kit.core.capture.loading import load
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.render.views.names import matching
from podlife_kit.share.redaction.redactor import Redactor
from podlife_kit.share.reports.options import Request, listed

_FILES = {"source": "capture.podlife", "control": "control.podlife"}


@dataclass(frozen=True)
class Inputs:
    """Under redaction, only `plugins` and `read_from` hold anything original, and they must not be shown."""

    captures: Mapping[str, Capture]  # by the parameter that names each
    request: Request
    plugins: list[Path]

    @property
    def capture(self) -> Capture | None:
        return self.captures.get("source")

    @property
    def files(self) -> list[str]:
        return [_FILES[name] for name in self.captures]

    @property
    def read_from(self) -> list[Path]:
        return [*self.plugins, *(file for capture in self.captures.values() for file in capture.read_from)]

    @contextmanager
    def laid_out(self, folder: Path) -> Iterator[dict[str, object]]:
        """Saves the captures in `folder`, and yields the parameters for a notebook that runs there."""
        request = self.request
        saved = {name: store.save(capture, folder / _FILES[name]).name for name, capture in self.captures.items()}
        with ExitStack() as stack:
            plugins = self.plugins
            if request.redact and plugins:  # their own paths would be written into the notebook
                scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=folder, prefix=".plugins-")))
                copies = [shutil.copyfile(path, scratch / f"{number}.py") for number, path in enumerate(plugins)]
                plugins = [Path(scratch.name, copy.name) for copy in copies]
            options = {
                "logs": request.logs,
                "checks": request.checks,
                "settings": request.settings,
                "plugins": [path.as_posix() for path in plugins],
            }
            yield {**request.parameters, **saved, **{name: value for name, value in options.items() if value}}


def read_inputs(request: Request, given: Capture | None, redactor: Redactor | None) -> Inputs:
    """`given` holds the request's sources, filtered, where they have been read already."""
    captures = {}
    if given or request.sources:
        captures["source"] = given or load(request.sources, **request.filters)
    elif request.redact or any(request.filters.values()):
        raise PodlifeError("filters and redaction need a source. Name one, such as example:churn.")
    if control := listed(request.parameters.get("control") or None):
        captures["control"] = load(control, logs=request.logs)
    if capture := captures.get("source"):
        # Refuses an unknown name here, once. Otherwise each notebook would fail on it.
        matching(capture, workload=request.parameters.get("workload"), node=request.parameters.get("node"))
    plugins = [Path(path).absolute() for path in request.plugins]
    if redactor:
        captures = dict(zip(captures, redactor.captures(list(captures.values())), strict=True))
        request = replace(request.redacted(redactor), sources=["SOURCE"])
    return Inputs(captures, request, plugins)
