"""A scenario that is a YAML file. docs/scenarios.md describes its keys."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self

from msgspec import Meta

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.cluster.image import IMAGE
from podlife_kit.testbed.cluster.programs import CURRENT, Release
from podlife_kit.testbed.cluster.settings import require_gate, require_kubelet_setting
from podlife_kit.testbed.experiments.confinement.bounds import Bounds
from podlife_kit.testbed.experiments.scenarios.document import YamlValue, read_documents
from podlife_kit.testbed.experiments.scenarios.scenario import ARMS, RUN_COLUMNS, Arm, Scenario, namespace_for
from podlife_kit.testbed.experiments.scenarios.steps import FAULTS, Step, read_step
from podlife_kit.testbed.experiments.stage import Stage
from podlife_kit.testbed.experiments.verdict import require_answerable

_KEYS = ("about", "parameters", "nodes", "steps", "bug", "control", "figures", "timers")
_KEYS_FOR_THE_CLUSTER = ("kubernetes", "since", "node_grace_s", "feature_gates", "kubelet_config")
_KEYS_FOR_THE_ATLAS = ("upstream", "finding")
_Nodes = Annotated[int, Meta(ge=1, le=9)]
_NodeGrace = Annotated[int, Meta(ge=10)]
_Parameter = str | bool | int | float


class FileScenario(Scenario):
    """Making one checks all of the file, with these values of its parameters."""

    def __init__(self, entry: YamlValue, given: Mapping[str, object], kubernetes: str | None = None) -> None:
        self._document = entry
        self._keys = entry.entries("a scenario", (*_KEYS, *_KEYS_FOR_THE_CLUSTER, *_KEYS_FOR_THE_ATLAS))
        if lacking := [key for key in ("steps", "bug") if key not in self._keys]:
            raise entry.mistake(f"a scenario needs the key {lacking[0]}")
        self._values = {name: _parameter(name, one) for name, one in self._named("parameters").items()} | dict(given)
        self.name, self.folder = entry.file.stem, entry.file.absolute().parent
        self.about, self.upstream, self.finding = (self._text(key) for key in ("about", "upstream", "finding"))
        self.kubernetes = kubernetes or _version(self._keys.get("kubernetes")) or CURRENT
        self.since = _version(self._keys.get("since"))
        self.arms = ARMS if "control" in self._keys else ("bug",)
        self._fill_in(IMAGE, Bounds(namespace_for(self.name), self.folder))

    @classmethod
    def read(cls, file: Path) -> Self:
        documents = read_documents(file)
        if len(documents) != 1:
            raise PodlifeError(f"{file}: must hold one scenario, and holds {len(documents)} YAML documents")
        try:
            scenario = cls(documents[0], {})
        except RecursionError:
            raise PodlifeError(f"{file}: is nested too deeply, or an alias refers to itself") from None
        scenario.in_arm("control")
        return scenario

    @property
    def parameters(self) -> dict[str, object]:
        return self._values

    def with_parameters(self, given: Mapping[str, object]) -> Self:
        return type(self)(self._document, self._values | self._typed(given), self.kubernetes)

    def in_arm(self, arm: Arm) -> Self:
        if arm == "bug" or "control" not in self._keys:
            return self
        entries = self._keys["control"].entries("control", (*self._values, "kubernetes"))
        if not entries:
            raise self._keys["control"].mistake("control must differ in something")
        kubernetes = _version(entries.pop("kubernetes", None)) or self.kubernetes
        values = self._values | {name: _parameter(name, entry) for name, entry in entries.items()}
        return type(self)(self._document, values, kubernetes)

    def require_fit_to_borrow(self, image: str) -> None:
        super().require_fit_to_borrow(image)
        self.with_parameters({})._fill_in(image, Bounds(namespace_for(self.name), self.folder, is_borrowed=True))

    def play(self, stage: Stage, arm: Arm) -> None:
        for step in self.steps_on(stage):
            step.perform(stage)

    def steps_on(self, stage: Stage) -> list[Step]:
        """With that stage's image and namespace."""
        filled = self.with_parameters({})
        filled._fill_in(stage.image, Bounds(stage.namespace, self.folder))
        return filled.steps

    def origin(self, arm: Arm) -> dict[str, str]:
        if arm == "bug":
            return super().origin(arm)
        changes = ", ".join(f"{name}={one.text(name)}" for name, one in self._keys["control"].entries(arm).items())
        return super().origin(arm) | {"setup": f"The same steps, with {changes}."}

    def node_grace(self) -> int | None:
        return self._node_grace_s

    def timers(self, arm: Arm) -> str:
        grace = self._node_grace_s and f"node monitor grace period {self._node_grace_s} s (normally 50 s)"
        return ", ".join(one for one in (grace, self._other_timers) if one) or super().timers(arm)

    def script(self) -> object:
        words = (word.split("=")[-1] for step in self.steps if step.verb == "kubectl" for word in step.call[1])
        files = [self._document.file.parent / word for word in words if len(word) < 100]
        contents = [file.read_bytes() for file in files if file.is_file()]
        return self.steps, self.nodes, self._node_grace_s, self._values, *contents, *self.settings.labels.items()

    def _fill_in(self, image: str, bounds: Bounds) -> None:
        """Reads the keys in which `${name}` stands for a value."""
        values = {"image": image, "namespace": bounds.namespace, **self._values}
        keys = {key: replace(entry, values=values) for key, entry in self._keys.items()}
        self.nodes = keys["nodes"].typed(_Nodes, "nodes must be from 1 to 9") if "nodes" in keys else 1
        grace = keys.get("node_grace_s")
        wanted = "node_grace_s must be 10 or more (or healthy nodes would look dead too)"
        self._node_grace_s: int | None = grace.typed(_NodeGrace, wanted) if grace else None
        self._other_timers = keys["timers"].text("timers") if "timers" in keys else None
        self.feature_gates = _settings(keys, "feature_gates", require_gate)
        self.kubelet_config = _settings(keys, "kubelet_config", require_kubelet_setting)
        self.steps = [step for one in keys["steps"].items("steps") if (step := read_step(one, self.nodes, bounds))]
        self.breaks_a_node = any(step.verb in FAULTS for step in self.steps)
        self.sends_traffic = any(step.verb == "traffic" for step in self.steps)
        self.bug = _query(keys["bug"], "bug")
        figures = self._named("figures")
        self.figures = {name: _query(replace(one, values=values), "figure") for name, one in figures.items()}

    def _named(self, key: str) -> dict[str, YamlValue]:
        entries = self._keys[key].entries(key) if key in self._keys and self._keys[key].node.value else {}
        for name in entries.keys() & RUN_COLUMNS:
            raise entries[name].mistake(f"the name {name} is taken; choose another")
        return entries

    def _text(self, key: str) -> str:
        return " ".join(self._keys[key].text(key).split()) if key in self._keys else ""


def _parameter(name: str, entry: YamlValue) -> object:
    return entry.typed(_Parameter, f"{name} must be text, a number or a truth value")


def _settings(keys: Mapping[str, YamlValue], key: str, require: Callable[[str, object], None]) -> dict[str, Any]:
    entries = keys[key].entries(key) if key in keys and keys[key].node.value else {}
    for name, entry in entries.items():
        with entry.blamed():
            require(name, entry.value())
    return {name: entry.value() for name, entry in entries.items()}


def _version(entry: YamlValue | None) -> str | None:
    if entry is None:
        return None
    with entry.blamed():
        return Release.named(entry.text("a version")).version


def _query(entry: YamlValue, purpose: str) -> str:
    with entry.blamed():
        require_answerable(query := entry.text(purpose).strip(), purpose)
    return query
