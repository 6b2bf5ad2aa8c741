"""What dates say of when a block was printed: one moment that the text gives both as a date and as an age."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from podlife_kit.core.kube.schema import ContainerStatus
from podlife_kit.core.readers.text.blocks import Block, Key, PrintedEvent, PrintedObject
from podlife_kit.core.readers.text.names import is_ordinal
from podlife_kit.core.readers.text.times import Age

_USUAL_GRACE_S = 30


class Anchor(NamedTuple):
    """The block was printed at `earliest`, or up to `slack_s` later."""

    is_rough: bool  # a pod starts some time after it is created, so its start and its age give only an estimate
    slack_s: float
    earliest: datetime


class Dates:
    """The dated moments in the lives of the objects in all blocks."""

    def __init__(self, blocks: list[Block]) -> None:
        self._details: dict[Key, list[PrintedObject]] = {}
        self._scheduled: dict[Key, datetime] = {}
        for block in blocks:
            for seen in block.objects:
                if seen.form != "row" or seen.metadata.creation_timestamp:
                    # A few are enough, and bound the work for a text that repeats one pod many times.
                    self._details[seen.key] = [*self._details.get(seen.key, ())[-2:], seen]
            for event in block.events:
                if event.reason == "Scheduled" and isinstance(event.last, datetime):
                    self._scheduled[event.key] = event.last

    def anchors(self, block: Block) -> Iterator[Anchor]:
        if block.stamp and block.stamp.tzinfo:
            yield Anchor(False, -1, block.stamp)
        last_rows = {seen.key: seen for seen in block.objects}
        for seen in last_rows.values():
            details = self._details.get(seen.key, ())
            age = seen.age and Age(seen.age.low + seen.before_end_s, seen.age.slack)
            yield from _pair(self._scheduled.get(seen.key), age, is_rough=True)
            for other in details:
                yield from _pair(other.metadata.creation_timestamp, age)
                yield from _pair(other.status.start_time, age, is_rough=True)
                yield from _pair(other.metadata.deletion_timestamp, seen.overdue)
                exits = (one.last_state.terminated for one in _containers(other) if one.last_state)
                last_exit = max((one.finished_at for one in exits if one and one.finished_at), default=None)
                if _restarts(other) == _restarts(seen):
                    yield from _pair(last_exit, seen.restarted)
        for event in block.events:
            own = last_rows.get(event.key)
            # The events of a table may be those of an earlier pod of the same name.
            others = () if block.kind and is_ordinal(event.name or "") else self._details.get(event.key, ())
            for pod in (own,) if own else others:
                yield from _from_event(event, pod)


def latest_past(block: Block) -> datetime | None:
    """The block cannot have been printed before this."""
    times = [time for seen in block.objects for time in _past_times(seen) if time]
    times += [when for event in block.events for when in (event.first, event.last) if isinstance(when, datetime)]
    described = {seen.key: seen for seen in block.objects}
    for event in block.events:
        pod = described.get(event.key)
        if pod and pod.status.start_time and event.component == "kubelet" and isinstance(event.first, Age):
            times.append(pod.status.start_time + timedelta(seconds=event.first.low))
    return max(times, default=None)


def _pair(date: datetime | None, age: object, is_rough: bool = False) -> Iterator[Anchor]:
    if date and isinstance(age, Age):
        yield Anchor(is_rough, age.slack, date + timedelta(seconds=age.low))


def _from_event(event: PrintedEvent, pod: PrintedObject) -> Iterator[Anchor]:
    if event.reason == "Scheduled":
        yield from _pair(pod.status.start_time, event.last)
    elif event.reason == "Started":
        containers = _containers(pod)
        words = {*re.findall(r"[\w-]+", f"{event.message} {event.field_path}")}
        for container in containers if len(containers) == 1 else [one for one in containers if one.name in words]:
            state = container.state and (container.state.running or container.state.terminated)
            # The kubelet drops repeats, so the event is of the latest start only if it has counted them all.
            if state and event.count == (container.restart_count or 0) + 1 and "docker id" not in event.message:
                yield from _pair(state.started_at, event.last)
    elif event.reason == "Killing" and event.count == 1 and re.search("Stopping container|Need to kill", event.message):
        yield from _pair(_deletion_requested(pod), event.last, is_rough=True)


def _containers(pod: PrintedObject) -> list[ContainerStatus]:
    return [*(pod.status.init_container_statuses or ()), *(pod.status.container_statuses or ())][:50]


def _restarts(pod: PrintedObject) -> int:
    return sum(container.restart_count or 0 for container in _containers(pod))


def _deletion_requested(seen: PrintedObject) -> datetime | None:
    stated = (seen.metadata.deletion_grace_period_seconds, seen.spec.termination_grace_period_seconds)
    grace = next((seconds for seconds in stated if seconds is not None), _USUAL_GRACE_S)
    deadline = seen.metadata.deletion_timestamp
    return deadline and deadline - timedelta(seconds=grace)


def _past_times(seen: PrintedObject) -> Iterator[datetime | None]:
    yield from (seen.metadata.creation_timestamp, seen.status.start_time, seen.alive_at, _deletion_requested(seen))
    yield from (write.time for write in seen.metadata.managed_fields or ())
    yield from (taint.time_added for taint in seen.spec.taints or ())
    for condition in seen.status.conditions or ():
        yield from (condition.last_transition_time, condition.last_heartbeat_time)
    started = [seen.status.start_time]
    for container in _containers(seen):
        for state in (container.state, container.last_state):
            for detail in (state.running, state.terminated) if state else ():
                started += (detail.started_at, detail.finished_at) if detail else ()
    yield from started
    if seen.overdue and (start := seen.status.start_time):
        yield start + timedelta(seconds=seen.overdue.low)
