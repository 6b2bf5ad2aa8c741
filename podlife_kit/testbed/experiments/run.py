"""The one thing that every experiment is made of: an arm of a scenario, played on a release and recorded."""

import shutil
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.workers import cores
from podlife_kit.core.judge.plugins import blamed_on
from podlife_kit.core.live.journal import DEFAULT_NAME
from podlife_kit.core.live.recorder import record_server
from podlife_kit.core.live.server import ApiServer, Refused
from podlife_kit.testbed.cluster.image import IMAGE
from podlife_kit.testbed.cluster.private import Cluster, private_cluster
from podlife_kit.testbed.cluster.programs import Build, Release
from podlife_kit.testbed.experiments.kubectl import Cancelled
from podlife_kit.testbed.experiments.scenarios.scenario import Arm, Scenario, namespace_for
from podlife_kit.testbed.experiments.stage import Stage
from podlife_kit.testbed.experiments.step_log import StepLog
from podlife_kit.testbed.experiments.verdict import RunData, Verdict
from podlife_kit.testbed.experiments.workspace import workspace

LOGS = "logs"
_STAGGER_S = 1.0  # Runs that began together would queue behind the controllers' rate limits.
PUBLIC_IMAGE = "busybox:1.36"
_OF_A_NODE = ("kubeletVersion", "containerRuntimeVersion", "osImage", "kernelVersion", "architecture")
# A cluster is busy only while it starts, and would upset the timing of others if all started at once.
_starting = threading.Semaphore(cores())


@dataclass(frozen=True)
class Target:
    """The cluster that runs are played on: the testbed or, with `context`, a borrowed one."""

    context: str | None = None
    image: str | None = None

    def __post_init__(self) -> None:
        if self.context == "":
            raise PodlifeError("Name the context: a scenario never writes to whichever happens to be current.")
        if self.image and not self.context:
            raise PodlifeError("An image is for a context's cluster; the testbed pulls none.")


@dataclass(frozen=True)
class Run:
    """`scenario` has the arm's parameters. Logs lie apart from the recording, so that its folder can be loaded."""

    scenario: Scenario
    arm: Arm
    release: Release
    repeat: int
    out: Path
    name: str  # of its recording's folder within `out`

    @property
    def recording(self) -> Path:
        return self.out / self.name / DEFAULT_NAME

    @property
    def logs(self) -> Path:
        return self.out / LOGS / Path(self.name).name

    @property
    def has_files(self) -> bool:
        return self.recording.exists() or self.logs.exists()

    @property
    def is_done(self) -> bool:
        """Whether it was played to its end."""
        return self._marker.exists() and self.recording.exists()

    @property
    def header(self) -> dict[str, Any]:
        """Its recording's first line. Empty if that is not a scenario's."""
        try:
            with self.recording.open("rb") as file:
                header: dict[str, Any] = msgspec.json.decode(file.readline(1 << 20))
            return header if "podlifeRecording" in header and "scenario" in header["origin"] else {}
        except (OSError, msgspec.DecodeError, KeyError, TypeError):
            return {}

    @property
    def _marker(self) -> Path:
        return self.logs / "done"

    def require_possible(self, target: Target) -> None:
        scenario = self.scenario
        if target.context:
            scenario.require_fit_to_borrow(target.image or PUBLIC_IMAGE)
        elif predates(self.release, scenario):
            raise PodlifeError(
                f"{scenario.name} needs Kubernetes {scenario.since} or later, not {self.release.version}."
            )
        if self.recording.exists() and self.recording.stat().st_size and not self.header:
            raise PodlifeError(f"{self.recording} exists and no scenario recorded it; choose another folder.")

    def verdict(self) -> Verdict:
        return RunData.read(self.recording, self.logs).judge(self.scenario.bug, self.scenario.figures)


def predates(release: Release, scenario: Scenario) -> bool:
    """Whether the release lacks a feature that the scenario uses."""
    return bool(scenario.since and release.exact.numbers < Release.named(scenario.since).numbers)


def perform(runs: Sequence[Run], target: Target, cancelled: threading.Event | None = None) -> list[str | None]:
    """Plays the runs side by side on one cluster, each in its own namespace. Gives each one's error, if it had one."""
    cancelled = cancelled or threading.Event()
    try:
        with ExitStack() as stack:
            with _starting:
                if cancelled.is_set():
                    raise Cancelled
                for run in runs:
                    # Dask starts a run again when its worker is lost. Earlier output is never here: see output.py.
                    run.recording.unlink(missing_ok=True)
                    shutil.rmtree(run.logs, ignore_errors=True)
                cluster = None if target.context else _start_cluster(runs, stack)
            with ThreadPoolExecutor(len(runs)) as pool:
                plays = [
                    pool.submit(_attempt, run, place, cluster, target, cancelled) for place, run in enumerate(runs)
                ]
            return [play.result() for play in plays]
    except (PodlifeError, OSError) as error:
        return [str(error)] * len(runs)


def _start_cluster(runs: Sequence[Run], stack: ExitStack) -> Cluster:
    logs = Path(stack.enter_context(TemporaryDirectory(prefix="podlife-logs-")))
    for run in runs:
        stack.callback(shutil.copytree, logs, run.logs, dirs_exist_ok=True)
    scenario, version = runs[0].scenario, runs[0].release.version
    cluster = private_cluster(
        version,
        nodes=scenario.nodes,
        node_grace_s=scenario.node_grace(),
        logs=logs,
        feature_gates=scenario.feature_gates,
        kubelet_config=scenario.kubelet_config,
    )
    return stack.enter_context(cluster)


def _attempt(run: Run, place: int, cluster: Cluster | None, target: Target, cancelled: threading.Event) -> str | None:
    scenario = run.scenario
    name = namespace_for(scenario.name)
    namespace = f"{name}-{place + 1}" if place else name
    image = IMAGE if cluster else target.image or PUBLIC_IMAGE
    cancelled.wait(place * _STAGGER_S)
    try:
        with closing(ApiServer(target.context, cluster.kubeconfig if cluster else None)) as server:
            files = run.recording, run.logs, StepLog(run.logs), scenario.folder
            _play(run, Stage(server, namespace, image, cancelled, cluster, *files))
    except PodlifeError as error:
        return str(error)
    run._marker.touch()
    return None


def _facts(run: Run, stage: Stage) -> dict[str, object]:
    """What the run is played on, for its recording's first line. A borrowed cluster may not show its nodes."""
    facts: dict[str, object] = {}
    with suppress(Refused):
        for node in stage.server.get("/api/v1/nodes?limit=1")["items"]:
            facts["nodeInfo"] = {name: node["status"]["nodeInfo"][name] for name in _OF_A_NODE}
    if stage.cluster:
        release = run.release.exact
        facts["programs"] = release.programs
        if isinstance(release, Build):
            facts["build"] = {"name": release.version, "version": release.reported}
    return facts


def _play(run: Run, stage: Stage) -> None:
    scenario, arm, facts = run.scenario, run.arm, _facts(run, stage)
    with (
        workspace(stage, scenario.custom_kinds),
        record_server(stage.server, run.recording, stage.namespace, scenario.origin(arm), facts=facts) as recording,
        stage.step_log.kept_with(recording),
        stage.background,
    ):
        try:
            scenario.play(stage, arm)
        except PodlifeError:
            raise
        except Exception:
            with blamed_on(f"{scenario.name} failed", scenario.play):
                raise
    if stage.cluster:
        stage.cluster.require_no_crash()
