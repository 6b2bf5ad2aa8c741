"""A catalog poller starts a second pod each interval, only to compare its image and delete it."""

import time
from dataclasses import dataclass
from typing import ClassVar

from podlife_kit.testbed.experiments.scenarios.manifests import (
    STARTED,
    container,
    is_ready,
    now,
    owned_by,
    pod_spec,
    start_slowly,
)
from podlife_kit.testbed.experiments.scenarios.scenario import Arm, Scenario
from podlife_kit.testbed.experiments.stage import Json, Stage

_CATALOG = "community-operators"
_SERVING_LABELS = {"olm.catalogSource": _CATALOG}
_UPDATE_LABELS = {"olm.catalogSource": "", "catalogsource.operators.coreos.com/update": _CATALOG}


@dataclass(frozen=True)
class Churn(Scenario):
    polls: int = 4
    poll_interval_s: int = 30
    startup_s: int = 15
    probe_period_s: int = 10

    name = bug = "churn"
    custom_kinds = ("CatalogSource",)
    setup: ClassVar[dict[Arm, str]] = {
        "bug": "a catalog that is polled for a newer image, beside its serving pod",
        "control": "the same catalog with no polling",
    }
    controller: ClassVar[dict[Arm, str]] = {
        "bug": "emulated: OLM's catalog operator, polling",
        "control": "emulated: OLM's catalog operator, not polling",
    }

    def __post_init__(self) -> None:
        self.require_counts()

    def timers(self, arm: Arm) -> str:
        if arm == "control":
            return super().timers(arm)
        return f"poll interval {self.poll_interval_s} s (10 min in OpenShift 4.13)"

    def play(self, stage: Stage, arm: Arm) -> None:
        polling = {"updateStrategy": {"registryPoll": {"interval": f"{self.poll_interval_s}s"}}}
        spec = {"sourceType": "grpc", "image": stage.image, **(polling if arm == "bug" else {})}
        catalog = stage.create("CatalogSource", {"metadata": {"name": _CATALOG}, "spec": spec})
        due = time.monotonic() + self.poll_interval_s
        self._start_registry(stage, catalog, _SERVING_LABELS)
        for _ in range(self.polls):
            stage.sleep(due - time.monotonic())
            due = time.monotonic() + self.poll_interval_s
            if arm == "bug":
                self._poll(stage, catalog)
        stage.sleep(max(due - time.monotonic(), 3))

    def _poll(self, stage: Stage, catalog: Json) -> None:
        stage.patch("CatalogSource", _CATALOG, {"status": {"latestImageRegistryPoll": now()}})
        # OLM keeps the new pod only if its image differs from the serving one's, and here it never does.
        stage.delete("Pod", self._start_registry(stage, catalog, _UPDATE_LABELS))

    def _start_registry(self, stage: Stage, catalog: Json, labels: dict[str, str]) -> str:
        probe = {**STARTED, "periodSeconds": self.probe_period_s, "failureThreshold": 15}
        server = container(stage, "registry-server", start_slowly(self.startup_s), startupProbe=probe)
        metadata = {"generateName": f"{_CATALOG}-", "labels": labels, **owned_by(catalog)}
        name: str = stage.create("Pod", {"metadata": metadata, "spec": pod_spec(server)})["metadata"]["name"]
        stage.wait_for(f"{name} to be Ready", lambda: is_ready(stage.get("Pod", name)), self.startup_s)
        return name
