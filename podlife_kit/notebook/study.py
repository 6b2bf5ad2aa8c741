"""A capture with its checks run, and the sections that most notebooks share."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import polars as pl

from podlife_kit.common.errors import not_among
from podlife_kit.core.api import check
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import failures, timeline
from podlife_kit.core.checks.catalog import CHECKS
from podlife_kit.core.judge.model import Finding
from podlife_kit.core.judge.plugins import Plugin
from podlife_kit.core.render import plain, views
from podlife_kit.core.render.views import Html
from podlife_kit.notebook import deriving
from podlife_kit.notebook.showing import Section, Showing


class Study(Showing):
    """`result` is what `check` gave for `capture`."""

    def __init__(
        self,
        capture: Capture,
        checks: str | Iterable[str] | None = None,
        *,
        settings: Mapping[str, object] | None = None,
        plugins: Iterable[Plugin] | None = None,
    ) -> None:
        super().__init__(capture)
        self.capture = capture
        self.result = check(capture, checks or None, settings=settings, plugins=plugins or ())

    @property
    def serious(self) -> list[Finding]:
        return plain.serious(self.result)

    def grouped(self, frame: pl.DataFrame, by: deriving.By = "subject") -> pl.DataFrame:
        """Adds the column `group`: each row's workload, split further by a column such as "node", or a list of them."""
        return deriving.grouped(frame, by, self.capture.lives)

    def agreement(self, derived: pl.DataFrame, checked: pl.DataFrame) -> Section:
        """Sets a frame with `holds` beside a check's rows: pod by pod if it has `uid`, and else by workload."""
        both = deriving.compared(derived, checked)
        return Section(views.note(deriving.agreement(both, checked)), self.table(both) if both.height else None)

    def answer(self) -> Html:
        return views.answer(self.result)

    def evidence(self) -> Html:
        return views.evidence(self.capture)

    def verdicts(self) -> Html:
        return views.verdicts(self.result)

    def findings(self) -> Html:
        """Each finding's cause, remedy and evidence."""
        cards = self._cards(self.result)
        if self.serious:
            return cards
        ran = self.result.verdicts
        if ran.keys() >= CHECKS.keys():
            return views.note("There is no error and no warning in this data.") + cards
        return views.note(f"There is no error and no warning from {', '.join(ran)}. `triage` runs every check.") + cards

    def findings_over_time(self) -> Section:
        """Nothing where there are too few findings to compare."""
        return Section(failures.findings_over_time(self.capture, self.serious) if self.serious[1:] else None)

    def timeline(self, *, workload: str | None = None, node: str | None = None) -> Section:
        if self.capture.spans.is_empty():
            return Section(empty="The data gives no pod's times, so there is no timeline.")
        return Section(timeline(self.capture, workload=workload, node=node, findings=self.result))

    def _cards(self, found: Iterable[Finding]) -> Html:
        return views.findings(found, self.capture.clock)


class TopicStudy(Study):
    """A few of the checks. Their findings may follow from those of the others, so the cards come from a run of all."""

    def __init__(self, capture: Capture, checks: str | Iterable[str], *, settings: Mapping[str, object] | None) -> None:
        super().__init__(capture, checks, settings=settings)
        self._settings = settings

    @cached_property
    def _of_all_checks(self) -> dict[str, Finding]:
        return {finding.id: finding for finding in check(self.capture, settings=self._settings)}

    def _cards(self, found: Iterable[Finding]) -> Html:
        with_causes = [self._of_all_checks.get(finding.id, finding) for finding in found]
        among = self._of_all_checks.values() if with_causes else ()
        return views.findings(with_causes, self.capture.clock, among=among)


class FailureStudy(TopicStudy):
    """The checks that declare `notebook` as theirs."""

    def __init__(
        self, capture: Capture, notebook: str = "failures", *, settings: Mapping[str, object] | None = None
    ) -> None:
        if not (checks := [name for name, one in CHECKS.items() if one.notebook == notebook]):
            raise not_among("notebook", notebook, {one.notebook for one in CHECKS.values()})
        super().__init__(capture, checks, settings=settings)

    def failure(self, name: str, *, with_lanes: bool = True) -> Section:
        """One check's verdict, findings and pods."""
        found = [finding for finding in self.result if finding.check == name]
        serious = plain.serious(found)
        return Section(
            None if serious else views.verdict(self.result, name),
            self._cards(found) if found else None,
            failures.affected_pods(self.capture, serious, self.result.rows(name)) if serious and with_lanes else None,
        )
