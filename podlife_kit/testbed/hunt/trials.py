"""Runs many scenarios at once on one cluster, although each may break its node.

Those that break it in the same way at the same time form a crew. A crew has nodes of its own, and its members wait for
each other before each fault, which is then done once for all.
"""

import json
import math
import re
import threading
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.cluster.programs import Release
from podlife_kit.testbed.experiments.kubectl import Cancelled
from podlife_kit.testbed.experiments.run import Run, Target
from podlife_kit.testbed.experiments.scenarios.file import FileScenario
from podlife_kit.testbed.experiments.scenarios.scenario import Arm, Scenario
from podlife_kit.testbed.experiments.scenarios.steps import FAULTS, Step
from podlife_kit.testbed.experiments.scheduling import Schedule
from podlife_kit.testbed.experiments.stage import Stage, send
from podlife_kit.testbed.hunt.documents import Document, scenario_of

_MOST_NODES = 9
_MOST_IN_A_CREW = 8  # Its pods all start at one moment, and more would slow each other.
_STEP_PATIENCE_S = 90  # A cut may leave a step waiting for what never comes, and all the others with it.
_MEETING_PATIENCE_S, _LOOK_S = 600, 0.1
_CREW_LABEL = "podlife-kit/crew"
_PINS_PODS = "scheduler.alpha.kubernetes.io/node-selector"  # on a namespace, for the PodNodeSelector admission plugin


@dataclass(frozen=True)
class Trial:
    document: Document
    arm: Arm = "bug"


@dataclass(frozen=True)
class Answer:
    appeared: bool | None  # None if the run failed or cannot tell
    error: str | None = None


class _Meeting:
    """A barrier that Ctrl-C ends, which threading's does not."""

    def __init__(self, members: int) -> None:
        self._members, self._arrivals, self._lock = members, 0, threading.Lock()
        self.failure: PodlifeError | None = None  # of the fault that they met for

    def wait(self, stage: Stage) -> bool:
        """True for the last to come."""
        with self._lock:
            arrival = self._arrivals = self._arrivals + 1
        everyone, deadline = math.ceil(arrival / self._members) * self._members, time.monotonic() + _MEETING_PATIENCE_S
        while self._arrivals < everyone:
            if stage.cancelled.wait(_LOOK_S):
                raise Cancelled
            if time.monotonic() > deadline:
                raise PodlifeError("Another run on its node never came.")
        return arrival == everyone


class _Member(Scenario):
    """A scenario that has been moved to its crew's nodes."""

    def __init__(self, scenario: FileScenario, own_nodes: range, meeting: _Meeting) -> None:
        self._scenario, self._own_nodes, self._meeting = scenario, own_nodes, meeting
        self.name, self.bug, self.folder = "trial", scenario.bug, scenario.folder
        self.feature_gates, self.kubelet_config = scenario.feature_gates, scenario.kubelet_config
        self.nodes = scenario.nodes

    def node_grace(self) -> int | None:
        return self._scenario.node_grace()

    def play(self, stage: Stage, arm: Arm) -> None:
        self._keep_to_own_nodes(stage)
        self._meeting.wait(stage)
        self._play_steps(stage)

    def _keep_to_own_nodes(self, stage: Stage) -> None:
        crew = str(self._own_nodes[0])
        for number in self._own_nodes:
            send(stage.server, "PATCH", f"/api/v1/nodes/node-{number}", {"metadata": {"labels": {_CREW_LABEL: crew}}})
        pinned = {"metadata": {"annotations": {_PINS_PODS: f"{_CREW_LABEL}={crew}"}}}
        send(stage.server, "PATCH", f"/api/v1/namespaces/{stage.namespace}", pinned)

    def _play_steps(self, stage: Stage) -> None:
        """One whose step has failed still comes to each fault, since the others wait for it."""
        failure = None
        for step in self._scenario.steps_on(stage):
            if step.verb in FAULTS:
                self._meet_for(step, stage)
            elif failure is None:
                try:
                    step.perform(stage)
                except PodlifeError as error:
                    failure = error
        if failure:
            raise failure

    def _meet_for(self, fault: Step, stage: Stage) -> None:
        if self._meeting.wait(stage):
            try:
                fault.perform(stage)
            except PodlifeError as error:
                self._meeting.failure = error
        self._meeting.wait(stage)
        if self._meeting.failure:
            raise self._meeting.failure


