"""Writes realistic, generated input with planted bugs: full pods with managedFields, and their events."""

import json
import random
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec
import yaml

Json = dict[str, Any]
START = datetime(2025, 3, 1, 12, tzinfo=UTC)
END_S = 3600
PODS_PER_WORKLOAD, PODS_PER_NAMESPACE, PODS_PER_NODE = 5, 250, 30
_REVISIONS_KEPT = 10
_ALPHABET = "bcdfghjklmnpqrstvwxz2456789"
_REFUSAL = (
    'Error creating: pods "{}-" is forbidden: exceeded quota: cap, requested: pods=1, used: pods=2, limited: pods=2'
)


@dataclass(frozen=True)
class Size:
    pods: int
    events: int
    planted: int = 3  # of each of the five bugs
    revisions: int = 1  # of each pod; above 1, a watch stream is written
    refusals: int = 0  # of one workload by its quota, each followed by a pod
    budgets: int = 0  # in one namespace, each with a workload of its own
    services: int = 0  # of the healthy pods, each with a selector that was changed
    templates: int = 0  # revisions, ten for each Deployment
    crashing: int = 0  # pods, each of a workload of its own

    @property
    def name(self) -> str:
        return "-".join(f"{count}{name[:3]}" for name, count in vars(self).items() if count)


@cache
def at(seconds: int) -> str:
    return (START + timedelta(seconds=seconds)).strftime("%Y-%m-%dT%H:%M:%SZ")


