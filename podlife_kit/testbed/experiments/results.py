"""The table of runs: its rows, its file, its page, and how often a bug appeared."""

import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import polars as pl

from podlife_kit.common.atomic import write_atomically
from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.common.shipped import shipped_folder
from podlife_kit.share.reports.folder import INDEX
from podlife_kit.testbed.cluster.inventory import Program, digest
from podlife_kit.testbed.experiments.csv_files import from_csv, to_csv
from podlife_kit.testbed.experiments.verdict import Verdict

if TYPE_CHECKING:  # A notebook that only reads results has no use for the testbed.
    from podlife_kit.testbed.experiments.run import Run
    from podlife_kit.testbed.experiments.scenarios.scenario import Scenario

TABLE = "runs.csv"
ABOUT = "scenario.json"
Row = dict[str, object]

OF_PROGRAMS = ("programs_version", "programs_sha256")  # Older tables lack these.
_TEXTS = ("scenario", "arm", "kubernetes", "error", "note", "recording")
_TYPES = {**dict.fromkeys(_TEXTS, pl.String()), "repeat": pl.Int64(), "appeared": pl.Boolean()}


class About(msgspec.Struct):
    """What a table's runs are of. It is kept beside the table, for the page."""

    about: str
    bug: str
    parameters: dict[str, str]
    control: dict[str, str]  # the parameters that differ there

    @classmethod
    def of(cls, scenario: "Scenario") -> "About":
        arms = scenario, scenario.in_arm("control")
        own, control = ({name: str(value) for name, value in one.parameters.items()} for one in arms)
        return cls(scenario.about, scenario.bug, own, {name: one for name, one in control.items() if one != own[name]})


def row_of(run: "Run", error: str | None, varied: Sequence[str] = ()) -> Row:
    """What was varied stands before `repeat`, and the figures after `recording`."""
    verdict = Verdict()
    if error is None:
        try:
            verdict = run.verdict()
        except PodlifeError as failure:
            error = str(failure)
    header = run.header
    build, programs = header.get("build", {}), msgspec.convert(header.get("programs", {}), dict[str, Program])
    reported = build.get("version") or header.get("kubernetes")
    row: Row = {
        "scenario": run.scenario.name,
        "arm": run.arm,
        **{name: run.scenario.parameters[name] for name in varied},
        "kubernetes": build.get("name") or (reported or "").removeprefix("v") or run.release.exact.version,
        "repeat": run.repeat,
        "appeared": verdict.appeared,
        "error": error,
        "note": verdict.note,
        "programs_version": reported,
        "programs_sha256": digest(programs) if programs else None,
        "recording": run.recording.relative_to(run.out).as_posix() if header else None,
    }
    figures = dict.fromkeys(run.scenario.figures) | dict(verdict.figures)
    return row | {name: value for name, value in figures.items() if name not in row}


def figures_in(runs: pl.DataFrame) -> list[str]:
    return runs.columns[runs.columns.index("recording") + 1 :]


def build_of(row: Mapping[str, object]) -> str:
    """As in "v1.34.3", or "patched (v1.34.3-dirty)"."""
    name, reported = str(row["kubernetes"]), row.get("programs_version")
    if name[:1].isdigit():
        return f"v{name}"
    return f"{name} ({reported})" if reported else name


def in_words(row: Mapping[str, object]) -> str:
    if row["error"]:
        return f"failed: {row['error']}"
    if row["appeared"] is None:
        return "the recording cannot tell whether the bug appeared"
    return "the bug appeared" if row["appeared"] else "the bug did not appear"


def write_runs(rows: Sequence[Row], out: Path) -> pl.DataFrame:
    names = list(dict.fromkeys(name for row in rows for name in row))
    figures = names[names.index("recording") + 1 :]
    kinds = _TYPES | dict.fromkeys(OF_PROGRAMS, pl.String()) | dict.fromkeys(figures, pl.Float64())
    runs = pl.DataFrame(
        [pl.Series(name, [row.get(name) for row in rows], kinds.get(name), strict=False) for name in names]
    )
    write_atomically(out / TABLE, to_csv(runs))
    return runs


def table_file(source: str | os.PathLike[str]) -> Path:
    path = Path(str(source)).expanduser()
    if isinstance(source, str) and source.startswith("example:"):
        data = shipped_folder("data")
        shipped = {file.stem: file for file in data.glob("sweeps/*.csv")} | {"atlas": data / "atlas"}
        if (name := source.removeprefix("example:")) not in shipped:
            raise not_among("sweep", name, shipped)
        path = shipped[name]
    return path / TABLE if path.is_dir() else path


def load_runs(source: str | os.PathLike[str]) -> pl.DataFrame:
    """The runs of a sweep, a bisection, a reproduction or an atlas: by its folder or its file, or `example:NAME`.

    >>> load_runs("example:atlas")["scenario"].n_unique() >= 8
    True
    """
    file = table_file(source)
    try:
        runs = from_csv(file.read_bytes(), _TYPES)
        runs.select(list(_TYPES))
        return runs.cast(dict.fromkeys(figures_in(runs), pl.Float64))
    except OSError as error:
        raise PodlifeError(f"{file}: cannot be read ({error.strerror})") from None
    except pl.exceptions.PolarsError as error:
        raise PodlifeError(f"{file}: is not a table of runs ({str(error).splitlines()[0][:200]})") from None


def render(notebook: str, runs: Path, page_folder: Path) -> Path:
    from podlife_kit.share.reports.pages import run_notebook

    return run_notebook(notebook, {"source": os.path.relpath(runs, page_folder)}, page_folder / INDEX)


def appearances(runs: pl.DataFrame, by: str | Sequence[str], confidence: float = 0.95) -> pl.DataFrame:
    """In `k` of the `n` runs that could tell, the bug appeared. `low` and `high` are Clopper and Pearson's interval.

    >>> runs = pl.DataFrame({"arm": "bug", "appeared": [True, True, True, None]})
    >>> appearances(runs, "arm").select("k", "n", pl.col("low", "high").round(3)).row(0)
    (3, 3, 0.292, 1.0)
    """
    if not 0 < confidence < 1:
        raise PodlifeError(f"confidence: {confidence} is not between 0 and 1")
    if clashing := {"k", "n", "share", "low", "high"}.intersection([by] if isinstance(by, str) else by):
        raise PodlifeError(f"by: the result has a column {min(clashing)!r} of its own; rename yours first")
    counts = runs.group_by(by, maintain_order=True).agg(k=pl.sum("appeared"), n=pl.count("appeared"))
    pairs, tail = counts.select("k", "n").rows(), (1 - confidence) / 2
    return counts.with_columns(
        share=pl.when(pl.col("n") > 0).then(pl.col("k") / pl.col("n")),
        low=pl.Series([_lowest(k, n, tail) for k, n in pairs], dtype=pl.Float64),
        high=pl.Series([1 - _lowest(n - k, n, tail) for k, n in pairs], dtype=pl.Float64),
    )


def _lowest(k: int, n: int, tail: float) -> float:
    """The chance of appearing at which k or more of n would be as rare as `tail`."""
    low, high = 0.0, 1.0
    for _ in range(40 if k else 0):
        chance = (low + high) / 2
        logs = (
            math.log(math.comb(n, i)) + i * math.log(chance) + (n - i) * math.log1p(-chance) for i in range(k, n + 1)
        )
        low, high = (chance, high) if sum(map(math.exp, logs)) < tail else (low, chance)
    return low
