"""How a table's columns are declared: where each is found in an object, and how it is redacted.

A path is `spec.nodeName`. `labels{a.b/c}` takes a key, `taints[key=x]` the first item that fits, `owners[]` the first
item, and `gates[*].name` a field of every item. A whole map becomes a list of `key=value`. The first path that gives a
value wins.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct


class Column(Struct, frozen=True):
    """One without paths is computed in `capture/flatten.py`."""

    paths: tuple[str, ...]
    holds: Literal["names", "words"]
    equals: str | None = None  # makes it a flag; `*` stands for any value


class Table(Struct, frozen=True, eq=False):
    """Columns whose names start with `_` only serve to compute others, and are not kept."""

    name: str
    columns: Mapping[str, Column]
    named_by: tuple[str, ...] = ("namespace", "name")
    # Fields whose last writer is kept. `spec.replicas` gives the columns `replicas_by` and `replicas_written`.
    managed: tuple[str, ...] = ()


def value(*paths: str) -> Column:
    """A number, a time or a name. Redaction replaces all of a name."""
    return Column(paths, "names")


def words(*paths: str) -> Column:
    """Kubernetes' own words, perhaps with names among them. Redaction replaces only the names."""
    return Column(paths, "words")


def equals(path: str, word: str) -> Column:
    return Column((path,), "words", equals=word)


def is_true(path: str) -> Column:
    return equals(path, "True")


def is_there(*paths: str) -> Column:
    """For a label that means something even when it is empty."""
    return Column(paths, "words", equals="*")


def condition(type_: str, status: str | None = None) -> str:
    return f"status.conditions[type={type_}{f',status={status}' if status else ''}]"


def since(type_: str, status: str = "True") -> Column:
    return value(f"{condition(type_, status)}.lastTransitionTime")
