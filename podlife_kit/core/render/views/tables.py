"""Tables that say what they leave out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import polars as pl

from podlife_kit.common.units import duration
from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.judge.model import Finding, Metric
from podlife_kit.core.render import plain
from podlife_kit.core.render.figure_names import figure_in_words
from podlife_kit.core.render.views.html import Html, note, render

_LONGEST_CELL = 300
_FINDINGS_ABREAST = 4


@dataclass(frozen=True)
class Cell:
    text: str
    is_number: bool = False
    is_link: bool = False
    is_time: bool = False


def table(frame: pl.DataFrame, clock: Clock | None = None, *, rows: int = 25, folded: str | None = None) -> Html:
    """The first `rows` rows, behind the heading `folded` if given. Columns named `*_s` hold seconds."""
    head = [Cell(label(name), kind.is_numeric()) for name, kind in frame.schema.items()]
    body = [[_cell(*item, clock) for item in row.items()] for row in frame.head(rows).to_dicts()]
    return render("table", head=head, body=body, total=frame.height, folded=folded)


def upstream_reports(entries: pl.DataFrame) -> Html:
    """A table of text whose web addresses are links. It is not for text from a cluster, which never becomes one."""
    texts = entries.fill_null("–").rows()
    body = [[Cell(text, is_link=text.startswith(("https://", "http://"))) for text in row] for row in texts]
    return render("table", head=[Cell(name) for name in entries.columns], body=body, total=len(body), folded=None)


def figures(findings: Sequence[Finding], rows: int = 25) -> Html:
    """The metrics of findings that come from one check."""
    if not findings:
        return note("There is no finding, so there are no figures.")
    if len(findings) <= _FINDINGS_ABREAST:
        return abreast({plain.title(finding): metrics_in_words(finding) for finding in findings})
    names = list(dict.fromkeys(name for one in findings for name, value in one.metrics.items() if value is not None))
    body = [
        [Cell(plain.title(finding)), *(Cell(_metric(name, finding.metrics.get(name)), True) for name in names)]
        for finding in findings[:rows]
    ]
    head = [Cell("workload"), *(Cell(figure_in_words(name), True) for name in names)]
    return render("table", head=head, body=body, total=len(findings), folded=None)


def abreast(columns: Mapping[str, Mapping[str, str | Html]]) -> Html:
    """A column for each case, and a row for each fact that any of them has."""
    fullest_first = sorted(columns.values(), key=len, reverse=True)
    facts = dict.fromkeys(fact for column in fullest_first for fact in column)
    return render("abreast", columns=columns, facts=facts)


def metrics_in_words(finding: Finding) -> dict[str, str]:
    known = {name: value for name, value in finding.metrics.items() if value is not None}
    return {figure_in_words(name): _metric(name, value) for name, value in known.items()}


def label(name: str) -> str:
    return name.removesuffix("_s").replace("_", " ")


def _metric(name: str, value: Metric) -> str:
    if value is None or not name.endswith("_s"):
        return plain.figure(value)
    return duration(value) if value >= 10 else f"{plain.figure(value)} s"


def _cell(name: str, value: object, clock: Clock | None) -> Cell:
    if isinstance(value, datetime):
        return Cell(clock.say(value) if clock else f"{value:%Y-%m-%d %H:%M:%S} UTC", is_time=True)
    if isinstance(value, int | float):
        return Cell(_metric(name, value), True)
    text = "–" if value is None else str(value)
    return Cell(
        text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…", value is None and name.endswith("_s")
    )
