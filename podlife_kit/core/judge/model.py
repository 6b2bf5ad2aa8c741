"""What a check returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

Severity = Literal["error", "warning", "info"]
Verdict = Literal["found", "clear", "unknown"]
# What ties a change to a finding: it was made to its subject, to what that uses, to its node; or it only came first.
Relation = Literal["own", "used", "node", "earlier"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")
Metric = float | int | bool | None


@dataclass(frozen=True)
class Evidence:
    """Where to look: a file or URL, an object, and a field or line of it."""

    source: str | None
    object: str
    field: str | None = None
    line: int | None = None
    note: str | None = None


@dataclass(frozen=True)
class Change:
    """Something that was changed shortly before a finding's trouble began. A value that is not kept is None."""

    time: datetime | None
    object: str
    field: str
    before: str | None = None
    after: str | None = None
    by: str | None = None
    note: str | None = None  # the reason that its writer gave
    relation: Relation = "own"


@dataclass(frozen=True)
class LastWords:
    """The lines that tell why a container failed. `text` is None where only their place may be given."""

    pod: str
    container: str | None
    source: str | None
    line: int | None
    text: str | None


@dataclass(frozen=True, kw_only=True)
class Finding:
    """What one check found on one workload."""

    severity: Severity
    namespace: str | None
    subject: str
    summary: str
    pods: Sequence[str] = ()
    nodes: Sequence[str] = ()
    start: datetime | None = None
    end: datetime | None = None
    metrics: Mapping[str, Metric] = field(default_factory=dict)
    cause: str | None = None  # a short, stable code; docs/checks.md lists them
    explanation: str | None = None  # whether Kubernetes behaves as designed here, and what that costs
    how: str = "observed"  # the weakest link: observed, inferred or assumed
    evidence: Sequence[Evidence] = ()
    next_steps: Sequence[str] = ()
    check: str = ""  # set by `check`
    caused_by: str | None = None  # the `id` of the finding behind this one; set by `check`
    alert: Mapping[str, Any] | None = None  # the Prometheus rule that watches for this; set by `check`
    container: str | None = None  # of the first pod, where the trouble is one container's
    message: str | None = None  # the cluster's own words for the cause
    behind: str | None = None  # the workload that its subject leads to, as a Service does
    lacks_cause: bool = False  # its check found no reason for it
    is_by_cause: bool = False  # its subject may have a finding of this check for each cause
    # These are set by `check` too.
    changes: Sequence[Change] = ()
    last_words: Sequence[LastWords] = ()
    shares_cause: bool = False  # `caused_by` is not its cause, but leads the findings that have the same one

    @property
    def id(self) -> str:
        return f"{self.check}:{self.namespace or ''}/{self.subject}" + (f":{self.cause}" if self.is_by_cause else "")


@dataclass(frozen=True)
class Outcome:
    """The verdict is `found` with a warning or error; else `unknown` if that is given; else `clear`."""

    findings: Sequence[Finding] = ()
    clear: str = "Nothing was found."
    unknown: str | None = None  # what is missing
    collect: str | None = None  # the command that would collect it
    judged: int | None = None  # how many rows the check could decide
    why: str | None = None  # the reason in `unknown`, without the names, by which like ones are shown together
    about: str | None = None  # those names
    has_seen_trouble: bool = False  # it is unknown of something that it saw, and not only for want of data

    @property
    def verdict(self) -> Verdict:
        if any(finding.severity != "info" for finding in self.findings):
            return "found"
        return "unknown" if self.unknown else "clear"
