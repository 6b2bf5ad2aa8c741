"""The results of a batch as tables, and the share of runs with each bug."""

import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from statistics import NormalDist
from typing import Any

import msgspec
import polars as pl

from podlife_kit.common.atomic import write_atomically
from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.common.shipped import examples
from podlife_kit.common.units import counted
from podlife_kit.core.capture.expressions import TIME
from podlife_kit.core.checks.catalog import BUGS
from podlife_kit.share.batches.plan import Run
from podlife_kit.share.batches.run_store import report_page
from podlife_kit.share.batches.task import Record, Task, perform
from podlife_kit.share.reports.options import Options

TABLE_FILES = {name: f"{name}.parquet" for name in ("runs", "verdicts", "findings")}
LABEL = "label_"
_PERIODS = {"hour": ("1h", 1 / 24), "day": ("1d", 1), "week": ("1w", 7), "month": ("1mo", 31), "year": ("1y", 366)}
_MAX_PERIODS = 30
_TEXT, _TEXTS = pl.String(), pl.List(pl.String)
_RUN_FACTS: dict[str, pl.DataType] = {
    "error": _TEXT,
    "captured": TIME,
    "pods": pl.Int64(),
    "events": pl.Int64(),
    "skipped": pl.Int64(),
    "unread": pl.Int64(),
    "sha256": _TEXTS,
}
_FINDING_FACTS = {
    **dict.fromkeys(("check", "severity", "namespace", "subject", "summary", "cause", "how"), _TEXT),
    **{"pods": _TEXTS, "nodes": _TEXTS, "start": TIME, "end": TIME},
}


@dataclass(frozen=True, eq=False, repr=False)
class Fleet:
    """docs/sharing.md describes the tables. `folder` is None for the shipped cases, which were checked in memory."""

    runs: pl.DataFrame
    verdicts: pl.DataFrame
    findings: pl.DataFrame
    folder: Path | None = None

    @property
    def labels(self) -> list[str]:
        return [column.removeprefix(LABEL) for column in self.runs.columns if column.startswith(LABEL)]

    @property
    def failures(self) -> pl.DataFrame:
        return self.runs.drop_nulls("error").select("run", "error")

    @property
    def failures_in_words(self) -> str | None:
        """Such as "1 of 9 runs failed, and 2 of 9 runs could be read only in part"."""
        partial = self.runs.filter(pl.col("unread") > 0).height
        counts = {"failed": self.failures.height - partial, "could be read only in part": partial}
        said = [f"{count:,} of {self.runs.height:,} runs {what}" for what, count in counts.items() if count]
        return ", and ".join(said) or None

    @property
    def period(self) -> str:
        """The finest unit that cuts the runs' dates into few enough steps."""
        span = self.runs.select(pl.max("captured") - pl.min("captured")).item() or timedelta()
        return next((name for name, (_, days) in _PERIODS.items() if span <= timedelta(days * _MAX_PERIODS)), "year")

    def shares(self, by: str | None = None, confidence: float = 0.95) -> pl.DataFrame:
        """For each check, and each `value` of the label `by`: the `share` of judged runs in which it found something.

        A run whose verdict is unknown is not judged. `low` and `high` are Wilson's interval.
        """
        if by is not None and by not in self.labels:
            raise not_among("label", by, self.labels)
        return self._shares({} if by is None else {"value": pl.col(LABEL + by)}, confidence)

    def shares_over_time(self, period: str | None = None, confidence: float = 0.95) -> pl.DataFrame:
        """As `shares`, for each `time`: the start of an hour, day, week, month or year. Undated runs are left out."""
        if (period := period or self.period) not in _PERIODS:
            raise not_among("period", period, _PERIODS)
        time = pl.col("captured").dt.truncate(_PERIODS[period][0])
        return self._shares({"time": time}, confidence).drop_nulls("time")

    def write(self, folder: Path) -> None:
        for name, file in TABLE_FILES.items():
            content = io.BytesIO()
            getattr(self, name).write_parquet(content)
            write_atomically(folder / file, content.getvalue())

    def _shares(self, groups: dict[str, pl.Expr], confidence: float) -> pl.DataFrame:
        if not isinstance(confidence, int | float) or not 0 < confidence < 1:
            raise PodlifeError(f"confidence: {confidence!r} is not between 0 and 1")
        verdict, z = pl.col("verdict"), NormalDist().inv_cdf((1 + confidence) / 2)
        counts = (
            self.verdicts.join(self.runs.select("run", **groups), on="run", maintain_order="left")
            .group_by("check", *groups, maintain_order=True)
            .agg(
                found=(verdict == "found").sum(),
                judged=(verdict != "unknown").sum(),
                unknown=(verdict == "unknown").sum(),
            )
        )
        judged = pl.when(pl.col("judged") > 0).then("judged")
        share = pl.col("found") / judged
        middle = (pl.col("found") + z**2 / 2) / (judged + z**2)
        margin = z * (judged * share * (1 - share) + z**2 / 4).sqrt() / (judged + z**2)
        shares = counts.with_columns(
            share=share, low=(middle - margin).clip(0, share), high=(middle + margin).clip(share, 1)
        )
        return shares.sort("check", *groups, nulls_last=True)

    def __repr__(self) -> str:
        return f"<Fleet of {counted(self.runs.height, 'run')}, {self.failures.height} failed>"


