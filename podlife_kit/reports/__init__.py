"""Runs notebooks through papermill, and writes pages that open offline."""

from podlife_kit.reports.folder import claim_folder
from podlife_kit.reports.making import report
from podlife_kit.reports.pages import run_notebook

__all__ = ["claim_folder", "report", "run_notebook"]
