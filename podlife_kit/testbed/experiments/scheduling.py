"""Performs many runs: side by side on this machine, or on a Dask cluster."""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import psutil

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.workers import cores, wake_on_ctrl_c
from podlife_kit.share.batches.dask_cluster import import_dask, on_dask
from podlife_kit.testbed.experiments.run import Run, Target, perform

_BYTES_PER_CLUSTER = 1 << 30
_CLUSTERS_PER_CORE = 5  # An idle one takes about a tenth of a core.

Errors = list[str | None]


@dataclass(frozen=True)
class Schedule:
    """`jobs` clusters at once, by default as memory allows, with up to `share` runs on each."""

    jobs: int | None = None
    share: int = 1
    dask: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.dask:
            raise PodlifeError("jobs: a Dask cluster has its own workers")
        for name, value in (("jobs", self.jobs), ("share", self.share)):
            if value is not None and value < 1:
                raise PodlifeError(f"{name}: must be 1 or more")
        if self.dask:
            import_dask()

    def perform(self, runs: Sequence[Run], target: Target) -> Generator[tuple[Run, str | None]]:
        """Yields each run and its error as it ends. Closing it stops those that are under way."""
        return self.perform_groups(self._groups(runs), target)

    def perform_groups(
        self, of_clusters: Sequence[list[Run]], target: Target, cancelled: threading.Event | None = None
    ) -> Generator[tuple[Run, str | None]]:
        """The same, where the caller says which runs share a cluster. Another thread may set `cancelled`."""
        groups = dict(enumerate(of_clusters))
        ends: Generator[tuple[int, Errors]]
        if self.dask and groups:
            ends = on_dask(groups, self.dask, partial(perform, target=target), lambda why: [why] * self.share)
        else:
            ends = self._here(groups, target, cancelled or threading.Event())
        with closing(ends):
            for key, errors in ends:
                yield from zip(groups[key], errors, strict=False)

    def _here(
        self, groups: dict[int, list[Run]], target: Target, cancelled: threading.Event
    ) -> Generator[tuple[int, Errors]]:
        wake_on_ctrl_c()
        with ThreadPoolExecutor(1 if target.context else self.jobs or _clusters_at_once()) as pool:
            try:
                keys = {pool.submit(perform, group, target, cancelled): key for key, group in groups.items()}
                for done in as_completed(keys):
                    yield keys[done], done.result()
            except BaseException:
                cancelled.set()  # Leaving the pool then waits for each run to tidy up.
                raise

    def _groups(self, runs: Sequence[Run]) -> list[list[Run]]:
        """The runs of a group need the same cluster, and leave its nodes alone."""
        groups: list[list[Run]] = []
        open_groups: dict[object, list[Run]] = {}
        for run in runs:
            scenario = run.scenario
            cluster = (run.release, scenario.nodes, scenario.node_grace(), *scenario.settings.labels.items())
            need = run.recording if scenario.breaks_a_node else cluster
            if need not in open_groups or len(open_groups[need]) == self.share:
                groups.append([])
                open_groups[need] = groups[-1]
            open_groups[need].append(run)
        return groups


def _clusters_at_once() -> int:
    return max(min(int(psutil.virtual_memory().available) // _BYTES_PER_CLUSTER, _CLUSTERS_PER_CORE * cores()), 1)
