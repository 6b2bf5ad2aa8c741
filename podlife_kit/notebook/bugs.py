"""The sections of a bug's notebook."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import polars as pl

from podlife_kit.common.errors import not_among
from podlife_kit.common.units import counted
from podlife_kit.core.capture.expressions import WORKLOAD
from podlife_kit.core.capture.loading import SourceName, load
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.charts import churn, quota_stall, rollout_availability, stale_status, stuck_terminating
from podlife_kit.core.charts.picture import Focus, Picture, abreast
from podlife_kit.core.render import views
from podlife_kit.core.render.views import Html
from podlife_kit.core.render.views.names import matching
from podlife_kit.notebook.deriving import By, columns_of
from podlife_kit.notebook.showing import Section
from podlife_kit.notebook.study import TopicStudy

_CHARTS = {
    "churn": churn,
    "stuck-terminating": stuck_terminating,
    "quota-stall": quota_stall,
    "rollout-availability": rollout_availability,
    "stale-status": stale_status,
}
_MAX_DRAWN, _MAX_HARMLESS_DRAWN = 8, 2


class BugStudy(TopicStudy):
    """One of the five bugs in one capture. `control` is a source to compare it with."""

    def __init__(
        self,
        bug: str,
        capture: Capture,
        *,
        workload: str | None = None,
        settings: Mapping[str, object] | None = None,
        control: SourceName | None = None,
    ) -> None:
        if bug not in _CHARTS:
            raise not_among("bug", bug, _CHARTS)
        super().__init__(capture, bug, settings=settings)
        self.bug, self._settings, self._control = bug, settings, control
        self._workload = None if workload in (None, "") else str(workload)

    @cached_property
    def in_focus(self) -> pl.Expr:
        """A filter for the workloads that are drawn: the one named, those with the bug, or else the nearest."""
        return pl.any_horizontal(pl.lit(False), *(focus.is_own for focus in self._foci[:_MAX_DRAWN]))

    @property
    def rows(self) -> pl.DataFrame:
        """The check's rows of the workloads in focus."""
        return self.result.rows(self.bug).filter(self.in_focus)

    @property
    def thresholds(self) -> Mapping[str, object]:
        """The check's parameters, as `settings` left them."""
        return self.result.parameters[self.bug]

    def pictures(self, by: By = "subject", settings: Mapping[str, object] | None = None) -> Section:
        """The bug's main picture for each workload that has it, or else for the one that comes nearest.

        `by` names a column of `lives`, such as "node", that sorts and labels the pods' lanes.
        `settings` change the study's thresholds, for this picture only.
        """
        if settings:
            changed = {**(self._settings or {}), **settings}
            return BugStudy(self.bug, self.capture, workload=self._workload, settings=changed).pictures(by)
        columns = columns_of(by, self.capture.lives.columns)
        foci = [replace(focus, by=columns) for focus in self._foci[:_MAX_DRAWN]]
        drawn = [picture.chart() for focus in foci if (picture := self._picture(focus))]
        missing = len(self._foci) - len(drawn)
        rest = f"Not drawn: {counted(missing, 'more workload')}. The `workload` parameter picks one."
        is_nearest = drawn and not any(focus.is_found for focus in foci) and not self._workload
        doubt = self.result.outcomes[self.bug].unknown
        verdict = f"The data may hide the bug. {doubt}" if doubt else "The data does not show the bug."
        return Section(
            views.note(f"{verdict} This is the nearest thing to it in the data.") if is_nearest else None,
            *drawn,
            views.note(rest) if drawn and len(self._foci) > _MAX_DRAWN else None,
            empty="The data has no pod with the times that this picture needs.",
        )

    def figures(self) -> Html:
        return views.figures(self.serious or list(self.result))

    def alert(self) -> Html:
        return views.alert(self.result, self.bug)

    def side_by_side(self) -> Section:
        """The original report, a reproduction and its control: the shipped ones, unless a control was given."""
        studies = self._cases()
        if not studies:
            return Section(empty="A redacted report leaves out the shipped cases. `podlife report` alone shows them.")
        pictures = {name: picture for name, study in studies.items() if (picture := study._compact_picture())}
        title = "; ".join(f"{name}: {study.result.verdicts[self.bug]}" for name, study in studies.items())
        all_shipped = views.note("These three cases ship with the kit, and are the same for any source.")
        return Section(
            None if self._control else all_shipped,
            abreast(pictures, title) if pictures else None,
            views.cases({name: study.result for name, study in studies.items()}),
        )

    def _cases(self) -> dict[str, "BugStudy"]:
        """The studies to set side by side, by their headings."""
        shipped = {"Original report": self.bug, "Reproduction": f"{self.bug}-bug", "Control": f"{self.bug}-control"}
        if "redacted" in self.capture.origin:  # The shipped cases' names could be taken for the cluster's own.
            shipped = {}
        elif self._control:
            shipped = {"Original report": self.bug}
        studies = {name: BugStudy(self.bug, load(f"example:{example}")) for name, example in shipped.items()}
        if self._control:
            own = "Reproduction" if self.capture.origin.get("arm") == "bug" else "This data"
            studies |= {own: self, "Control": BugStudy(self.bug, load(self._control), settings=self._settings)}
        return studies

    @cached_property
    def _foci(self) -> list[Focus]:
        """What is worth drawing, best first."""
        if self._workload:
            return self._named(self._workload)
        findings = self.serious or list(self.result)[:_MAX_HARMLESS_DRAWN]
        if findings:
            return [Focus(self.capture, finding.namespace, finding.subject, finding) for finding in findings]
        nearest = _CHARTS[self.bug].candidates(self.capture).drop_nulls("first_seen").select(WORKLOAD).head(1)
        return [Focus(self.capture, *workload) for workload in nearest.rows()]

    def _within_focus(self, empty: str) -> str:
        """On a page about one workload, "no pod was ..." says nothing of the others."""
        return f"Of {self._workload}: {empty}" if self._workload else empty

    def _named(self, workload: str) -> list[Focus]:
        """A workload that a quota refused may have a finding and no pod."""
        found = {(finding.namespace, finding.subject): finding for finding in self.result}
        named = [key for key in found if f"/{key[0]}/{key[1]}".endswith(f"/{workload}")]
        named += matching(self.capture, workload=workload).select(WORKLOAD).unique(maintain_order=True).rows()
        return [Focus(self.capture, key[0], key[1], found.get(key)) for key in dict.fromkeys(named)]

    def _picture(self, focus: Focus) -> Picture | None:
        picture: Picture | None = _CHARTS[self.bug].picture(replace(focus, rows=self.result.rows(self.bug)))
        return picture

    def _compact_picture(self) -> Picture | None:
        return self._picture(replace(self._foci[0], compact=True)) if self._foci else None


def reproduced(bug: str) -> tuple[Path, Path | None]:
    """Makes the bug happen on the testbed. Gives the recordings of the bug and its control, under papermill_runs/."""
    from podlife_kit.share.reports.folder import new_run_folder
    from podlife_kit.testbed import reproduce

    arms = reproduce(bug, new_run_folder(f"reproduce-{bug}"))
    return arms.bug, arms.control
