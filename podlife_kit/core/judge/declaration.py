"""How a check is declared. The runner, compare, reports and redaction know nothing else about it.

docs/own-check.md describes each field.
"""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import polars as pl
from msgspec import Struct

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_events import Events
from podlife_kit.core.judge.model import Finding, Outcome

Text = str | Callable[[Row], str]  # a template, or a function that chooses one for a row; see `templates.py`


class ReadLog(str):
    """Marks a remedy that says to read the container's log. It is dropped where the finding has its last words."""


class Cause(Struct, frozen=True):
    """One answer to "why?". A finding gets the first of its check's causes that fits its leading row.

    A cause fits if its `code` is the row's `cause`, its `said` is in one of the row's messages, and its `when` is true.
    Whichever of these is not given is no obstacle.
    """

    code: str
    means: str = ""  # fills the summary's {means}
    remedies: Sequence[str] = ()
    said: str = ""  # a pattern, matched in any case
    explanation: str = ""  # in place of the check's
    is_root: bool = False  # it stands behind whatever else is found in the same pods
    when: pl.Expr | None = None
    is_unexplained: bool = False  # it gives no reason. Unless something else does, the finding then says so.
    about: str = ""  # what the message is about, if it does not say. Faults about different things are no one story.


class Figure(Struct, frozen=True):
    """A column of the rows, and how a workload's rows make one figure of it. `count` needs no column."""

    combine: Literal["lead", "max", "min", "sum", "count"] = "lead"
    harm: bool = False  # more is worse, and a fix makes it zero
    grows: bool = False  # with the time observed, which compare allows for
    steady: bool = False  # it grows at an even pace, so that compare also goes by its rate


class CausedBy(Struct, frozen=True):
    """Another check's finding explains this one, if it is on the same workload or on one of its nodes."""

    check: str
    causes: Sequence[str] = ()  # only for these causes of this check; by default for all
    anywhere: bool = False  # that check's finding on any node will do, if it began first
    only_if: Callable[[Finding], bool] | None = None  # asked of this check's finding


class Alert(Struct, frozen=True):
    """PromQL in which `$name` is a parameter of the check, and `$pod` the labels that name a pod."""

    expression: str
    summary: str  # in Prometheus' own template language
    lasting: str = ""  # the parameter that says for how long it must hold
    misses: Sequence[str] = ()  # the causes that it cannot see


class Recheck(Struct, frozen=True):
    """A finding of BEFORE that AFTER does not have, and what each side holds of its workload. `compare` makes it."""

    finding: Finding
    earlier_pods: pl.DataFrame  # BEFORE's rows of `pod_states`
    earlier_window_s: float
    capture: Capture  # AFTER, as are all that follow
    pods: pl.DataFrame  # its rows of `pod_states`
    rows: pl.DataFrame  # the check's rows
    later: Finding | None  # an info finding of the same check
    window_s: float
    parameters: Mapping[str, Any]


class Judged(Struct, frozen=True):
    """One check that has run. A plugin that is a plain function has no declaration and no rows."""

    outcome: Outcome
    check: "Check | None" = None
    rows: pl.DataFrame | None = None


@dataclass(frozen=True, kw_only=True)
class Check:
    """A question about pods. `rows` answers it for each pod or workload, and the rest says how to tell the answer."""

    name: str
    rows: Callable[..., pl.DataFrame | pl.LazyFrame]  # its keyword arguments are the check's parameters
    judges: str = "pod"  # what one row stands for
    is_by_cause: bool = False  # a pod has a row for each of its causes, and a workload a finding for each

    # What a finding says.
    summary: Text
    passed: Text = ""  # the summary where the trouble no longer holds
    explanation: str = ""  # how Kubernetes is designed here, and what that costs
    remark: Text = ""  # follows the explanation, whatever the cause
    causes: Sequence[Cause] = ()
    messages: Sequence[str] = ("said",)  # the columns in which a cause's `said` is sought
    figures: Mapping[str, Figure] = field(default_factory=dict)
    cites: str = "status"  # the field that its evidence points to
    caused_by: Sequence[CausedBy] = ()

    # What a verdict says, and when it cannot be `clear`.
    clear: str = "Nothing was found."
    collect: str = ""  # the command that settles an `unknown`; by default, a dump of every kind
    needs: Sequence[str] = ("Pod", "Event")  # not if one of these kinds was denied, or ends in a gap
    is_optional: bool = False  # most inputs lack what it judges, so a summary does not list that `unknown`
    reads_history: bool = False  # not if a recording has a gap anywhere
    reads_columns: Sequence[str] = ()  # not if the source kept none of one of these, named as TABLE.COLUMN

    # What other parts of the kit ask of it.
    claims: Sequence[Events] = ()  # the events that it answers for, which `unexplained` then leaves alone
    looks_for: str = ""  # patterns beyond those of its claims and causes, whose words redaction must keep
    reads_names: bool = False  # it goes by how names are spelled, so a redacted capture may carry its outcome along
    proof: Callable[[Recheck], str | None] | None = None  # why AFTER could not have shown it again, or None if it could
    flickers: bool = False  # its pods are up one moment and down the next, so compare does not go by severity
    alert: Alert | str = "it declares none"  # or why metrics cannot express it
    notebook: str = "failures"
    # With this it runs last, and gets its own rows and the other checks' results. It returns the rows that stand.
    fallback: Callable[[pl.DataFrame, Sequence[Judged]], pl.DataFrame] | None = None

    @property
    def defaults(self) -> dict[str, object]:
        return defaults_of(self.rows)

    @property
    def words(self) -> set[str]:
        """What it looks for in messages, and redaction must therefore keep."""
        patterns = [self.looks_for, *(cause.said for cause in self.causes)]
        patterns += [text for one in self.claims for text in (*one.reasons, one.saying, one.unless, one.vague)]
        return words_in(" ".join(patterns))


def defaults_of(function: Callable[..., object]) -> dict[str, object]:
    parameters = inspect.signature(function).parameters.values()
    return {one.name: one.default for one in parameters if one.default is not one.empty}


def words_in(patterns: str) -> set[str]:
    without_escapes = re.sub(r"\\[a-zA-Z]", " ", patterns)
    return set(re.findall(r"[a-z]{2,}(?:[-'][a-z]+)*", without_escapes.lower()))