def try_all(
    trials: Sequence[Trial], file: Path, jobs: int | None = None, cancelled: threading.Event | None = None
) -> list[Answer]:
    """Whether the bug appeared in each. `file` is where the documents would stand."""
    answers: dict[int, Answer] = {}
    scenarios = {}
    for number, trial in enumerate(trials):
        try:
            scenarios[number] = scenario_of(trial.document, file).in_arm(trial.arm)
        except PodlifeError as error:  # A cut took away something that the rest needs.
            answers[number] = Answer(None, str(error))
    with TemporaryDirectory(prefix="podlife-trials-") as scratch:
        clusters = [_runs(crews, trials, scenarios, file, Path(scratch)) for crews in clusters_for(scenarios)]
        with closing(Schedule(jobs).perform_groups(clusters, Target(), cancelled)) as ends:
            for run, failure in ends:
                answers[int(run.name)] = Answer(None, failure) if failure else _answer(run)
    return [answers[number] for number in range(len(trials))]


def _answer(run: Run) -> Answer:
    try:
        return Answer(run.verdict().appeared)
    except PodlifeError as error:
        return Answer(None, str(error))


def clusters_for(scenarios: dict[int, FileScenario]) -> list[list[list[int]]]:
    """The crews of each cluster, each as its members' numbers."""
    alike: dict[object, dict[str, list[int]]] = {}
    for number, scenario in scenarios.items():
        need = (scenario.kubernetes, scenario.nodes, scenario.node_grace(), *scenario.settings.labels.items())
        alike.setdefault(need, {}).setdefault(_timeline(scenario), []).append(number)
    clusters = []
    for by_timeline in alike.values():
        crews = [crew for numbers in by_timeline.values() for crew in _in_parts(numbers, _MOST_IN_A_CREW)]
        room = _MOST_NODES // scenarios[crews[0][0]].nodes
        clusters += [crews[start : start + room] for start in range(0, len(crews), room)]
    return clusters


def _in_parts(numbers: list[int], size: int) -> list[list[int]]:
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]


def _timeline(scenario: FileScenario) -> str:
    """All that takes time up to its last fault. Where this is equal, waiting for each other changes nothing."""
    last = max((number for number, step in enumerate(scenario.steps) if step.verb in FAULTS), default=-1)
    timeline = [step.verb if step.verb == "apply" else step.call for step in scenario.steps[: last + 1]]
    # A step such as `kubectl drain node-1` is nobody else's to share.
    names_a_node = any(step.verb == "kubectl" and "node" in str(step.call) for step in scenario.steps)
    return str((timeline, id(scenario) if names_a_node else None))


def _runs(
    crews: list[list[int]], trials: Sequence[Trial], scenarios: dict[int, FileScenario], file: Path, out: Path
) -> list[Run]:
    first, runs = scenarios[crews[0][0]], []
    release = Release.named(first.kubernetes)
    for place, crew in enumerate(crews):
        own_nodes = range(place * first.nodes + 1, (place + 1) * first.nodes + 1)
        meeting = _Meeting(len(crew))
        for number in crew:
            trial = trials[number]
            moved = _moved(trial.document, own_nodes[0] - 1) | {"nodes": len(crews) * first.nodes}
            member = _Member(scenario_of(moved, file).in_arm(trial.arm), own_nodes, meeting)
            runs.append(Run(member, trial.arm, release, 1, out, str(number)))
    return runs


def _moved(document: Document, by: int) -> Document:
    text = re.sub(r"\bnode-(\d)\b", lambda match: f"node-{int(match[1]) + by}", json.dumps(document))
    moved: Document = json.loads(text)
    for step in moved["steps"]:
        if step.keys() & {"kubectl", "until"}:
            step.setdefault("timeout_s", _STEP_PATIENCE_S)
    return moved
