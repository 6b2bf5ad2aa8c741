"""The sections of the sweep and atlas notebooks."""

import os

import polars as pl

from podlife_kit.common.errors import not_among
from podlife_kit.core.capture.loading import load
from podlife_kit.core.charts import timeline
from podlife_kit.core.judge.atlas_notes import ENTRIES
from podlife_kit.core.render import views
from podlife_kit.core.render.views import Html
from podlife_kit.notebook.showing import Section, Showing
from podlife_kit.testbed.experiments.csv_files import from_csv
from podlife_kit.testbed.experiments.results import figures_in, load_runs, table_file


class RunsStudy(Showing):
    """`runs` are in the order of what was `varied`. `figures` differ between runs, and `steady` ones do not."""

    def __init__(self, source: str | os.PathLike[str], across: str | None = None) -> None:
        super().__init__()
        self._folder, runs = table_file(source).parent, load_runs(source)
        settings = runs.columns[runs.columns.index("arm") : runs.columns.index("repeat")]
        self.varied = [name for name in settings if runs[name].n_unique() > 1]
        if across is not None and across not in settings:
            raise not_among("varied name", across, settings)
        self.across = across or max(self.varied, key=lambda name: (runs[name].n_unique(), name != "arm"), default="arm")
        version = pl.col("kubernetes").str.extract_all(r"\d+").cast(pl.List(pl.Int64))
        self.runs = runs.sort(version, *settings, "repeat")
        measured = [name for name in figures_in(runs) if runs[name].count()]
        self.steady = [name for name in measured if runs[name].n_unique() == 1]
        self.figures = [name for name in measured if name not in self.steady]
        self.notes = runs.drop_nulls("appeared")["note"].drop_nulls().unique(maintain_order=True).to_list()

    def answer(self, opening: str, rest: str) -> Html:
        return views.statement(None, opening, rest)

    def timelines(self) -> Section:
        parts = []
        for run in self.runs.drop_nulls("appeared").unique("appeared", keep="first", maintain_order=True).to_dicts():
            if run["recording"] and (file := self._folder / run["recording"]).is_file():
                capture = load(file, hashed=False)
                labels = " ".join(filter(None, (capture.origin.get(key) for key in ("setup", "parameters"))))
                said = (
                    f"{'With' if run['appeared'] else 'Without'} the bug, on Kubernetes {run['kubernetes']}: {labels}"
                )
                parts += [views.note(said), timeline(capture) if capture.spans.height else None]
        return Section(*parts, empty="The recordings are not beside this table.")

    def entries(self) -> Html:
        """An atlas's scenarios, each with the upstream report that it reproduces."""
        return self.table(from_csv((self._folder / ENTRIES).read_bytes(), {}).drop("finding"))
