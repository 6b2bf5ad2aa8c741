"""The slow path from plain values to Objects, for input that does not fit the schema as it stands."""

from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from podlife_kit.core.kube.kinds import KINDS
from podlife_kit.core.kube.schema import Object

Complain = Callable[[str], None]


def to_objects(value: Any, complain: Complain) -> list[Object]:
    """The objects in a decoded document. One bad item costs only itself."""
    if isinstance(value, list):
        return [found for item in value for found in to_objects(item, complain)]
    if not isinstance(value, dict):
        return []
    try:
        return [msgspec.convert(value, Object)]
    except msgspec.ValidationError:
        pass
    kind = value.get("kind")
    if isinstance(value.get("items"), list):
        return [Object(kind=kind if isinstance(kind, str) else None, items=to_objects(value["items"], complain))]
    if value.get("type") == "ERROR" and isinstance(status := value.get("object"), dict):
        return [Object(type="ERROR", object=Object(message=str(status.get("message"))))]
    try:
        return [msgspec.convert(_coerce(value, _object_type()), Object, strict=False)]
    except msgspec.ValidationError as error:
        inner = value["object"] if isinstance(value.get("object"), dict) else value
        metadata = inner.get("metadata")
        # Other kinds use the same field names in their own ways.
        if inner.get("kind") in (*KINDS, None) and isinstance(metadata, dict):
            complain(f"{inner.get('kind') or 'object'} {metadata.get('name')} was left out: {error}")
        return []


@cache
def _object_type() -> inspect.Type:
    return inspect.type_info(Object)


def _coerce(value: Any, wanted: inspect.Type) -> Any:
    """Undoes what hand edits and converters do to scalars: `status: True`, `name: 2048`, an empty time."""
    if isinstance(wanted, inspect.UnionType):
        wanted = wanted.types[0]
    if isinstance(wanted, inspect.StructType) and isinstance(value, dict):
        fields = (field for field in wanted.fields if field.encode_name in value)
        return {field.encode_name: _coerce(value[field.encode_name], field.type) for field in fields}
    if isinstance(wanted, inspect.ListType) and isinstance(value, list):
        return [_coerce(item, wanted.item_type) for item in value if item is not None]
    if isinstance(wanted, inspect.DictType) and isinstance(value, dict):
        return {str(key): _coerce("" if one is None else one, wanted.value_type) for key, one in value.items()}
    if isinstance(wanted, inspect.StrType):
        return str(value) if isinstance(value, int | float | date) else value
    return None if value == "" else value
