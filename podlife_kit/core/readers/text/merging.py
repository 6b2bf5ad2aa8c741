"""Lays several views of one object over each other."""

from typing import Any, TypeVar

import msgspec

from podlife_kit.core.kube.schema import Part

P = TypeVar("P", bound=msgspec.Struct)


def overlay(best: P, other: P) -> P:
    """`best`, with its gaps filled from `other`."""
    filled = {name: _merged(name, getattr(best, name), getattr(other, name)) for name in best.__struct_fields__}
    return type(best)(**filled)


def _merged(name: str, best: Any, other: Any) -> Any:
    if best is None or other is None:
        return other if best is None else best
    if name in ("state", "last_state"):  # a container is in one state at a time
        return best
    if isinstance(best, Part):
        return overlay(best, other)
    if isinstance(best, list) and best and isinstance(best[0], msgspec.Struct) and _identity(best[0]) is not None:
        others = {_identity(item): item for item in other}
        kept = [overlay(item, others.pop(_identity(item))) if _identity(item) in others else item for item in best]
        return kept + [item for identity, item in others.items() if identity]
    return best


def _identity(item: Any) -> str | None:
    return getattr(item, "name", getattr(item, "type", None))
