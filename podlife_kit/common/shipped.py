"""Where the kit's own files are: those that ship with it, and those that it keeps for a user."""

import os
from pathlib import Path

from podlife_kit.common.errors import not_among

_PACKAGE = Path(__file__).parents[1]


def shipped_folder(name: str) -> Path:
    """The `data` or `notebooks` folder: inside the package in a wheel, beside it in a checkout."""
    in_wheel = _PACKAGE / f"_{name}"
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / name


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "podlife-kit"


def examples() -> dict[str, Path]:
    """The cases named `example:NAME`. `churn` is rebuilt from a report; `churn-bug` and `-control` are recorded."""
    data = shipped_folder("data")
    files = [*sorted(data.glob("rebuilt/*.yaml")), *sorted(data.glob("*/*.jsonl.gz"))]
    return {file.name.partition(".")[0]: file for file in files}


def example_path(name: str) -> Path:
    shipped = examples()
    if name not in shipped:
        raise not_among("example", name, shipped)
    return shipped[name]
