"""A real kubelet's log tells the same lives as a recording of the same run."""

import json
import shutil

import pytest

import podlife_kit as pk
from podlife_kit.testbed import private_cluster
from podlife_kit.testbed.cluster.image import IMAGE
from podlife_kit.testbed.cluster.programs import CURRENT, OLD
from tests.helpers.cluster import eventually, kubectl, story

pytestmark = pytest.mark.testbed

POLITE, STUBBORN = "trap 'exit 0' TERM; sleep 600 & wait", "sleep 600 & wait"
SLACK_S = 3  # the API keeps whole seconds, and the kubelet hears a moment later


def start(cluster, **pods):
    for name, (script, grace_s) in pods.items():
        container = {"name": "app", "image": IMAGE, "command": ["sh", "-c", script]}
        spec = {"containers": [container], "terminationGracePeriodSeconds": grace_s}
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}
        kubectl(cluster, "create -f -", json.dumps(pod))
    kubectl(cluster, f"wait --for=condition=Ready --timeout=180s pod {' '.join(pods)}")


def slow_pods(capture):
    return [pod for finding in pk.check(capture, "slow-shutdown") for pod in finding.pods]


@pytest.mark.parametrize("release", [CURRENT, OLD])
def test_the_lives_in_the_log_are_those_that_were_recorded(release, tmp_path, monkeypatch):
    with private_cluster(release, nodes=1) as cluster:
        monkeypatch.setenv("KUBECONFIG", str(cluster.kubeconfig))
        log = cluster.kubeconfig.with_name("kubelet-node-1.log")
        # A pod in the kubelet's first list may be of any age, so its log would not date it.
        eventually(lambda: '"SyncLoop ADD" source="api"' in log.read_text())
        with pk.record(tmp_path, namespace="default") as recording:
            start(cluster, stays=(POLITE, 30), twice=(POLITE, 30), stubborn=(STUBBORN, 4))
            kubectl(cluster, "delete pod twice stubborn")
            start(cluster, twice=(POLITE, 30))
            eventually(lambda: story(recording.path).count("ADDED twice") == 2)
        log = shutil.copy(log, tmp_path / "kubelet.log")
    logged, recorded, both = pk.load(log), pk.load(recording.path), pk.load(log, recording.path)

    told, seen = (capture.lives.sort("uid") for capture in (logged, recorded))
    assert told.select("uid", "name", "deleting").rows() == seen.select("uid", "name", "deleting").rows()
    assert sorted(told["name"]) == ["stays", "stubborn", "twice", "twice"]
    # The old kubelet states no year, so its times are true only relative to each other.
    assert logged.clock.dated == (release == CURRENT)
    shift = told["scheduled"].min() - seen["scheduled"].min()
    assert not logged.clock.dated or abs(shift.total_seconds()) < SLACK_S
    for milestone in ("scheduled", "deletion_requested", "gone"):
        assert told[milestone].is_null().to_list() == seen[milestone].is_null().to_list()
        assert (told[milestone] - shift - seen[milestone]).abs().max().total_seconds() < SLACK_S
    assert slow_pods(logged) == ["stubborn"]
    assert "clear" not in pk.check(logged).verdicts.values()
    assert (both.counts, both.skipped) == (recorded.counts, [])
    assert both.events.filter(form="kubelet", reason="PodGone").height == 2
