"""The cases that ship with the kit, named `example:NAME`."""

from pathlib import Path

from podlife_kit.common.errors import not_among
from podlife_kit.common.shipped import shipped_folder


def examples() -> dict[str, Path]:
    """A bug's name is its report rebuilt as objects; NAME-bug and NAME-control are recordings of its scenario."""
    data = shipped_folder("data")
    files = [*sorted(data.glob("rebuilt/*.yaml")), *sorted(data.glob("*/*.jsonl.gz"))]
    return {file.name.partition(".")[0]: file for file in files}


def example_path(name: str) -> Path:
    shipped = examples()
    if name not in shipped:
        raise not_among("example", name, shipped)
    return shipped[name]
