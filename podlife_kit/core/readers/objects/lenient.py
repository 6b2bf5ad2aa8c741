"""The slow path from plain values to Objects, for input that does not fit the schema as it stands."""

from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from podlife_kit.core.kube.kinds import JUDGED_KINDS
from podlife_kit.core.kube.schema import Object

Complain = Callable[[str], None]
_FORMS: dict[type, type[inspect.Type]] = {dict: inspect.DictType, list: inspect.ListType}


def to_objects(value: Any, complain: Complain) -> list[Object]:
    """The objects in a decoded document. One bad item costs only itself.

    >>> [pod] = to_objects({"kind": "Pod", "metadata": {"name": 2048, "creationTimestamp": ""}}, print)
    >>> pod.metadata.name, pod.metadata.creation_timestamp
    ('2048', None)
    """
    if isinstance(value, list):
        return [found for item in value for found in to_objects(item, complain)]
    if not isinstance(value, dict):
        return []
    try:
        return [msgspec.convert(value, Object)]
    except msgspec.ValidationError:
        return _mended(value, complain)


def _mended(value: dict[str, Any], complain: Complain) -> list[Object]:
    kind = value.get("kind")
    if isinstance(value.get("items"), list):
        return [Object(kind=kind if isinstance(kind, str) else None, items=to_objects(value["items"], complain))]
    if value.get("type") == "ERROR" and isinstance(status := value.get("object"), dict):  # a watch's last frame
        return [Object(type="ERROR", object=Object(message=str(status.get("message"))))]
    try:
        return [msgspec.convert(_coerce(value, _object_type()), Object, strict=False)]
    except msgspec.ValidationError as error:
        if title := _title(value):
            complain(f"{title} was left out: {error}")
        return []


def _title(value: dict[str, Any]) -> str | None:
    """`Pod web-0`. None for a kind that no verdict rests on, which may use the same fields in its own way."""
    inner = value["object"] if isinstance(value.get("object"), dict) else value
    kind, metadata = inner.get("kind"), inner.get("metadata")
    if kind in (*JUDGED_KINDS, None) and isinstance(metadata, dict):
        return f"{kind or 'object'} {metadata.get('name')}"
    return None


@cache
def _object_type() -> inspect.Type:
    return inspect.type_info(Object)


def _coerce(value: Any, wanted: inspect.Type) -> Any:
    """Undoes what hand edits and converters do to scalars: `status: True`, `name: 2048`, an empty time."""
    if isinstance(wanted, inspect.UnionType):  # an optional field, or one with several forms
        same_form = _FORMS.get(type(value), ())
        wanted = next((one for one in wanted.types if isinstance(one, same_form)), wanted.types[0])
    if isinstance(value, dict):
        return _coerce_mapping(value, wanted)
    if isinstance(wanted, inspect.ListType) and isinstance(value, list):
        return [_coerce(item, wanted.item_type) for item in value if item is not None]
    if isinstance(wanted, inspect.StrType):
        return str(value) if isinstance(value, int | float | date) else value
    return None if value == "" else value


def _coerce_mapping(value: dict[Any, Any], wanted: inspect.Type) -> dict[Any, Any]:
    if isinstance(wanted, inspect.StructType):
        fields = (field for field in wanted.fields if field.encode_name in value)
        return {field.encode_name: _coerce(value[field.encode_name], field.type) for field in fields}
    if isinstance(wanted, inspect.DictType):
        return {str(key): _coerce("" if one is None else one, wanted.value_type) for key, one in value.items()}
    return value
