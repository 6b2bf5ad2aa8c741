"""Follows each pod through a kubelet's lines. They become its events, and its shutdown a revision of it.

    "SyncLoop DELETE" source="api" pods=["shop/web-0"]                              the deletion was requested
    "Killing container with a grace period" pod="shop/web-0" gracePeriod=30 ...     this gives the deadline
    "SyncLoop (PLEG): event for pod" pod="shop/web-0" event={"Type":"ContainerDied", ...}    when it ended

`logs/klog.py` has already told each line's `message`, such as `delete`, `stop` and `change` for these three.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from podlife_kit.core.kube.schema import (
    ContainerStatus,
    EventSource,
    Metadata,
    Object,
    Reference,
    Spec,
    State,
    StateDetail,
    Status,
)
from podlife_kit.core.readers.observed import Observation, Shows
from podlife_kit.core.readers.text.times import parse_date

# The event that a kubelet would have sent for an error. The first that fits counts.
_REASON_OF_ERROR = {
    "CrashLoopBackOff|ImagePullBackOff": "BackOff",
    "CreatePodSandbox": "FailedCreatePodSandBox",
    "KillPodSandbox|KillContainer": "FailedKillPod",
    "PostStart ?Hook": "FailedPostStartHook",
    '"StartContainer"': "Failed",
    "unmounted volumes": "FailedMount",
    "network is not ready": "NetworkNotReady",
    "": "FailedSync",
}
_SHOWS = Shows(form="kubelet", is_derived=True, is_incidental=True)
_LEAST_LOGGED_GRACE_S = 2  # a kubelet raises any shorter grace period to this before it logs it
_STATIC_HASH_LENGTH = 32
_CATCHING_UP = timedelta(seconds=10)  # a kubelet that starts reports each container that it finds as if it were news


class PodLine(NamedTuple):
    """One line on one pod, or `repeats` equal ones from `time` to `last`."""

    file: int
    line: int
    time: datetime
    last: datetime
    repeats: int
    message: str
    host: str | None
    pod: str | None
    uid: str | None
    pods: int
    what: str | None
    text: str | None
    container: str | None
    id: str | None

    @property
    def unescaped(self) -> str:
        """`text`, without the backslashes that each level of quoting has added."""
        return re.sub(r'\\+(["n])', lambda found: found[1].replace("n", " "), self.text or "")


@dataclass
class _Pod:
    pod: str
    uid: str | None = None
    events: list[Observation] = field(default_factory=list)
    arrival: PodLine | None = None
    found_again: datetime | None = None
    is_static: bool = False
    awaits_sandbox: bool = False
    awaits_restart: bool = False
    start: Object | None = None
    request: PodLine | None = None
    removal: PodLine | None = None
    stops: dict[str, PodLine] = field(default_factory=dict)  # since the request, by container ID
    deaths: dict[str, PodLine] = field(default_factory=dict)
    exit_codes: dict[str, int] = field(default_factory=dict)

    def take(self, line: PodLine) -> None:
        match line.message:
            case "add" | "delete" | "remove":
                self._configure(line)
            case "sandbox":
                self.awaits_sandbox = True
            case "change" | "exit":
                self._change(line)
            case "running":
                self._running(line)
            case "stop":
                self._stop(line)
            case "probe" | "failure" | "probe kill":
                self._probe(line)
            case _:
                self._trouble(line)

    def observations(self, namespace: str | None, name: str) -> Iterator[Observation]:
        renamed = self._renamed_reasons()
        for one in self.events:
            event = one.object
            about = event.involved_object or Reference()
            about.namespace, about.name, about.uid = namespace, name, self.uid
            event.reason = renamed.get(event.reason, event.reason)
            yield one
        if self.request and self.stops and not self.is_static:
            yield from self._shutdown(self.request, Metadata(name=name, namespace=namespace, uid=self.uid))

    def _renamed_reasons(self) -> dict[str | None, str]:
        """Only the whole log shows that a deletion cut no life short."""
        if self.is_static:  # it may come back, with its uid
            return {"PodDeleteRequested": "Logged", "PodGone": "Logged"}
        had_finished = not self.stops and [*self.exit_codes.values()][-1:] == [0]
        return {"PodDeleteRequested": "PodCleanedUp"} if had_finished else {}

    def _running(self, line: PodLine) -> None:
        if created := parse_date(line.what or ""):
            self._say(line._replace(time=created, last=created), "PodCreated", "podCreationTimestamp")
        self._say(line, "PodRunning", "Observed pod startup duration")
        self._count_start(line, is_news=self.start is None)

    def _stop(self, line: PodLine) -> None:
        if line.what and line.id and line.id not in self.stops:
            if self.request:
                self.stops[line.id] = line
            self._say(line, "ContainerStopping", f"Killing container with a grace period of {line.what}s")

    def _probe(self, line: PodLine) -> None:
        match line.message:
            case "probe" if line.text:
                self._say(line, "ProbeChanged", f"SyncLoop (probe): {line.what or ''} is {line.unescaped}")
            case "failure" if line.what:
                self._say(line, "Unhealthy", f"{line.what} probe failed: {line.unescaped}", "Warning")
            case "probe kill" if line.text:
                self.awaits_restart = True
                self._say(line, "Killing", line.unescaped)

    def _trouble(self, line: PodLine) -> None:
        match line.message:
            case "hook":
                self._say(line, "FailedPreStopHook", f"PreStop hook failed: {line.unescaped}", "Warning")
            case "refusal" if line.what and not self.start:  # a running pod is refused only its resize
                self._say(line, line.what, line.unescaped, "Warning")
            case "eviction":
                self._say(line, "Evicted", "Eviction manager: pod is evicted successfully", "Warning")
            case "error":
                self._error(line)

    def _configure(self, line: PodLine) -> None:
        if self.is_static and line.what == "api":  # the API has only its mirror
            return
        self.is_static |= line.what != "api"
        if line.message == "add" and (line.pods > 1 or self.arrival):
            self.found_again = line.time
            self._say(line, "PodFound", "SyncLoop ADD, as the kubelet starts")
        elif line.message == "add":
            self.arrival, self.awaits_sandbox = line, True
            self._say(line, "Scheduled", "SyncLoop ADD")
        # A forced deletion shows only as a removal.
        elif not self.request and (line.message == "delete" or self.arrival):
            self.request = line
            self._say(line, "PodDeleteRequested", f"SyncLoop {line.message.upper()}")
        if line.message == "remove":
            self.removal = line
            self._say(line, "PodGone", "SyncLoop REMOVE")

    def _change(self, line: PodLine) -> None:
        if self.found_again and line.time < self.found_again + _CATCHING_UP:
            return
        if line.what == "ContainerStarted":
            if not self.awaits_sandbox:
                self._count_start(line)
            self.awaits_sandbox = False
        elif line.what and line.id and line.id not in self.deaths:
            self.deaths[line.id] = line
            if line.message == "exit":
                code = self.exit_codes[line.id] = int(line.what)
                self.awaits_restart |= code != 0
                self._say(line, "ContainerDied", f"Container finished with exit code {code}")
            else:
                self._say(line, "ContainerDied", "A container or the sandbox stopped")

    def _count_start(self, line: PodLine, is_news: bool = True) -> None:
        """The lines name no container, so only a start after a failure is known to be a restart."""
        self.start = self.start or self._say(line, "Started", "Started a container")
        if is_news:
            self.start.last_timestamp, self.start.count = line.time, (self.start.count or 1) + self.awaits_restart
            self.awaits_restart = False

    def _error(self, line: PodLine) -> None:
        text = line.unescaped
        self.awaits_restart |= "CrashLoopBackOff" in text
        reason = next(reason for pattern, reason in _REASON_OF_ERROR.items() if re.search(pattern, text))
        # failed to "StartContainer" for "app" with ErrImagePull: "rpc error: ..."  ->  rpc error: ... (ErrImagePull)
        if found := re.fullmatch(r'failed to "\w+" for "[^"]+" with (\w+): "(.*?)"?', text):
            text = f"{found[2]} ({found[1]})"
        self._say(line, reason, text or "Error syncing pod", "Warning")

    def _shutdown(self, request: PodLine, identity: Metadata) -> Iterator[Observation]:
        """The pod as its deletion was requested, and as it ended. Its end alone would pass for how it had been."""
        grace_s = round((min(map(_deadline, self.stops.values())) - request.time).total_seconds())
        if grace_s <= _LEAST_LOGGED_GRACE_S:  # it may have been forced, as by `kubectl delete --now`
            return
        deadline = request.time + timedelta(seconds=grace_s)
        deleting = replace(identity, deletion_timestamp=deadline, deletion_grace_period_seconds=grace_s)
        statuses = [ContainerStatus(stop.container, state=self._end_of(key)) for key, stop in self.stops.items()]
        last = self.removal or max([*self.stops.values(), *self.deaths.values()], key=lambda line: line.time)
        yield self._revision(request, identity, None)
        yield self._revision(last, deleting, Status(container_statuses=statuses))

    def _end_of(self, container_id: str) -> State | None:
        """Older kubelets log that a container died, and no exit code."""
        death = self.deaths.get(container_id)
        exit_code = self.exit_codes.get(container_id)
        return State(terminated=StateDetail(exit_code=exit_code, finished_at=death.time)) if death else None

    def _revision(self, line: PodLine, metadata: Metadata, status: Status | None) -> Observation:
        pod = Object("Pod", "v1", metadata, Spec(node_name=line.host), status)
        return Observation(pod, replace(_SHOWS, deletion=bool(self.uid)), line.file, line.line, line.time)

    def _say(self, line: PodLine, reason: str, message: str, severity: str = "Normal") -> Object:
        about = Reference(kind="Pod", field_path=line.container and f"spec.containers{{{line.container}}}")
        event = Object("Event", type=severity, reason=reason, message=message, involved_object=about)
        event.metadata = Metadata(uid=f"log:{line.file}:{line.line}:{reason}:{self.pod}")
        event.count, event.first_timestamp, event.last_timestamp = line.repeats, line.time, line.last
        event.source = EventSource(host=line.host)
        self.events.append(Observation(event, _SHOWS, line.file, line.line))
        return event


def _deadline(stop: PodLine) -> datetime:
    """The logged grace period is what a preStop hook has left. Where it says 2 s, there may have been none."""
    grace_s = int(stop.what or 0)
    return stop.time + timedelta(seconds=grace_s if grace_s > _LEAST_LOGGED_GRACE_S else 0)


def follow(lines: Iterable[PodLine], without_namespace: set[str]) -> Iterator[Observation]:
    """Takes lines in order of time. Pods that pasted text names `without_namespace` go without it here too."""
    pods = _Pods()
    for line in _with_boots_marked(lines):
        if pod := pods.of(line):
            pod.take(line)
    for pod in pods.all:
        namespace, _, name = pod.pod.partition("/")
        yield from pod.observations(None if name in without_namespace else namespace, name)


def _with_boots_marked(lines: Iterable[PodLine]) -> Iterator[PodLine]:
    """A kubelet that starts adds all its pods in one line. That they are several tells it, unless there is just one."""
    booting: set[tuple[int, str | None]] = set()
    for line in lines:
        kubelet = line.file, line.host
        if line.message == "boot":
            booting.add(kubelet)
        is_first_add = kubelet in booting and (line.message, line.what) == ("add", "api")
        if is_first_add:
            booting.remove(kubelet)
        yield line._replace(pods=2) if is_first_add else line


class _Pods:
    """Finds each line's pod. A line may give only its name, only its uid, or only a container's ID."""

    def __init__(self) -> None:
        self.all: list[_Pod] = []
        self._by_key: dict[str | None, _Pod] = {}

    def of(self, line: PodLine) -> _Pod | None:
        pod = self._by_key.get(line.uid) or self._by_key.get(line.pod) or self._by_key.get(line.id)
        if pod and pod.is_static and line.what == "api":  # a line on its mirror, which has another uid
            return None
        if line.pod and (not pod or _is_a_namesake(line, pod)):
            pod = self._by_key[line.pod] = _Pod(line.pod)
            self.all.append(pod)
        if pod:
            self._learn(pod, line)
        return pod

    def _learn(self, pod: _Pod, line: PodLine) -> None:
        pod.uid = pod.uid or line.uid
        pod.is_static |= len(pod.uid or "") == _STATIC_HASH_LENGTH
        for key in filter(None, (line.uid, line.id)):
            self._by_key[key] = pod


def _is_a_namesake(line: PodLine, pod: _Pod) -> bool:
    has_another_uid = line.uid and pod.uid and line.uid != pod.uid
    return bool(has_another_uid or (line.message == "add" and pod.removal))
