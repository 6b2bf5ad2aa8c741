"""No pod of the testbed writes to the host's files. The only folder that these pods are given is the test's own."""

import json
import tempfile
from pathlib import Path

import pytest

from podlife_kit.testbed import private_cluster
from podlife_kit.testbed.cluster.image import IMAGE
from tests.helpers.cluster import eventually, kubectl

pytestmark = pytest.mark.testbed

WRITE = "cat /host/notes; echo changed > /host/notes; touch /host/new; echo tried"


@pytest.fixture(scope="module")
def cluster():
    with private_cluster(nodes=1) as started:
        yield started


@pytest.fixture
def folder():
    """Not under /tmp, where pods see the testbed's own folder and not the host's."""
    with tempfile.TemporaryDirectory(dir="/var/tmp", prefix="podlife test ") as name:
        Path(name, "inner").mkdir()
        Path(name, "inner", "notes").write_text("mine\n")
        yield Path(name)


def start(cluster, name, path, script, mount=()):
    mounts = [{"name": "host", "mountPath": "/host", **dict(mount)}]
    spec = {
        "restartPolicy": "Never",
        "volumes": [{"name": "host", "hostPath": {"path": str(path)}}],
        "containers": [{"name": "a", "image": IMAGE, "command": ["sh", "-c", script], "volumeMounts": mounts}],
    }
    kubectl(
        cluster, "apply -f -", json.dumps({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec})
    )


def outcome(cluster, name):
    """What the pod printed, or why its container could not be made."""
    state = f"get pod {name} -o jsonpath={{.status.containerStatuses[0].state}}"
    eventually(lambda: any(word in kubectl(cluster, state) for word in ("terminated", "Error")))
    return kubectl(cluster, f"logs {name}" if "terminated" in kubectl(cluster, state) else state)


def contents(folder):
    return {file.name: file.read_text() for file in folder.rglob("*") if file.is_file()}


def test_a_host_path_is_read_only(cluster, folder):
    start(cluster, "plain", folder / "inner", WRITE)
    printed = outcome(cluster, "plain")
    assert "mine" in printed and "Read-only file system" in printed
    assert contents(folder) == {"notes": "mine\n"}


def test_a_sub_path_of_it_is_no_way_round(cluster, folder):
    start(cluster, "sub", folder, WRITE, mount={"subPath": "inner"})
    assert any(words in outcome(cluster, "sub") for words in ("Read-only file system", "failed to prepare subPath"))
    assert contents(folder) == {"notes": "mine\n"}


def test_a_missing_host_path_is_not_made_on_the_host(cluster, folder):
    start(cluster, "missing", folder / "absent", WRITE)
    assert "read-only file system" in outcome(cluster, "missing")
    assert not (folder / "absent").exists()


def test_under_tmp_pods_write_to_the_testbeds_own_folder(cluster):
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        start(cluster, "writer", name, "echo kept > /host/file")
        assert outcome(cluster, "writer") == ""
        start(cluster, "reader", name, "cat /host/file")
        assert (outcome(cluster, "reader"), contents(Path(name))) == ("kept\n", {})
