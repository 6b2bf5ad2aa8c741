"""Runs notebooks through papermill, and writes pages that open offline."""

from importlib import import_module
from typing import TYPE_CHECKING

from podlife_kit.share.reports.folder import claim_folder

if TYPE_CHECKING:
    from podlife_kit.share.reports.making import report
    from podlife_kit.share.reports.pages import run_notebook

__all__ = ["claim_folder", "report", "run_notebook"]

# Jupyter is slow to import, and a batch without reports has no use for it.
_HOMES = {"report": "making", "run_notebook": "pages"}


def __getattr__(name: str) -> object:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
