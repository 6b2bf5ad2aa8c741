"""From frames to typed structs and back, for the few rules that are clearer as a loop than as an expression."""

from collections.abc import Sequence
from datetime import datetime
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import msgspec
import polars as pl

from podlife_kit.core.capture.expressions import TIME, WORKLOAD

AnyStruct = TypeVar("AnyStruct", bound=msgspec.Struct)
WorkloadKey = tuple[str | None, str]  # namespace and subject

_DTYPES = {str: pl.String(), int: pl.Int64(), float: pl.Float64(), bool: pl.Boolean(), datetime: TIME}


def structs_of(frame: pl.DataFrame, struct: type[AnyStruct]) -> list[AnyStruct]:
    """A struct for each row, from the columns that its fields name."""
    return [struct(*row) for row in frame.select(struct.__struct_fields__).iter_rows()]


def structs_by_workload(frame: pl.DataFrame, struct: type[AnyStruct]) -> dict[WorkloadKey, list[AnyStruct]]:
    groups = frame.select(*WORKLOAD, *struct.__struct_fields__).rows_by_key(list(WORKLOAD))
    return {workload: [struct(*row) for row in rows] for workload, rows in groups.items()}


def frame_of(structs: Sequence[AnyStruct], struct: type[AnyStruct]) -> pl.DataFrame:
    """A column for each field. Its type comes from the annotation, so a frame of no rows has the same schema."""
    return pl.DataFrame(msgspec.to_builtins(structs, builtin_types=[datetime]), schema=_schema(struct))


def _schema(struct: type) -> dict[str, pl.DataType]:
    return {name: _dtype(annotation) for name, annotation in get_type_hints(struct).items()}


def _dtype(annotation: Any) -> pl.DataType:
    if get_origin(annotation) is UnionType:  # as in `int | None`
        return _dtype(get_args(annotation)[0])
    if get_origin(annotation) is list:
        return pl.List(_dtype(get_args(annotation)[0]))
    return _DTYPES[annotation] if annotation in _DTYPES else pl.Struct(_schema(annotation))
