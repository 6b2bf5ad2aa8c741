"""Starts the private cluster, and lets its owner break it."""

import logging
import socket
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from podlife_kit.common.errors import PodlifeError, not_among
from podlife_kit.core.live.server import ApiServer
from podlife_kit.testbed.cluster import control_plane, dns, kube_proxy
from podlife_kit.testbed.cluster.certificates import ADMINISTRATORS, EVERYONE, Authority
from podlife_kit.testbed.cluster.control_plane import AuditLevel
from podlife_kit.testbed.cluster.host import require_testbed, static_busybox
from podlife_kit.testbed.cluster.image import image_archive
from podlife_kit.testbed.cluster.node import Node
from podlife_kit.testbed.cluster.programs import CURRENT, Release
from podlife_kit.testbed.cluster.sandbox import Sandbox
from podlife_kit.testbed.cluster.settings import Settings

_log = logging.getLogger(__name__)

_LOOK_FOR_SERVICES_S = 0.5


class Cluster:
    """A running testbed. `kubeconfig` is an administrator's; all paths but `kubectl` go when the cluster does."""

    def __init__(self, sandbox: Sandbox, release: Release, audit: AuditLevel | None, settings: Settings) -> None:
        self._sandbox = sandbox
        self._release = release
        self._settings = settings
        self._authority = Authority()
        self._nodes: dict[str, Node] = {}
        self._proxy_lock, self._has_proxy = threading.Lock(), False
        self._api_server_command = control_plane.api_server_command(sandbox, self._authority, audit)
        self.kubeconfig = self.kubeconfig_for("admin", group=ADMINISTRATORS)
        self.kubectl = release.folder / "bin" / "kubectl"
        self.audit_log = sandbox.folder / control_plane.AUDIT_LOG if audit else None
        self._server = ApiServer(kubeconfig=self.kubeconfig)

    def __repr__(self) -> str:
        return f"<Cluster Kubernetes {self._release.version}, KUBECONFIG={self.kubeconfig}>"

    def kubeconfig_for(self, user: str, *, group: str = EVERYONE, namespace: str = "default") -> Path:
        """A login that may do only what RBAC grants it."""
        name = f"user-{user}.kubeconfig"
        self._sandbox.write(name, self._authority.kubeconfig(self._sandbox.port, user, group, namespace))
        return self._sandbox.folder / name

    def kill_kubelet(self, node: str) -> None:
        """To the control plane this is a dead node."""
        self._node(node).kill_kubelet()

    def restart_kubelet(self, node: str) -> None:
        """Starts a kubelet again, whether it runs or was killed. Its containers run on meanwhile."""
        self._node(node).kill_kubelet()
        self._node(node).start_kubelet()
        self._await_kubelet(node)

    def pause_kubelet(self, node: str) -> None:
        """Stops its process, which keeps its memory and its connections, as in a long stall."""
        self._node(node).pause_kubelet()

    def resume_kubelet(self, node: str) -> None:
        self._node(node).resume_kubelet()

    def restart_runtime(self, node: str) -> None:
        """Kills containerd and starts it again. The containers run on."""
        self._node(node).restart_runtime()

    def reboot_node(self, node: str) -> None:
        """A power cut: all its processes end at once, and it starts again with its files and a new boot id."""
        self._node(node).reboot()
        self._await_kubelet(node)

    def partition_node(self, node: str) -> None:
        """Its kubelet and the API server lose each other. Its pods run on, and can still be reached."""
        self._node(node).set_partitioned(True)

    def heal_node(self, node: str) -> None:
        self._node(node).set_partitioned(False)

    def start_kube_proxy(self) -> None:
        """One serves all nodes, since they share a network."""
        with self._proxy_lock:
            if not self._has_proxy:
                kube_proxy.start(self._sandbox, self._authority, self._gate_flags("kube-proxy"))
                self._has_proxy = True

    def new_socket(self) -> socket.socket:
        """A TCP socket that can connect to pods, and to nothing outside the cluster."""
        return self._sandbox.new_socket()

    def kill_api_server(self) -> None:
        self._sandbox.kill("kube-apiserver")

    def start_api_server(self) -> None:
        self._sandbox.start("kube-apiserver", [*self._api_server_command, *self._gate_flags("kube-apiserver")])
        self._sandbox.wait_until("the API server", lambda: self._serves("/readyz"))

    def require_no_crash(self) -> None:
        self._sandbox.require_no_crash()

    def _node(self, name: str) -> Node:
        if name not in self._nodes:
            raise not_among("node", name, self._nodes)
        return self._nodes[name]

    def _await_kubelet(self, node: str) -> None:
        if not self._node(node).is_partitioned:
            self._sandbox.wait_until(f"the kubelet of {node}", lambda: self._knows_its_pods(node))

    def _gate_flags(self, component: str) -> list[str]:
        return self._settings.gate_flags(component, self._release.folder / "bin")

    def _start(self, node_count: int, controllers: bool, node_grace_s: int | None) -> None:
        self._sandbox.start("etcd", control_plane.etcd_command())
        nodes = [
            Node(number, self._sandbox, self._authority, self._release, self._settings)
            for number in range(1, node_count + 1)
        ]
        self._nodes = {node.name: node for node in nodes}
        if nodes and (busybox := static_busybox()):
            archive = self._sandbox.write("image.tar", image_archive(busybox))
            for node in nodes:
                node.set_up(archive)
        self.start_api_server()
        if nodes:
            kube_proxy.hold_connections(self._sandbox)
            if dns.is_installed():
                dns.start(self._sandbox, self._authority)
        for node in nodes:
            node.start_kubelet()
        if controllers:
            self._start_controllers(node_grace_s)
        self._sandbox.wait_until("its nodes to be Ready", lambda: self._usable_nodes() == node_count)
        if nodes and self._settings.kubelet_config:
            nodes[0].require_known_settings()

    def _start_controllers(self, node_grace_s: int | None) -> None:
        timers = [f"--node-monitor-grace-period={node_grace_s}s", "--node-monitor-period=2s"] if node_grace_s else []
        for program, flags in (("kube-controller-manager", timers), ("kube-scheduler", [])):
            command = control_plane.controller_command(program, self._sandbox, self._authority, self._release)
            self._sandbox.start(program, [*command, *flags, *self._gate_flags(program)])
        first_work = "/api/v1/namespaces/default/serviceaccounts/default"
        self._sandbox.wait_until("the controller manager", lambda: self._serves(first_work))

    def _route_services(self, closed: threading.Event) -> None:
        """Starts kube-proxy with the first Service, so that a cluster without one does not pay for it."""
        with closing(ApiServer(kubeconfig=self.kubeconfig)) as server:
            while not _has_services(server):
                if closed.wait(_LOOK_FOR_SERVICES_S):
                    return
        if not dns.is_installed():
            _log.warning("Services have no names here, since CoreDNS is missing: run `podlife testbed install`.")
        if not kube_proxy.can_run():
            _log.warning("ClusterIPs lead nowhere here: iptables is missing, or the kernel refuses kube-proxy's rules.")
            return
        with suppress(PodlifeError):  # The cluster was closed meanwhile, or `require_no_crash` will tell.
            self.start_kube_proxy()

    def _serves(self, path: str) -> bool:
        try:
            self._server.request("GET", path)
        except PodlifeError:
            return False
        return True

    def _knows_its_pods(self, node: str) -> bool:
        running = f"/api/v1/pods?fieldSelector=spec.nodeName={node},status.phase=Running"
        try:
            lists = [self._server.get(path)["items"] or [] for path in (running, f"/api/v1/nodes/{node}/proxy/pods")]
        except PodlifeError:
            return False
        assigned, known = ({pod["metadata"]["uid"] for pod in pods} for pods in lists)
        return assigned <= known

    def _usable_nodes(self) -> int:
        # A node is born with a not-ready taint, which the controller manager lifts once it is Ready.
        return sum(not node["spec"].get("taints") for node in self._server.get("/api/v1/nodes")["items"])


