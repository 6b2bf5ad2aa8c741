"""Declared columns as polars expressions over encoded objects."""

import re
import types
import typing
from collections.abc import Iterable
from datetime import datetime
from functools import cache

import msgspec
import polars as pl

from podlife_kit.core.capture.expressions import TIME, plausible
from podlife_kit.core.kube.columns import Column, Table

_STEP = re.compile(r"\{([^}]+)\}|(\[[^\]]*\])|([\w-]+)")
_MAPS = ("labels",)  # any other `{key}` is a field of the allow-list
_SCALARS: dict[object, pl.DataType] = {int: pl.Int64(), float: pl.Float64(), bool: pl.Boolean(), datetime: TIME}

Steps = tuple[str, ...]
Shape = type[msgspec.Struct]


def all_paths(table: Table) -> list[str]:
    return [path for column in table.columns.values() for path in column.paths]


def schema_for(struct: Shape, paths: Iterable[str]) -> dict[str, pl.DataType]:
    """Only the fields that the paths reach, since decoding the others would be wasted."""
    return _fields(struct, [_needed(_steps(path)) for path in paths])


def with_declared(objects: pl.LazyFrame, struct: Shape, table: Table, *others: pl.Expr | str) -> pl.LazyFrame:
    """The table's declared columns, and `others`. Each search of a list is made once."""
    searches, columns = _plan(struct, table)
    return objects.with_columns(**searches).select(*others, **columns)


def dtypes(struct: Shape, table: Table) -> dict[str, pl.DataType]:
    return {
        name: pl.Boolean() if column.equals else _dtype_at(struct, _steps(column.paths[0]))
        for name, column in table.columns.items()
        if column.paths
    }


@cache
def _plan(struct: Shape, table: Table) -> tuple[dict[str, pl.Expr], dict[str, pl.Expr]]:
    searches = {search for path in all_paths(table) if (search := _search(_steps(path)))}
    columns = {name: _column(column, struct) for name, column in table.columns.items() if column.paths}
    return {"".join(search): _walk(None, search) for search in searches}, columns


def _column(column: Column, struct: Shape) -> pl.Expr:
    if column.equals == "*":
        return pl.any_horizontal(_walk(None, _steps(path)).is_not_null() for path in column.paths)
    first_found = pl.coalesce(_reach(_steps(path), struct) for path in column.paths)
    return first_found == column.equals if column.equals else first_found


def _reach(steps: Steps, struct: Shape) -> pl.Expr:
    search, dtype = _search(steps), _dtype_at(struct, steps)
    if _is_map(_annotation_at(struct, steps)):
        entry = pl.element().struct
        return _walk(None, steps).map.entries().list.eval(entry["key"] + "=" + entry["value"]).list.sort()
    reached = _walk(None, ("".join(search), *steps[len(search) :]) if search else steps)
    if dtype == pl.String:
        return pl.when(reached != "").then(reached)
    return plausible(reached) if dtype == TIME else reached


def _walk(reached: pl.Expr | None, steps: Steps) -> pl.Expr:
    if reached is None:
        return _walk(pl.col(steps[0]), steps[1:])
    for place, step in enumerate(steps):
        if step == "[*]":
            return reached.list.eval(_walk(pl.element(), steps[place + 1 :])).list.drop_nulls()
        if step.startswith("["):
            tests = [test.split("=") for test in step[1:-1].split(",") if test]
            fits = [pl.element().struct.field(name) == (wanted == "true" or wanted) for name, wanted in tests]
            reached = (reached.list.filter(pl.all_horizontal(fits)) if fits else reached).list.first()
        elif place and steps[place - 1] in _MAPS:
            reached = reached.map.get(step)
        else:
            reached = reached.struct.field(step)
    return reached


@cache
def _steps(path: str) -> Steps:
    return tuple("".join(step) for step in _STEP.findall(path))


def _needed(steps: Steps) -> Steps:
    """Of a list that is searched, whole items. Otherwise just the one field of each."""
    return _up_to_list(tuple(step for step in steps if step != "[*]"))


def _up_to_list(steps: Steps) -> Steps:
    return next((steps[:place] for place, step in enumerate(steps) if step.startswith("[")), steps)


def _search(steps: Steps) -> Steps:
    """The steps as far as the one that picks an item, if any does."""
    search = steps[: len(_up_to_list(steps)) + 1]
    return search if search[-1].startswith("[") and search[-1] != "[*]" else ()


def _fields(struct: Shape, paths: list[Steps]) -> dict[str, pl.DataType]:
    """An empty path stands for all that lies below."""
    fields = {}
    for name, annotation in _annotations(struct).items():
        if inner := [path[1:] for path in paths if not path or path[0] == name]:
            fields[name] = _dtype(annotation, inner)
    return fields


def _dtype(annotation: typing.Any, paths: list[Steps]) -> pl.DataType:
    if typing.get_origin(annotation) is list:
        return pl.List(_dtype(typing.get_args(annotation)[0], paths))
    if _is_map(annotation):
        return pl.Map(pl.String, pl.String)
    if isinstance(annotation, type) and issubclass(annotation, msgspec.Struct):
        return pl.Struct(_fields(annotation, paths))
    return _SCALARS.get(annotation, pl.String())


def _dtype_at(struct: Shape, steps: Steps) -> pl.DataType:
    annotation = _annotation_at(struct, steps)
    dtype = pl.List(pl.String) if _is_map(annotation) else _dtype(annotation, [()])
    return pl.List(dtype) if "[*]" in steps else dtype


def _annotation_at(annotation: typing.Any, steps: Steps) -> typing.Any:
    for step in steps:
        is_item = step.startswith("[") or _is_map(annotation)
        annotation = typing.get_args(annotation)[-1] if is_item else _annotations(annotation)[step]
    return annotation


def _is_map(annotation: typing.Any) -> bool:
    return typing.get_origin(annotation) is dict


@cache
def _annotations(struct: Shape) -> dict[str, typing.Any]:
    """By a field's name in JSON, the first of the types that it may have."""
    fields = zip(struct.__struct_encode_fields__, struct.__annotations__.values(), strict=True)
    is_union = (types.UnionType, typing.Union)
    return {name: typing.get_args(one)[0] if typing.get_origin(one) in is_union else one for name, one in fields}
