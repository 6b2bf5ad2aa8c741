"""The steps of a scenario file. Each is checked when the file is read, and becomes a call on the stage."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.testbed.experiments.confinement.bounds import Bounds
from podlife_kit.testbed.experiments.confinement.objects import require_object
from podlife_kit.testbed.experiments.confinement.words import require_confined
from podlife_kit.testbed.experiments.scenarios.document import YamlValue
from podlife_kit.testbed.experiments.stage import Json, Stage, in_namespace
from podlife_kit.testbed.experiments.verdict import require_answerable

_Seconds = Annotated[float, Meta(ge=0, le=86400)]
_Rate = Annotated[float, Meta(gt=0, le=200)]
Call = tuple[str, tuple[Any, ...], dict[str, Any]]  # a method of Stage, and its arguments

# What can be done to each part of a node. `kubelet: pause node-1` calls `Stage.pause_kubelet("node-1")`.
FAULTS = {
    "kubelet": ("kill", "restart", "pause", "resume"),
    "runtime": ("restart",),
    "node": ("reboot", "partition", "heal"),
}


@dataclass(frozen=True)
class Step:
    where: str = field(repr=False)
    verb: str
    call: Call

    def perform(self, stage: Stage) -> None:
        method, arguments, options = self.call
        try:
            getattr(stage, method)(*arguments, **options)
        except PodlifeError as error:
            raise PodlifeError(f"{self.where}: {error}") from None


def read_step(entry: YamlValue, nodes: int, bounds: Bounds) -> Step | None:
    """None where its `when` is false."""
    entries = entry.entries("a step", (*_READERS, "when", "timeout_s"))
    verbs = [name for name in entries if name in _READERS]
    if len(verbs) != 1:
        raise entry.mistake(f"a step does one of {', '.join(_READERS)}; begin each with a dash")
    is_skipped = "when" in entries and not entries["when"].typed(bool, "when must be true or false")
    if is_skipped:  # It is checked for mistakes, but need not be fit for a borrowed cluster.
        bounds = replace(bounds, is_borrowed=False)
    with entries[verbs[0]].blamed():
        method, arguments, options = _READERS[verbs[0]](entries[verbs[0]], bounds)
    names = [f"node-{number}" for number in range(1, nodes + 1)]
    if verbs[0] in FAULTS and arguments[0] not in names:
        raise entry.mistake(not_among("node", arguments[0], names))
    if timeout := entries.get("timeout_s"):
        if verbs[0] not in ("apply", "kubectl", "until"):
            raise timeout.mistake("timeout_s is for apply, kubectl and until")
        options["timeout_s"] = timeout.number(_Seconds, "timeout_s must be a number of seconds")
    return None if is_skipped else Step(entry.where, verbs[0], (method, arguments, options))


def _apply(entry: YamlValue, bounds: Bounds) -> Call:
    return "apply", tuple(_objects(entry, bounds)), {}


def _objects(entry: YamlValue, bounds: Bounds, is_manifest: bool = False) -> list[Json]:
    """From an object, a file's name, or a list of those. Within a manifest, text does not name another file."""
    if entry.is_list:
        return [one for item in entry.items("apply") for one in _objects(item, bounds, is_manifest)]
    if entry.is_scalar and not is_manifest:
        return [one for document in entry.named_file(bounds) for one in _objects(document, bounds, True)]
    return _objects_in_manifest(entry, bounds)


def _objects_in_manifest(entry: YamlValue, bounds: Bounds) -> list[Json]:
    """The object itself, or the items of a List."""
    entries = entry.entries("an object")
    if "items" in entries and "kind" in entries and entries["kind"].text("kind").endswith("List"):
        return _objects(entries["items"], bounds, True)
    if lacking := [key for key in ("apiVersion", "kind", "metadata") if key not in entries]:
        raise entry.mistake(f"this object has no {lacking[0]}")
    entries["metadata"].entries("metadata")
    with entry.blamed():
        manifest = entry.value()
        require_object(in_namespace(manifest, bounds.namespace), bounds)
    return [manifest]


def _kubectl(entry: YamlValue, bounds: Bounds) -> Call:
    if entry.is_list:
        words = [word.text("a word") for word in entry.items("kubectl")]
    else:
        try:
            words = shlex.split(entry.text("kubectl"))
        except ValueError as error:
            raise PodlifeError(f"its words cannot be told apart: {str(error).lower()}") from None
    words = words[1:] if words[:1] == ["kubectl"] else words
    require_confined(words, bounds)
    return "kubectl", tuple(words), {}


def _sleep(entry: YamlValue, _: Bounds) -> Call:
    return "sleep", (entry.number(_Seconds, "sleep takes a number of seconds"),), {}


def _until(entry: YamlValue, _: Bounds) -> Call:
    require_answerable(query := entry.text("until"), "until")
    return "until", (query,), {}


def _fault(part: str, entry: YamlValue, _: Bounds) -> Call:
    match entry.text(part).split():
        case [action, node] if action in FAULTS[part]:
            return f"{action}_{part}", (node,), {}
    raise PodlifeError(f"{part} takes " + " or ".join(f"`{action} NODE`" for action in FAULTS[part]))


def _traffic(entry: YamlValue, _: Bounds) -> Call:
    entries = entry.entries("traffic", ("service", "per_s", "delay_s"))
    if "service" not in entries:
        raise PodlifeError("traffic needs a service")
    kinds = {"per_s": (_Rate, "over 0 and at most 200"), "delay_s": (_Seconds, "a number of seconds")}
    options = {
        name: entries[name].number(kind, f"{name} must be {wanted}")
        for name, (kind, wanted) in kinds.items()
        if name in entries and entries[name].value() != "none"
    }
    return "send_traffic", (entries["service"].text("service"),), options


_READERS: dict[str, Callable[[YamlValue, Bounds], Call]] = {
    "apply": _apply,
    "kubectl": _kubectl,
    "sleep": _sleep,
    "until": _until,
    "traffic": _traffic,
    **{part: partial(_fault, part) for part in FAULTS},
}
