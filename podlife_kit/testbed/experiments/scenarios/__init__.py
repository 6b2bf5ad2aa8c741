"""Finds a scenario: a shipped one by its name, or the user's by its file."""

import inspect
import os
import runpy
from pathlib import Path

from podlife_kit.common.atomic import write_atomically
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.shipped import shipped_folder
from podlife_kit.core.judge.plugins import blamed_on
from podlife_kit.testbed.experiments.scenarios.churn import Churn
from podlife_kit.testbed.experiments.scenarios.file import FileScenario
from podlife_kit.testbed.experiments.scenarios.quota_stall import QuotaStall
from podlife_kit.testbed.experiments.scenarios.rollout_availability import RolloutAvailability
from podlife_kit.testbed.experiments.scenarios.scenario import RUN_COLUMNS, Scenario
from podlife_kit.testbed.experiments.verdict import require_answerable

ScenarioName = str | os.PathLike[str] | Scenario

# These emulate a controller. All others are files.
_CLASSES = {one.name: one for one in (Churn(), QuotaStall(), RolloutAvailability())}


def shipped_files() -> dict[str, Path]:
    return {file.stem: file for file in sorted(shipped_folder("data").glob("scenarios/*.yaml"))}


def find_scenario(name: ScenarioName) -> Scenario:
    if isinstance(name, Scenario):
        return _validated(name)
    if isinstance(name, str) and name in _CLASSES:
        return _CLASSES[name]
    files = shipped_files()
    path = files[name] if isinstance(name, str) and name in files else Path(name).expanduser()
    if not path.suffix and not path.is_file():
        shipped = ", ".join([*_CLASSES, *files])
        raise PodlifeError(f"There is no scenario {os.fspath(name)!r}; choose from {shipped}, or name a file.")
    return _validated(_in_python_file(path)) if path.suffix == ".py" else FileScenario.read(path)


def write_template(name: str, folder: Path | None) -> Path:
    """A commented scenario to start from."""
    path = Path(folder or "", name if name.endswith((".yaml", ".yml")) else f"{name}.yaml").expanduser()
    if path.exists() or path.is_symlink():
        raise PodlifeError(f"{path}: exists already. Choose another name.")
    write_atomically(path, Path(__file__).with_name("template.yaml").read_bytes())
    return path


def _in_python_file(path: Path) -> Scenario:
    with blamed_on(f"{path}: failed to load", path):
        defined = runpy.run_path(str(path), run_name="scenario").values()
        classes = [one for one in defined if inspect.isclass(one) and one.__module__ == "scenario"]
        scenarios: list[Scenario] = [one() for one in classes if issubclass(one, Scenario)]
    if len(scenarios) != 1:
        raise PodlifeError(f"{path}: must define one subclass of Scenario, and defines {len(scenarios)}.")
    return scenarios[0]


def _validated(scenario: Scenario) -> Scenario:
    if isinstance(scenario, FileScenario):
        return scenario
    try:
        if lacking := [name for name in ("name", "bug") if not hasattr(scenario, name)]:
            raise PodlifeError(f"it needs the attribute {lacking[0]}")
        if taken := [name for name in (*scenario.parameters, *scenario.figures) if name in RUN_COLUMNS]:
            raise PodlifeError(f"the name {taken[0]} is taken; choose another")
        require_answerable(scenario.bug, "bug")
        for query in scenario.figures.values():
            require_answerable(query, "figure")
    except PodlifeError as error:
        raise PodlifeError(f"{type(scenario).__name__}: {error}") from None
    return scenario
