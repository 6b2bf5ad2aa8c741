"""A plan: one pod's shape, what each of its containers does, and what happens to it and when. busybox plays it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, Self

from podlife_kit.testbed.experiments.stage import Json

Role = Literal["init", "sidecar", "main"]
ProbeKind = Literal["startup", "readiness", "liveness"]
RestartPolicy = Literal["Always", "OnFailure", "Never"]

FOREVER_S = 86400
SIDECARS_SINCE = "1.29"
_FIRST_PORT, _CLOSED_PORT = 8080, 9
# What can happen to the pod, with the flags of `kubectl delete`. Any other event is a fault of its node.
DELETIONS = {"delete": (), "delete now": ("--now",), "force delete": ("--force", "--grace-period=0")}
# The faults that last, and what ends each.
OUTAGES = {"kubelet kill": "kubelet restart", "kubelet pause": "kubelet resume", "node partition": "node heal"}


@dataclass(frozen=True)
class Probe:
    kind: ProbeKind
    passes: bool = True  # once its container serves
    period_s: int = 2
    failures: int = 3


@dataclass(frozen=True)
class Container:
    role: Role = "main"
    runs_s: int | None = None  # None: until it is stopped
    exit_code: int = 0
    fails_at_first: bool = False
    sigterm_code: int | None = 0  # None: it ignores SIGTERM
    serves_after_s: int = 0
    probes: tuple[Probe, ...] = ()
    post_start_s: int | None = None
    pre_stop_s: int | None = None
    lacks: Literal["image", "config"] | None = None  # so that it cannot start

    def script(self, name: str, port: int) -> str:
        """One statement for each thing that it does, so that a shrink can drop any of them."""
        statements = []
        if self.fails_at_first:
            statements.append(f"mkdir /state/{name} && exit 1")
        if self.sigterm_code is not None:  # As PID 1, a shell without a trap ignores the signal.
            statements.append(f"trap 'exit {self.sigterm_code}' TERM")
        if any(probe.passes for probe in self.probes):
            statements.append(f"(sleep {self.serves_after_s} && httpd -p {port} &)")
        if self.runs_s != 0:
            statements.append(f"sleep {self.runs_s or FOREVER_S} & wait")
        if self.runs_s is not None:
            statements.append(f"exit {self.exit_code}")
        return "; ".join(statements)

    def manifest(self, name: str, port: int, image: str) -> Json:
        # A probe by TCP costs next to nothing, where one by exec would start a process in each period.
        probes = {
            f"{probe.kind}Probe": {
                "tcpSocket": {"port": port if probe.passes else _CLOSED_PORT},
                "periodSeconds": probe.period_s,
                "failureThreshold": probe.failures,
            }
            for probe in self.probes
        }
        hooks = {"postStart": self.post_start_s, "preStop": self.pre_stop_s}
        return _stated(
            name=name,
            image="localhost/missing:1" if self.lacks == "image" else image,
            restartPolicy="Always" if self.role == "sidecar" else None,
            command=["sh", "-c", self.script(name, port)],
            envFrom=[{"configMapRef": {"name": "missing"}}] if self.lacks == "config" else None,
            volumeMounts=[{"name": "state", "mountPath": "/state"}] if self.fails_at_first else None,
            lifecycle={hook: {"exec": {"command": ["sleep", str(s)]}} for hook, s in hooks.items() if s is not None},
            **probes,
        )

    def features(self) -> Iterator[str]:
        has = {
            "init container": self.role == "init",
            "sidecar": self.role == "sidecar",
            "exits with 0": self.runs_s is not None and not self.exit_code,
            "exits with an error": self.runs_s is not None and self.exit_code,
            "fails at first": self.fails_at_first,
            "ignores SIGTERM": self.sigterm_code is None,
            "postStart hook": self.post_start_s is not None,
            "preStop hook": self.pre_stop_s is not None,
        }
        yield from (feature for feature, holds in has.items() if holds)
        yield from (f"{probe.kind} probe {'passes' if probe.passes else 'fails'}" for probe in self.probes)


@dataclass(frozen=True, order=True)
class Event:
    """`what` is one of DELETIONS, or a fault such as `kubelet restart`. `at_s` counts from the pod's creation."""

    at_s: int
    what: str

    def step(self) -> Json:
        if self.what in DELETIONS:
            return {"kubectl": " ".join(["delete pods --all --wait=false", *DELETIONS[self.what]])}
        part, action = self.what.split()
        return {part: f"{action} node-1"}


@dataclass(frozen=True)
class Plan:
    containers: tuple[Container, ...] = (Container(),)
    restart_policy: RestartPolicy = "Always"
    deadline_s: int | None = None
    grace_s: int | None = None
    has_finalizer: bool = False
    events: tuple[Event, ...] = ()
    lasts_s: int = 60  # how long it is watched

    def manifest(self, name: str = "pod", image: str = "${image}") -> Json:
        by_list: dict[str, list[Json]] = {"initContainers": [], "containers": []}
        for number, one in enumerate(self.containers):
            its_manifest = one.manifest(f"{one.role}-{number + 1}", _FIRST_PORT + number, image)
            by_list["containers" if one.role == "main" else "initContainers"].append(its_manifest)
        spec = _stated(
            restartPolicy=None if self.restart_policy == "Always" else self.restart_policy,
            activeDeadlineSeconds=self.deadline_s,
            terminationGracePeriodSeconds=self.grace_s,
            volumes=[{"name": "state", "emptyDir": {}}] * any(one.fails_at_first for one in self.containers),
            **by_list,
        )
        metadata = _stated(name=name, finalizers=["example.com/hold"] * self.has_finalizer)
        return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}

    def steps(self) -> list[Json]:
        """A fault may have begun before the pod was made."""
        timed = [(0, {"apply": self.manifest()}), *((event.at_s, event.step()) for event in self.events)]
        timed.sort(key=lambda pair: pair[0])
        steps = []
        for (at_s, step), next_s in zip(timed, [*(at_s for at_s, _ in timed[1:]), self.lasts_s], strict=True):
            steps += [step, {"sleep": next_s - at_s}] if next_s > at_s else [step]
        return steps

    def up_to(self, moment_s: float, and_then_s: int) -> Self:
        """Without what happens after that moment, and watched only a little beyond it."""
        events = tuple(event for event in self.events if event.at_s <= moment_s)
        return replace(self, events=events, lasts_s=min(round(moment_s), self.lasts_s) + and_then_s)

    def features(self) -> list[str]:
        """In words, for the table of the pods that were tried."""
        has = {
            f"restartPolicy {self.restart_policy}": True,
            "two main containers": sum(one.role == "main" for one in self.containers) > 1,
            "active deadline": self.deadline_s is not None,
            "finalizer": self.has_finalizer,
        }
        own = [feature for feature, holds in has.items() if holds]
        of_containers = [feature for one in self.containers for feature in one.features()]
        return sorted({*own, *of_containers, *(event.what for event in self.events)})


def _stated(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value not in (None, [], {})}
