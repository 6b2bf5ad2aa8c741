"""Live reading, the recorder and the text and audit readers, against a real API server and kubelet."""

import json
from pathlib import Path

import pytest

import podlife_kit as pk
from podlife_kit.core.live import listing
from podlife_kit.core.live.snapshot import Page, snapshot
from podlife_kit.testbed import private_cluster
from podlife_kit.testbed.cluster.image import IMAGE
from tests.helpers.cluster import eventually, kubectl, lines_of, podlife, story

pytestmark = pytest.mark.testbed

WEB = ["web-1", "web-2", "web-3"]


def run_pod(cluster, name, namespace):
    container = {"name": "app", "image": IMAGE, "env": [{"name": "PASSWORD", "value": "hunter2"}]}
    spec = {"containers": [container], "terminationGracePeriodSeconds": 1}
    manifest = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}
    kubectl(cluster, f"apply -n {namespace} -f -", json.dumps(manifest))
    kubectl(cluster, f"wait -n {namespace} --for=condition=Ready pod/{name} --timeout=180s")


def pod_names(capture):
    return sorted(set(capture.lives["name"]))


@pytest.fixture(scope="module")
def cluster():
    with private_cluster(nodes=1, audit="RequestResponse") as started:
        for namespace, names in {"shop": WEB, "bank": ["vault"]}.items():
            kubectl(started, f"create namespace {namespace}")
            for name in names:
                run_pod(started, name, namespace)
        kubectl(started, "create role reader -n shop --verb=list,watch --resource=pods,events")
        kubectl(started, "create rolebinding reader -n shop --role=reader --user=clerk")
        yield started


@pytest.fixture
def as_admin(cluster, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", str(cluster.kubeconfig))


@pytest.fixture
def as_clerk(cluster, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", str(cluster.kubeconfig_for("clerk", namespace="shop")))


def test_live_reading_pages_through_a_list(as_admin, monkeypatch):
    monkeypatch.setattr(listing, "PAGE_SIZE", 2)
    pages = [item for item in snapshot(None, "shop") if isinstance(item, Page) and item.kind == "Pod"]
    assert [len(json.loads(page.body)["items"]) for page in pages] == [2, 1]
    capture = pk.load("live:", namespace="shop")
    assert pod_names(capture) == WEB
    assert set(capture.nodes["name"]) == {"node-1"}


def test_a_healthy_cluster_checks_clean(as_admin):
    done = podlife("check", "live:testbed", "-n", "shop", "--format", "json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["capture"]["pod_objects"] == 3


def test_a_limited_user_reads_what_they_may(as_clerk):
    capture = pk.load("live:")
    assert pod_names(capture) == WEB
    assert capture.nodes.is_empty()


def test_a_limited_user_records_what_they_may(as_clerk, tmp_path):
    with pk.record(tmp_path, namespace="shop") as recording:
        assert 'User "clerk" cannot list resource "nodes"' in recording.unreadable["Node"]
    assert story(recording.path, "Node") == ["UNREADABLE"]
    assert pod_names(pk.load(recording.path)) == WEB


def test_the_documented_role_is_enough(cluster, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "live.md").read_text()
    kubectl(cluster, "apply -f -", manual.split("```yaml")[1].split("```")[0])
    kubectl(cluster, "create clusterrolebinding auditor --clusterrole=podlife-reader --user=auditor")
    monkeypatch.setenv("KUBECONFIG", str(cluster.kubeconfig_for("auditor")))
    assert [item for item in snapshot(None, None) if not isinstance(item, Page)] == []


def test_the_recorder_outlives_the_api_server(cluster, as_admin, tmp_path):
    kubectl(cluster, "create namespace restart")
    with pk.record(tmp_path, namespace="restart") as recording:
        run_pod(cluster, "before", "restart")
        cluster.kill_api_server()
        recording.wait(4)
        cluster.start_api_server()
        kubectl(cluster, "delete pod before -n restart")
        run_pod(cluster, "after", "restart")
        expected = {"DELETED before", "ADDED after", "GAP"}
        eventually(lambda: expected <= {told.removesuffix(" (listed)") for told in story(recording.path)})
    assert not [line for line in lines_of(recording.path) if line.get("type") == "UNREADABLE"]
    assert "hunter2" not in recording.path.read_text()
    assert pod_names(pk.load(recording.path)) == ["after", "before"]


@pytest.mark.parametrize("command", ["get pods", "get pods -o wide", "describe pods", "get events", "get pods -o yaml"])
def test_what_kubectl_prints_is_read(cluster, tmp_path, command):
    (tmp_path / "pasted.txt").write_text(kubectl(cluster, f"{command} -n shop"))
    assert pod_names(pk.load(tmp_path / "pasted.txt")) == WEB


def test_the_audit_log_is_read(cluster):
    assert pod_names(pk.load(cluster.audit_log, namespace="shop")) == WEB
