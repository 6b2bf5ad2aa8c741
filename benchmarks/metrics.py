"""An emulated day of kube-state-metrics: Deployments of ten pods, each rolled out once, and three planted faults."""

import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from benchmarks.generate import Size
from tests.helpers.metrics.prometheus import serving, write

SINCE, UNTIL = "2025-03-01T00:00:00Z", "2025-03-02T00:00:00Z"
PLANTED = {"crash-loop": 1, "image-pull": 1, "stuck-terminating": 1}
_START, _END = (int(datetime.fromisoformat(time).timestamp()) for time in (SINCE, UNTIL))
_STEP_S, _BATCH_S, _REPLICAS, _NODES = 30, 1800, 10, 50
_REASONS = ("Evicted", "NodeAffinity", "NodeLost", "Shutdown", "UnexpectedAdmissionError")
_TARGET = {"job": "kube-state-metrics", "instance": "10.0.0.1:8080"}

Series = tuple[dict[str, str], list[tuple[float, int, int]]]  # labels, and each value with its start and end


def lives(pods: int) -> int:
    return 2 * pods + len(PLANTED)


def write_day(size: Size, path: Path) -> None:
    every = [(_TARGET | labels, runs) for labels, runs in _cluster(size.pods)]
    with serving(path) as url:
        for start in range(_START, _END, _BATCH_S):
            clipped = ((labels, _within(runs, start, start + _BATCH_S)) for labels, runs in every)
            present = [(labels, runs) for labels, runs in clipped if runs]
            for place in range(0, len(present), 5000):
                write(url, present[place : place + 5000])


def write_gappy(scrapes: int, path: Path) -> None:
    """A saved answer for one pod that cannot pull its image. One scrape in four is missing."""
    times = [_START + number * _STEP_S for number in range(scrapes * 4 // 3) if number % 4 != 3]
    result = [
        {"metric": _TARGET | labels, "values": [[time, str(int(runs[-1][0]))] for time in times]}
        for labels, runs in _pod("app-5d8f7c6b9d", 0, _START - 86400, _END, "image-pull")
        if runs[-1][2] == _END
    ]
    path.write_text(json.dumps({"status": "success", "data": {"resultType": "matrix", "result": result}}))


def _within(runs: list[tuple[float, int, int]], start: int, end: int) -> list[tuple[float, range]]:
    times = ((value, range(max(first, start), min(last, end), _STEP_S)) for value, first, last in runs)
    return [(value, seconds) for value, seconds in times if seconds]


def _cluster(pods: int) -> Iterator[Series]:
    long_ago, always = _START - 86400, [(1, _START, _END)]
    for number in range(_NODES):
        node = {"node": f"node-{number}"}
        yield {"__name__": "kube_node_info", **node}, always
        yield {"__name__": "kube_node_status_condition", "condition": "Ready", "status": "true", **node}, always
    apps = pods // _REPLICAS
    for app in range(apps):
        rollout = _START + 600 + app * (2800 // apps) * _STEP_S
        for replica in range(_REPLICAS):
            born = rollout + replica * _STEP_S
            yield from _pod(f"app{app}-5d8f7c6b9d", replica, long_ago, born + 2 * _STEP_S)
            yield from _pod(f"app{app}-7c9b6d5f8b", replica, born, _END)
    for fault in PLANTED:
        yield from _pod(f"{fault}-5d8f7c6b9d", 0, long_ago, _END, fault)


def _pod(owner: str, replica: int, born: int, gone: int, fault: str = "") -> Iterator[Series]:
    name, up, waits = f"{owner}-{replica:05}", born + _STEP_S, {"crash-loop": "CrashLoopBackOff"}.get(fault)
    waits = "ImagePullBackOff" if fault == "image-pull" else waits
    own = {"namespace": f"team-{sum(owner.split('-')[0].encode()) % 20}", "pod": name, "uid": f"uid-{name}"}

    def series(metric: str, before: float | None, after: float | None, **labels: str) -> Series:
        """Its values before and after the pod's start."""
        runs = [(value, *span) for value, span in ((before, (born, up)), (after, (up, gone))) if value is not None]
        return {"__name__": f"kube_pod_{metric}", **own, **labels}, runs

    yield series("info", 1, 1, node=f"node-{sum(name.encode()) % _NODES}")
    yield series("owner", 1, 1, owner_kind="ReplicaSet", owner_name=owner, owner_is_controller="true")
    yield series("restart_policy", 1, 1, type="Always")
    yield series("tolerations", 1, 1, key="node.kubernetes.io/unreachable", toleration_seconds="300")
    for metric in ("created", "start_time", "status_scheduled_time", "status_initialized_time"):
        yield series(metric, born, born)
    for phase in ("Pending", "Running", "Succeeded", "Failed", "Unknown"):
        yield series("status_phase", phase == "Pending", phase == "Running", phase=phase)
    for reason in _REASONS:
        yield series("status_reason", 0, 0, reason=reason)
    yield series("status_ready", 0, not waits, condition="true")
    yield series("container_info", 1, 1, container="app", image_spec="registry.example/app:1")
    yield series("container_resource_limits", 2**28, 2**28, container="app", resource="memory")
    yield series("container_status_ready", 0, not waits, container="app")
    yield series("container_status_running", 0, not waits, container="app")
    yield series("container_status_waiting", 1, bool(waits), container="app")
    yield series("container_status_waiting_reason", 1, None, container="app", reason="ContainerCreating")
    labels, runs = series("container_status_restarts_total", 0, 0, container="app")
    crashes = [(count, at, at + 300) for count, at in enumerate(range(_START, _END, 300), 10)]
    yield labels, crashes if fault == "crash-loop" else runs
    if waits:
        yield series("container_status_waiting_reason", None, 1, container="app", reason=waits)
    else:
        yield series("container_state_started", None, up, container="app")
        yield series("status_ready_time", None, up)
        yield series("status_container_ready_time", None, up)
    if gone < _END or fault == "stuck-terminating":
        asked = gone - (3600 if fault else _STEP_S)
        yield series("deletion_timestamp", None, None)[0], [(asked + 30, asked, gone)]
