"""Steady requests to a Service, and which of them failed."""

import http.client
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from urllib.parse import quote

import polars as pl

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.live.server import ApiServer
from podlife_kit.testbed.cluster import kube_proxy
from podlife_kit.testbed.cluster.private import Cluster
from podlife_kit.testbed.experiments.csv_files import to_csv
from podlife_kit.testbed.experiments.verdict import REQUEST_COLUMNS

Address = tuple[str, int]

_TIMEOUT_S = 2.0
_USUAL_DELAY_S = 1.0
_LOOK_EVERY_S = 0.1


class EmulatedProxy:
    """Knows the Service's ready endpoints as they were `delay_s` ago."""

    def __init__(self, server: ApiServer, namespace: str, service: str, delay_s: float) -> None:
        self._server, self._delay_s = server, delay_s
        version = server.get("/apis/discovery.k8s.io")["preferredVersion"]["groupVersion"]
        selector = quote(f"kubernetes.io/service-name={service}")
        self._path = f"/apis/{version}/namespaces/{namespace}/endpointslices?labelSelector={selector}"
        self._seen: deque[tuple[float, list[Address]]] = deque([(-float("inf"), [])])

    def addresses(self) -> list[Address]:
        now = time.monotonic()
        if now - self._seen[-1][0] >= _LOOK_EVERY_S / 2:
            self._seen.append((now, self._ready()))
        while len(self._seen) > 1 and self._seen[1][0] <= now - self._delay_s:
            self._seen.popleft()
        return self._seen[0][1]

    def _ready(self) -> list[Address]:
        return sorted(
            (endpoint["addresses"][0], part["ports"][0]["port"])
            for part in self._server.get(self._path)["items"]
            for endpoint in part.get("endpoints") or ()
            if endpoint["conditions"].get("ready", True) and part.get("ports")
        )


def _route(
    cluster: Cluster, server: ApiServer, namespace: str, service: str, delay_s: float | None
) -> tuple[str, Callable[[], Sequence[Address]]]:
    """Which proxy the requests go through, in words, and what gives the addresses to send them to."""
    spec = server.get(f"/api/v1/namespaces/{namespace}/services/{quote(service)}")["spec"]
    if not spec.get("ports"):
        raise PodlifeError(f"The Service {service} has no port.")
    if delay_s is None and spec["clusterIP"] != "None" and kube_proxy.can_run():
        cluster.start_kube_proxy()
        return "kube-proxy", lambda: [(spec["clusterIP"], spec["ports"][0]["port"])]
    delay_s = _USUAL_DELAY_S if delay_s is None else delay_s
    return f"an emulated proxy that lags by {delay_s:g} s", EmulatedProxy(server, namespace, service, delay_s).addresses


@contextmanager
def traffic(
    cluster: Cluster, server: ApiServer, namespace: str, service: str, per_s: float, delay_s: float | None, file: Path
) -> Iterator[Callable[[], bool]]:
    """Yields whether the Service has answered yet. From then on, each request is a row of `file`."""
    proxy, addresses = _route(cluster, server, namespace, service, delay_s)
    answered, stopping, writing = threading.Event(), threading.Event(), threading.Lock()

    def request(address: Address | None) -> None:
        sent, counts = datetime.now(UTC), answered.is_set()
        failure = _failure(cluster, address) if address else "no endpoint"
        if not failure:
            answered.set()
        if counts:
            row = pl.DataFrame([(sent, service, proxy, address and address[0], failure)], REQUEST_COLUMNS, orient="row")
            with writing, file.open("ab") as log:
                log.write(to_csv(row, header=not log.tell()))

    def send() -> None:
        start = time.monotonic()
        under_way: deque[Future[None]] = deque()
        with ThreadPoolExecutor(int(per_s * _TIMEOUT_S) + 1) as clients:  # A slow answer must not hold up the next.
            for number in count():
                while (left := start + number / per_s - time.monotonic()) > _LOOK_EVERY_S and not stopping.is_set():
                    addresses()
                    stopping.wait(_LOOK_EVERY_S)
                if stopping.wait(max(left, 0)):
                    return
                known = addresses()
                under_way.append(clients.submit(request, known[number % len(known)] if known else None))
                while under_way and under_way[0].done():
                    under_way.popleft().result()

    with ThreadPoolExecutor(1) as thread:
        sending = thread.submit(send)
        try:
            yield lambda: answered.is_set() or sending.done()
        finally:
            stopping.set()
        sending.result()


def _failure(cluster: Cluster, address: Address) -> str | None:
    with closing(http.client.HTTPConnection(*address)) as connection:
        connection.sock = cluster.new_socket()
        try:
            connection.sock.settimeout(_TIMEOUT_S)
            connection.sock.connect(address)
            connection.request("GET", "/")
            status = connection.getresponse().status
        except (OSError, http.client.HTTPException) as error:
            return str(getattr(error, "strerror", None) or error).lower()
    return f"HTTP {status}" if status >= 500 else None
