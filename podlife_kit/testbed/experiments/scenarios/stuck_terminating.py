"""A node dies under a StatefulSet, and no kubelet is left to confirm that its pod has stopped."""

import time
from dataclasses import dataclass
from typing import ClassVar

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.experiments.scenarios.manifests import (
    container,
    count_ready,
    is_ready,
    now,
    pod_spec,
    workload,
)
from podlife_kit.testbed.experiments.scenarios.scenario import Arm, Scenario
from podlife_kit.testbed.experiments.stage import Stage

_EVICTING_TAINTS = ("node.kubernetes.io/unreachable", "node.kubernetes.io/not-ready")
_SHORTEST_NODE_GRACE_S = 10


@dataclass(frozen=True)
class StuckTerminating(Scenario):
    replicas: int = 2
    node_grace_s: int = 20
    toleration_s: int = 10
    grace_s: int = 10
    watch_s: int = 90  # How long past the pod's deletion deadline.

    name = bug = "stuck-terminating"
    nodes = 2
    breaks_a_node = True
    setup: ClassVar[dict[Arm, str]] = {
        "bug": "a kubelet is killed under a StatefulSet",
        "control": "the same, and the node is tainted out-of-service once it is NotReady",
    }

    def __post_init__(self) -> None:
        self.require_counts()
        if self.node_grace_s < _SHORTEST_NODE_GRACE_S:
            raise PodlifeError(f"With node_grace_s under {_SHORTEST_NODE_GRACE_S}, healthy nodes would look dead too.")

    def node_grace(self) -> int:
        return self.node_grace_s

    def timers(self, arm: Arm) -> str:
        return (
            f"node monitor grace period {self.node_grace_s} s (normally 50 s), "
            f"unreachable toleration {self.toleration_s} s (300 s), termination grace period {self.grace_s} s (30 s)"
        )

    def play(self, stage: Stage, arm: Arm) -> None:
        tolerations = [
            {"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": self.toleration_s}
            for key in _EVICTING_TAINTS
        ]
        pod = pod_spec(container(stage, "db"), self.grace_s, tolerations=tolerations)
        stage.create("StatefulSet", workload("db", self.replicas, pod, serviceName="db"))
        stage.wait_for("the StatefulSet to be Ready", lambda: count_ready(stage.pods(app="db")) == self.replicas)
        stage.sleep(5)

        node = stage.get("Pod", "db-0")["spec"]["nodeName"]
        stage.kill_kubelet(node)
        stage.wait_for(f"{node} to be NotReady", lambda: not is_ready(stage.get("Node", node)), self.node_grace_s)
        end = time.monotonic() + self.toleration_s + self.grace_s + self.watch_s
        if arm == "control":
            _declare_out_of_service(stage, node)
        stage.sleep(end - time.monotonic())


def _declare_out_of_service(stage: Stage, node: str) -> None:
    def taints_once_unreachable() -> list[dict[str, str]] | None:
        taints = stage.get("Node", node)["spec"].get("taints", [])
        return taints if any(taint["effect"] == "NoExecute" for taint in taints) else None

    # A patch replaces the whole list, so the node controller writes its taints first.
    taints = stage.wait_for(f"{node} to be tainted unreachable", taints_once_unreachable)
    taint = {"key": "node.kubernetes.io/out-of-service", "value": "nodeshutdown", "effect": "NoExecute"}
    stage.patch("Node", node, {"spec": {"taints": [*taints, {**taint, "timeAdded": now()}]}})
