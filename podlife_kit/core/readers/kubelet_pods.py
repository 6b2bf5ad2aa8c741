"""Follows each pod through a kubelet's lines. They become its events, and its shutdown a revision of it."""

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
_SIGKILL = 137
_SHOWS = Shows(form="kubelet", is_derived=True, is_incidental=True)
_LEAST_LOGGED_GRACE_S = 2  # a kubelet raises any shorter grace period to this before it logs it
_STATIC_HASH_LENGTH = 32
_CATCHING_UP = timedelta(seconds=10)  # a kubelet that starts reports each container that it finds as if it were news


class Line(NamedTuple):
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


@dataclass
class _Pod:
    pod: str
    uid: str | None = None
    events: list[Observation] = field(default_factory=list)
    arrival: Line | None = None
    found_again: datetime | None = None
    is_static: bool = False
    awaits_sandbox: bool = False
    awaits_restart: bool = False
    start: Object | None = None
    request: Line | None = None
    removal: Line | None = None
    stops: dict[str, Line] = field(default_factory=dict)  # since the request, by container ID
    deaths: dict[str, Line] = field(default_factory=dict)
    exit_codes: dict[str, int] = field(default_factory=dict)

    def take(self, line: Line) -> None:
        what, text = line.what or "", re.sub(r'\\+(["n])', lambda found: found[1].replace("n", " "), line.text or "")
        match line.message:
            case "add" | "delete" | "remove" if what != "api" or not self.is_static:  # the API has only its mirror
                self._configure(line)
            case "sandbox":
                self.awaits_sandbox = True
            case "change" | "exit" if not (self.found_again and line.time < self.found_again + _CATCHING_UP):
                self._change(line)
            case "running":
                if created := parse_date(what):
                    self._say(line._replace(time=created, last=created), "PodCreated", "podCreationTimestamp")
                self._say(line, "PodRunning", "Observed pod startup duration")
                self._count_start(line, is_news=self.start is None)
            case "probe" if text:
                self._say(line, "ProbeChanged", f"SyncLoop (probe): {what} is {text}")
            case "failure" if what:
                self._say(line, "Unhealthy", f"{what} probe failed: {text}", "Warning")
            case "probe kill" if text:
                self.awaits_restart = True
                self._say(line, "Killing", text)
            case "stop" if what and line.id and line.id not in self.stops:
                self.stops |= {line.id: line} if self.request else {}
                self._say(line, "ContainerStopping", f"Killing container with a grace period of {what}s")
            case "hook":
                self._say(line, "FailedPreStopHook", f"PreStop hook failed: {text}", "Warning")
            case "refusal" if what and not self.start:  # a running pod is refused only its resize
                self._say(line, what, text, "Warning")
            case "eviction":
                self._say(line, "Evicted", "Eviction manager: pod is evicted successfully", "Warning")
            case "error":
                self._error(line, text)

    def objects(self, namespace: str | None, name: str) -> Iterator[Observation]:
        has_finished = not self.stops and [*self.exit_codes.values()][-1:] == [0]
        for one in self.events:
            event = one.object
            about = event.involved_object or Reference()
            about.namespace, about.name, about.uid = namespace, name, self.uid
            if self.is_static and event.reason in ("PodDeleteRequested", "PodGone"):  # it may come back, with its uid
                event.reason = "Logged"
            elif event.reason == "PodDeleteRequested" and has_finished:  # no life was cut short
                event.reason = "PodCleanedUp"
            yield one
        if self.request and self.stops and not self.is_static:
            yield from self._shutdown(self.request, Metadata(name=name, namespace=namespace, uid=self.uid))

    def _configure(self, line: Line) -> None:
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

    def _change(self, line: Line) -> None:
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

    def _count_start(self, line: Line, is_news: bool = True) -> None:
        """The lines name no container, so only a start after a failure is known to be a restart."""
        self.start = self.start or self._say(line, "Started", "Started a container")
        if is_news:
            self.start.last_timestamp, self.start.count = line.time, (self.start.count or 1) + self.awaits_restart
            self.awaits_restart = False

    def _error(self, line: Line, text: str) -> None:
        self.awaits_restart |= "CrashLoopBackOff" in text
        reason = next(reason for pattern, reason in _REASON_OF_ERROR.items() if re.search(pattern, text))
        if found := re.fullmatch(r'failed to "\w+" for "[^"]+" with (\w+): "(.*?)"?', text):
            lead = "Failed to pull image: " if found[1] == "ErrImagePull" else "Error: " if reason == "Failed" else ""
            text = f"{lead}{found[2]} ({found[1]})"
        self._say(line, reason, text or "Error syncing pod", "Warning")

    def _shutdown(self, request: Line, identity: Metadata) -> Iterator[Observation]:
        # A preStop hook's time has been taken off the grace period by the time that it is logged.
        deadlines = {key: stop.time + timedelta(seconds=int(stop.what or 0)) for key, stop in self.stops.items()}
        # Where the log says 2 s, there may have been no time left at all.
        earliest = min(
            deadlines[key] if int(stop.what or 0) > _LEAST_LOGGED_GRACE_S else stop.time
            for key, stop in self.stops.items()
        )
        grace_s = round((earliest - request.time).total_seconds())
        if grace_s <= _LEAST_LOGGED_GRACE_S:  # it may have been forced, as by `kubectl delete --now`
            return
        statuses = []
        for key, stop in self.stops.items():
            death = self.deaths.get(key)
            # Older kubelets log no exit code, but the runtime kills whatever still runs at the deadline.
            code = self.exit_codes.get(key, _SIGKILL if death and death.time >= deadlines[key] else None)
            state = State(terminated=StateDetail(exit_code=code, finished_at=death.time)) if death else None
            statuses.append(ContainerStatus(name=stop.container or "", state=state))
        deleting = Metadata(identity.name, None, identity.namespace, identity.uid)
        deleting.deletion_timestamp = request.time + timedelta(seconds=grace_s)
        deleting.deletion_grace_period_seconds = grace_s
        last = self.removal or max([*self.stops.values(), *self.deaths.values()], key=lambda line: line.time)
        # Without the first, its end would pass for how it had been doing.
        for line, metadata, status in (
            (request, identity, None),
            (last, deleting, Status(container_statuses=statuses)),
        ):
            pod = Object("Pod", "v1", metadata, Spec(node_name=line.host), status)
            yield Observation(pod, replace(_SHOWS, deletion=bool(self.uid)), line.file, line.line, line.time)

    def _say(self, line: Line, reason: str, message: str, severity: str = "Normal") -> Object:
        about = Reference(kind="Pod", field_path=line.container and f"spec.containers{{{line.container}}}")
        event = Object("Event", type=severity, reason=reason, message=message, involved_object=about)
        event.metadata = Metadata(uid=f"log:{line.file}:{line.line}:{reason}:{self.pod}")
        event.count, event.first_timestamp, event.last_timestamp = line.repeats, line.time, line.last
        event.source = EventSource(host=line.host)
        self.events.append(Observation(event, _SHOWS, line.file, line.line))
        return event


