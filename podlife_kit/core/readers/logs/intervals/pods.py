"""Replays the steps of a pod's life, as intervals note them, into revisions of that pod.

ns/shop pod/web-0 uid/7f3a                 reason/Created          Pending
ns/shop pod/web-0 uid/7f3a container/app   reason/ContainerStart   Running
ns/shop pod/web-0 uid/7f3a container/app   reason/Ready            Running and Ready
"""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import zip_longest

from msgspec.structs import replace

from podlife_kit.common.units import parse_duration
from podlife_kit.core.kube import schema
from podlife_kit.core.kube.schema import Condition, ContainerStatus, Metadata, Object, State, StateDetail
from podlife_kit.core.readers.logs.intervals.items import Interval
from podlife_kit.core.readers.observed import FROM_A_LOG, Observation

# The order of what happens to a pod within one second.
_STEPS = (
    *("Created", "Scheduled", "ContainerWait", "ContainerStart", "Ready", "GracefulDelete", "ForceDelete"),
    *("ContainerExit", "NotReady", "Restarted", "Evicted", "Deleted"),
)
_LONGEST_GRACE_S = 1e8  # keeps an absurd value from overflowing a date


def is_step(interval: Interval) -> bool:
    if "pod" not in interval.keys or interval.reason not in _STEPS or interval.source == "KubeEvent":
        return False
    # The kubelet's events share these reasons, but come with a sentence and no uid.
    is_shared = interval.reason in ("Created", "Scheduled", "Evicted")
    return not is_shared or "uid" in interval.keys or not interval.text


def revisions(metadata: Metadata, steps: list[Interval]) -> Iterator[Observation]:
    """One for each step. Like steps in one second, such as the starts of two containers, make one together."""
    steps = _in_order(steps)
    pod = _Pod(metadata, {step.keys["container"] for step in steps if "container" in step.keys})
    for index, (step, following) in enumerate(zip_longest(steps, steps[1:])):
        pod.apply(step)
        seen = step.time + timedelta(milliseconds=_STEPS.index(step.reason))  # keeps one second's steps in order
        if step.reason == "Deleted":
            yield pod.revision(seen, "DELETED")
            if metadata.uid:
                return
            # Without a uid, later steps are those of a new pod of the same name.
            pod = _Pod(replace(metadata, uid=f"log:{metadata.namespace}/{metadata.name}#{index}"), set(pod.containers))
        elif not following or (following.time, following.reason) != (step.time, step.reason):
            yield pod.revision(seen, "ADDED" if step.reason == "Created" else "MODIFIED")


def _in_order(steps: list[Interval]) -> list[Interval]:
    """Constructed steps repeat the observed ones, so they count only where those are missing."""
    observed = {(step.reason, step.keys.get("container")) for step in steps if not step.is_constructed}
    kept = [one for one in steps if not one.is_constructed or (one.reason, one.keys.get("container")) not in observed]
    return sorted(kept, key=lambda step: (step.time, _STEPS.index(step.reason)))


class _Pod:
    """A pod's state as the steps so far leave it."""

    def __init__(self, metadata: Metadata, containers: set[str]) -> None:
        self.containers = {
            name: ContainerStatus(name=name, ready=False, restart_count=0) for name in sorted(containers)
        }
        self._metadata = replace(metadata)
        self._node: str | None = None
        self._status = schema.Status()
        self._ready: Condition | None = None

    def apply(self, step: Interval) -> None:
        self._node = step.keys.get("node") or step.notes.get("node") or self._node
        if step.reason == "Created":
            self._metadata.creation_timestamp, self._status.phase = step.time, "Pending"
        elif step.reason in ("GracefulDelete", "ForceDelete") and not self._metadata.deletion_timestamp:
            self._mark_for_deletion(step)
        elif step.reason == "Evicted":
            self._status = schema.Status(phase="Failed", reason=step.reason, message=step.text or None)
            # The log says nothing of the containers here, and their last state must not pass for a stale status.
            self.containers = {}
        elif step.keys.get("container") in self.containers:
            self._change_container(step.keys["container"], step)
        if self.containers or self._ready or step.reason == "Created":
            self._update_ready(step.time)

    def revision(self, seen: datetime, change: str) -> Observation:
        containers = [one for one in self.containers.values() if one.state or one.ready]
        pod = Object(
            kind="Pod",
            metadata=replace(self._metadata),
            spec=schema.Spec(node_name=self._node),
            status=replace(
                self._status, conditions=[self._ready] if self._ready else None, container_statuses=containers or None
            ),
        )
        return Observation(pod, FROM_A_LOG, seen=seen, change=change)

    def _mark_for_deletion(self, step: Interval) -> None:
        stated = parse_duration(step.notes.get("duration")) if step.reason == "GracefulDelete" else 0
        grace_s = min(stated or 0, _LONGEST_GRACE_S)
        self._metadata.deletion_timestamp = step.time + timedelta(seconds=grace_s)
        self._metadata.deletion_grace_period_seconds = int(grace_s)

    def _change_container(self, name: str, step: Interval) -> None:
        self.containers[name] = _container_after(self.containers[name], step)
        if step.reason in ("ContainerStart", "Ready") and self._status.phase != "Failed":
            self._status.phase = "Running"

    def _update_ready(self, time: datetime) -> None:
        # Init containers cannot be told from others, except that they finish well and leave the rest running.
        serving = [one for one in self.containers.values() if not _has_finished(one)]
        status = str(bool(serving) and all(one.ready for one in serving))
        if not self._ready or self._ready.status != status:
            self._ready = Condition(type="Ready", status=status, last_transition_time=time)


def _container_after(before: ContainerStatus, step: Interval) -> ContainerStatus:
    if step.reason in ("Ready", "NotReady"):
        return replace(before, ready=step.reason == "Ready")
    old = before.state or State()
    new = _state_after(old, step)
    if new is None:
        return before
    after = replace(before, state=new, last_state=old if old.terminated else before.last_state)
    if new.terminated:
        after.ready = False
    if new.running and after.last_state:
        after.restart_count = (before.restart_count or 0) + 1
    return after


def _state_after(old: State, step: Interval) -> State | None:
    """None for a step that changes no container's state."""
    cause, code = step.notes.get("cause") or None, step.notes.get("code", "")
    if step.reason == "ContainerWait":
        return State(waiting=StateDetail(reason=cause))
    if step.reason == "ContainerStart":
        return State(running=StateDetail(started_at=step.time))
    if step.reason != "ContainerExit":
        return None
    started = old.running.started_at if old.running else None
    exit_code = int(code) if re.fullmatch(r"-?\d{1,9}", code) else None
    return State(terminated=StateDetail(reason=cause, exit_code=exit_code, started_at=started, finished_at=step.time))


def _has_finished(container: ContainerStatus) -> bool:
    return bool(container.state and container.state.terminated and container.state.terminated.exit_code == 0)
