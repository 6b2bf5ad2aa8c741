"""YAML that remembers where each value was written, so that a mistake is refused with its line."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec
import yaml

from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.testbed.experiments.confinement.bounds import Bounds

_PLACEHOLDER = re.compile(r"(\$?)\$\{([\w-]+)\}")  # ${name}, or $${name} for the text ${name}


class Mistake(PodlifeError):
    """An error that already names its file and line."""


@dataclass(frozen=True)
class YamlValue:
    """A value of a file. Its `${name}`s stand for `values`, once those are given."""

    file: Path
    node: yaml.Node
    values: Mapping[str, object] | None = None
    _files: dict[str, list["YamlValue"]] = field(default_factory=dict)  # read once, for all runs

    @property
    def where(self) -> str:
        return f"{self.file}, line {self.node.start_mark.line + 1}"

    @property
    def is_list(self) -> bool:
        return isinstance(self.node, yaml.SequenceNode)

    @property
    def is_scalar(self) -> bool:
        return isinstance(self.node, yaml.ScalarNode)

    def mistake(self, what: object) -> Mistake:
        return Mistake(f"{self.where}: {what}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Gives an error in the block this value's file and line."""
        try:
            yield
        except Mistake:
            raise
        except PodlifeError as error:
            raise self.mistake(error) from None

    def named_file(self, bounds: Bounds) -> list["YamlValue"]:
        """The documents of the file that this value names."""
        name = self.text("a file's name")
        if not name or "\n" in name:
            raise self.mistake("give an object, a list of them or a file's name here, with no | before it")
        with self.blamed():
            if name not in self._files:
                bounds.files(name)
                self._files[name] = read_documents(self.file.parent / name)
            if not self._files[name]:
                raise PodlifeError(f"{name} is empty")
        return [replace(document, values=self.values) for document in self._files[name]]

    def items(self, what: str) -> list["YamlValue"]:
        if not self.is_list or not self.node.value:
            raise self.mistake(f"{what} must be a list of one or more")
        return [replace(self, node=node) for node in self.node.value]

    def entries(self, what: str, valid: tuple[str, ...] | None = None) -> dict[str, "YamlValue"]:
        if not isinstance(self.node, yaml.MappingNode):
            raise self.mistake(f"{what} must be lines of `key: value`")
        entries: dict[str, YamlValue] = {}
        merged: dict[str, YamlValue] = {}
        for key, node in self.node.value:
            name, value = str(key.value), replace(self, node=node)
            if name == "<<":
                for other in value.items(what) if value.is_list else [value]:
                    merged = other.entries(what, valid) | merged
            elif name in entries:
                raise replace(self, node=key).mistake(f"{name} is given twice")
            elif valid is not None and name not in valid:
                raise replace(self, node=key).mistake(not_among(f"key of {what}", name, valid))
            else:
                entries[name] = value
        return merged | entries

    def value(self) -> Any:
        if self.is_list:
            return [replace(self, node=node).value() for node in self.node.value]
        if not self.is_scalar:
            return {name: entry.value() for name, entry in self.entries("it").items()}
        if self.values is not None and _PLACEHOLDER.search(self.node.value):
            whole = _PLACEHOLDER.fullmatch(self.node.value)
            return self._named(whole[2]) if whole and not whole[1] else self.text("it")
        if self.node.tag.endswith((":timestamp", ":value")):  # A date and a bare = are text to Kubernetes.
            return self.node.value
        try:
            return yaml.SafeLoader("").construct_object(self.node)
        except (yaml.YAMLError, ValueError):
            raise self.mistake(f"{self.node.value!r} cannot be read as {self.node.tag}") from None

    def text(self, what: str) -> str:
        """As it is written, so that the version 1.30 keeps its zero."""

        def filled(match: re.Match[str]) -> str:
            value = match[0][1:] if match[1] else self._named(match[2])
            return str(value).lower() if isinstance(value, bool) else str(value)

        if not self.is_scalar:
            raise self.mistake(f"{what} must be text; put it in quotes")
        return str(self.node.value) if self.values is None else _PLACEHOLDER.sub(filled, self.node.value)

    def number(self, kind: Any, wanted: str) -> Any:
        """It may be in quotes."""
        return self.typed(kind, wanted, strict=False)

    def typed(self, kind: Any, wanted: str, strict: bool = True) -> Any:
        try:
            return msgspec.convert(value := self.value(), kind, strict=strict)
        except msgspec.ValidationError:
            raise self.mistake(f"{wanted}, not {value!r}") from None

    def _named(self, name: str) -> object:
        if self.values is None or name not in self.values:
            valid = not_among("parameter", name, self.values or ())
            raise self.mistake(f"{valid}. To hand it to the pod's shell, write $${{{name}}}.")
        return self.values[name]


def read_documents(file: Path) -> list[YamlValue]:
    try:
        nodes = list(yaml.compose_all(file.read_bytes(), yaml.SafeLoader))
    except OSError as error:
        raise PodlifeError(f"{file}: cannot be read ({error.strerror})") from None
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        line = mark.line + 1 if mark else 1
        is_bare = mark and mark.buffer and mark.pointer and mark.buffer[mark.pointer - 1 : mark.pointer + 1] == "${"
        hint = " Between brackets or braces, put ${name} in quotes." if is_bare else ""
        raise Mistake(f"{file}, line {line}: is not YAML ({error.problem}).{hint}") from None
    except yaml.YAMLError:
        raise PodlifeError(f"{file}: is not YAML in UTF-8 or UTF-16") from None
    return [YamlValue(file, node) for node in nodes if node.value != ""]
