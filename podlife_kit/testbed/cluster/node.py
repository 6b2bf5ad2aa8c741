"""One node: a containerd and a kubelet."""

import json
from pathlib import Path

from podlife_kit.testbed.cluster.certificates import Authority
from podlife_kit.testbed.cluster.control_plane import CA_FILE, kubeconfig_flag
from podlife_kit.testbed.cluster.host import cni_folder
from podlife_kit.testbed.cluster.image import IMAGE
from podlife_kit.testbed.cluster.programs import Release
from podlife_kit.testbed.cluster.sandbox import RUNC, SHARED, STATE, Sandbox

_CONTAINERD_CONFIG = """version = 2
root = "{state}/containerd/root"
state = "{state}/containerd/state"
disabled_plugins = ["io.containerd.internal.v1.opt"]
[grpc]
address = "{socket}"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "{image}"
disable_apparmor = true
disable_cgroup = true
disable_hugetlb_controller = true
restrict_oom_score_adj = true
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "{cni_programs}"
conf_dir = "{cni_config}"
[plugins."io.containerd.grpc.v1.cri".containerd]
snapshotter = "native"
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc.options]
BinaryName = "{runc}"
"""


class Node:
    def __init__(self, number: int, sandbox: Sandbox) -> None:
        self.name = f"node-{number}"
        self._number = number
        self._sandbox = sandbox
        self._address = f"10.200.1.{number}"
        self._state = STATE / self.name
        self._socket = self._state / "containerd.sock"

    def start_runtime(self, image_archive: str) -> None:
        self._sandbox.add_address(self._address)
        addresses = {"type": "host-local", "subnet": f"10.244.{self._number}.0/24", "dataDir": f"{self._state}/cni"}
        plugin = {"type": "ptp", "ipam": {**addresses, "routes": [{"dst": "0.0.0.0/0"}]}}
        network = {"cniVersion": "0.4.0", "name": self.name, "plugins": [plugin]}
        self._sandbox.write(f"{self.name}-cni/pods.conflist", json.dumps(network))
        config = _CONTAINERD_CONFIG.format(
            state=self._state,
            socket=self._socket,
            image=IMAGE,
            cni_programs=cni_folder(),
            cni_config=SHARED / f"{self.name}-cni",
            runc=RUNC,
        )
        config_file = self._sandbox.write(f"{self.name}-containerd.toml", config)
        runtime = f"containerd-{self.name}"
        self._sandbox.start(runtime, ["containerd", f"--config={config_file}"])
        # ctr waits for a missing socket, but gives up on one that is bound and not yet listening.
        self._sandbox.wait_until(runtime, lambda: "successfully booted" in self._sandbox.log(runtime))
        ctr = ["ctr", f"--address={self._socket}", "--connect-timeout=120s", "--namespace=k8s.io"]
        self._sandbox.run(f"import-{self.name}", [*ctr, "images", "import", "--snapshotter=native", image_archive])

    def start_kubelet(self, authority: Authority, release: Release) -> None:
        config = self._sandbox.write(f"{self.name}-kubelet.json", json.dumps(self._kubelet_config(release)))
        command = [
            "kubelet",
            "--v=2",
            f"--config={config}",
            kubeconfig_flag(self._sandbox, authority, f"system:node:{self.name}"),
            f"--root-dir={self._state}/kubelet",
            f"--cert-dir={self._state}/pki",
            f"--hostname-override={self.name}",
            f"--node-ip={self._address}",
            f"--container-runtime-endpoint=unix://{self._socket}",
            *(["--container-runtime=remote"] if release.minor < 24 else []),
        ]
        self._sandbox.start(f"kubelet-{self.name}", command)

    def _kubelet_config(self, release: Release) -> dict[str, object]:
        config: dict[str, object] = {
            "apiVersion": "kubelet.config.k8s.io/v1beta1",
            "kind": "KubeletConfiguration",
            "address": self._address,
            "port": 10250 + self._number,
            "healthzPort": 0,
            "authentication": {
                "x509": {"clientCAFile": str(SHARED / CA_FILE)},
                "webhook": {"enabled": False},
                "anonymous": {"enabled": False},
            },
            "authorization": {"mode": "AlwaysAllow"},
            "nodeLeaseDurationSeconds": 10,  # Renewed every quarter of this, so that a short grace period is safe.
            "kubeAPIQPS": 50,  # Today's defaults. Before 1.27 they were a tenth, at which many pods' statuses queue.
            "kubeAPIBurst": 100,
            "clusterDNS": ["10.96.0.10"],
            "resolvConf": "",
            # The rest keeps the kubelet from managing, or minding, a machine that is not its own.
            "cgroupsPerQOS": False,
            "enforceNodeAllocatable": [],
            "failSwapOn": False,
            "makeIPTablesUtilChains": False,
            "imageGCHighThresholdPercent": 100,
            "evictionHard": {"memory.available": "1Mi"},
            "oomScoreAdj": int(Path("/proc/self/oom_score_adj").read_text()),
            "volumePluginDir": f"{self._state}/volume-plugins",
        }
        if release.minor >= 22:
            config["featureGates"] = {"KubeletInUserNamespace": True}
        if release.minor >= 30:
            config["podLogsDir"] = f"{self._state}/logs"
        if release.minor >= 31:
            config["failCgroupV1"] = False
        return config
