"""Settings, Services and each fault, which must leave the other node alone. All share one real cluster."""

import json

import pytest

import podlife_kit as pk
from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed import private_cluster
from podlife_kit.testbed.cluster.image import IMAGE
from tests.helpers.cluster import eventually, kubectl, lines_of

pytestmark = pytest.mark.testbed

NODES = ("node-1", "node-2")
GATE = "ContainerStopSignals"  # Alpha in 1.34. The API server drops its field, and the kubelet its status, unless on.


def get(cluster, what):
    return json.loads(kubectl(cluster, f"get {what} -o json"))


def create_pod(cluster, name, node, **container):
    containers = [{"name": "app", "image": IMAGE, **container}]
    spec = {"nodeName": node, "os": {"name": "linux"}, "containers": containers, "terminationGracePeriodSeconds": 1}
    manifest = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "labels": {"app": name}}, "spec": spec}
    kubectl(cluster, "apply -f -", json.dumps(manifest))


def await_ready(cluster, *pods):
    kubectl(cluster, f"wait --for=condition=Ready --timeout=180s pod {' '.join(pods)}")


def container_of(cluster, pod):
    return get(cluster, f"pod {pod}")["status"]["containerStatuses"][0]


def boot_id(cluster, node):
    return get(cluster, f"node {node}")["status"]["nodeInfo"]["bootID"]


def processes(cluster, node):
    """The ids of the node's containerd, and of the `sleep`s that are its containers."""
    return {name: set(kubectl(cluster, f"exec on-{node} -- pidof {name}").split()) for name in ("containerd", "sleep")}


@pytest.fixture(scope="module")
def cluster():
    with private_cluster(
        audit="RequestResponse", feature_gates={GATE: True}, kubelet_config={"maxPods": 42}
    ) as started:
        for node in NODES:
            overrides = json.dumps({"spec": {"nodeName": node, "hostPID": True}}, separators=(",", ":"))
            kubectl(started, f"run on-{node} --image={IMAGE} --overrides={overrides}")
        await_ready(started, "on-node-1", "on-node-2")
        yield started


def test_settings_reach_the_api_server_and_the_kubelets(cluster):
    create_pod(cluster, "signalled", "node-1", lifecycle={"stopSignal": "SIGUSR1"})
    assert get(cluster, "pod signalled")["spec"]["containers"][0]["lifecycle"] == {"stopSignal": "SIGUSR1"}
    for node in NODES:
        config = json.loads(kubectl(cluster, f"get --raw /api/v1/nodes/{node}/proxy/configz"))["kubeletconfig"]
        assert config["featureGates"] == {GATE: True, "KubeletInUserNamespace": True}
        assert get(cluster, f"node {node}")["status"]["capacity"]["pods"] == "42"


def test_a_pod_reaches_a_service_by_name_and_by_address(cluster):
    create_pod(cluster, "web", "node-2", command=["sh", "-c", "echo hello > /tmp/index.html; exec httpd -f -h /tmp"])
    await_ready(cluster, "web")
    kubectl(cluster, "expose pod web --port=80")
    address = get(cluster, "service web")["spec"]["clusterIP"]
    for client, host in [("on-node-1", "web"), ("on-node-1", address), ("web", "web.default.svc.cluster.local")]:
        assert kubectl(cluster, f"exec {client} -- wget -qO- http://{host}") == "hello\n"
    with pytest.raises(AssertionError, match="bad address"):
        kubectl(cluster, "exec on-node-1 -- wget -qO- http://no-such-service")


def test_the_audit_log_tells_who_changed_a_workload_and_keeps_no_secret(cluster):
    kubectl(cluster, "create secret generic token --from-literal=password=hunter2")
    kubectl(cluster, f"create deployment shop --image={IMAGE} --replicas=0")
    login = cluster.kubeconfig_for("release-bot", group="system:masters")
    kubectl(cluster, f"set image deployment/shop *=localhost/other --kubeconfig={login}")
    kubectl(cluster, "rollout status deployment/shop --timeout=180s")
    secrets = [line for line in lines_of(cluster.audit_log) if line["objectRef"]["resource"] == "secrets"]
    assert {(line["level"], "requestObject" in line) for line in secrets} == {("Metadata", False)}
    changes = pk.load(cluster.audit_log).changes.filter(after="localhost/other")
    assert set(changes["by"]) == {"release-bot"}


@pytest.mark.parametrize(("fault", "remedy"), [("pause_kubelet", "resume_kubelet"), ("partition_node", "heal_node")])
def test_a_node_that_is_out_of_touch_starts_no_pod_until_it_is_back(cluster, fault, remedy):
    held, free = (f"{fault.split('_')[0]}-{node}" for node in NODES)
    getattr(cluster, fault)("node-1")
    create_pod(cluster, held, "node-1")
    create_pod(cluster, free, "node-2")
    await_ready(cluster, free)
    assert "containerStatuses" not in get(cluster, f"pod {held}")["status"]
    getattr(cluster, remedy)("node-1")
    await_ready(cluster, held)
    assert container_of(cluster, "on-node-1")["restartCount"] == 0


def test_containers_outlive_their_runtime(cluster):
    before = {node: processes(cluster, node) for node in NODES}
    cluster.restart_runtime("node-1")
    create_pod(cluster, "after-runtime", "node-1")
    await_ready(cluster, "after-runtime")
    after = {node: processes(cluster, node) for node in NODES}
    assert after["node-1"]["containerd"].isdisjoint(before["node-1"]["containerd"])
    assert after["node-1"]["sleep"] > before["node-1"]["sleep"]
    assert after["node-2"] == before["node-2"]


def test_a_reboot_ends_the_containers_and_changes_the_boot_id(cluster):
    ids, other = {node: boot_id(cluster, node) for node in NODES}, processes(cluster, "node-2")
    cluster.reboot_node("node-1")
    eventually(lambda: container_of(cluster, "on-node-1")["restartCount"] == 1)
    ended = container_of(cluster, "on-node-1")["lastState"]["terminated"]
    assert (ended["exitCode"], ended["reason"]) == (255, "Unknown")
    eventually(lambda: boot_id(cluster, "node-1") != ids["node-1"])
    assert boot_id(cluster, "node-2") == ids["node-2"]
    assert processes(cluster, "node-2") == other


def test_a_killed_kubelet_cannot_be_resumed(cluster):
    cluster.kill_kubelet("node-2")
    with pytest.raises(PodlifeError, match="was killed; restart it first"):
        cluster.resume_kubelet("node-2")
