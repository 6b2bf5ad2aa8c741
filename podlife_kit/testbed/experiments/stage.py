"""What a scenario acts on: one namespace of one cluster."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlencode

import msgspec

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.live.resources import RESOURCES
from podlife_kit.core.live.server import ApiServer, Refused
from podlife_kit.testbed.cluster.private import Cluster
from podlife_kit.testbed.experiments.confinement.bounds import Bounds
from podlife_kit.testbed.experiments.kubectl import Cancelled, Kubectl
from podlife_kit.testbed.experiments.step_log import StepLog, methods_are_steps
from podlife_kit.testbed.experiments.traffic import traffic
from podlife_kit.testbed.experiments.verdict import REQUESTS, RunData

Json = dict[str, Any]
T = TypeVar("T")

_POLL_S = 0.5
_LONGEST_PAUSE_S = 5.0
_PATIENCE_S = 180.0
_STEP_TIMEOUT_S = 600.0


@methods_are_steps(but=("get", "pods"))
@dataclass(frozen=True)
class Stage:
    """Each step of a scenario file is a method. The others are for scenarios that play a controller."""

    server: ApiServer
    namespace: str
    image: str
    cancelled: threading.Event
    cluster: Cluster | None  # None on a cluster that is not ours to break.
    recording: Path
    logs: Path
    step_log: StepLog
    folder: Path | None = None  # where kubectl looks for files
    background: ExitStack = field(default_factory=ExitStack)  # what goes on until the run ends

    def apply(self, *objects: Json, timeout_s: float = _STEP_TIMEOUT_S) -> None:
        """Into the run's namespace, whichever they name."""
        items = [in_namespace(one, self.namespace) for one in objects]
        manifest = msgspec.json.encode({"apiVersion": "v1", "kind": "List", "items": items})
        self._kubectl(("apply", "-f", "-"), manifest, timeout_s)

    def kubectl(self, *words: str, stdin: bytes | None = None, timeout_s: float = _STEP_TIMEOUT_S) -> str:
        """Gives what it printed, which also goes into steps.log."""
        return self._kubectl(words, stdin, timeout_s)

    def until(self, query: str, timeout_s: float = _PATIENCE_S) -> None:
        """Waits until a query over what has been recorded gives a row."""
        deadline = time.monotonic() + timeout_s
        while True:
            asked = time.monotonic()
            if RunData.read(self.recording, self.logs).ask(query).height:
                return
            if asked > deadline:
                raise PodlifeError(f"Waited {timeout_s:g} s for a row of: {' '.join(query.split())}")
            # A query reads the whole recording, and must leave a busy machine to the cluster.
            self._pause(min(max(10 * (time.monotonic() - asked), _POLL_S), _LONGEST_PAUSE_S))

    def kill_kubelet(self, node: str) -> None:
        self._testbed.kill_kubelet(node)

    def restart_kubelet(self, node: str) -> None:
        self._testbed.restart_kubelet(node)

    def pause_kubelet(self, node: str) -> None:
        self._testbed.pause_kubelet(node)

    def resume_kubelet(self, node: str) -> None:
        self._testbed.resume_kubelet(node)

    def restart_runtime(self, node: str) -> None:
        self._testbed.restart_runtime(node)

    def reboot_node(self, node: str) -> None:
        self._testbed.reboot_node(node)

    def partition_node(self, node: str) -> None:
        self._testbed.partition_node(node)

    def heal_node(self, node: str) -> None:
        self._testbed.heal_node(node)

    def send_traffic(self, service: str, per_s: float = 10, delay_s: float | None = None) -> None:
        """From the Service's first answer to the end of the run. With `delay_s`, through an emulated proxy."""
        sender = traffic(self._testbed, self.server, self.namespace, service, per_s, delay_s, self.logs / REQUESTS)
        self._poll(f"the Service {service} to answer", self.background.enter_context(sender))

    def create(self, kind: str, manifest: Json) -> Json:
        whole = {"apiVersion": RESOURCES[kind].api_version, "kind": kind, **manifest}
        return send(self.server, "POST", self._writable_path(kind), whole)

    def get(self, kind: str, name: str) -> Json:
        return self.server.get(self._path(kind, name))

    def pods(self, **labels: str) -> list[Json]:
        query = urlencode({"labelSelector": ",".join(f"{key}={value}" for key, value in labels.items())})
        return list(self.server.get(f"{self._path('Pod')}?{query}")["items"])

    def patch(self, kind: str, name: str, change: Json) -> Json:
        return send(self.server, "PATCH", self._writable_path(kind, name), change)

    def delete(self, kind: str, name: str) -> None:
        self.server.request("DELETE", self._writable_path(kind, name))

    def sleep(self, seconds: float) -> None:
        self._pause(seconds)

    def wait_for(self, what: str, look: Callable[[], T | None], expected_s: float = 0.0) -> T:
        """Polls until `look` gives something, which should take about `expected_s`."""
        return self._poll(what, look, expected_s)

    def _kubectl(self, words: Sequence[str], stdin: bytes | None, timeout_s: float) -> str:
        kubectl = Kubectl(self.cluster, self.server.context.name, self._bounds, self.cancelled)
        self.step_log.print(printed := kubectl.run(words, stdin, timeout_s))
        return printed

    def _pause(self, seconds: float) -> None:
        if self.cancelled.wait(max(seconds, 0.0)):
            raise Cancelled

    def _poll(self, what: str, look: Callable[[], T | None], expected_s: float = 0.0) -> T:
        patience_s = expected_s + _PATIENCE_S
        deadline = time.monotonic() + patience_s
        while not (found := look()):
            if self.cluster:
                self.cluster.require_no_crash()
            if time.monotonic() > deadline:
                raise PodlifeError(f"Waited {patience_s:.0f} s in namespace {self.namespace} for {what}.")
            self._pause(_POLL_S)
        return found

    @property
    def _testbed(self) -> Cluster:
        if self.cluster is None:
            raise PodlifeError("Faults of nodes, and traffic, are only for the testbed.")
        return self.cluster

    @property
    def _bounds(self) -> Bounds:
        return Bounds(self.namespace, self.folder, is_borrowed=self.cluster is None)

    def _writable_path(self, kind: str, name: str | None = None) -> str:
        if not RESOURCES[kind].namespaced:
            self._bounds.require_testbed(f"the kind {kind}")
        return self._path(kind, name)

    def _path(self, kind: str, name: str | None = None) -> str:
        return RESOURCES[kind].path(self.namespace) + (f"/{name}" if name else "")


def in_namespace(manifest: Json, namespace: str) -> Json:
    return {**manifest, "metadata": {**manifest["metadata"], "namespace": namespace}}


def send(server: ApiServer, method: str, path: str, body: Json) -> Json:
    content_type = "application/merge-patch+json" if method == "PATCH" else "application/json"
    response = server.request(method, path, body=msgspec.json.encode(body), content_type=content_type)
    return msgspec.json.decode(response.data, type=Json)


def exists(server: ApiServer, path: str) -> bool:
    try:
        server.request("GET", path)
    except Refused as refusal:
        if refusal.status != 404:
            raise
        return False
    return True
