"""Holds a call of kubectl to a run's bounds: what it names, and the files and patches that it is given."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.testbed.experiments.confinement.bounds import Bounds
from podlife_kit.testbed.experiments.confinement.commands import KubectlCall, parse
from podlife_kit.testbed.experiments.confinement.objects import require_kind, require_object, require_patch

_READING = ("get", "describe", "wait", "events")
_FOR_THE_TESTBED = ("cordon", "uncordon", "drain", "taint", "create priorityclass", "create role", "create rolebinding")
_ON_A_POD = ("attach", "debug", "exec", "logs")  # A bare name is a pod's, and TYPE/NAME may stand for one.
_ON_ANY_KIND = (*_READING, "annotate", "autoscale", "delete", "expose", "label", "patch", "rollout", "scale", "set")
_WITH_PAIRS = ("annotate", "label", "set")  # They end in KEY=VALUE or KEY-, where a key may hold a slash.
# The other formats, such as go-template-file, read a file.
_FORMATS = (
    *("json", "yaml", "kyaml", "name", "wide"),
    *("custom-columns", "jsonpath", "jsonpath-as-json", "go-template", "template"),
)
_PROFILES = ("legacy", "baseline", "restricted")
_TESTBED_PROFILES = ("general", "netadmin")  # They add capabilities.
_MANIFESTS = (".json", ".yaml", ".yml")  # what kubectl takes from a folder


def require_confined(words: Sequence[str], bounds: Bounds, stdin: bytes | None = None) -> None:
    command = parse(words)
    if command.verb in _FOR_THE_TESTBED:
        bounds.require_testbed(f"kubectl {command.verb}")
    _require_operands(command, bounds)
    for flag, value in command.flags:
        _require_flag(command, flag, value, bounds)
        _require_input(flag, value, bounds, stdin)


def _require_operands(command: KubectlCall, bounds: Bounds) -> None:
    if command.verb in ("apply", "create", "replace") and command.operands:
        raise PodlifeError(f"a step cannot run kubectl {command.verb} {command.operands[0]}; apply a manifest instead")
    if command.verb == "cp":
        _require_copy_into_pod(command.operands, bounds)
    for resource, names in _targets(command):
        _require_target(command.verb, resource, names, bounds)


def _require_target(verb: str, resource: str, names: list[str], bounds: Bounds) -> None:
    """`resource` is such as deploy, deployments.apps or deployments.v1.apps."""
    kind, dot, rest = resource.lower().partition(".")
    if verb == "debug" and kind not in ("pod", "pods", "po"):
        raise PodlifeError("a step may debug only a pod: debugging a node opens all of its machine")
    if kind in ("namespace", "namespaces", "ns") and verb not in _READING:
        for name in names or ["any"]:
            bounds.require_namespace(name)
    if not (kind == "all" and verb in _READING):
        require_kind(kind, re.sub(r"^v\d\w*\.", "", rest) if dot else None, bounds)


def _targets(command: KubectlCall) -> Iterator[tuple[str, list[str]]]:
    """Each type with its names, from `pods,services a b` or `pod/a service/b`."""
    family, operands = command.verb.split()[0], command.operands
    if family in _WITH_PAIRS:
        operands = [word for word in operands if not _is_pair(word)]
    if family in _ON_ANY_KIND and operands and "/" not in operands[0]:
        yield from ((resource, operands[1:]) for resource in operands[0].split(","))
    if family in (*_ON_ANY_KIND, *_ON_A_POD):
        for resource, slash, name in (word.partition("/") for word in operands):
            if slash:
                yield resource, [name]


def _is_pair(word: str) -> bool:
    return "=" in word or word.endswith("-")


def _require_copy_into_pod(operands: list[str], bounds: Bounds) -> None:
    if len(operands) != 2 or ":" in operands[0] or not re.match(r"[a-z0-9][-.a-z0-9]*:", operands[1]):
        raise PodlifeError("a step may only `cp FILE POD:PATH`. To see a pod's file, use `exec POD -- cat PATH`")
    bounds.files(operands[0])


def _require_flag(command: KubectlCall, flag: str, value: str, bounds: Bounds) -> None:
    """The flags that widen what a command reaches."""
    match flag:
        case "--all-namespaces":
            bounds.require_testbed(flag)
        case "--raw":
            bounds.require_testbed(flag)
            _require_raw_path(value, command.verb in _READING, bounds)
        case "--output" if (form := value.partition("=")[0]) not in _FORMATS:
            raise not_among("output format for a step", form, _FORMATS)
        case "--profile" if value in _TESTBED_PROFILES:
            bounds.require_testbed(f"--profile={value}")
        case "--profile" if value not in _PROFILES:
            raise not_among("profile for a step", value, (*_PROFILES, *_TESTBED_PROFILES))


def _require_input(flag: str, value: str, bounds: Bounds, stdin: bytes | None) -> None:
    """The flags that bring in a file, a manifest or a patch."""
    match flag:
        case "--filename":
            for name in _listed(value):
                _require_manifests(name, bounds, stdin)
        case "--from-file" | "--from-env-file":
            for source in _listed(value):
                bounds.files(source.rpartition("=")[2] if flag == "--from-file" else source)  # It may be KEY=FILE.
        case "--patch" | "--overrides":
            _require_each(require_patch, flag, value.encode(), bounds)
        case "--patch-file":
            for file in bounds.files(value):
                _require_each(require_patch, value, _content(file), bounds)


def _listed(value: str) -> list[str]:
    """kubectl reads these flags as a line of CSV, in which quotes would hide a name from us."""
    if re.search(r'["\r\n]', value):
        raise PodlifeError(f"{value!r} cannot be a file's name in a step")
    return value.split(",")


def _require_raw_path(path: str, only_reads: bool, bounds: Bounds) -> None:
    own = rf"/(api|apis/[\w.-]+)/\w+/namespaces/{bounds.namespace}(/\w[\w.-]*)+"
    if not re.fullmatch(r"/(?!/).*" if only_reads else own, path):
        raise PodlifeError("--raw takes a path, and writes only under one such as /api/v1/namespaces/${namespace}/")


def _require_manifests(name: str, bounds: Bounds, stdin: bytes | None) -> None:
    if name == "-":
        _require_each(require_object, "its input", stdin or b"", bounds)
        return
    for file in bounds.files(name):
        if file.suffix in _MANIFESTS or file == Path(bounds.folder or "", name):
            _require_each(require_object, file.name, _content(file), bounds)


def _content(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise PodlifeError(f"{file}: cannot be read ({error.strerror})") from None


def _require_each(require: Callable[[Any, Bounds], None], source: str, content: bytes, bounds: Bounds) -> None:
    try:
        for document in _documents(content):
            require(document, bounds)
    except PodlifeError as error:
        raise PodlifeError(f"{source}: {error}") from None


def _documents(content: bytes) -> list[Any]:
    with suppress(ValueError):
        return [json.loads(content)]  # JSON may be indented with tabs, and YAML may not.
    try:
        return [document for document in yaml.safe_load_all(content) if document is not None]
    except (yaml.YAMLError, ValueError) as error:
        raise PodlifeError(f"is neither JSON nor YAML ({getattr(error, 'problem', None) or error})") from None