def _has_services(server: ApiServer) -> bool:
    try:
        return bool(server.get("/api/v1/services?fieldSelector=metadata.name!=kubernetes")["items"])
    except PodlifeError:  # The API server may be down on purpose.
        return False


@contextmanager
def private_cluster(
    kubernetes: str = CURRENT,
    *,
    nodes: int = 2,
    controllers: bool = True,
    audit: AuditLevel | None = None,
    node_grace_s: int | None = None,
    logs: Path | None = None,
    feature_gates: Mapping[str, bool] | None = None,
    kubelet_config: Mapping[str, object] | None = None,
) -> Iterator[Cluster]:
    """A real cluster for the length of the `with` block, which leaves nothing behind.

    `nodes=0` gives the control plane alone; with `controllers=False` as well, only etcd and the API server run, and
    objects stay as they were written. `audit` logs writes to pods and workloads at that level. `node_grace_s` shortens
    how long a silent node stays Ready. The components' logs are copied into the folder `logs` at the end.
    `feature_gates` go to every component that knows them, and `kubelet_config` into each KubeletConfiguration.
    """
    if nodes and not controllers:
        raise PodlifeError("Nodes need the controllers: pass nodes=0 with controllers=False.")
    settings = Settings(feature_gates or {}, kubelet_config or {})
    release = Release.named(kubernetes)
    require_testbed([release])
    with closing(Sandbox()) as sandbox, ExitStack() as at_the_end:
        if logs:
            at_the_end.callback(sandbox.copy_logs, Path(logs))
        sandbox.isolate(release.folder, dns.folder())
        cluster = Cluster(sandbox, release, audit, settings)
        with closing(cluster._server):
            cluster._start(nodes, controllers, node_grace_s)
            if nodes:
                closed = threading.Event()
                at_the_end.callback(closed.set)
                threading.Thread(target=cluster._route_services, args=(closed,), daemon=True).start()
            yield cluster
