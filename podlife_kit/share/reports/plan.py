"""Which notebooks a report runs, and with which parameters."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.common.units import typed_as
from podlife_kit.core.api import Result
from podlife_kit.core.checks.catalog import CHECKS
from podlife_kit.core.checks.catalog import choose as choose_checks
from podlife_kit.share.reports.library import Notebook, find_notebook
from podlife_kit.share.reports.options import Request

STANDARD = ("triage", *dict.fromkeys(check.notebook for check in CHECKS.values()), "latency")


def notebook_for(check: str) -> str:
    """The notebook that shows a check's findings."""
    return CHECKS[check].notebook if check in CHECKS else "triage"


def choose(result: Result | None, asked: Sequence[Notebook], checks: Sequence[str]) -> list[Notebook]:
    """Triage, the notebook of each check that found something, and those asked for.

    With no result, those of `checks`, or all.
    """
    found = [name for name, verdict in result.verdicts.items() if verdict == "found"] if result else checks
    named = {notebook.name: notebook for notebook in asked}
    wanted = {"triage", *map(notebook_for, found), *named} if result or checks else {*STANDARD, *named}
    return [named.get(name) or find_notebook(name) for name in dict.fromkeys([*STANDARD, *named]) if name in wanted]


def validated(request: Request, asked: Sequence[Notebook]) -> Request:
    """Refuses unknown names, and gives each parameter its type."""
    choose_checks(request.checks, request.settings, request.plugins)
    _require_distinct(asked)
    return replace(request, parameters=_typed(request.parameters, asked))


def _require_distinct(asked: Sequence[Notebook]) -> None:
    """Each notebook's name becomes the name of its page."""
    paths: dict[str, object] = {"index": None}
    for notebook in asked:
        if paths.setdefault(notebook.name.lower(), notebook.path) != notebook.path:
            raise PodlifeError(f"{notebook.path}: the report already has a page named {notebook.name}. Rename it.")


def _typed(given: Mapping[str, object], asked: Sequence[Notebook]) -> dict[str, object]:
    """Text becomes a number or a truth value only where the notebook's default is one."""
    notebooks = [*map(find_notebook, STANDARD), *asked]
    defaults = {name: value for notebook in notebooks for name, value in notebook.defaults.items()}
    options = {"source": "SOURCE", "checks": "--check", "settings": "--set", "plugins": "--plugin"}
    options |= {name: f"--{name}" for name in ("namespace", "since", "until", "now", "logs")}
    for name in given:
        if name in options:
            raise PodlifeError(f"{name} applies to the whole report. Give it as {options[name]}, not as a parameter.")
        if name not in defaults:
            raise not_among("parameter", name, defaults.keys() - options.keys())
    return {
        **given,
        **{name: typed_as(defaults[name], value, name) for name, value in given.items() if isinstance(value, str)},
    }


def parameters_of(notebook: Notebook, offered: Mapping[str, object]) -> dict[str, object]:
    """Those of the offered parameters that the notebook declares."""
    taken = {name: value for name, value in offered.items() if name in notebook.defaults}
    if "plugins" not in notebook.defaults and isinstance(settings := taken.get("settings"), dict):
        taken["settings"] = {name: value for name, value in settings.items() if name.partition(".")[0] in CHECKS}
    return taken
