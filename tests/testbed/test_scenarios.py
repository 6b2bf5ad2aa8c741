import os
import signal
import subprocess

import pytest

import podlife_kit as pk
from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed import Scenario, load_runs, private_cluster, reproduce
from podlife_kit.testbed.cluster.image import IMAGE
from tests.helpers.cluster import PODLIFE, eventually, kubectl, lines_of, podlife, story

SUBJECTS = {
    "churn": {"CatalogSource/community-operators"},
    "stuck-terminating": {"StatefulSet/db"},
    "quota-stall": {"Deployment/frontend", "Build/example-1"},
    "rollout-availability": {"DeploymentConfig/kiosk"},
    "stale-status": {"Pod/late-init"},
}


def accused(source):
    """The subjects that any of the five checks gives a warning or an error."""
    findings = pk.check(pk.load(source)).findings.to_dicts()
    serious = [finding for finding in findings if finding["check"] in SUBJECTS and finding["severity"] != "info"]
    return {(finding["check"], finding["subject"]) for finding in serious}


@pytest.mark.parametrize("name", SUBJECTS)
def test_the_shipped_recordings_show_their_bug_and_no_other(name):
    assert accused(f"example:{name}-bug") == {(name, subject) for subject in SUBJECTS[name]}
    assert accused(f"example:{name}-control") == set()


@pytest.mark.testbed
def test_five_bugs_in_five_bug_arms_and_none_in_the_controls(tmp_path):
    done = podlife("reproduce", "all", "--out", tmp_path, "--no-report")
    assert done.returncode == 0, done.stdout + done.stderr
    for name, subjects in SUBJECTS.items():
        assert f"{name}, bug arm: the bug appeared on Kubernetes" in done.stdout
        assert f"{name}, control arm: the bug did not appear on Kubernetes v1.34" in done.stdout
        assert accused(tmp_path / name / "bug") == {(name, subject) for subject in subjects}
        assert accused(tmp_path / name / "control") == set()
    lost = load_runs(tmp_path / "rollout-availability")["failed_requests"]
    assert lost[0] > lost[1]
    assert lines_of(tmp_path / "stale-status/bug/recording.jsonl")[0]["kubernetes"].startswith("v1.21.")


@pytest.mark.testbed
class TestOnABorrowedCluster:
    """The testbed stands in for a user's disposable cluster, reached only through its kubeconfig."""

    @pytest.fixture(scope="class")
    @classmethod
    def running(cls):
        with private_cluster(nodes=1) as started:
            yield started

    @pytest.fixture
    def cluster(self, running, monkeypatch):
        monkeypatch.setenv("KUBECONFIG", str(running.kubeconfig))
        monkeypatch.setenv("HOME", str(running.kubeconfig.parent))  # kubectl keeps a cache there
        monkeypatch.setenv("PATH", f"{running.kubectl.parent}{os.pathsep}{os.environ['PATH']}")
        return running

    def test_both_arms_run_and_are_removed(self, cluster, tmp_path):
        before = kubectl(cluster, "get namespaces,crds -o name")
        quickly = {"polls": 3, "poll_interval_s": 1, "startup_s": 1, "probe_period_s": 1}
        arms = reproduce("churn", tmp_path, context="testbed", image=IMAGE, **quickly)
        assert (pk.load(arms.bug).lives.height, pk.load(arms.control).lives.height) == (4, 1)
        assert pk.check(pk.load(arms.bug)).verdicts["churn"] == "found"
        assert kubectl(cluster, "get namespaces,crds -o name") == before

    def test_a_scenario_file_runs_and_is_removed(self, cluster, tmp_path):
        before = kubectl(cluster, "get namespaces -o name")
        (tmp_path / "one.yaml").write_text("steps: [kubectl: 'create deployment a --image=${image}']\nbug: churn")
        arms = reproduce(tmp_path / "one.yaml", tmp_path, context="testbed", image=IMAGE)
        assert (arms.control, "a" in pk.load(arms.bug).workloads["name"]) == (None, True)
        assert kubectl(cluster, "get namespaces -o name") == before

    def test_ctrl_c_removes_what_was_made(self, cluster, tmp_path):
        before = kubectl(cluster, "get namespaces,crds -o name")
        recording = tmp_path / "bug" / "recording.jsonl"
        options = ["--out", tmp_path, "--context", "testbed", "--yes", "--image", IMAGE]
        with subprocess.Popen([*PODLIFE, "reproduce", "churn", *options], stderr=subprocess.PIPE, text=True) as process:
            eventually(lambda: recording.exists() and len(story(recording)) > 1)
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.stderr.read()
        assert kubectl(cluster, "get namespaces,crds -o name") == before

    def test_the_api_server_refuses_a_class_its_host_path_pod(self, cluster, tmp_path):
        class Mounts(Scenario):
            name, bug, arms = "mounts", "churn", ("bug",)

            def play(self, stage, arm):
                with pytest.raises(PodlifeError, match="the kind Node may reach beyond"):
                    stage.patch("Node", "node-1", {})
                volumes = [{"name": "host", "hostPath": {"path": str(tmp_path)}}]
                spec = {"volumes": volumes, "containers": [{"name": "a", "image": stage.image}]}
                stage.create("Pod", {"metadata": {"name": "a"}, "spec": spec})

        with pytest.raises(PodlifeError, match=r'violates PodSecurity "baseline:latest": hostPath'):
            reproduce(Mounts(), tmp_path, context="testbed", image=IMAGE)

    def test_an_existing_namespace_is_left_alone(self, cluster, tmp_path):
        kubectl(cluster, "create namespace podlife-stale-status")
        with pytest.raises(PodlifeError, match="podlife-stale-status already exists"):
            reproduce("stale-status", tmp_path, context="testbed", image=IMAGE)
        assert kubectl(cluster, "get namespace podlife-stale-status -o jsonpath={.status.phase}") == "Active"
