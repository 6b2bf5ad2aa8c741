"""The sections of report.md, under the headings of Kubernetes' form for a bug report."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from statistics import median
from typing import Any

import polars as pl

from podlife_kit.common.units import counted
from podlife_kit.common.version import __version__
from podlife_kit.core.api import check
from podlife_kit.core.checks.catalog import CHECKS
from podlife_kit.core.render.markdown import code, escape, table
from podlife_kit.testbed.experiments.answers import answer, settings_in, tally
from podlife_kit.testbed.experiments.issue.by_hand import script
from podlife_kit.testbed.experiments.issue.sequence import sequence
from podlife_kit.testbed.experiments.results import build_of, figures_in
from podlife_kit.testbed.experiments.run import Run
from podlife_kit.testbed.experiments.scenarios.scenario import NATIVE
from podlife_kit.testbed.experiments.step_log import steps_taken
from podlife_kit.testbed.experiments.verdict import RunData

REPORT = "report.md"
_MOST_SHOWN = 3  # of findings, of a query's rows, and of figures
_TESTBED = (
    "podlife-kit {version}'s testbed: the programs above on one machine, in namespaces of their own. "
    "It makes no cgroups, so pods' limits are not enforced."
)


def issue_report(runs: Sequence[Run], rows: pl.DataFrame, summary: str | None = None) -> bytes:
    """`rows` has a row for each run, in the same order. A `summary` takes the place of the one that they give."""
    report = _Report(runs, rows, summary)
    sections = {
        "What happened?": report.happened(),
        "What did you expect to happen?": report.expected(),
        "How can we reproduce it (as minimally and precisely as possible)?": report.steps(),
        "Anything else we need to know?": report.timeline(),
        "Kubernetes version": report.versions(),
        "Cloud provider": ["None." if report.is_of_testbed else "Not recorded."],
        "OS version": report.of_nodes("osImage", "kernelVersion", "architecture"),
        "Install tools": [_TESTBED.format(version=__version__) if report.is_of_testbed else "Not recorded."],
        "Container runtime (CRI) and version (if applicable)": report.of_nodes("containerRuntimeVersion"),
    }
    blocks = [block for heading, body in sections.items() for block in (f"### {heading}", *body)]
    return ("\n\n".join(blocks) + "\n").encode(errors="replace")


class _Report:
    """Each section is a run of Markdown blocks. The steps and the timeline are those of one run, the example."""

    def __init__(self, runs: Sequence[Run], rows: pl.DataFrame, summary: str | None) -> None:
        self._rows, self._summary = rows, summary
        self._runs = list(zip(runs, rows.to_dicts(), strict=True))
        self._example, self._row = min(self._runs, key=lambda one: _unfitness(one[1]))
        self._control = next(((run, row) for run, row in self._runs if run.arm == "control" and not row["error"]), None)
        self.is_of_testbed = any("programs" in run.header for run in runs)

    def happened(self) -> Iterator[str]:
        if about := self._example.scenario.about:
            yield ("" if self._row["appeared"] else "Looked for: ") + escape(about)
        yield escape(self._summary or " ".join(answer(self._rows)))
        yield self._tallies()
        if self._row["appeared"]:
            yield from self._evidence[0]

    def expected(self) -> Iterator[str]:
        controls = self._rows.filter(arm="control")["appeared"].drop_nulls()
        as_in_control = ", as in the control arm" if controls.len() and not controls.any() else ""
        yield f"That this does not happen{as_in_control}."

    def steps(self) -> Iterator[str]:
        if self._row["error"] or not steps_taken(self._example.logs):
            yield "No run that came to its end has kept its steps."
            return
        yield from _by_hand(self._example, self._row)
        if self._control and self._example.arm != "control":
            run, row = self._control
            yield f"The control arm: {escape(run.scenario.origin(run.arm)['setup'])}"
            if _recipe(run) != _recipe(self._example):
                yield from _folded("The control's steps", *_by_hand(run, row))

    def timeline(self) -> Iterator[str]:
        if not self._row["error"]:
            which = "with the bug" if self._row["appeared"] else f"of the {self._row['arm']} arm"
            yield f"One run {which}, on Kubernetes {escape(build_of(self._row))}, as a watch saw it:"
            yield _table(("Second", "Who", "What"), sequence(self._data.capture, self._evidence[1]))
        for said in (
            self._rows.select(pl.coalesce("error", "note")).to_series().drop_nulls().unique(maintain_order=True)
        ):
            yield escape(said)

    def versions(self) -> Iterator[str]:
        builds = {build_of(row): run.header.get("programs", {}) for run, row in self._runs if run.header}
        yield ", ".join(map(escape, builds)) or "Not recorded."
        programs = [
            (build, name, one["version"], one["sha256"]) for build, its in builds.items() for name, one in its.items()
        ]
        if programs:
            yield from _folded("Each program", _table(("Build", "Program", "Reports", "SHA-256"), programs))

    def of_nodes(self, *fields: str) -> Iterator[str]:
        nodes = [info for run, _ in self._runs if (info := run.header.get("nodeInfo"))]
        said = dict.fromkeys(", ".join(code(info[field]) for field in fields) for info in nodes)
        yield "; ".join(said) or "Not recorded."

    def _tallies(self) -> str:
        """A line for each point, with the median of its first figures."""
        rows = self._rows.with_columns(kubernetes=pl.Series(map(build_of, self._rows.to_dicts())))
        settings = settings_in(rows)
        figures = [name for name in figures_in(rows) if rows[name].count()][:_MOST_SHOWN]
        lines = []
        for runs in rows.sort("arm", maintain_order=True).partition_by(settings):
            lost = runs["appeared"].null_count()
            counts = tally(runs) + (f"; {lost} gave no answer" if lost else "")
            appeared = "no answer" if lost == runs.height else counts
            medians = [f"{median(runs[one].drop_nulls()):.4g}" if runs[one].count() else "" for one in figures]
            lines.append([*runs.select(settings).row(0), appeared, *medians])
        return _table([*settings, "runs with the bug", *(f"median {name}" for name in figures)], lines)

    @cached_property
    def _data(self) -> RunData:
        return RunData.read(self._example.recording, self._example.logs)

    @cached_property
    def _evidence(self) -> tuple[list[str], list[str]]:
        """What showed the bug in the example, and the pods that this names."""
        bug = self._example.scenario.bug
        name, _, cause = bug.partition("/")
        if name in CHECKS:
            findings = [one for one in check(self._data.capture, name) if cause in ("", one.cause)][:_MOST_SHOWN]
            told = [f"In one run, {code(finding.subject)}: {escape(finding.summary)}" for finding in findings]
            return told, [pod for finding in findings for pod in finding.pods]
        found = self._data.ask(bug).unique(maintain_order=True).head(_MOST_SHOWN)
        lead = "It counts as appeared where this query, over the objects' recorded history, gives a row:"
        shown = _table(found.columns, found.rows())
        return [lead, _fenced(bug, "sql"), shown], [str(cell) for row in found.rows() for cell in row]


def _unfitness(row: dict[str, Any]) -> tuple[bool, ...]:
    """The best example ended well, showed the bug, and is of the bug arm."""
    return bool(row["error"]), not row["appeared"], row["arm"] != "bug"


def _recipe(run: Run) -> object:
    """What the run did, and to what kind of cluster, whatever its release."""
    scenario = run.scenario
    steps = [(step.method, step.arguments) for step in steps_taken(run.logs)]
    return steps, scenario.nodes, scenario.settings.labels, scenario.node_grace()


def _by_hand(run: Run, row: dict[str, Any]) -> Iterator[str]:
    scenario, steps = run.scenario, steps_taken(run.logs)
    namespace = run.header["namespace"]
    shell = script(steps, namespace, scenario.folder)
    needs = [f"Kubernetes {escape(build_of(row))}", counted(scenario.nodes, "node")]
    varied = takewhile(lambda name: name != "kubernetes", row)  # Later columns are figures, of any name.
    needs += [code(f"{name}={row[name]}") for name in varied if name in scenario.parameters]
    needs += [f"{name.replace('_', ' ')} {code(value)}" for name, value in scenario.settings.labels.items()]
    if grace_s := scenario.node_grace():
        needs.append(f"{code(f'--node-monitor-grace-period={grace_s}s')} on the controller manager")
    names = sorted(set(re.findall(r"\bnode-\d\b", shell)))
    own_nodes = f" Put in your own for {' and '.join(map(code, names))}." if names else ""
    yield f"This ran with {', '.join(needs)}.{own_nodes}"
    if (controller := scenario.origin(run.arm)["controller"]) != NATIVE:
        yield f"Controller: {escape(controller)}. These are its writes in one run, so their uids fit no other."
    yield _fenced(shell, "sh")
    yield f"To follow it, run {code(f'kubectl -n {namespace} get pods --watch')} beside it."


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    return "\n".join(table(list(map(escape, header)), rows))


def _fenced(text: str, language: str) -> str:
    """With more backticks than the text has in a row, so that nothing in it ends the block."""
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def _folded(title: str, *blocks: str) -> list[str]:
    return [f"<details><summary>{title}</summary>", *blocks, "</details>"]
