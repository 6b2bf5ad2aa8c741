"""Plays rounds of random pods until its time is up, groups what they showed, and follows up each bug."""

import logging
import os
import secrets
import threading
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count, islice
from pathlib import Path

import polars as pl

from podlife_kit.common.atomic import write_atomically
from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.units import counted, duration
from podlife_kit.common.workers import cores
from podlife_kit.share.batches.dask_cluster import on_dask, threads_of
from podlife_kit.share.reports.folder import INDEX
from podlife_kit.testbed.cluster.host import require_testbed
from podlife_kit.testbed.cluster.programs import CURRENT, Release
from podlife_kit.testbed.experiments.output import Output
from podlife_kit.testbed.experiments.results import TABLE, Row, render, row_of, write_runs
from podlife_kit.testbed.experiments.run import Run, Target
from podlife_kit.testbed.experiments.scheduling import Schedule
from podlife_kit.testbed.hunt.documents import Document, text_of
from podlife_kit.testbed.hunt.drawing import ROUND_S, draw_round
from podlife_kit.testbed.hunt.findings import POD_COLUMNS, PODS, SUMMARY, Bug, Hunt, Summary
from podlife_kit.testbed.hunt.following_up import Lead, follow_up, noted
from podlife_kit.testbed.hunt.plan import SIDECARS_SINCE
from podlife_kit.testbed.hunt.rounds import KUBELETS_FAULTS, Round, Tried

_log = logging.getLogger(__name__)

_RUNS = "runs"
_FILES = [TABLE, SUMMARY, PODS, INDEX, "hunt.ipynb"]
_EARLIER = "earlier"
_MOST_PODS = 100  # A node takes 110.
_SHORTEST_ROUND_S = 30
_STARTING_S = 15  # a guess at what a round takes beyond its length, until one has been timed
_WATCHED_AFTER_S = 25  # after a bug has shown, so that its check can tell that it stays so
_PODS_TO_FOLLOW = 5


def run_hunt(
    out: str | os.PathLike[str],
    *,
    kubernetes: str = CURRENT,
    against: str | None = None,
    minutes: float = 10,
    seed: int | None = None,
    pods: int = 45,
    shrink_minutes: float = 10,
    jobs: int | None = None,
    dask: str | None = None,
    report: bool = True,
) -> Hunt:
    """Tries random pods for `minutes`, `pods` in each round, and then shrinks each bug for up to `shrink_minutes`.

    With `against`, each round is played on that build too. On Ctrl-C it writes what it has.
    """
    if not 0 < minutes < float("inf") or not shrink_minutes >= 0:
        raise PodlifeError("minutes: must be more than 0, and shrink_minutes 0 or more")
    if not 1 <= pods <= _MOST_PODS:
        raise PodlifeError(f"pods: must be from 1 to {_MOST_PODS}")
    schedule, builds = Schedule(jobs, dask=dask), _builds(kubernetes, against, is_local=not dask)
    with closing(Output(Path(out).expanduser().absolute(), "hunt")) as output:
        output.claim([_RUNS], [*_FILES, *(file.name for file in _scenarios_in(output.folder))])
        _keep_copies(output.folder)
        hunter = _Hunter(output, schedule, builds, secrets.randbelow(10**6) if seed is None else seed, pods)
        try:
            hunter.play_for(minutes * 60)
            hunter.follow_up(shrink_minutes * 60)
        except (KeyboardInterrupt, PodlifeError):
            hunter.keep_unfinished()
            raise
        return hunter.finish(report)


def _scenarios_in(*folders: Path) -> list[Path]:
    return [file for folder in folders for check in KUBELETS_FAULTS for file in folder.glob(f"{check}-*.yaml")]


def _keep_copies(folder: Path) -> None:
    """The finds of earlier hunts, whole or stopped, may have been edited, and no hunt is sure to find them again."""
    for file in _scenarios_in(folder, *folder.glob("unfinished-hunt-*")):
        content = file.read_bytes()
        (folder / _EARLIER).mkdir(exist_ok=True)
        write_atomically(folder / _EARLIER / f"{file.stem}-{zlib.crc32(content):08x}.yaml", content)


