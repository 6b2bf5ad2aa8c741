"""Asks a run's recording whether the bug appeared, and for its figures."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Self

import polars as pl
import polars.selectors as cs

from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.core.api import check
from podlife_kit.core.capture.expressions import TIME
from podlife_kit.core.capture.loading import load
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.catalog import CHECKS
from podlife_kit.testbed.experiments.csv_files import from_csv

_SHORT_GAP = timedelta(seconds=15)
_OPENS_A_FILE = re.compile(r"\bread_(csv|ipc|json|parquet)\b", re.IGNORECASE)  # in polars SQL; also by URL
REQUESTS = "requests.csv"
REQUEST_COLUMNS = {"sent": TIME, **dict.fromkeys(("service", "proxy", "address", "failure"), pl.String())}


@dataclass(frozen=True)
class Verdict:
    """`appeared` is None where the recording cannot tell, and `note` then says why."""

    appeared: bool | None = None
    note: str | None = None
    figures: Mapping[str, float | None] = field(default_factory=dict)


@dataclass(frozen=True)
class RunData:
    capture: Capture
    requests: pl.DataFrame

    @classmethod
    def read(cls, recording: Path, logs: Path) -> Self:
        file = logs / REQUESTS
        content = file.read_bytes() if file.exists() else b""
        requests = from_csv(content, REQUEST_COLUMNS) if content else pl.DataFrame(schema=REQUEST_COLUMNS)
        return cls(load(recording, hashed=False), requests)

    def ask(self, query: str) -> pl.DataFrame:
        if reader := _OPENS_A_FILE.search(query):
            raise PodlifeError(f"a query reads only the run's tables, so it cannot use {reader[0]}")
        # Most tables are derived on first use, so only those that the query names are made.
        named = {word: self._table(word) for word in set(re.findall(r"\b[a-z]\w+", query))}
        tables = {name: table for name, table in named.items() if isinstance(table, pl.DataFrame)}
        try:
            return pl.SQLContext(tables).execute(query, eager=True)
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            raise PodlifeError(f"the query fails: {str(error).splitlines()[0][:300]}") from None

    def number(self, query: str) -> float | None:
        """A length of time is given in seconds."""
        answer = self.ask(query).with_columns(cs.duration().dt.total_microseconds() / 1e6)
        if answer.height > 1 or answer.width != 1 or not answer.select(cs.numeric() | cs.boolean()).width:
            kinds = ", ".join(map(str, answer.dtypes))
            rows = f"{answer.height} rows of " if answer.height > 1 else ""
            raise PodlifeError(f"a figure's query must give one number, and this gives {rows}{kinds}")
        return next(iter(answer.to_series().cast(pl.Float64)), None)

    def judge(self, bug: str, figures: Mapping[str, str]) -> Verdict:
        name, _, cause = bug.partition("/")
        verdict = self._by_check(name, cause) if name in CHECKS else self._by_query(bug)
        notes, found = [verdict.note], dict(verdict.figures)
        if self.requests.height:
            notes.append(f"Requests went through {' and '.join(self.requests['proxy'].unique().sort())}.")
            found |= {"requests": self.requests.height, "failed_requests": self.requests["failure"].count()}
        for name, query in figures.items():
            try:
                found[name] = self.number(query)
            except PodlifeError as error:
                raise PodlifeError(f"{name}: {error}") from None
        return Verdict(verdict.appeared, " ".join(filter(None, notes)) or None, found)

    def _by_query(self, query: str) -> Verdict:
        if self.ask(query).height:
            return Verdict(True)
        # After a short gap, a watch catches up on all that it missed. Only if it cannot does the recorder list anew.
        has_lost = self.capture.pod_revisions["relisted"].any()
        gaps = [gap for gap in self.capture.gaps if has_lost or gap.end - gap.start > _SHORT_GAP]
        return Verdict(None, f"The recording has a gap: {gaps[0].reason}") if gaps else Verdict(False)

    def _by_check(self, name: str, cause: str) -> Verdict:
        """With a `cause`, the check's other findings do not count."""
        result = check(self.capture, name)
        findings = [finding for finding in result if cause in ("", finding.cause)]
        is_found = any(finding.severity != "info" for finding in findings)
        appeared = None if result.verdicts[name] == "unknown" else is_found
        # The figures are those of the gravest finding. Without one, the check's rows show how near the run came.
        lead = min(findings, key=lambda finding: (finding.severity == "info", finding.severity), default=None)
        rows = result.rows(name)
        values = lead.metrics if lead else {one: rows[one].max() for one in CHECKS[name].figures if one in rows}
        figures = {one: values.get(one) for one in CHECKS[name].figures}
        numbers = {one: float(value) if isinstance(value, int | float) else None for one, value in figures.items()}
        return Verdict(appeared, result.reasons[name] if appeared is None else None, numbers)

    def _table(self, name: str) -> object:
        if name == "requests":
            return self.requests
        if name == "findings":
            return check(self.capture).findings.drop("metrics")
        return getattr(self.capture, name, self.capture.tables.get(name))


@cache
def require_answerable(text: str, purpose: str) -> None:
    """Tries a query on tables with no rows, so that a typo does not cost a run."""
    if purpose == "bug" and not re.search(r"\s", text):
        name, has_cause, cause = text.partition("/")
        if name not in CHECKS:
            raise not_among("check", name, CHECKS)
        causes = dict.fromkeys(one.code for one in CHECKS[name].causes)
        if has_cause and cause not in causes:
            raise not_among(f"cause of {name}", cause, causes)
    elif purpose == "figure":
        _no_evidence().number(text)
    else:
        _no_evidence().ask(text)


@cache
def _no_evidence() -> RunData:
    capture = load("example:stale-status-control", hashed=False)
    emptied = capture.with_tables(**{name: table.clear() for name, table in capture.tables.items()})
    return RunData(emptied, pl.DataFrame(schema=REQUEST_COLUMNS))
