"""Runs a bug's scenario from its notebook."""

from pathlib import Path


def reproduced(bug: str) -> tuple[Path, Path | None]:
    """Makes the bug happen on the testbed. Gives the recordings of the bug and its control, under papermill_runs/."""
    from podlife_kit.share.reports.folder import new_run_folder
    from podlife_kit.testbed import reproduce

    arms = reproduce(bug, new_run_folder(f"reproduce-{bug}"))
    return arms.bug, arms.control
