"""Finds notebooks, reads their parameters, and copies the shipped ones out."""

import ast
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.common.shipped import shipped_folder

NotebookName = str | os.PathLike[str]


class _Cell(msgspec.Struct):
    source: str | list[str]
    metadata: dict[str, Any] = {}


class _File(msgspec.Struct):
    cells: list[_Cell]


@dataclass(frozen=True)
class Notebook:
    path: Path
    defaults: dict[str, object]  # of the cell tagged `parameters`

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def is_shipped(self) -> bool:
        return self.path in shipped_notebooks().values()


def shipped_notebooks() -> dict[str, Path]:
    return {path.stem: path for path in sorted(shipped_folder("notebooks").glob("*.ipynb"))}


def find_notebook(name: NotebookName) -> Notebook:
    """By a shipped notebook's name, or by path."""
    shipped = shipped_notebooks()
    path = shipped[name] if isinstance(name, str) and name in shipped else Path(name).expanduser()
    if path.suffix != ".ipynb":
        raise not_among("notebook", os.fspath(name), [*shipped, "or the path of an .ipynb file"])
    return Notebook(path, _defaults(_parameters_cell(path), path))


def _parameters_cell(path: Path) -> str:
    """The source of the cell tagged `parameters`, or nothing."""
    try:
        cells = msgspec.json.decode(path.read_bytes(), type=_File).cells
    except OSError as error:
        raise PodlifeError(f"{path}: cannot be read ({error.strerror})") from None
    except msgspec.DecodeError as error:
        raise PodlifeError(f"{path}: is not a notebook ({error})") from None
    return next(("".join(cell.source) for cell in cells if "parameters" in cell.metadata.get("tags", ())), "")


def copy_notebooks(folder: Path) -> dict[Path, str]:
    """Says of each file whether it was `copied`, was the `same` already, or was `kept` because it differs."""
    outcomes = {}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for original in shipped_notebooks().values():
            copy, content = folder / original.name, original.read_bytes()
            if copy.exists() or copy.is_symlink():
                outcomes[copy] = "same" if copy.is_file() and copy.read_bytes() == content else "kept"
            else:
                copy.write_bytes(content)
                outcomes[copy] = "copied"
    except OSError as error:
        raise PodlifeError(f"{folder}: cannot be written ({error.strerror})") from None
    return outcomes


def _defaults(source: str, path: Path) -> dict[str, object]:
    try:
        statements = ast.parse(source).body
    except SyntaxError as error:
        raise PodlifeError(f"{path}: its parameters cell is not plain Python ({error.msg})") from None
    defaults: dict[str, object] = {}
    for statement in statements:
        match statement:
            case ast.Assign(targets=[ast.Name(name)], value=value) | ast.AnnAssign(target=ast.Name(name), value=value):
                defaults[name] = value.value if isinstance(value, ast.Constant) else None
    return defaults