def _word(number: int, length: int) -> str:
    number = (number + 1) * 2654435761
    return "".join(_ALPHABET[number // 27**place % 27] for place in range(length))


def uid_of(text: str) -> str:
    digits = f"{int.from_bytes(text.encode()) * 0x9E3779B97F4A7C15 % (2**127 - 1):032x}"
    return "-".join((digits[:8], digits[8:12], digits[12:16], digits[16:20], digits[20:]))


def _field_set(value: Any) -> Json:
    if isinstance(value, dict):
        return {f"f:{key}": _field_set(inner) for key, inner in value.items()}
    if (
        isinstance(value, list)
        and value
        and isinstance(value[0], dict)
        and (key := next((k for k in ("name", "type") if k in value[0]), None))
    ):
        return {f'k:{{"{key}":"{item[key]}"}}': {".": {}, **_field_set(item)} for item in value}
    return {}


_CONTAINER = {
    "args": ["--listen=:8443", "--config=/etc/app/config.yaml", "--v=2"],
    "env": [{"name": f"SETTING_{n}", "value": f"value-of-setting-{n}"} for n in range(6)],
    "image": "registry.example.com/team/app@sha256:" + "5e" * 32,
    "imagePullPolicy": "IfNotPresent",
    "livenessProbe": {"failureThreshold": 3, "httpGet": {"path": "/healthz", "port": 8443}, "periodSeconds": 10},
    "name": "app",
    "ports": [{"containerPort": 8443, "name": "https", "protocol": "TCP"}],
    "resources": {"limits": {"memory": "512Mi"}, "requests": {"cpu": "100m", "memory": "128Mi"}},
    "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
    "terminationMessagePath": "/dev/termination-log",
    "volumeMounts": [{"mountPath": "/etc/app", "name": "config", "readOnly": True}],
}
_SPEC = {
    "containers": [_CONTAINER],
    "dnsPolicy": "ClusterFirst",
    "restartPolicy": "Always",
    "schedulerName": "default-scheduler",
    "serviceAccountName": "default",
    "terminationGracePeriodSeconds": 30,
    "tolerations": [
        {"effect": "NoExecute", "key": f"node.kubernetes.io/{key}", "operator": "Exists", "tolerationSeconds": 300}
        for key in ("not-ready", "unreachable")
    ],
    "volumes": [{"configMap": {"defaultMode": 420, "name": "config"}, "name": "config"}],
}


def _status(created: int, ready: bool, phase: str) -> Json:
    conditions = (("Initialized", 0), ("Ready", 5), ("ContainersReady", 5), ("PodScheduled", 0))
    container = {"containerID": "cri-o://" + "c4" * 32, "image": _CONTAINER["image"], "imageID": _CONTAINER["image"]}
    container |= {"lastState": {}, "name": "app", "ready": ready, "restartCount": 0}
    return {
        "conditions": [
            {
                "lastProbeTime": None,
                "lastTransitionTime": at(created + after),
                "status": str(ready or not after),
                "type": name,
            }
            for name, after in conditions
        ],
        "containerStatuses": [container | {"state": {"running": {"startedAt": at(created + 2)}}}],
        "hostIP": "192.0.2.10",
        "phase": phase,
        "podIP": "198.51.100.7",
        "qosClass": "Burstable",
        "startTime": at(created),
    }


_WRITERS = {
    "kube-controller-manager": _field_set({"spec": _SPEC}),
    "kubelet": _field_set({"status": _status(0, True, "Running")}),
}


def _metadata(namespace: str | None, name: str, created: int, version: int = 1, **more: Any) -> Json:
    scope = {"namespace": namespace} if namespace else {}
    return {
        "creationTimestamp": at(created),
        **more,
        "name": name,
        **scope,
        "resourceVersion": str(version),
        "uid": uid_of(f"{namespace}/{name}"),
    }


def _write(manager: str, time: int, fields: Json) -> Json:
    written = {"fieldsType": "FieldsV1", "fieldsV1": fields, "manager": manager, "operation": "Update"}
    return {"apiVersion": "v1", **written, "time": at(time)}


def pod(namespace: str, name: str, owner: str, node: int, created: int, **state: Any) -> Json:
    kind, owner_name = owner.split("/")
    writes = [_write(manager, created + 5, fields) for manager, fields in _WRITERS.items()]
    deletion = (
        {"deletionGracePeriodSeconds": 30, "deletionTimestamp": at(state["deleted"] + 30)} if "deleted" in state else {}
    )
    owners = [{"apiVersion": "apps/v1", "controller": True, "kind": kind, "name": owner_name, "uid": uid_of(owner)}]
    more = {**deletion, "labels": {"app": owner_name}, "managedFields": writes, "ownerReferences": owners}
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": _metadata(namespace, name, created, state.get("version", 1), **more),
        "spec": _SPEC | {"nodeName": f"worker-{node}"},
        "status": _status(created, state.get("ready", True), state.get("phase", "Running")),
    }


def _event(namespace: str, about: str, reason: str, time: int, message: str, serial: int = 0) -> Json:
    kind, name = about.split("/")
    return {
        "apiVersion": "v1",
        "count": 1,
        "eventTime": None,
        "firstTimestamp": at(time),
        "involvedObject": {
            "apiVersion": "v1",
            "kind": kind,
            "name": name,
            "namespace": namespace,
            "uid": uid_of(f"{namespace}/{name}"),
        },
        "kind": "Event",
        "lastTimestamp": at(time),
        "message": message,
        "metadata": _metadata(namespace, f"{name}.{reason.lower()}{serial:x}", time),
        "reason": reason,
        "reportingComponent": "kubelet",
        "source": {"component": "kubelet"},
        "type": "Normal",
    }


def _place(number: int) -> tuple[str, str, str, int, int]:
    workload = number // PODS_PER_WORKLOAD
    replica_set = f"app{workload}-{_word(workload, 9)}"
    namespace, name = f"team-{number // PODS_PER_NAMESPACE}", f"{replica_set}-{_word(number, 5)}"
    return namespace, name, f"ReplicaSet/{replica_set}", number // PODS_PER_NODE, workload % 3000


def healthy_pods(count: int, version: int = 1) -> Iterator[Json]:
    return (pod(*_place(number), version=version) for number in range(count))


def _healthy_events(size: Size) -> Iterator[Json]:
    for number in range(size.events):
        namespace, name, owner, node, created = _place(number % size.pods)
        steps = (
            (owner, "SuccessfulCreate", 0, f"Created pod: {name}"),
            (f"Pod/{name}", "Scheduled", 0, f"Successfully assigned {namespace}/{name} to worker-{node}"),
            (f"Pod/{name}", "Pulled", 1, f'Container image "{_CONTAINER["image"]}" already present on machine'),
            (f"Pod/{name}", "Created", 1, "Created container: app"),
            (f"Pod/{name}", "Started", 2, "Started container app"),
            (f"Pod/{name}", "Unhealthy", 3, f"Readiness probe failed: dial tcp 198.51.100.{node % 250}:8443: refused"),
        )
        about, reason, after, message = steps[min(number // size.pods, len(steps) - 1)]
        yield _event(namespace, about, reason, created + after, message, number)


def _planted(number: int) -> Iterator[Json]:
    namespace = f"bugs-{number}"
    for poll in range(5):
        name = f"Pod/index-{_word(poll, 5)}"
        yield _event(namespace, name, "Scheduled", 600 * poll, "Successfully assigned it to worker-0")
        yield _event(namespace, name, "Killing", 600 * poll + 13, "Stopping container app")
    yield pod(namespace, "db-0", "StatefulSet/db", 0, 0, deleted=1000)
    yield pod(namespace, "warmup-x", "Job/warmup", 0, 0, phase="Failed", ready=False)
    for replica in range(4):
        yield pod(namespace, f"web-1-old{replica}x", "ReplicationController/web-1", 0, 0, deleted=END_S - 10)
        yield pod(namespace, f"web-2-new{replica}x", "ReplicationController/web-2", 0, END_S - 20, ready=replica < 2)
    yield _event(namespace, "Job/late", "FailedCreate", 100, _REFUSAL.format("late"))
    yield {
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": _metadata(namespace, "late", 0),
        "spec": {"parallelism": 1},
    }
    usage = {"hard": {"pods": "2"}, "used": {"pods": "1"}}
    yield {
        "apiVersion": "v1",
        "kind": "ResourceQuota",
        "metadata": _metadata(namespace, "cap", 0, managedFields=[{"time": at(200)}]),
        "status": usage,
    }


def _refusals(count: int) -> Iterator[Json]:
    for number in range(count):
        time, name = 10 * (number - count), f"busy-{_word(number, 5)}"
        yield _event("tight", "Job/busy", "FailedCreate", time, _REFUSAL.format("busy"), number)
        yield _event("tight", "Job/busy", "SuccessfulCreate", time + 5, f"Created pod: {name}", number)


def _budgets(count: int) -> Iterator[Json]:
    for number in range(count):
        name, labels = f"app-{number}", {"team": "shop", "app": f"app-{number}"}
        spent = {"disruptionsAllowed": 0, "currentHealthy": 1, "desiredHealthy": 1, "expectedPods": 2}
        budget = {"metadata": _metadata("crowded", name, 0), "spec": {"selector": {"matchLabels": labels}}}
        yield {"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "status": spent} | budget
        pod = next(healthy_pods(1))
        owner = [{"kind": "StatefulSet", "name": name, "controller": True}]
        yield pod | {"metadata": _metadata("crowded", f"{name}-0", 0) | {"labels": labels, "ownerReferences": owner}}


def _services(size: Size) -> Iterator[Json]:
    spec = {"ports": [{"name": "https", "port": 443, "protocol": "TCP", "targetPort": "https"}], "type": "ClusterIP"}
    for number in range(size.services):
        namespace, _, owner, _, created = _place(number * PODS_PER_WORKLOAD % size.pods)
        selector = {"selector": {"app": owner.removeprefix("ReplicaSet/")}}
        writes = [
            _write("helm", created, _field_set({"spec": spec})),
            _write("kubectl-edit", created + 60, _field_set({"spec": selector})),
        ]
        metadata = _metadata(namespace, f"service{number}", created, managedFields=writes)
        yield {"apiVersion": "v1", "kind": "Service", "metadata": metadata, "spec": spec | selector}


def _templates(count: int) -> Iterator[Json]:
    """The ReplicaSets that rollouts have left behind, each with another image."""
    for number in range(count):
        deployment, revision = divmod(number, _REVISIONS_KEPT)
        name, labels = f"rolled{deployment}", {"app": f"rolled{deployment}"}
        spec = _SPEC | {"containers": [_CONTAINER | {"image": f"registry.example.com/team/app:1.{revision}"}]}
        metadata = _metadata(
            f"rolled-{deployment // 50}",
            f"{name}-{_word(number, 9)}",
            60 * revision,
            annotations={"deployment.kubernetes.io/revision": str(revision + 1)},
            ownerReferences=[{"controller": True, "kind": "Deployment", "name": name, "uid": uid_of(name)}],
        )
        template = {"metadata": {"labels": labels}, "spec": spec}
        replica_set = {"replicas": 0, "selector": {"matchLabels": labels}, "template": template}
        yield {"apiVersion": "apps/v1", "kind": "ReplicaSet", "metadata": metadata, "spec": replica_set}


def crashing_pod(number: int) -> Json:
    crashing = pod(f"crashing-{number // 50}", f"crash{number}-0", f"StatefulSet/crash{number}", 0, 0, ready=False)
    crashing["status"]["containerStatuses"][0] |= {
        "lastState": {"terminated": {"exitCode": 1, "finishedAt": at(END_S - 60), "startedAt": at(END_S - 61)}},
        "restartCount": 15,
        "state": {"waiting": {"reason": "CrashLoopBackOff"}},
    }
    return crashing


def objects(size: Size) -> Iterator[Json]:
    ready = {"conditions": [{"type": "Ready", "status": "True", "lastHeartbeatTime": at(END_S)}]}
    nodes = (
        {"apiVersion": "v1", "kind": "Node", "metadata": _metadata(None, f"worker-{n}", 0), "status": ready}
        for n in range(size.pods // PODS_PER_NODE + 1)
    )
    pods = chain.from_iterable(healthy_pods(size.pods, version + 1) for version in range(size.revisions))
    crowds = chain(_refusals(size.refusals), _budgets(size.budgets), _services(size), _templates(size.templates))
    trouble = chain(map(crashing_pod, range(size.crashing)), *map(_planted, range(size.planted)))
    return chain(nodes, pods, _healthy_events(size), crowds, trouble)


def write_json(size: Size, path: Path) -> None:
    """As kubectl prints it: an indented List, or with revisions one watch frame a line."""
    if size.revisions == 1:
        _write_list(objects(size), path)
        return
    with path.open("wb") as file:
        file.writelines(msgspec.json.encode({"type": "MODIFIED", "object": one}) + b"\n" for one in objects(size))


def write_services(size: Size, path: Path) -> None:
    """Only those, to be read beside a dump that has none."""
    _write_list(_services(size), path)


def _write_list(items: Iterator[Json], path: Path) -> None:
    opening, closing = b'{\n    "items": [', b"\n    ]\n}"
    with path.open("wb") as file:
        file.write(b'{\n    "apiVersion": "v1",\n    "items": [')
        for number, batch in enumerate(iter(lambda: list(islice(items, 1000)), [])):
            text = msgspec.json.format(msgspec.json.encode({"items": batch}), indent=4)
            file.write(b"," * bool(number) + text.removeprefix(opening).removesuffix(closing))
        file.write(b'\n    ],\n    "kind": "List"\n}\n')


def write_must_gather(size: Size, root: Path) -> None:
    """A list per kind and namespace, and each pod again in a file of its own."""
    lists: dict[Path, list[Json]] = {}
    for one in json.loads(json.dumps(list(objects(size)))):  # a copy without shared parts, which YAML would alias
        name, folder = one["metadata"]["name"], root / "namespaces" / one["metadata"].get("namespace", "")
        lists.setdefault(folder / "core" / f"{one['kind'].lower()}s.yaml", []).append(one)
        if one["kind"] == "Pod":
            _write_yaml(folder / "pods" / name / f"{name}.yaml", one)
    for path, items in lists.items():
        _write_yaml(path, {"apiVersion": "v1", "items": items, "kind": f"{items[0]['kind']}List"})
    (root / "timestamp").write_text(f"{START + timedelta(seconds=END_S):%Y-%m-%d %H:%M:%S} +0000 UTC m=+0.1\n")


def _write_yaml(path: Path, value: Json) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.dump(value, Dumper=yaml.CSafeDumper))


PASTE = textwrap.dedent("""\
    $ kubectl get pods
    NAME                       READY   STATUS             RESTARTS      AGE
    web-6c7d94b5f8-k2wzn       1/1     Running            0             40m
    worker-5d9b7c4f66-x7pjl    0/1     CrashLoopBackOff   7 (2m ago)    40m
""")


def disguised(describes: str, copy: int) -> str:
    """With namespaces, names, container ids and addresses of its own, since repeated lines would be read faster."""
    letters = "bcdfghjklmnpqrstvwxz2456789"
    others = str.maketrans(letters, "".join(random.Random(copy).sample(letters, len(letters))))
    generated = rf"(?<=-)[{letters}]{{5,10}}\b|(?<=://)[0-9a-f]{{64}}"
    renamed = re.sub(generated, lambda found: found[0].translate(others), describes)
    return re.sub(r"(?m)^Namespace: +\S+", rf"\g<0>-{copy}", renamed).replace("10.244.", f"10.{copy % 250}.")
