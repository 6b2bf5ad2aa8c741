"""However its owner ends, the testbed leaves nothing on the host."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.helpers.cluster import eventually

pytestmark = pytest.mark.testbed

OWNER = """
import sys
from podlife_kit.testbed import private_cluster
from podlife_kit.testbed.cluster.image import IMAGE
from tests.helpers.cluster import kubectl

with private_cluster(nodes=1) as cluster:
    kubectl(cluster, f"run idle --image={IMAGE}")
    kubectl(cluster, "wait --for=condition=Ready pod/idle --timeout=180s")
    print(kubectl(cluster, "get pod idle -o jsonpath={.status.containerStatuses[0].containerID}"), flush=True)
    sys.stdin.read()
"""
TUNABLES = ("vm/overcommit_memory", "vm/panic_on_oom", "kernel/panic", "kernel/panic_on_oops", "net/ipv4/ip_forward")
KUBERNETES_FOLDERS = ("/run/podlife", "/run/containerd", "/var/lib/kubelet", "/var/lib/cni", "/var/log/pods")


def host_state():
    return {
        "mounts": Path("/proc/mounts").read_text(),
        "tunables": [Path("/proc/sys", name).read_text() for name in TUNABLES],
        "folders": [Path(folder).exists() for folder in KUBERNETES_FOLDERS],
    }


def descendants(pid):
    """Their /proc folders, with their command names."""
    found = {}
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # It has just ended.
            for child in listing.read_text().split():
                found |= {Path("/proc", child): Path("/proc", child, "comm").read_text().strip(), **descendants(child)}
    return found


def is_alive(process):
    try:
        return "State:\tZ" not in (process / "status").read_text()
    except OSError:
        return False


@pytest.mark.parametrize("ending", ["normally", "SIGINT", "SIGKILL"])
def test_nothing_is_left(tmp_path, kubeconfig, ending):
    before = host_state()
    with subprocess.Popen(
        [sys.executable, "-c", OWNER],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "TMPDIR": str(tmp_path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as owner:
        container_id = owner.stdout.readline().strip().removeprefix("containerd://")
        processes = descendants(owner.pid)
        assert {"etcd", "kube-apiserver", "kubelet", "containerd", "sleep"} <= set(processes.values())
        assert host_state() == before
        assert not list(Path("/sys/fs/cgroup").rglob(f"*{container_id}*"))
        if ending != "normally":
            owner.send_signal(getattr(signal, ending))
            owner.wait()
    eventually(lambda: not any(map(is_alive, processes)))
    assert host_state() == before
    assert list(tmp_path.iterdir()) == []
