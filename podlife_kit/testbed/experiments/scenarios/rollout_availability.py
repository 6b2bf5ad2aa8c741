"""A rolling update that counts Terminating pods as Ready takes the old pods away too early."""

import math
from dataclasses import dataclass
from typing import ClassVar

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.experiments.scenarios.manifests import (
    STARTED,
    container,
    count_ready,
    owned_by,
    pod_spec,
    start_slowly,
    workload,
)
from podlife_kit.testbed.experiments.scenarios.scenario import NATIVE, Arm, Scenario
from podlife_kit.testbed.experiments.stage import Json, Stage

_APP = "kiosk"
_UPDATE_PERIOD_S = 1
_STEADY_S = 10
_PORT = 8080


@dataclass(frozen=True)
class RolloutAvailability(Scenario):
    replicas: int = 4
    max_unavailable_percent: int = 25
    max_surge_percent: int = 25
    startup_s: int = 15
    grace_s: int = 30

    name = bug = "rollout-availability"
    custom_kinds = ("DeploymentConfig",)
    setup: ClassVar[dict[Arm, str]] = {
        "bug": "a DeploymentConfig rolls out pods that are slow to start and to stop",
        "control": "a Deployment rolls out the same pods",
    }
    controller: ClassVar[dict[Arm, str]] = {
        "bug": "emulated: the old rolling updater, which counts Terminating pods as Ready",
        "control": NATIVE,
    }

    def __post_init__(self) -> None:
        self.require_counts()
        if self.max_unavailable_percent > 100:
            raise PodlifeError("The parameter max_unavailable_percent cannot be over 100.")

    def play(self, stage: Stage, arm: Arm) -> None:
        limits = {"maxUnavailable": f"{self.max_unavailable_percent}%", "maxSurge": f"{self.max_surge_percent}%"}
        if arm == "bug":
            self._roll_deployment_config(stage, limits)
        else:
            self._roll_deployment(stage, limits)

        def only_new_pods_are_left() -> bool:
            return count_ready(stage.pods(version="2")) == len(stage.pods(app=_APP)) == self.replicas

        slowest_s = self.replicas * self.startup_s + self.grace_s
        stage.wait_for("the rollout to finish", only_new_pods_are_left, slowest_s)
        stage.sleep(_STEADY_S)

    def _roll_deployment(self, stage: Stage, limits: Json) -> None:
        strategy = {"type": "RollingUpdate", "rollingUpdate": limits}
        stage.create("Deployment", workload(_APP, self.replicas, self._pod(stage), strategy=strategy))
        self._await_first_version(stage)
        stage.patch("Deployment", _APP, {"spec": {"template": {"metadata": {"labels": {"version": "2"}}}}})

    def _roll_deployment_config(self, stage: Stage, limits: Json) -> None:
        spec = {"replicas": self.replicas, "strategy": {"type": "Rolling", "rollingParams": limits}}
        config = stage.create("DeploymentConfig", {"metadata": {"name": _APP}, "spec": spec})
        stage.create("ReplicationController", self._version(stage, config, 1, self.replicas))
        self._await_first_version(stage)
        stage.create("ReplicationController", self._version(stage, config, 2, 0))

        floor = self.replicas - self.replicas * self.max_unavailable_percent // 100
        ceiling = self.replicas + math.ceil(self.replicas * self.max_surge_percent / 100)
        old, new = self.replicas, 0

        def step() -> bool:
            nonlocal old, new
            new = min(self.replicas, ceiling - old)
            stage.patch("ReplicationController", f"{_APP}-2", {"spec": {"replicas": new}})
            stage.sleep(_UPDATE_PERIOD_S)
            # The bug: a pod that the last step took away is still counted, so the same slack is spent again.
            spare = count_ready(stage.pods(app=_APP)) - floor
            old = max(old - max(spare, 0), 0)
            stage.patch("ReplicationController", f"{_APP}-1", {"spec": {"replicas": old}})
            return (old, new) == (0, self.replicas)

        stage.wait_for("the updater to finish", step, self.replicas * self.startup_s)

    def _await_first_version(self, stage: Stage) -> None:
        stage.wait_for("Ready pods", lambda: count_ready(stage.pods(app=_APP)) == self.replicas, self.startup_s)
        if stage.cluster:
            service = {"selector": {"app": _APP}, "ports": [{"port": _PORT}]}
            stage.apply({"apiVersion": "v1", "kind": "Service", "metadata": {"name": _APP}, "spec": service})
            # Unlike today's kube-proxy, the routers of that time never fell back on Terminating pods.
            stage.send_traffic(_APP, delay_s=1)
        stage.sleep(_STEADY_S)

    def _version(self, stage: Stage, config: Json, number: int, replicas: int) -> Json:
        name = f"{_APP}-{number}"
        labels = {"app": _APP, "version": str(number), "deploymentconfig": _APP, "deployment": name}
        annotations = {"openshift.io/deployment-config.name": _APP, "openshift.io/deployment.name": name}
        template = {"metadata": {"labels": labels, "annotations": annotations}, "spec": self._pod(stage)}
        return {
            "metadata": {"name": name, "annotations": annotations, **owned_by(config)},
            "spec": {"replicas": replicas, "selector": labels, "template": template},
        }

    def _pod(self, stage: Stage) -> Json:
        probe = {**STARTED, "periodSeconds": 2}
        script = f"httpd -p {_PORT} -h /tmp; {start_slowly(self.startup_s)}"
        return pod_spec(container(stage, _APP, script, readinessProbe=probe), self.grace_s)
