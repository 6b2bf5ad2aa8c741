"""A round: many plans side by side on one node, which meet its faults together; and what their pods then showed."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from pathlib import Path

import polars as pl

from podlife_kit.core.api import check
from podlife_kit.core.capture.loading import load
from podlife_kit.core.judge.judgement import Judgement
from podlife_kit.core.judge.model import Finding
from podlife_kit.testbed.experiments.scenarios.scenario import Arm, Scenario
from podlife_kit.testbed.experiments.stage import Stage
from podlife_kit.testbed.hunt.plan import DELETIONS, OUTAGES, Event, Plan

# The checks, and where need be the cause, that blame the kubelet. No plan asks for these, as one does for a crash loop.
KUBELETS_FAULTS = {"invariant": None, "stale-status": "kubelet", "stuck-terminating": "kubelet"}
_OVERDUE_S = 60
_LAST_WATCH_S = 15


@dataclass(frozen=True)
class Entrant:
    name: str
    made_s: int  # into the round
    plan: Plan  # with the faults that it meets


@dataclass(frozen=True)
class Tried:
    """`bugs` are as CHECK/CAUSE, each with the pod's age when it had shown."""

    entrant: Entrant
    bugs: dict[str, float]


@dataclass(frozen=True)
class Round(Scenario):
    seed: int
    number: int
    entrants: tuple[Entrant, ...]
    faults: tuple[Event, ...]
    lasts_s: int

    name = "hunt"
    about = "Random pods side by side, with faults of their node."
    bug = "invariant"
    arms = ("bug",)
    breaks_a_node = True

    @property
    def parameters(self) -> dict[str, object]:
        return {"seed": self.seed, "round": self.number}

    def play(self, stage: Stage, arm: Arm) -> None:
        began = time.monotonic()
        for event, entrant in sorted(self._timeline(), key=lambda pair: pair[0].at_s):
            stage.sleep(round(max(began + event.at_s - time.monotonic(), 0), 1))
            if entrant is None:
                part, action = event.what.split()
                getattr(stage, f"{action}_{part}")("node-1")
            elif event.what in DELETIONS:
                stage.kubectl("delete", "pod", entrant.name, "--wait=false", *DELETIONS[event.what])
            else:
                stage.create("Pod", entrant.plan.manifest(entrant.name, stage.image))
        # On a slow machine the last fault comes late, and what it does must still be seen.
        stage.sleep(max(round(began + self.lasts_s - time.monotonic()), min(_LAST_WATCH_S, self.lasts_s / 8)))

    def _timeline(self) -> Iterator[tuple[Event, Entrant | None]]:
        yield from ((fault, None) for fault in self.faults)
        for one in self.entrants:
            yield Event(one.made_s, "create"), one
            deletions = (event for event in one.plan.events if event.what in DELETIONS)
            yield from ((Event(one.made_s + event.at_s, event.what), one) for event in deletions)

    def _outages_s(self) -> int:
        return sum(end.at_s - start.at_s for start, end in pairwise(self.faults) if start.what in OUTAGES)

    def tried(self, recording: Path) -> list[Tried]:
        """The pods that the recording shows, which are not all if the round was cut short."""
        capture = load(recording, hashed=False)
        # No pod can stop while the round itself keeps its kubelet away.
        patience = {"stuck-terminating.overdue_s": _OVERDUE_S + self._outages_s()}
        result = check(capture, list(KUBELETS_FAULTS), settings=patience)
        created = dict(capture.lives.select("name", "created").rows())
        bugs: dict[str, dict[str, float]] = {pod: {} for pod in created}
        for finding in result:
            if finding.severity != "info" and KUBELETS_FAULTS[finding.check] in (None, finding.cause):
                for pod, end in _pods_of(finding, result):
                    bugs[pod][f"{finding.check}/{finding.cause}"] = (end - created[pod]).total_seconds()
        return [Tried(one, bugs[one.name]) for one in self.entrants if one.name in bugs]


def _pods_of(finding: Finding, result: Judgement) -> list[tuple[str, datetime]]:
    """Each with the time by which the trouble had shown."""
    rows = result.rows(finding.check).filter("holds", pl.col("name").is_in(finding.pods))
    if "cause" in rows:
        rows = rows.filter(cause=finding.cause)
    if finding.check == "stuck-terminating":  # A pod that went in the end was only slowed by the faults.
        rows = rows.join(result.capture.lives.filter(pl.col("gone").is_null()), on="uid", how="semi")
    return rows.select("name", pl.col("end").fill_null(result.capture.clock.now)).rows()
