"""What `compare` returns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import polars as pl

from podlife_kit.common.version import __version__
from podlife_kit.core.api import Result
from podlife_kit.core.judge.model import Finding
from podlife_kit.share.comparison.compared_run import Workload
from podlife_kit.share.comparison.figures import FigureChange, Trend

JSON_SCHEMA = 1
Status = Literal["new", "persisting", "unknown", "fixed"]
STATUSES: tuple[Status, ...] = ("new", "persisting", "unknown", "fixed")
_KEYS = ("status", "trend", "check", "namespace", "subject")


@dataclass(frozen=True)
class Difference:
    """What became of one check on one workload. `before` and `after` may be findings of severity info."""

    status: Status
    reason: str
    finding: Finding  # the warning or error: AFTER's if it has one
    before: Finding | None
    after: Finding | None
    workloads: tuple[Workload | None, Workload | None]  # as each side names it
    figures: Sequence[FigureChange]
    trend: Trend | None = None

    @property
    def is_regression(self) -> bool:
        return self.status == "new" or self.trend == "worse"

    @property
    def label(self) -> str:
        return f"{self.status}, {self.trend}" if self.trend else self.status

    def _keys(self) -> dict[str, str | None]:
        values = (self.status, self.trend, self.finding.check, self.finding.namespace, self.finding.subject)
        return dict(zip(_KEYS, values, strict=True))

    def _fields(self) -> dict[str, str | None]:
        return self._keys() | {
            "severity_before": self.before.severity if self.before else None,
            "severity_after": self.after.severity if self.after else None,
            "reason": self.reason,
        }


@dataclass(frozen=True, eq=False, repr=False)
class Changes:
    """Both sides' results, and what became of each finding."""

    before: Result
    after: Result
    changes: Sequence[Difference]
    windows_s: tuple[float, float]  # for how long each side shows pods that came and went

    def __iter__(self) -> Iterator[Difference]:
        return iter(self.changes)

    @property
    def has_regressed(self) -> bool:
        """Whether any finding is new or worse."""
        return any(change.is_regression for change in self)

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(change.status for change in self)
        return {status: counts[status] for status in STATUSES}

    @property
    def summary(self) -> str:
        worse = sum(change.trend == "worse" for change in self)
        notes = {"persisting": f" ({worse} worse)" if worse else ""}
        parts = [f"{count} {status}{notes.get(status, '')}" for status, count in self.counts.items() if count]
        return f"Findings: {', '.join(parts)}." if parts else "Neither side has a warning or an error."

    @property
    def unjudged(self) -> dict[str, str]:
        """The checks for which AFTER lacks the data, so that a new finding would go unseen, each with the reason."""
        return {name: self.after.reasons[name] for name in self.after.unproven}

    @cached_property
    def findings(self) -> pl.DataFrame:
        """One row per check and workload with a warning or error on either side."""
        columns = (*_KEYS, "severity_before", "severity_after", "reason")
        return pl.DataFrame([change._fields() for change in self], schema=dict.fromkeys(columns, pl.String))

    @cached_property
    def figures(self) -> pl.DataFrame:
        """One row per figure of each finding, with its value `before` and `after`, the `change`, and `is_harm`."""
        rows = [
            change._keys() | {"figure": f.name} | _values(f, float) | {"is_harm": f.is_harm}
            for change in self
            for f in change.figures
        ]
        texts, numbers = (*_KEYS, "figure"), ("before", "after", "change")
        return pl.DataFrame(
            rows,
            schema=dict.fromkeys(texts, pl.String()) | dict.fromkeys(numbers, pl.Float64()) | {"is_harm": pl.Boolean()},
        )

    def to_dict(self) -> dict[str, Any]:
        """What `podlife compare --format json` prints."""
        sides = {"before": self.before.to_dict(), "after": self.after.to_dict()}
        found = {name: {finding["id"]: finding for finding in side["findings"]} for name, side in sides.items()}
        return {
            "schema": JSON_SCHEMA,
            "version": __version__,
            **{
                name: {"capture": side["capture"], "window_s": round(window_s, 1), "checks": side["checks"]}
                for (name, side), window_s in zip(sides.items(), self.windows_s, strict=True)
            },
            "counts": self.counts,
            "regressed": self.has_regressed,
            "findings": [
                change._fields()
                | {
                    "figures": {figure.name: _values(figure) for figure in change.figures},
                    "before": change.before and found["before"][change.before.id],
                    "after": change.after and found["after"][change.after.id],
                }
                for change in self
            ],
        }

    def __repr__(self) -> str:
        return f"<Comparison: {self.summary}>"


def _values(figure: FigureChange, convert: Any = lambda value: value) -> dict[str, Any]:
    values = {"before": figure.before, "after": figure.after, "change": figure.change}
    return {name: None if value is None else convert(value) for name, value in values.items()}
