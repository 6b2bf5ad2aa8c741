"""The result of running checks on a Capture."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import polars as pl

from podlife_kit.common.errors import not_among
from podlife_kit.common.units import counted
from podlife_kit.common.version import __version__
from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.capture.expressions import TIME
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge.declaration import Check
from podlife_kit.core.judge.model import SEVERITIES, Finding, Outcome, Verdict

JSON_SCHEMA = 1
_TEXT, _TEXTS = pl.String(), pl.List(pl.String)
_EVIDENCE = pl.Struct({"source": _TEXT, "object": _TEXT, "field": _TEXT, "line": pl.Int64, "note": _TEXT})
_CHANGE = pl.Struct(
    {
        "time": TIME,
        "object": _TEXT,
        "field": _TEXT,
        "before": _TEXT,
        "after": _TEXT,
        "by": _TEXT,
        "note": _TEXT,
        "relation": _TEXT,
    }
)
_LAST_WORDS = pl.Struct({"pod": _TEXT, "container": _TEXT, "source": _TEXT, "line": pl.Int64, "text": _TEXT})
_COLUMNS: dict[str, pl.DataType] = {
    **dict.fromkeys(("check", "severity", "namespace", "subject", "summary"), _TEXT),
    **{"pods": _TEXTS, "nodes": _TEXTS, "start": TIME, "end": TIME, "metrics": pl.Null()},
    **dict.fromkeys(("cause", "explanation", "how"), _TEXT),
    **{"evidence": pl.List(_EVIDENCE), "next_steps": _TEXTS, "id": _TEXT, "caused_by": _TEXT},
    **{"shares_cause": pl.Boolean(), "changes": pl.List(_CHANGE), "last_words": pl.List(_LAST_WORDS)},
}


@dataclass(frozen=True, eq=False, repr=False)
class Judgement:
    """What the runner made of each check's rows."""

    capture: Capture
    outcomes: Mapping[str, Outcome]
    ordered: Sequence[Finding]
    parameters: Mapping[str, Mapping[str, object]]
    declared: Mapping[str, Check] = field(default_factory=dict)
    _rows: Mapping[str, pl.DataFrame] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.ordered)

    @property
    def verdicts(self) -> dict[str, Verdict]:
        return {name: outcome.verdict for name, outcome in self.outcomes.items()}

    @property
    def unproven(self) -> dict[str, Outcome]:
        """The unknown outcomes, less those of optional checks that had nothing to go on and were not run alone."""
        optional = {name for name, check in self.declared.items() if check.is_optional and len(self.outcomes) > 1}
        return {
            name: outcome
            for name, outcome in self.outcomes.items()
            if outcome.verdict == "unknown" and (name not in optional or outcome.has_seen_trouble)
        }

    @cached_property
    def reasons(self) -> dict[str, str]:
        """One sentence for each verdict."""
        return {name: _reason(outcome) for name, outcome in self.outcomes.items()}

    @cached_property
    def findings(self) -> pl.DataFrame:
        """One row per finding. `metrics` is a struct of every metric that any finding has."""
        names = dict.fromkeys(name for finding in self for name in finding.metrics) or {"none": None}
        rows = [
            _fields(finding)
            | {"metrics": {name: None if value is None else float(value) for name, value in finding.metrics.items()}}
            | ({} if self.capture.clock.dated else {"start": None, "end": None})
            for finding in self
        ]
        return pl.DataFrame(rows, schema=_COLUMNS | {"metrics": pl.Struct(dict.fromkeys(names, pl.Float64))})

    def rows(self, check: str) -> pl.DataFrame:
        """One row for each pod or workload that a check looked at: its figures, and whether the trouble `holds`."""
        if check not in self._rows:
            raise not_among("check with rows", check, self._rows)
        return self._rows[check].sort("namespace", "subject", "name", "uid", maintain_order=True)

    def reaches(self, severity: str) -> bool:
        """Whether any finding is at least this severe."""
        if severity not in SEVERITIES:
            raise not_among("severity", severity, SEVERITIES)
        return any(finding.severity in SEVERITIES[: SEVERITIES.index(severity) + 1] for finding in self)

    def to_dict(self) -> dict[str, Any]:
        """What `podlife check --format json` prints."""
        capture, iso = self.capture, self.capture.clock.iso
        return {
            "schema": JSON_SCHEMA,
            "version": __version__,
            "capture": {
                **capture.counts,
                "start": iso(capture.clock.start),
                "end": iso(capture.clock.end),
                "now": iso(capture.clock.now),
                "now_how": capture.clock.how,
                "sources": [asdict(source) for source in capture.sources],
                "origin": dict(capture.origin),
                "unused_kinds": sorted(capture.unused_kinds),
                "skipped": [skip._asdict() for skip in capture.skipped],
                "gaps": [gap._asdict() | {"start": iso(gap.start), "end": iso(gap.end)} for gap in capture.gaps],
            },
            "checks": {
                name: {
                    "verdict": outcome.verdict,
                    "reason": self.reasons[name],
                    "collect": outcome.collect if outcome.verdict == "unknown" else None,
                    "judged": outcome.judged,
                    "parameters": dict(self.parameters[name]),
                }
                for name, outcome in self.outcomes.items()
            },
            "findings": [_as_json(finding, capture.clock) for finding in self],
        }

    def __repr__(self) -> str:
        verdicts = list(self.verdicts.values())
        found = ", ".join(name for name, verdict in self.verdicts.items() if verdict == "found") or "nothing"
        return f"<Result: found {found}; {verdicts.count('clear')} clear, {verdicts.count('unknown')} unknown>"


def _fields(finding: Finding) -> dict[str, Any]:
    fields = {name: getattr(finding, name) for name in _COLUMNS}
    texts = {name: list(fields[name]) for name in ("pods", "nodes", "next_steps")}
    records = {name: [vars(item).copy() for item in fields[name]] for name in ("evidence", "changes", "last_words")}
    return fields | texts | records | {"metrics": dict(finding.metrics)}


def _as_json(finding: Finding, clock: Clock) -> dict[str, Any]:
    fields = _fields(finding)
    changes = [change | {"time": clock.iso(change["time"])} for change in fields["changes"]]
    times = {"start": clock.iso(finding.start), "end": clock.iso(finding.end)}
    return fields | times | {"changes": changes, "alert": finding.alert}


def _reason(outcome: Outcome) -> str:
    serious = [finding for finding in outcome.findings if finding.severity != "info"]
    if not serious:
        return outcome.unknown or outcome.clear
    subjects = sorted(finding.subject for finding in serious)
    others = f" and {counted(len(subjects) - 4, 'other')}" if subjects[4:] else ""
    return f"Found in {', '.join(subjects[:4])}{others}."
