"""A scenario file as plain data, which can be changed, written out short, and run."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.experiments.scenarios.document import YamlValue, read_documents
from podlife_kit.testbed.experiments.scenarios.file import FileScenario
from podlife_kit.testbed.experiments.stage import Json

Document = dict[str, Any]

PODS_FOR_A_RACE = 8  # If a race hits one pod in two, it spares all of these once in 256 runs.
_WIDTH = 120
_FITS_A_LINE = 90  # characters, which leaves room for the indent
_DEPTH_OF_A_STEP = 2


def read(file: Path) -> Document:
    """With its manifest files taken in, so that it stands alone."""
    FileScenario.read(file)  # refuses a mistake with its line
    entries = read_documents(file)[0].entries("a scenario")
    document = {key: entry.value() for key, entry in entries.items() if entry.node.value}
    for holder, its_entries in ((document, entries), (document.get("control"), _entries_of(entries.get("control")))):
        for key in its_entries.keys() & {"kubernetes", "since"}:  # As a number, 1.30 would be 1.3.
            holder[key] = its_entries[key].text(key)  # type: ignore[index]
    for step in document["steps"]:
        if "apply" in step:
            step["apply"] = list(_objects(step["apply"], file.parent, document.get("parameters", {})))
    return document


def _entries_of(entry: YamlValue | None) -> dict[str, YamlValue]:
    return entry.entries("control") if entry else {}


def _objects(applied: Any, folder: Path, parameters: Json) -> Iterator[Json]:
    if isinstance(applied, str):
        name = re.sub(r"\$\{([\w-]+)\}", lambda match: str(parameters[match[1]]), applied)
        applied = [one.value() for one in read_documents(folder / name)]
    if isinstance(applied, dict) and "items" not in applied:
        yield applied
        return
    for one in applied["items"] if isinstance(applied, dict) else applied:
        yield from _objects(one, folder, parameters)


def require_new(file: Path) -> None:
    if file.exists() or file.is_symlink():
        raise PodlifeError(f"{file}: exists already. Choose another name.")


def objects_of(step: Json) -> list[Json]:
    applied = step.get("apply", [])
    return applied if isinstance(applied, list) else [applied]


def scenario_of(document: Document, file: Path) -> FileScenario:
    """As if it stood in that file."""
    (root,) = yaml.compose_all(yaml.dump(document, Dumper=yaml.CSafeDumper, sort_keys=False), yaml.CSafeLoader)
    return FileScenario(YamlValue(file, root), {})


class _Dumper(yaml.SafeDumper):
    ANCHOR_TEMPLATE = "same%d"

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        """A list stands in from its key."""
        super().increase_indent(flow, False)


def text_of(document: Document) -> str:
    """What is short goes on one line, and what is there twice is written once."""
    root = yaml.representer.SafeRepresenter(sort_keys=False).represent_data(document)
    _lay_out(root, 0, set())
    text: str = yaml.serialize(root, Dumper=_Dumper, width=_WIDTH, allow_unicode=True)
    return text


def _lay_out(node: yaml.Node, depth: int, seen: set[int]) -> int:
    """Gives about how many characters it takes."""
    if not isinstance(node, yaml.CollectionNode):
        return len(node.value) + 2
    if id(node) in seen:
        return len("*same1")
    seen.add(id(node))
    children = [one for pair in node.value for one in pair] if isinstance(node, yaml.MappingNode) else node.value
    size = 2 + sum(_lay_out(child, depth + 1, seen) for child in children)
    node.flow_style = depth > _DEPTH_OF_A_STEP and size <= _FITS_A_LINE
    return size


def with_pods(document: Document, count: int) -> Document | None:
    """With so many copies of its pod, each of which is another chance for a race.

    None where copies could change its meaning: it has other objects, a step that names the pod, or a query.
    """
    pods = [one for step in document["steps"] for one in objects_of(step)]
    applies = [step for step in document["steps"] if "apply" in step]
    others = [step for step in document["steps"] if "apply" not in step]
    is_alike = all(one["kind"] == "Pod" and _renamed(one, "") == _renamed(pods[0], "") for one in pods)
    if len(applies) != 1 or not is_alike or " " in document["bug"] or any("until" in step for step in others):
        return None
    names = [str(one["metadata"].get("name")) for one in pods]
    if set(names) & set(re.findall(r"[\w.${}-]+", " ".join(str(step.get("kubectl")) for step in others))):
        return None
    copies = [pods[0], *(_renamed(pods[0], f"{names[0]}-{number}") for number in range(2, count + 1))]
    applying = applies[0] | {"apply": copies if count > 1 else pods[0]}
    return document | {"steps": [applying if "apply" in step else step for step in document["steps"]]}


def _renamed(pod: Json, name: str) -> Json:
    return pod | {"metadata": pod["metadata"] | {"name": name}}
