"""One node: a containerd and a kubelet in process and mount namespaces of their own, and the ways to break it."""

import json
import re
from itertools import product
from pathlib import Path

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.cluster import dns, versions
from podlife_kit.testbed.cluster.certificates import Authority
from podlife_kit.testbed.cluster.control_plane import CA_FILE, kubeconfig_flag
from podlife_kit.testbed.cluster.host import cni_folder, system_program
from podlife_kit.testbed.cluster.image import IMAGE
from podlife_kit.testbed.cluster.programs import Release
from podlife_kit.testbed.cluster.sandbox import API_PORT, BOOT, RUNC, SHARED, STATE, Sandbox
from podlife_kit.testbed.cluster.settings import Settings

# A kubelet runs on without a setting that it does not know, and only logs one of these:
#   "Using lenient decoding as strict decoding failed" err="strict decoding error: unknown field \"maxPod\""
#   ... ReadObject: found unknown field: maxPod, error found in #10 byte of ...
_UNKNOWN_SETTING = re.compile(r"lenient decoding.*?(unknown field.*?)(?:, error found|\"$)", re.MULTILINE)

_CONTAINERD_CONFIG = """version = 2
root = "{state}/containerd/root"
state = "/run/containerd"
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
    """All nodes share one network. Each has an address in it, at which it also reaches the API server."""

    def __init__(
        self, number: int, sandbox: Sandbox, authority: Authority, release: Release, settings: Settings
    ) -> None:
        self.name = f"node-{number}"
        self.is_partitioned = False
        self._number = number
        self._sandbox, self._authority, self._release, self._settings = sandbox, authority, release, settings
        self._address, self._port = f"10.200.1.{number}", 10250 + number
        self._state = STATE / self.name
        self._socket = self._state / "containerd.sock"
        self._machine, self._runtime, self._kubelet = (
            f"{one}-{self.name}" for one in ("boot", "containerd", "kubelet")
        )
        self._enter: list[str] = []  # runs the command that follows it inside the node
        self._has_kubelet = False

    def set_up(self, image_archive: str) -> None:
        """All but the kubelet, which needs the API server."""
        self._sandbox.add_address(self._address)
        self._boot()
        self._start_runtime()
        ctr = [*self._enter, "ctr", f"--address={self._socket}", "--connect-timeout=120s", "--namespace=k8s.io"]
        self._sandbox.run(f"import-{self.name}", [*ctr, "images", "import", "--snapshotter=native", image_archive])

    def kill_kubelet(self) -> None:
        self._sandbox.kill(self._kubelet)
        self._has_kubelet = False

    def pause_kubelet(self) -> None:
        self._require_kubelet()
        self._sandbox.pause(self._kubelet)

    def resume_kubelet(self) -> None:
        self._require_kubelet()
        self._sandbox.resume(self._kubelet)

    def restart_runtime(self) -> None:
        self._sandbox.kill(self._runtime)
        self._start_runtime()

    def reboot(self) -> None:
        self.kill_kubelet()
        self._sandbox.kill(self._runtime)
        self._sandbox.kill(self._machine)
        self._boot()
        self._start_runtime()
        self.start_kubelet()

    def set_partitioned(self, is_partitioned: bool) -> None:
        """Drops the packets between the kubelet and the API server, whichever of them opened the connection."""
        if is_partitioned == self.is_partitioned:
            return
        if not system_program("iptables"):
            raise PodlifeError("A partition needs iptables (apt-get install iptables).")
        iptables = ["iptables", "--wait", "--append" if is_partitioned else "--delete", "INPUT"]
        for end, port in product(("--dport", "--sport"), (API_PORT, self._port)):
            rule = ["--destination", self._address, "--protocol", "tcp", end, str(port), "--jump", "DROP"]
            self._sandbox.run(f"iptables-{self.name}", [*iptables, *rule])
        self.is_partitioned = is_partitioned

    def require_known_settings(self) -> None:
        if unknown := _UNKNOWN_SETTING.search(self._sandbox.log(self._kubelet)):
            said = unknown[1].replace("\\", "")
            raise PodlifeError(f"The kubelet of Kubernetes {self._release.version} says of kubelet_config: {said}")

    def _require_kubelet(self) -> None:
        if not self._has_kubelet:
            raise PodlifeError(f"The kubelet of {self.name} was killed; restart it first.")

    def _boot(self) -> None:
        command = ["unshare", "--pid", "--mount", "--fork", "sh", str(BOOT), str(self._state)]
        printed = self._sandbox.start_and_await(self._machine, command, "booted as process")
        self._enter = ["nsenter", f"--target={printed.split()[-1]}", "--pid", "--mount"]

    def _start_runtime(self) -> None:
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
        command = [*self._enter, "containerd", f"--config={config_file}"]
        # ctr waits for a missing socket, but gives up on one that is bound and not yet listening.
        self._sandbox.start_and_await(self._runtime, command, "successfully booted")

    def start_kubelet(self) -> None:
        release = self._release
        config = self._sandbox.write(f"{self.name}-kubelet.json", json.dumps(self._kubelet_config(release)))
        command = [
            "kubelet",
            "--v=2",
            f"--config={config}",
            kubeconfig_flag(self._sandbox, self._authority, f"system:node:{self.name}", self._address),
            f"--root-dir={self._state}/kubelet",
            f"--cert-dir={self._state}/pki",
            f"--hostname-override={self.name}",
            f"--node-ip={self._address}",
            f"--container-runtime-endpoint=unix://{self._socket}",
            *versions.flags("kubelet", release.minor),
            *self._settings.gate_flags("kubelet", release.folder / "bin"),
        ]
        self._sandbox.start(self._kubelet, [*self._enter, *command])
        self._has_kubelet = True

    def _kubelet_config(self, release: Release) -> dict[str, object]:
        config: dict[str, object] = {
            "apiVersion": "kubelet.config.k8s.io/v1beta1",
            "kind": "KubeletConfiguration",
            "address": self._address,
            "port": self._port,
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
            "clusterDNS": [dns.ADDRESS],
            "clusterDomain": dns.DOMAIN,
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
        return config | versions.kubelet_settings(release.minor, self._state) | dict(self._settings.kubelet_config)
