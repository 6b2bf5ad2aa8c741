"""Where the notebooks and cases that ship with the kit are kept."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def shipped_folder(name: str) -> Path:
    """The `data` or `notebooks` folder: inside the package in a wheel, beside it in a checkout."""
    in_wheel = _PACKAGE / f"_{name}"
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / name