def _builds(kubernetes: str, against: str | None, is_local: bool) -> list[Release]:
    builds = [Release.named(name) for name in (kubernetes, against) if name is not None]
    if is_local:
        require_testbed(builds)
        builds = [build.exact for build in builds]
    if len(set(builds)) < len(builds):
        raise PodlifeError(f"against: {against} is what is hunted on already. Name another version or build.")
    return builds


@dataclass
class _Hunter:
    output: Output
    schedule: Schedule
    builds: list[Release]
    seed: int
    pods_per_round: int
    _under_way: dict[Run, Round] = field(default_factory=dict)
    _rows: list[Row] = field(default_factory=list)
    _tried: list[tuple[str, int, Tried]] = field(default_factory=list)  # with its build and its round
    _followed: dict[str, Lead] = field(default_factory=dict)

    def play_for(self, seconds: float) -> None:
        """As many rounds at once as there are clusters. The last are shortened to fit."""
        until, numbers, overhead_s = time.monotonic() + seconds, count(1), float(_STARTING_S)
        clusters = threads_of(self.schedule.dask) if self.schedule.dask else self.schedule.jobs or cores()
        on = " and ".join(build.version for build in self.builds)
        _log.info("Hunting on Kubernetes %s for %s, with the seed %d.", on, duration(seconds), self.seed)
        while (
            lasts_s := min(int(until - time.monotonic() - overhead_s), ROUND_S)
        ) >= _SHORTEST_ROUND_S or not self._rows:
            began, lasts_s = time.monotonic(), max(lasts_s, _SHORTEST_ROUND_S)
            for number in islice(numbers, max(clusters // len(self.builds), 1)):
                self._plan_round(number, lasts_s)
            with closing(self.schedule.perform(list(self._under_way), Target())) as ends:
                for run, error in ends:
                    self._judge(run, error)
                    _log.info("%s %s left.", self._news(run, error), duration(max(until - time.monotonic(), 0)))
            if not self._tried:
                raise PodlifeError(f"No pod could be tried: {self._rows[0]['error']}")
            overhead_s = max(time.monotonic() - began - lasts_s, 0)

    def _plan_round(self, number: int, lasts_s: int) -> None:
        has_sidecars = all(build.numbers >= Release(SIDECARS_SINCE).numbers for build in self.builds)
        drawn = draw_round(self.seed, number, self.pods_per_round, lasts_s, sidecars=has_sidecars)
        for build in self.builds:
            run = Run(drawn, "bug", build, 1, self.output.folder, f"{_RUNS}/{build.version}-{self.seed}-{number}")
            run.require_possible(Target())
            self._under_way[self.output.set_aside(run) if self.output.has_table or run.has_files else run] = drawn

    def _judge(self, run: Run, error: str | None) -> None:
        """A round that failed or was stopped still counts for as far as it came."""
        drawn = self._under_way[run]
        tried = drawn.tried(run.recording) if run.header else []
        self._rows.append(row_of(run, error, ["seed", "round"]))
        self._tried += [(run.release.version, drawn.number, one) for one in tried]
        del self._under_way[run]

    def _news(self, run: Run, error: str | None) -> str:
        bugs = Counter(bug for _, _, one in self._tried for bug in one.bugs)
        found = ", ".join(f"{bug} in {pods}" for bug, pods in sorted(bugs.items())) or "nothing found"
        ended = f"Round {run.scenario.parameters['round']} on {run.release.version} "
        ended += f"failed: {error}" if error else "is over."
        return f"{ended} {counted(len(self._tried), 'pod')} so far: {found}."

    def follow_up(self, seconds: float) -> None:
        leads = {lead.bug.name: lead for lead in sorted(self._leads(), key=lambda lead: -lead.bug.pods)}
        if not self.schedule.dask:
            self._follow_up_here(leads, seconds)
        elif leads:
            following: Callable[[Lead], Lead | None] = partial(follow_up, seconds=seconds)
            for name, followed in on_dask(leads, self.schedule.dask, following, lambda why: None):
                self._followed[name] = followed or noted(leads[name], "Dask could not run its shrink.")

    def _follow_up_here(self, leads: dict[str, Lead], seconds: float) -> None:
        """One for each core at once, since a shrink mostly waits."""
        cancelled, jobs = threading.Event(), self.schedule.jobs
        with ThreadPoolExecutor(jobs or cores()) as pool:
            ends = {name: pool.submit(follow_up, lead, seconds, jobs, cancelled) for name, lead in leads.items()}
            try:
                wait(ends.values())
            finally:
                cancelled.set()  # After Ctrl-C, each then gives the smallest that it has.
                self._followed = {name: end.result() for name, end in ends.items()}

    def _leads(self) -> Iterator[Lead]:
        tried_on = Counter(build for build, _, _ in self._tried)
        for name in sorted({bug for _, _, one in self._tried for bug in one.bugs}):
            showing = [(build, one) for build, _, one in self._tried if name in one.bugs]
            pods_on = {build.version: sum(on == build.version for on, _ in showing) for build in self.builds}
            build = max(pods_on, key=lambda one: pods_on[one])
            documents = [_document(one, name, build) for on, one in showing if on == build]
            check, cause = name.split("/")
            bug = Bug(check, cause, len(showing), f"{check}-{cause}.yaml", build, pods_on)
            yield Lead(bug, sorted(documents, key=lambda one: len(str(one)))[:_PODS_TO_FOLLOW], tried_on)

    def keep_unfinished(self) -> None:
        """Beside an earlier hunt, and never in its place."""
        for run in list(self._under_way):
            with suppress(PodlifeError):
                self._judge(run, "The hunt was stopped.")
        if not self._tried:
            return
        if self.output.has_table:
            self._write(self.output.unfinished, is_whole=False)
            return
        with self.output.finishing(_FILES) as draft:
            self._write(draft.path, is_whole=False)
        _log.warning("What was found so far is in %s.", self.output.folder)

    def finish(self, report: bool) -> Hunt:
        with self.output.finishing(_FILES) as draft:
            hunt = self._write(draft.path, is_whole=True)
            if report:
                render("hunt", draft.path, draft.path)
        return replace(hunt, folder=self.output.folder)

    def _write(self, folder: Path, is_whole: bool) -> Hunt:
        leads = [self._followed.get(lead.bug.name, lead) for lead in self._leads()]
        for lead in leads:
            write_atomically(folder / lead.bug.scenario, text_of(lead.documents[0]).encode())
        write_runs(self._rows, folder)
        rows = [
            (build, number, one.entrant.name, one.entrant.plan.features(), sorted(one.bugs))
            for build, number, one in self._tried
        ]
        summary = Summary(
            pods=len(rows),
            bugs=[lead.bug for lead in leads],
            seed=self.seed,
            kubernetes=self.builds[0].version,
            against=self.builds[1].version if self.builds[1:] else None,
            rounds=len(self._rows),
            errors=[
                f"Round {row['round']} on {row['kubernetes']}: {row['error']}" for row in self._rows if row["error"]
            ],
            is_whole=is_whole,
        )
        hunt = Hunt(folder, summary, pl.DataFrame(rows, POD_COLUMNS, orient="row").sort("round", maintain_order=True))
        hunt.write(folder)
        return hunt


def _document(tried: Tried, bug: str, build: str) -> Document:
    plan = tried.entrant.plan.up_to(tried.bugs[bug], _WATCHED_AFTER_S)
    return {"about": f"A hunt found {bug} in this pod.", "kubernetes": build, "steps": plan.steps(), "bug": bug}
