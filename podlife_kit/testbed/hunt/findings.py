"""What a hunt leaves in its folder: the pods that it tried, the bugs that it found, and a scenario for each."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from podlife_kit.common.atomic import write_atomically
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.shipped import shipped_folder
from podlife_kit.testbed.experiments.csv_files import from_csv, to_csv

SUMMARY, PODS = "hunt.json", "pods.csv"
POD_COLUMNS = pl.Schema(
    {"kubernetes": pl.String(), "round": pl.Int64(), "pod": pl.String()}
    | dict.fromkeys(("features", "bugs"), pl.List(pl.String))
)
_SEPARATOR = "; "  # CSV has no lists


@dataclass
class Bug:
    """One check and cause. docs/hunting.md describes the fields."""

    check: str
    cause: str
    pods: int
    scenario: str  # the name of its file in the hunt's folder
    kubernetes: str
    pods_on: dict[str, int]
    is_shrunk: bool = False
    appeared: tuple[int, int] | None = None
    needs: list[str] = field(default_factory=list)
    control: str | None = None
    repeats: dict[str, tuple[int, int]] = field(default_factory=dict)
    differs: bool | None = None
    note: str | None = None

    @property
    def name(self) -> str:
        return f"{self.check}/{self.cause}"

    @property
    def is_compared(self) -> bool:
        """False if its repeats on the two builds failed, or were stopped."""
        return self.differs is not None or bool(self.repeats)

    @property
    def differs_in_words(self) -> str:
        if not self.is_compared:
            return "not compared"
        return {True: "yes", False: "no", None: "too rare to tell"}[self.differs]


@dataclass
class Summary:
    pods: int
    bugs: list[Bug]
    seed: int
    kubernetes: str
    against: str | None
    rounds: int
    errors: list[str]  # of the rounds that failed
    is_whole: bool  # false if it was stopped


@dataclass(frozen=True)
class Hunt:
    """`pods` has a row for each pod that was tried, with its `features` and its `bugs`."""

    folder: Path
    summary: Summary
    pods: pl.DataFrame = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """What `podlife hunt --format json` prints."""
        as_json: dict[str, Any] = msgspec.to_builtins(self.summary)
        return as_json

    def write(self, folder: Path) -> None:
        joined = self.pods.with_columns(pl.col("features", "bugs").list.join(_SEPARATOR))
        write_atomically(folder / PODS, to_csv(joined))
        write_atomically(folder / SUMMARY, msgspec.json.format(msgspec.json.encode(self.summary)) + b"\n")


def load_hunt(source: str | os.PathLike[str]) -> Hunt:
    """By its folder, or `example:hunt`."""
    folder = shipped_folder("data") / "hunt" if source == "example:hunt" else Path(source).expanduser()
    try:
        summary = msgspec.json.decode((folder / SUMMARY).read_bytes(), type=Summary)
        joined = from_csv((folder / PODS).read_bytes(), dict.fromkeys(("features", "bugs"), pl.String()))
        lists = pl.col("features", "bugs").str.split(_SEPARATOR).list.filter(pl.element() != "")
        return Hunt(folder, summary, joined.with_columns(lists).cast(POD_COLUMNS))
    except OSError as error:
        raise PodlifeError(f"{error.filename}: cannot be read ({error.strerror}). Name a hunt's folder.") from None
    except (msgspec.DecodeError, pl.exceptions.PolarsError) as error:
        raise PodlifeError(f"{folder}: is not a hunt's folder ({str(error).splitlines()[0][:200]})") from None
