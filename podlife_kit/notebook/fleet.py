"""The sections of the fleet notebook."""

import os
from urllib.parse import quote

import polars as pl

from podlife_kit.common.units import counted
from podlife_kit.core.charts import fleet as charts
from podlife_kit.core.render import views
from podlife_kit.core.render.views import Html
from podlife_kit.core.render.views.html import made_by, render
from podlife_kit.notebook.showing import Section, Showing
from podlife_kit.share.batches.fleet import LABEL, Fleet

_MAX_RUNS, _MAX_LABELS = 2000, 6


class FleetStudy(Showing):
    def __init__(self, fleet: Fleet, confidence: float = 0.95) -> None:
        super().__init__()
        self._fleet, self._confidence = fleet, confidence
        self._shares = fleet.shares(confidence=confidence)

    def answer(self) -> Html:
        verdicts = self._fleet.verdicts
        return render(
            "fleet-answer",
            found=charts.commonest_first(self._shares).filter(pl.col("found") > 0).to_dicts(),
            judged=self._shares["judged"].sum(),
            checked=verdicts["run"].n_unique(),
            troubled=verdicts.filter(verdict="found")["run"].n_unique(),
            undecided=verdicts.filter(verdict="unknown")["run"].n_unique(),
            failures=self._fleet.failures_in_words,
            is_shipped=self._fleet.folder is None,
        )

    def by_label(self, label: str | None = None) -> Section:
        """That label, or else each one that tells runs apart."""
        fleet = self._fleet
        checked = fleet.runs.join(fleet.verdicts, on="run", how="semi")
        labels = [label] if label else [name for name in fleet.labels if checked[LABEL + name].n_unique() > 1]
        drawn = [
            charts.by_label(fleet.shares(name, self._confidence), name, self._confidence)
            for name in labels[:_MAX_LABELS]
        ]
        rest = f"Not drawn: {', '.join(labels[_MAX_LABELS:])}. The `label` parameter picks one."
        return Section(
            *drawn,
            views.note(rest) if labels[_MAX_LABELS:] else None,
            empty="Nothing was found in any run." if labels else "No label tells these runs apart.",
        )

    def over_time(self, period: str | None = None) -> Section:
        period = period or self._fleet.period
        chart = charts.over_time(self._fleet.shares_over_time(period, self._confidence), period, self._confidence)
        undated = self._fleet.runs.filter(pl.col("captured").is_null(), pl.col("pods").is_not_null()).height
        return Section(
            chart,
            views.note(f"Left out, for want of a date: {counted(undated, 'run')}.") if chart and undated else None,
            empty=f"There is no trend to draw: that takes a finding, and runs from more than one {period}.",
        )

    def failures(self) -> Html:
        failures = self._fleet.failures
        return views.table(failures, rows=_MAX_RUNS) if failures.height else views.note("No run failed.")

    def runs(self, command: str | None = None) -> Html:
        fleet, check = self._fleet, pl.col("check")
        checks = fleet.verdicts.group_by("run").agg(
            check.filter(pl.col("verdict") == verdict).alias(verdict) for verdict in ("found", "clear", "unknown")
        )
        runs = fleet.runs.join(checks, on="run", how="left", maintain_order="left")
        table = render(
            "runs",
            runs=runs.sort(pl.col("found").list.len().fill_null(0) == 0, maintain_order=True)
            .head(_MAX_RUNS)
            .to_dicts(),
            total=runs.height,
            labels={name: LABEL + name for name in fleet.labels},
            folder=f"{quote(fleet.folder.as_posix() if fleet.folder else os.curdir)}/",
        )
        return table + made_by(command)
