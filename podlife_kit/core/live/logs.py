"""Fetches the ends of failing containers' logs. Whatever cannot be had in time is left out."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from urllib.parse import quote, urlencode

from urllib3.exceptions import HTTPError

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.kube.schema import ContainerStatus, Metadata, Object, Quote, Run, State, Status
from podlife_kit.core.live.server import ApiServer, Refused
from podlife_kit.core.readers.logs.containers.ends import end_of

_TAIL_LINES = 1000
_PODS_PER_OWNER = 3  # replicas mostly fail alike
_AT_ONCE = 8
_ANSWER_S = 3.0  # the API server asks the kubelet, whose node may be gone
_LATELY = timedelta(days=1)  # a container that has been Ready for longer since its restart is not failing


class FailingRun(NamedTuple):
    whose: Quote
    ended: datetime | None  # None while it runs
    is_ready: bool
    owner: str

    @property
    def identity(self) -> tuple[str | None, Run, datetime | None]:
        """Within its pod."""
        return self.whose.container, self.whose.run, self.ended


def failing_runs(pod: Object) -> Iterator[FailingRun]:
    metadata, status = pod.metadata or Metadata(), pod.status or Status()
    for container in (*(status.init_container_statuses or ()), *(status.container_statuses or ())):
        for run, ended in _runs_of(container):
            whose = Quote(metadata.name or "", metadata.namespace, container.name, run, metadata.uid)
            yield FailingRun(whose, ended, bool(container.ready), metadata.generate_name or whose.pod)


def _runs_of(container: ContainerStatus) -> Iterator[tuple[Run, datetime | None]]:
    state, earlier = container.state or State(), (container.last_state or State()).terminated
    if state.terminated:
        if state.terminated.exit_code:
            yield "current", state.terminated.finished_at
        return
    if earlier and (not container.ready or (earlier.finished_at and datetime.now(UTC) - earlier.finished_at < _LATELY)):
        yield "previous", earlier.finished_at
    if state.running and not container.ready:
        yield "current", None


class LogReader:
    def __init__(self, server: ApiServer) -> None:
        self._server = server
        self.refusals: dict[str | None, str] = {}  # by namespace; one that refuses is not asked again

    def read_all(self, runs: Iterable[FailingRun], within_s: float) -> list[Quote]:
        """Those that are not Ready first, and only a few of each owner."""
        asked: Counter[tuple[str | None, ...]] = Counter()
        chosen = []
        for whose, _, _, owner in sorted(runs, key=lambda run: run.is_ready):
            alike = whose.namespace, owner, whose.container, whose.run
            asked[alike] += 1
            if asked[alike] <= _PODS_PER_OWNER:
                chosen.append(whose)
        deadline = time.monotonic() + within_s
        with ThreadPoolExecutor(_AT_ONCE) as threads:
            quotes = threads.map(lambda whose: self.read(whose) if time.monotonic() < deadline else None, chosen)
            return list(filter(None, quotes))

    def read(self, whose: Quote) -> Quote | None:
        if whose.namespace in self.refusals:
            return None
        query = {"container": whose.container} | ({"previous": "true"} if whose.run == "previous" else {})
        pod = f"/api/v1/namespaces/{quote(whose.namespace or '', safe='')}/pods/{quote(whose.pod, safe='')}"
        path = f"{pod}/log?{urlencode(query)}"
        whose.source = self._server.url + path
        try:
            response = self._server.request(
                "GET", f"{path}&tailLines={_TAIL_LINES}", stream=True, timeout_s=_ANSWER_S, retries=False
            )
            with response:
                return end_of(response, whose, first_line=None).quote()
        except (PodlifeError, HTTPError) as error:
            if isinstance(error, Refused) and error.status == 403:
                self.refusals[whose.namespace] = str(error)
            return None
