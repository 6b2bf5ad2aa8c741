"""Feature gates and kubelet settings, from a scenario to the components."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed import Scenario, private_cluster
from podlife_kit.testbed.cluster.settings import Settings
from podlife_kit.testbed.experiments.scenarios import find_scenario
from podlife_kit.testbed.experiments.scheduling import Schedule

FILE = """
parameters: {gate: true, pods: 5}
feature_gates: {Fancy: "${gate}"}
kubelet_config: {maxPods: "${pods}", syncFrequency: 10s}
steps: [{sleep: 1}]
bug: crash-loop
control: {gate: false}
"""


@dataclass(frozen=True)
class InPython(Scenario):
    gate: bool = True

    name, bug = "in-python", "crash-loop"

    @property
    def feature_gates(self):
        return {"Fancy": self.gate}

    def play(self, stage, arm):
        stage.sleep(1)


@pytest.fixture
def read(tmp_path):
    def read(text=FILE):
        (tmp_path / "my.yaml").write_text(text)
        return find_scenario(tmp_path / "my.yaml")

    return read


def test_settings_follow_the_parameters(read):
    scenario = read().with_parameters({"pods": "7"})
    assert scenario.settings == Settings({"Fancy": True}, {"maxPods": 7, "syncFrequency": "10s"})
    assert scenario.in_arm("control").origin("control")["feature_gates"] == '{"Fancy": false}'


def test_a_resumed_sweep_notices_a_changed_setting(read):
    assert read().script() == read().script() != read(FILE.replace("10s", "20s")).script()


def test_only_runs_with_the_same_settings_share_a_cluster(read):
    for scenario in (read(), InPython()):
        points = [scenario.with_parameters({"gate": gate}) for gate in (True, False, True)]
        groups = Schedule(share=9)._groups([SimpleNamespace(scenario=point, release="1.34") for point in points])
        assert [[run.scenario.feature_gates["Fancy"] for run in group] for group in groups] == [[True, True], [False]]


def test_a_borrowed_cluster_takes_no_settings(read):
    with pytest.raises(PodlifeError, match="sets feature gates, so it only runs on the testbed"):
        read().require_fit_to_borrow("busybox")


def test_a_gate_that_only_one_component_knows_goes_to_it_alone(tmp_path):
    for name in ("kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet", "kube-proxy"):
        own = "Mine=true|false (ALPHA)" if name == "kubelet" else ""
        (tmp_path / name).write_text(f"#!/bin/sh\necho 'kube:Shared=true|false (BETA) {own}'\n")
        (tmp_path / name).chmod(0o755)
    settings = Settings({"Mine": True, "Shared": False, "Unlisted": True})
    assert settings.gate_flags("kubelet", tmp_path) == ["--feature-gates=Mine=true,Shared=false,Unlisted=true"]
    assert settings.gate_flags("kube-scheduler", tmp_path) == ["--feature-gates=Shared=false,Unlisted=true"]


@pytest.mark.testbed
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"nodes": 0, "feature_gates": {"Typo": True}}, "kube-apiserver .*unrecognized feature gate: Typo"),
        ({"nodes": 1, "kubelet_config": {"maxPod": 3}}, 'says of kubelet_config: unknown field "maxPod"'),
    ],
)
def test_a_mistyped_name_is_refused_in_the_components_words(options, words):
    with pytest.raises(PodlifeError, match=words), private_cluster(**options):
        pass
