"""The sections of the sweep, atlas and hunt notebooks."""

import os

import msgspec
import polars as pl
import polars.selectors as cs

from podlife_kit.common.errors import not_among
from podlife_kit.core.capture.loading import load
from podlife_kit.core.charts import timeline
from podlife_kit.core.judge.atlas_notes import ENTRIES
from podlife_kit.core.render import views
from podlife_kit.core.render.views import Html
from podlife_kit.notebook.showing import Section, Showing
from podlife_kit.testbed.experiments.answers import answer, settings_in
from podlife_kit.testbed.experiments.csv_files import from_csv
from podlife_kit.testbed.experiments.results import ABOUT, About, figures_in, load_runs, table_file
from podlife_kit.testbed.experiments.scenarios import find_scenario
from podlife_kit.testbed.hunt.findings import load_hunt


class RunsStudy(Showing):
    """`runs` are in the order of what was `varied`. `figures` differ between runs, and `steady` ones do not."""

    def __init__(self, source: str | os.PathLike[str], across: str | None = None) -> None:
        super().__init__()
        self._folder, runs = table_file(source).parent, load_runs(source)
        self._about = _about(source, runs["scenario"][0])
        settings = settings_in(runs)
        self.varied = [name for name in settings if runs[name].n_unique() > 1]
        if across is not None and across not in settings:
            raise not_among("varied name", across, settings)
        self.across = across or max(self.varied, key=lambda name: (runs[name].n_unique(), name != "arm"), default="arm")
        # A build's name says nothing of its place among the releases.
        version = (
            pl.coalesce(cs.by_name("programs_version", require_all=False), "kubernetes")
            .str.extract_all(r"\d+")
            .cast(pl.List(pl.Int64))
        )
        self.runs = runs.sort(version, *settings, "repeat")
        self.conclusions = answer(self.runs)
        measured = [name for name in figures_in(runs) if runs[name].count()]
        self.steady = [name for name in measured if runs[name].n_unique() == 1]
        self.figures = [name for name in measured if name not in self.steady]
        self.notes = runs.drop_nulls("appeared")["note"].drop_nulls().unique(maintain_order=True).to_list()

    def answer(self, opening: str, rest: str) -> Html:
        return views.statement(None, opening, rest)

    def scenario(self) -> Section:
        """What the scenario does, how its bug is told, and the values that each parameter had."""
        about, name = self._about, self.runs["scenario"][0]
        values = dict(about.parameters) if about else {}
        for setting in settings_in(self.runs):
            values[setting] = ", ".join(map(str, self.runs[setting].unique(maintain_order=True)))
        control = about.control if about and "control" in self.runs["arm"] else {}
        roles = dict.fromkeys(self.varied, "varied") | {key: f"{one} in the control" for key, one in control.items()}
        rows = [(key, value, roles.get(key, "held")) for key, value in values.items()]
        listed = self.table(pl.DataFrame(rows, ["parameter", "values", "in these runs"], orient="row"))
        if not about:
            return Section(views.note(f"The scenario is {name}. Its description is not beside this table."), listed)
        test = f"this query gives a row: {about.bug}" if " " in about.bug else f"the check {about.bug} finds it."
        return Section(views.note(f"{name}: {about.about}"), views.note(f"A run has the bug if {test}"), listed)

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
        return views.upstream_reports(from_csv((self._folder / ENTRIES).read_bytes(), {}).drop("finding"))


def _about(source: str | os.PathLike[str], scenario: str) -> About | None:
    """A shipped sweep is of a shipped scenario. An earlier release kept no description."""
    if str(source).startswith("example:"):
        return About.of(find_scenario(scenario))
    file = table_file(source).with_name(ABOUT)
    return msgspec.json.decode(file.read_bytes(), type=About) if file.is_file() else None


class HuntStudy(Showing):
    """`pods` has a row for each pod that was tried, and `summary.bugs` what they showed."""

    def __init__(self, source: str | os.PathLike[str]) -> None:
        super().__init__()
        hunt = load_hunt(source)
        self.folder, self.summary, self.pods = hunt.folder, hunt.summary, hunt.pods

    def answer(self, opening: str, rest: str) -> Html:
        return views.statement(None, opening, rest)
