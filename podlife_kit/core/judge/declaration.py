"""How a check is declared. The runner, compare, reports and redaction know nothing else about it."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any, Literal, SupportsIndex

import polars as pl
from msgspec import Struct

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge.model import Finding, Outcome

Text = str | Callable[[Row], str]  # a template, or a function that chooses one; see `templates.py`
# Takes a check's rows, and by name the others' outcomes, rows and declarations.
Fallback = Callable[
    [pl.DataFrame, Mapping[str, Outcome], Mapping[str, pl.DataFrame], Mapping[str, "Check"]], pl.DataFrame
]
Step = tuple[pl.Expr, bool | str]


def decide(rows: pl.DataFrame | pl.LazyFrame, *steps: Step, otherwise: str) -> pl.LazyFrame:
    """The rows with the columns `holds` and `why`. The first step whose condition is true decides.

    A step gives True, False, or the reason why the data cannot tell. So does `otherwise`: False is never the default.
    """
    answers = [*(answer for _, answer in steps), otherwise]
    holds = pl.Series([answer if isinstance(answer, bool) else None for answer in answers], dtype=pl.Boolean)
    why = pl.Series([answer if isinstance(answer, str) else None for answer in answers], dtype=pl.String)
    fitting = (pl.when(condition).then(place) for place, (condition, _) in enumerate(steps))
    chosen, step = rows.lazy().with_columns(holds=pl.coalesce(*fitting, len(steps))), pl.col("holds")
    return chosen.with_columns(holds=pl.lit(holds).gather(step), why=pl.lit(why).gather(step))


def first_fitting(causes: Mapping[str, pl.Expr], otherwise: str | None = None) -> pl.Expr:
    return pl.coalesce(*(pl.when(fits).then(pl.lit(cause)) for cause, fits in causes.items()), pl.lit(otherwise))


class Events(Struct, frozen=True):
    """Events of some reasons, perhaps only with certain words. A `vague` message is quoted if no other is there."""

    reasons: Sequence[str]
    saying: str = ""
    unless: str = ""
    vague: str = ""

    @property
    def match(self) -> pl.Expr:
        has_reason = pl.col("reason").is_in(self.reasons)
        # Masking first keeps the patterns away from the great majority of messages.
        message = pl.when(has_reason).then("message")
        says = message.str.contains(self.saying) if self.saying else has_reason
        return (says & ~message.str.contains(self.unless) if self.unless else says).fill_null(False)


class Cause(Struct, frozen=True):
    """The first cause fits whose `code` is the row's `cause`, if it has one, and whose `said` is in its message."""

    code: str
    means: str = ""  # the summary's {means}
    remedies: Sequence[str] = ()
    said: str = ""
    explanation: str = ""  # in place of the check's
    is_root: bool = False  # it stands behind whatever else is found in the same pods


class Figure(Struct, frozen=True):
    """A column of the rows, and how a workload's rows make one figure of it. `count` needs no column."""

    combine: Literal["lead", "max", "min", "sum", "count"] = "lead"
    harm: bool = False  # more is worse, and a fix makes it zero
    grows: bool = False  # with the time observed, which compare allows for
    steady: bool = False  # it grows at an even pace, so that compare also goes by its rate


class CausedBy(Struct, frozen=True):
    """That check's finding on the same workload or on one of its nodes; or `anywhere`, if it began first."""

    check: str
    causes: Sequence[str] = ()  # of the symptom; by default all
    anywhere: bool = False
    only_if: Callable[[Finding], bool] = lambda _: True


class Alert(Struct, frozen=True):
    """PromQL in which `$name` is a parameter of the check, and `$pod` the labels that name a pod."""

    expression: str
    summary: str  # in Prometheus' own template language
    lasting: str = ""  # the parameter for which it must hold
    misses: Sequence[str] = ()  # causes


class Retrial(Struct, frozen=True):
    """A finding of BEFORE, and what AFTER holds of its workload."""

    finding: Finding
    earlier_pods: pl.DataFrame
    earlier_window_s: float
    capture: Capture
    pods: pl.DataFrame  # of `pod_states`
    rows: pl.DataFrame  # the check's
    later: Finding | None  # an info finding
    window_s: float
    parameters: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Check:
    """docs/own-check.md describes the rows. The keyword arguments of `rows` are the check's parameters."""

    name: str
    rows: Callable[..., pl.DataFrame | pl.LazyFrame]
    summary: Text
    passed: Text = ""  # the summary where the trouble no longer holds
    clear: str = "Nothing was found."
    explanation: str = ""
    remark: Text = ""  # follows the explanation, whatever the cause
    causes: Sequence[Cause] = ()
    figures: Mapping[str, Figure] = field(default_factory=dict)
    judges: str = "pod"
    needs: Sequence[str] = ("Pod", "Event")  # kinds
    collect: str = ""  # the command that settles an unknown; by default, a dump of every kind
    reads_history: bool = False  # so that a gap in a recording may hide it
    flickers: bool = False  # its pods are up one moment and down the next, so compare does not go by severity
    reads_columns: Sequence[str] = ()  # as TABLE.COLUMN, those that an older saved capture may lack
    claims: Sequence[Events] = ()
    looks_for: str = ""  # patterns in messages beyond those of its claims and causes
    cites: str = "status"
    caused_by: Sequence[CausedBy] = ()
    proof: Callable[[Retrial], str | None] | None = None  # why a later capture could not have shown it again
    alert: Alert | str = "it declares none"  # or why metrics cannot express it
    notebook: str = "failures"
    fallback: Fallback | None = None  # what is left of its rows, once every other check has had its say

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """A built-in check pickles as its name, so that a Result can go to another process."""
        home = f"{getattr(self.rows, '__module__', '')}:CHECK"
        is_built_in = home.startswith("podlife_kit.core.checks.") and resolve_name(home) is self
        return (resolve_name, (home,)) if is_built_in else super().__reduce_ex__(protocol)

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
    return set(re.findall(r"[a-z]{2,}(?:[-'][a-z]+)*", re.sub(r"\\[a-zA-Z]", " ", patterns).lower()))
