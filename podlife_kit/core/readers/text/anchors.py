"""What dates say of when a block was printed: one moment that the text gives both as a date and as an age.

    web-0   0/1   Error   3   5m                  its age in a table
    creationTimestamp: "2024-05-06T10:00:00Z"     its birth in a piece of YAML

So the table was printed at 10:05:00 or up to 60 s later, since kubectl rounds down. That is an `Anchor`.
"""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from podlife_kit.core.kube.schema import ContainerStatus
from podlife_kit.core.readers.text.blocks import Block, Key, PrintedEvent, PrintedObject
from podlife_kit.core.readers.text.names import is_ordinal
from podlife_kit.core.readers.text.times import Age

_USUAL_GRACE_S = 30
# A few are enough, and these bound the work for a text that repeats one pod or one container many times.
_MOST_VIEWS, _MOST_CONTAINERS = 3, 50
_EXACT = -1  # as a slack: it sorts before that of any age


class Anchor(NamedTuple):
    """The block was printed at `earliest`, or up to `slack_s` later."""

    is_rough: bool  # a pod starts some time after it is created, so its start and its age give only an estimate
    slack_s: float
    earliest: datetime


class Dates:
    """The dated moments in the lives of the objects in all blocks."""

    def __init__(self, blocks: list[Block]) -> None:
        self._dated: dict[Key, list[PrintedObject]] = {}  # the last few views of each object that may hold dates
        self._scheduled: dict[Key, datetime] = {}
        for block in blocks:
            self._note(block)

    def anchors(self, block: Block) -> Iterator[Anchor]:
        if block.stamp and block.stamp.tzinfo:
            yield Anchor(False, _EXACT, block.stamp)
        last_rows = {seen.key: seen for seen in block.objects}
        for seen in last_rows.values():
            yield from self._from_ages(seen)
        for event in block.events:
            for pod in self._pods_of(event, block, last_rows):
                yield from _from_event(event, pod)

    def _note(self, block: Block) -> None:
        for seen in block.objects:
            if seen.form != "row" or seen.metadata.creation_timestamp:
                self._dated[seen.key] = [*self._dated.get(seen.key, ()), seen][-_MOST_VIEWS:]
        for event in block.events:
            if event.reason == "Scheduled" and isinstance(event.last, datetime):
                self._scheduled[event.key] = event.last

    def _from_ages(self, seen: PrintedObject) -> Iterator[Anchor]:
        age = seen.age and Age(seen.age.low + seen.before_end_s, seen.age.slack)
        yield from _pair(self._scheduled.get(seen.key), age, is_rough=True)
        for dated in self._dated.get(seen.key, ()):
            yield from _pair(dated.metadata.creation_timestamp, age)
            yield from _pair(dated.status.start_time, age, is_rough=True)
            yield from _pair(dated.metadata.deletion_timestamp, seen.overdue)
            if dated.restarts == seen.restarts:  # RESTARTS `3 (2m ago)` counts from the last exit
                yield from _pair(_last_exit(dated), seen.restarted)

    def _pods_of(self, event: PrintedEvent, block: Block, own: dict[Key, PrintedObject]) -> list[PrintedObject]:
        if event.key in own:
            return [own[event.key]]
        if block.kind and is_ordinal(event.name or ""):  # a table's events may be of an earlier pod of the same name
            return []
        return self._dated.get(event.key, [])


def latest_past(block: Block) -> datetime | None:
    """The block cannot have been printed before this."""
    times = [time for seen in block.objects for time in _past_times(seen) if time]
    described = {seen.key: seen for seen in block.objects}
    for event in block.events:
        times += [when for when in (event.first, event.last) if isinstance(when, datetime)]
        pod = described.get(event.key)
        # A kubelet reports nothing before it starts a pod, so the pod is at least as old as its event.
        if pod and event.component == "kubelet":
            times += [anchor.earliest for anchor in _pair(pod.status.start_time, event.first)]
    return max(times, default=None)


def _pair(date: datetime | None, age: object, is_rough: bool = False) -> Iterator[Anchor]:
    if date and isinstance(age, Age):
        yield Anchor(is_rough, age.slack, date + timedelta(seconds=age.low))


def _from_event(event: PrintedEvent, pod: PrintedObject) -> Iterator[Anchor]:
    """An event's age, paired with the date of the same moment in its pod."""
    if event.reason == "Scheduled":
        yield from _pair(pod.status.start_time, event.last)
    elif event.reason == "Started" and "docker id" not in event.message:  # with an id, each start is its own event
        for container in _containers_named(event, pod):
            # The kubelet drops repeats, so the event is of the latest start only if it has counted them all.
            if event.count == (container.restart_count or 0) + 1:
                yield from _pair(_latest_start(container), event.last)
    elif event.reason == "Killing" and event.count == 1 and re.search("Stopping container|Need to kill", event.message):
        yield from _pair(_deletion_requested(pod), event.last, is_rough=True)


def _containers_named(event: PrintedEvent, pod: PrintedObject) -> list[ContainerStatus]:
    containers = _containers(pod)
    words = {*re.findall(r"[\w-]+", f"{event.message} {event.field_path}")}
    return containers if len(containers) == 1 else [one for one in containers if one.name in words]


def _latest_start(container: ContainerStatus) -> datetime | None:
    run = container.state and (container.state.running or container.state.terminated)
    return run.started_at if run else None


def _last_exit(pod: PrintedObject) -> datetime | None:
    exits = (one.last_state.terminated for one in _containers(pod) if one.last_state)
    return max((one.finished_at for one in exits if one and one.finished_at), default=None)


def _containers(pod: PrintedObject) -> list[ContainerStatus]:
    return [*(pod.status.init_container_statuses or ()), *(pod.status.container_statuses or ())][:_MOST_CONTAINERS]


def _deletion_requested(seen: PrintedObject) -> datetime | None:
    stated = (seen.metadata.deletion_grace_period_seconds, seen.spec.termination_grace_period_seconds)
    grace = next((seconds for seconds in stated if seconds is not None), _USUAL_GRACE_S)
    deadline = seen.metadata.deletion_timestamp
    return deadline and deadline - timedelta(seconds=grace)


def _past_times(seen: PrintedObject) -> Iterator[datetime | None]:
    """The moments that had come when the object was printed. A deletion's deadline need not have."""
    yield from (seen.metadata.creation_timestamp, seen.status.start_time, seen.alive_at, _deletion_requested(seen))
    yield from (write.time for write in seen.metadata.managed_fields or ())
    yield from (taint.time_added for taint in seen.spec.taints or ())
    for condition in seen.status.conditions or ():
        yield from (condition.last_transition_time, condition.last_heartbeat_time)
    for container in _containers(seen):
        yield from _times_of_runs(container)
    yield from (anchor.earliest for anchor in _pair(seen.status.start_time, seen.overdue))


def _times_of_runs(container: ContainerStatus) -> Iterator[datetime | None]:
    for state in filter(None, (container.state, container.last_state)):
        for run in filter(None, (state.running, state.terminated)):
            yield from (run.started_at, run.finished_at)