def verdicts_in_words(found: Sequence[str], unknown: int, checks: int) -> str:
    """Only a run in which every check is clear has found nothing."""
    if found:
        return f"found {', '.join(found)}"
    if unknown == checks:
        return "no check could tell"
    return f"{counted(checks - unknown, 'check')} clear, {unknown} unknown" if unknown else "found nothing"


def build_fleet(finished: Sequence[tuple[Run, Record]], folder: Path | None = None) -> Fleet:
    labels = [({"kubernetes": record.kubernetes} if record.kubernetes else {}) | run.labels for run, record in finished]
    label_columns = {LABEL + name: _TEXT for name in sorted({name for some in labels for name in some})}
    runs = [
        {"run": run.name, "sources": run.sources, "report": report_page(run) if record.has_report else None}
        | {name: getattr(record, name) for name in _RUN_FACTS}
        | {LABEL + name: value for name, value in own_labels.items()}
        for (run, record), own_labels in zip(finished, labels, strict=True)
    ]
    verdicts = [(run.name, *verdict) for run, record in finished for verdict in record.verdicts.items()]
    run_table = pl.DataFrame(runs, {"run": _TEXT, "sources": _TEXTS, "report": _TEXT} | _RUN_FACTS | label_columns)
    return Fleet(
        run_table,
        pl.DataFrame(verdicts, dict.fromkeys(("run", "check", "verdict"), _TEXT), orient="row"),
        run_table.select("run", "captured", *label_columns).join(_findings(finished), on="run", maintain_order="right"),
        folder,
    )


def load_fleet(folder: str | os.PathLike[str] | None = None) -> Fleet:
    """Opens the folder that a batch wrote. With none, checks the cases that ship with the kit.

    >>> load_fleet().shares("case").filter(check="churn", value="bug arm").select("found", "judged").row(0)
    (1, 6)
    """
    if folder is None or folder == "":
        return build_fleet([_shipped(name) for name in examples()])
    path = Path(str(folder)).expanduser()
    try:
        runs, verdicts, findings = (pl.read_parquet((path / file).read_bytes()) for file in TABLE_FILES.values())
    except (OSError, pl.exceptions.PolarsError) as error:
        raise PodlifeError(f"{path}: is not a folder that `podlife batch` wrote ({error})") from None
    if "unread" not in runs:  # an earlier release wrote it
        runs = runs.with_columns(unread=pl.lit(None, pl.Int64))
    return Fleet(runs, verdicts, findings, path)


def _shipped(name: str) -> tuple[Run, Record]:
    arm = name.rpartition("-")[2]
    without_arm = "rebuilt report" if name in BUGS else "recording"
    labels = {"case": f"{arm} arm" if arm in ("bug", "control") else without_arm}
    run = Run(f"example:{name}", name, [f"example:{name}"], labels, Options())
    return run, perform(Task(run.sources, run.options))


def _findings(finished: Sequence[tuple[Run, Record]]) -> pl.DataFrame:
    rows: list[dict[str, Any]] = [
        msgspec.structs.asdict(found)
        | {
            "run": run.name,
            "metrics": {name: float(value) for name, value in found.metrics.items() if value is not None},
        }
        for run, record in finished
        for found in record.findings
    ]
    names = dict.fromkeys(name for _, record in finished for found in record.findings for name in found.metrics)
    metrics = pl.Struct(dict.fromkeys(names or ["none"], pl.Float64))  # Parquet has no empty struct
    return pl.DataFrame(rows, {"run": _TEXT} | _FINDING_FACTS | {"metrics": metrics})
