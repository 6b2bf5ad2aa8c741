"""Quota refuses a ReplicaSet's pod and a build's pod. Then room is freed, and neither takes it."""

import time
from dataclasses import dataclass
from typing import ClassVar

from podlife_kit.testbed.experiments.scenarios.build_controller import BuildController
from podlife_kit.testbed.experiments.scenarios.manifests import container, count_ready, now, pod_spec, workload
from podlife_kit.testbed.experiments.scenarios.scenario import Arm, Scenario
from podlife_kit.testbed.experiments.stage import Stage

_QUOTA = "team-quota"
_POD_LIMIT = 3


@dataclass(frozen=True)
class QuotaStall(Scenario):
    # A ReplicaSet doubles its pause after each refusal, which puts tries near 41, 82 and 164 s.
    blocked_s: int = 90
    watch_s: int = 85
    retry_s: int = 5

    name = bug = "quota-stall"
    custom_kinds = ("Build",)
    setup: ClassVar[dict[Arm, str]] = {
        "bug": "a full quota refuses a Deployment and a build, and is then freed",
        "control": "the same, but the build is retried, and the ReplicaSet is annotated once there is room",
    }
    controller: ClassVar[dict[Arm, str]] = {
        "bug": "emulated: a build controller that sets Pending first and never retries; the ReplicaSet's is native",
        "control": "emulated: a build controller that stays New and retries; the ReplicaSet's is native",
    }

    def __post_init__(self) -> None:
        self.require_counts()

    def timers(self, arm: Arm) -> str:
        if arm == "bug":
            return super().timers(arm)
        return f"the build is retried every {self.retry_s} s (OpenShift backs off, up to 10 min)"

    def play(self, stage: Stage, arm: Arm) -> None:
        pod = pod_spec(container(stage, "app"))
        stage.create("ResourceQuota", {"metadata": {"name": _QUOTA}, "spec": {"hard": {"pods": str(_POD_LIMIT)}}})
        stage.wait_for("the quota to be counted", lambda: _pods_counted(stage) == 0)
        stage.create("Deployment", workload("database", _POD_LIMIT, pod))
        stage.wait_for("the quota to fill", lambda: count_ready(stage.pods(app="database")) == _POD_LIMIT)

        stage.create("Deployment", workload("frontend", 1, pod))
        builds = BuildController(stage, "example", sets_pending_first=arm == "bug")
        self._run(stage, builds, self.blocked_s)

        stage.patch("Deployment", "database", {"spec": {"replicas": 1}})
        stage.wait_for("room in the quota", lambda: _pods_counted(stage) in range(_POD_LIMIT))
        if arm == "control":
            # Any change to a ReplicaSet makes it try at once, and a Deployment hands its annotations down.
            stage.patch("Deployment", "frontend", {"metadata": {"annotations": {"podlife-kit/retry": now()}}})
        self._run(stage, builds, self.watch_s)

    def _run(self, stage: Stage, builds: BuildController, seconds: int) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            builds.sync()
            stage.sleep(min(left, self.retry_s))


def _pods_counted(stage: Stage) -> int | None:
    used = stage.get("ResourceQuota", _QUOTA).get("status", {}).get("used", {})
    return int(used["pods"]) if "pods" in used else None
