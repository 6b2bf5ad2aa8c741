"""The ways to make a scenario smaller: a step, an object, a container, a field or a statement less."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from podlife_kit.testbed.experiments.scenarios.steps import FAULTS
from podlife_kit.testbed.experiments.stage import Json
from podlife_kit.testbed.hunt.documents import Document, objects_of
from podlife_kit.testbed.hunt.plan import FOREVER_S

Place = tuple[str | int, ...]  # the keys that lead to a value; below a script, the number of a statement

_NEEDED = {"apiVersion", "kind", "name", "image", "selector", "labels"}
_HOLDERS = {"metadata", "spec", "template", "jobTemplate"}  # These stay, and what they hold may go.
_CONTAINER_LISTS = ("initContainers", "containers")
_SETTINGS = ("feature_gates", "kubelet_config")
_ENDS = {"pause": "resume", "partition": "heal"}
_SHORT_SLEEP_S = 30  # Any shorter, and a file would work only on a machine as fast as this one.
_IDLE = ["sleep", str(FOREVER_S)]  # stands in for a command that is cut, since a public busybox would end at once
_HAS_BLOCKS = re.compile(r"\b(do|then|case)\b|\{ |\n")
# A parameter cannot take a field away, so a control gives it the value that is as good as none.
_AS_IF_ABSENT = {"activeDeadlineSeconds": FOREVER_S, "terminationGracePeriodSeconds": 30, "restartPolicy": "Always"}


@dataclass(frozen=True)
class Cut:
    what: str  # in words
    places: tuple[Place, ...]
    shortens: bool = False  # It halves a sleep, where the others remove something.


def cuts_of(document: Document) -> list[Cut]:
    """Steps first, since they make the clearest controls."""
    steps = document["steps"]
    cuts = [*_of_steps(steps)]
    cuts += [Cut(f"{key} {name}", ((key, name),)) for key in _SETTINGS for name in document.get(key, {})]
    has_several = sum(len(objects_of(step)) for step in steps) > 1
    for number, step in enumerate(steps):
        for index, one in enumerate(objects_of(step)):
            place: Place = ("steps", number, "apply", *([index] if isinstance(step["apply"], list) else []))
            if has_several:
                cuts.append(Cut(f"{one['kind']} {one['metadata'].get('name')}", (place,)))
            cuts += _of_fields(one, place, "")
    return cuts


def _of_steps(steps: list[Json]) -> Iterator[Cut]:
    for number, step in enumerate(steps):
        verb = next(key for key in step if key not in ("when", "timeout_s"))
        what, place = f"{verb}: {step[verb]}".strip(), ("steps", number)
        if verb == "sleep":
            if isinstance(step[verb], int | float) and step[verb] > _SHORT_SLEEP_S:
                yield Cut(what, ((*place, verb),), shortens=True)
        elif verb in FAULTS:
            yield from _of_a_fault(steps, number, verb)
        elif verb != "apply":
            yield Cut(what, (place,))


def _of_a_fault(steps: list[Json], number: int, part: str) -> Iterator[Cut]:
    """A pause goes with its resume. A kill goes alone, since the restart that ends it is a fault by itself."""
    action, _, node = steps[number][part].partition(" ")
    if action in _ENDS.values():
        return
    later = range(number + 1, len(steps)) if action in _ENDS else ()
    end = [one for one in later if steps[one].get(part) == f"{_ENDS[action]} {node}"][:1]
    yield Cut(f"{part}: {action} {node}", tuple(("steps", one) for one in (number, *end)))


def _of_fields(holder: Json, place: Place, owner: str) -> Iterator[Cut]:
    for key, value in holder.items():
        here = (*place, key)
        if key in _HOLDERS and isinstance(value, dict):
            yield from _of_fields(value, here, owner)
        elif key in _CONTAINER_LISTS and isinstance(value, list):
            for index, container in enumerate(value):
                if key == "initContainers" or len(value) > 1:
                    yield Cut(f"container {container.get('name')}", ((*here, index),))
                yield from _of_fields(container, (*here, index), f" of {container.get('name')}")
        elif key not in _NEEDED and key != "volumes" and value != _IDLE:  # A volume goes with its last mount.
            yield Cut(f"{key}{owner}", (here,))
            statements = _statements(value[2]) if key == "command" and value[1:2] == ["-c"] and value[2:] else []
            if len(statements) > 1:
                yield from (Cut(f"`{one}`{owner}", ((*here, 2, index),)) for index, one in enumerate(statements))


def _statements(script: str) -> list[str]:
    """A script stays whole unless each of its pieces is a statement by itself."""
    pieces = script.split("; ")
    return pieces if all(map(_is_balanced, pieces)) and not _HAS_BLOCKS.search(script) else [script]


def _is_balanced(piece: str) -> bool:
    return all(piece.count(quote) % 2 == 0 for quote in "'\"`") and piece.count("(") == piece.count(")")


def without(document: Document, cuts: Iterable[Cut]) -> Document:
    cuts = list(cuts)
    halved = {place: _half(_at(document, place)) for cut in cuts if cut.shortens for place in cut.places}
    gone = {place for cut in cuts if not cut.shortens for place in cut.places}
    idle = {place: list(_IDLE) for place in gone if place[-1] == "command"}
    return _tidied(_rebuilt(document, (), gone - idle.keys(), {**halved, **idle}))


def _half(seconds: float) -> int:
    return max(round(seconds / 2), _SHORT_SLEEP_S)


def _at(value: Any, place: Place) -> Any:
    return _at(value[place[0]], place[1:]) if place else value


def _rebuilt(value: Any, place: Place, gone: set[Place], changed: Mapping[Place, object]) -> Any:
    if place in changed:
        return changed[place]
    if isinstance(value, dict):
        kept = (key for key in value if (*place, key) not in gone)
        return {key: _rebuilt(value[key], (*place, key), gone, changed) for key in kept}
    if isinstance(value, list):
        indexes = (index for index in range(len(value)) if (*place, index) not in gone)
        return [_rebuilt(value[index], (*place, index), gone, changed) for index in indexes]
    if isinstance(value, str):
        return "; ".join(one for index, one in enumerate(_statements(value)) if (*place, index) not in gone)
    return value


def _tidied(document: Document) -> Document:
    """Without what the cuts have left with no use. Two sleeps in a row become one."""
    steps: list[Json] = []
    for step in document["steps"]:
        for one in objects_of(step):
            _tidy_pod_specs(one)
        if _is_plain_sleep(step) and steps and _is_plain_sleep(steps[-1]):
            steps[-1] = {"sleep": steps[-1]["sleep"] + step["sleep"]}
        elif step.get("apply") != [] and step.keys() - {"when", "timeout_s"} and (steps or not _is_plain_sleep(step)):
            steps.append(step)
    tidied = document | {"steps": steps}
    rest = str({key: value for key, value in tidied.items() if key != "parameters"})
    in_use = {
        name: value
        for name, value in document.get("parameters", {}).items()
        if f"${{{name}}}" in rest or name in document.get("control", {})
    }
    return {key: value for key, value in (tidied | {"parameters": in_use}).items() if value != {}}


def _is_plain_sleep(step: Json) -> bool:
    return list(step) == ["sleep"] and isinstance(step["sleep"], int | float)


def _tidy_pod_specs(holder: Json) -> None:
    for key in _HOLDERS & holder.keys():
        if isinstance(holder[key], dict):
            _tidy_pod_specs(holder[key])
    if "containers" in holder:
        containers = [one for key in _CONTAINER_LISTS for one in holder.get(key) or []]
        mounted = {mount.get("name") for one in containers for mount in one.get("volumeMounts") or []}
        holder["volumes"] = [volume for volume in holder.get("volumes") or [] if volume.get("name") in mounted]
        for key in ("volumes", "initContainers"):
            if not holder.get(key):
                holder.pop(key, None)


def with_control(document: Document, cut: Cut) -> Document | None:
    """With a control arm in which that cut is made. None if no parameter can make it."""
    place = cut.places[0]
    changed: dict[Place, object]
    in_bug: object
    in_control: object
    if place[0] == "steps" and len(place) == 2:
        step = _at(document, place)
        if "when" in step:
            return None
        name, in_bug, in_control = "fault" if step.keys() & FAULTS.keys() else "step", True, False
        changed = {one: _at(document, one) | {"when": f"${{{name}}}"} for one in cut.places}
    elif place[-1] in _AS_IF_ABSENT and place[-2] == "spec":
        name, in_bug, in_control = str(place[-1]), _at(document, place), _AS_IF_ABSENT[str(place[-1])]
        changed = {place: f"${{{name}}}"}
    elif place[-3:-1] == ("command", 2):
        name, in_bug = "script", _at(document, place[:-1])
        in_control, changed = _rebuilt(in_bug, place[:-1], {place}, {}), {place[:-1]: "${script}"}
    else:
        return None
    if "${" in str(in_bug) or name in document.get("parameters", {}):
        return None
    head = {key: value for key, value in document.items() if key not in ("steps", "bug")}
    parameters = document.get("parameters", {}) | {name: in_bug}
    steps = _rebuilt(document, (), set(), changed)["steps"]
    return head | {"parameters": parameters, "steps": steps, "bug": document["bug"], "control": {name: in_control}}
