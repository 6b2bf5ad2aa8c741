"""Tells a finding which tested releases of Kubernetes have the bug that it resembles, from the shipped atlas."""

import csv
from collections.abc import Sequence
from functools import cache

import polars as pl

from podlife_kit.common.shipped import shipped_folder
from podlife_kit.core.capture.model import Capture

ENTRIES = "entries.csv"


def atlas_note(scenario: str, nodes: Sequence[str], capture: Capture) -> str | None:
    """For a finding on these nodes whose pod has the preconditions of that atlas entry."""
    stated = capture.nodes.filter(pl.col("name").is_in(nodes) | (not nodes))["kubelet_version"]
    versions = set(stated.str.extract(r"^v?(1\.\d{1,3}\.\d{1,3})").drop_nulls())
    if not versions:
        return None
    entry = _entries()[scenario]
    appeared = _appeared(entry["scenario"])
    tested = sorted(appeared, key=_numbers)
    has, lacks = (", ".join(one for one in tested if appeared[one] is wanted) or "none" for wanted in (True, False))
    own = " and ".join(one + ("" if one in appeared else " (untested)") for one in sorted(versions, key=_numbers))
    return (
        f"This resembles the atlas's {entry['scenario']} ({entry['upstream']}). "
        f"Tested releases that have it: {has}; that do not: {lacks}. The kubelet here is {own}."
    )


@cache
def _entries() -> dict[str, dict[str, str]]:
    return {entry["scenario"]: entry for entry in _rows(ENTRIES)}


@cache
def _appeared(scenario: str) -> dict[str, bool]:
    """By release, whether it did in any run."""
    runs = [run for run in _rows("runs.csv") if (run["scenario"], run["arm"]) == (scenario, "bug") and run["appeared"]]
    having = {run["kubernetes"] for run in runs if run["appeared"] == "true"}
    return {run["kubernetes"]: run["kubernetes"] in having for run in runs}


def _rows(name: str) -> list[dict[str, str]]:
    with (shipped_folder("data") / "atlas" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _numbers(version: str) -> list[int]:
    return list(map(int, version.split(".")))