def follow(lines: Iterable[Line], without_namespace: set[str]) -> Iterator[Observation]:
    """Takes lines in order of time. Pods that pasted text names `without_namespace` go without it here too."""
    pods: list[_Pod] = []
    known: dict[str | None, _Pod] = {}  # by name, uid and container ID
    booting: set[tuple[int, str | None]] = set()
    for line in lines:
        if line.message == "boot":
            booting.add((line.file, line.host))
        elif line.message == "add" and line.what == "api" and (line.file, line.host) in booting:
            booting.remove((line.file, line.host))
            line = line._replace(pods=2)
        pod = known.get(line.uid) or known.get(line.pod) or known.get(line.id)
        is_another = pod and ((line.uid and pod.uid and line.uid != pod.uid) or (line.message == "add" and pod.removal))
        if pod and pod.is_static and line.what == "api":
            continue
        if line.pod and (not pod or is_another):
            pods.append(pod := _Pod(line.pod))
            known[line.pod] = pod
        if pod:
            pod.uid = pod.uid or line.uid
            pod.is_static |= len(pod.uid or "") == _STATIC_HASH_LENGTH
            known.update((key, pod) for key in (line.uid, line.id) if key)
            pod.take(line)
    for pod in pods:
        namespace, _, name = pod.pod.partition("/")
        yield from pod.objects(None if name in without_namespace else namespace, name)
