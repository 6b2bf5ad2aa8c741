"""Checks of the user's own: declared like the built-in ones, or plain functions that return an Outcome."""

import inspect
import os
import runpy
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import CodeType

from msgspec import Struct

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge.declaration import Check, defaults_of, words_in
from podlife_kit.core.judge.model import SEVERITIES, Finding, Outcome
from podlife_kit.core.judge.verdicts import blind_spot

Plugin = str | os.PathLike[str] | Callable[..., Outcome] | Check


class CheckFunction(Struct, frozen=True):
    """Its name names the check, and its keyword arguments are the check's parameters."""

    function: Callable[..., Outcome]

    @property
    def name(self) -> str:
        return self.function.__name__.removeprefix("check_").replace("_", "-")

    @property
    def defaults(self) -> dict[str, object]:
        return defaults_of(self.function)

    @property
    def words(self) -> set[str]:
        """It declares none, so those in its code stand in."""
        code = getattr(self.function, "__code__", None)
        constants = [getattr(self.function, "__globals__", {}).get(name) for name in code.co_names] if code else []
        return words_in(" ".join(_texts([code, *constants, *self.defaults.values()])))

    def run(self, capture: Capture, **parameters: object) -> Outcome:
        with blamed_on(f"check {self.name} failed", self.function):
            outcome = self.function(capture, **parameters)
        if not isinstance(outcome, Outcome) or not all(
            isinstance(finding, Finding) and finding.severity in SEVERITIES for finding in outcome.findings
        ):
            raise PodlifeError(f"check {self.name} must return an Outcome of Findings that are error, warning or info")
        findings = [self._tidied(finding) for finding in outcome.findings if _is_in_span(finding, capture)]
        blind = blind_spot(capture)
        return replace(outcome, findings=findings, unknown=outcome.unknown or (blind and f"Cannot tell: {blind}."))

    def _tidied(self, finding: Finding) -> Finding:
        for name, value in finding.metrics.items():
            if value is not None and not hasattr(value, "__float__"):
                raise PodlifeError(f"check {self.name}: the metric {name} is {value!r}, which is not a number")
        pods, nodes, steps = (
            [one] if isinstance(one, str) else one for one in (finding.pods, finding.nodes, finding.next_steps)
        )
        return replace(finding, check=self.name, pods=pods, nodes=nodes, next_steps=steps)


def checks_in(plugins: Plugin | Iterable[Plugin]) -> list[Check | CheckFunction]:
    found: list[Check | CheckFunction] = []
    for plugin in [plugins] if isinstance(plugins, str | os.PathLike | Check) or callable(plugins) else plugins:
        if isinstance(plugin, Check):
            found.append(plugin)
        else:
            found += [CheckFunction(plugin)] if callable(plugin) else _in_file(Path(plugin))
    return found


@contextmanager
def blamed_on(what: str, code: Callable[..., object] | Path) -> Iterator[None]:
    """Reports a mistake in a plugin with the plugin's own line."""
    try:
        yield
    except Exception as error:
        file = str(code) if isinstance(code, Path) else getattr(getattr(code, "__code__", None), "co_filename", "")
        own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
        where = f"\n  line {own[-1].lineno} of {Path(file).name}: {own[-1].line}" if own else ""
        raise PodlifeError(f"{what}: {type(error).__name__}: {error}{where}") from error


def _in_file(path: Path) -> list[Check | CheckFunction]:
    if not path.is_file():
        raise PodlifeError(f"{path}: no such file")
    with blamed_on(f"{path}: failed to load", path):
        names = runpy.run_path(str(path))
    declared = [value for value in names.values() if isinstance(value, Check)]
    functions = [value for name, value in names.items() if name.startswith("check_") and inspect.isfunction(value)]
    if not declared and not functions:
        raise PodlifeError(f"{path}: defines no Check, and no function named check_*")
    return [*declared, *(CheckFunction(one) for one in functions if all(one is not check.rows for check in declared))]


def _texts(values: Sequence[object]) -> Iterator[str]:
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, CodeType | tuple | list | set | frozenset):
            yield from _texts(value.co_consts if isinstance(value, CodeType) else list(value))


def _is_in_span(finding: Finding, capture: Capture) -> bool:
    starts_late = capture.until and finding.start and finding.start > capture.until
    ends_early = capture.since and finding.end and finding.end < capture.since
    return not (starts_late or ends_early)
