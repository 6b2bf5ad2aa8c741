"""OpenShift CI intervals (`e2e-events`, `e2e-timelines`), with string locators or structured ones."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from podlife_kit.common.units import parse_duration
from podlife_kit.core.kube import schema
from podlife_kit.core.kube.kinds import WORKLOAD_KINDS
from podlife_kit.core.kube.schema import Condition, ContainerStatus, Metadata, Object, Reference, State, StateDetail
from podlife_kit.core.readers.files.streams import Readable
from podlife_kit.core.readers.objects.json_stream import JsonStream
from podlife_kit.core.readers.objects.lenient import Complain
from podlife_kit.core.readers.observed import FROM_A_LOG, Observation

_SIGNS = (rb'[{,]\s*"locator"\s*:\s*["{]', rb'[{,]\s*"level"\s*:\s*"', rb'[{,]\s*"from"\s*:')
# The order of what happens to a pod within one second.
_STEPS = (
    *("Created", "Scheduled", "ContainerWait", "ContainerStart", "Ready", "GracefulDelete", "ForceDelete"),
    *("ContainerExit", "NotReady", "Restarted", "Evicted", "Deleted"),
)
_OBJECT_KINDS = {kind.lower(): kind for kind in ("Pod", *WORKLOAD_KINDS, "Node")}
_ANNOTATION = r"([A-Za-z][\w-]*)/(\S*) *"
_BATCH = 2000


class _Locator(schema.Part):
    keys: dict[str, str] | None = None


class _Message(schema.Part):
    reason: str = ""
    cause: str = ""
    human_message: str = ""
    annotations: dict[str, str] | None = None


class _Item(schema.Part):
    level: str = ""
    source: str = ""
    temp_source: str = ""
    locator: str | _Locator = ""
    message: str | _Message = ""
    start: datetime | None = msgspec.field(default=None, name="from")
    items: "list[_Item] | None" = None


class _Record(Struct):
    """One interval, whichever generation wrote it."""

    time: datetime
    keys: dict[str, str]
    notes: dict[str, str]
    text: str
    source: str
    level: str

    @property
    def reason(self) -> str:
        return self.notes.get("reason", "")

    @property
    def is_constructed(self) -> bool:
        return "constructed" in self.notes or self.source == "PodState"


def matches(head: bytes) -> bool:
    return b'"locator"' in head and all(re.search(sign, head) for sign in _SIGNS) and b'"apiVersion":' not in head[:512]


def read(stream: Readable, complain: Complain) -> Iterator[list[Observation]]:
    def mend(value: Any) -> list[_Item]:
        if isinstance(value, dict) and isinstance(value.get("items"), list):
            return [found for item in value["items"] for found in mend(item)]
        try:
            return [msgspec.convert(value, _Item)]
        except msgspec.ValidationError as error:
            complain(f"an interval was left out: {error}")
            return []

    steps: dict[tuple[str, str, str], list[_Record]] = defaultdict(list)
    tally: dict[str, Object] = {}
    for batch in JsonStream(stream, _Item, mend, complain):
        events = []
        for record in filter(None, (_record(one) for item in batch for one in item.items or (item,))):
            keys = record.keys
            if _is_step(record):
                steps[keys.get("namespace", ""), keys["pod"], keys.get("uid", "")].append(record)
            elif event := _event(record, tally):
                events.append(Observation(event, FROM_A_LOG, seen=record.time))
        if events:
            yield events
    revisions: list[Observation] = []
    for (namespace, name, uid), records in steps.items():
        revisions += _revisions(Metadata(name=name, namespace=namespace or None, uid=uid or None), records)
        if len(revisions) >= _BATCH:
            yield revisions
            revisions = []
    yield revisions


def _record(item: _Item) -> _Record | None:
    if item.start is None or item.start.year < 2000:  # Go writes its zero time for an open end
        return None
    if isinstance(item.locator, str):
        keys = dict(part.partition("/")[::2] for part in item.locator.split())
    else:
        keys = item.locator.keys or {}
    keys = {"namespace" if key == "ns" else key: value for key, value in keys.items() if value}
    if isinstance(item.message, str):
        notes, position, annotation = {}, 0, re.compile(_ANNOTATION)
        while found := annotation.match(item.message, position):
            notes[found[1]], position = found[2].rstrip(":"), found.end()
        text = item.message[position:].strip()
        if repeats := re.search(r" \((\d{1,9}) times\)$", text):
            notes["count"], text = repeats[1], text[: repeats.start()]
    else:
        message = item.message
        stated = {"reason": message.reason, "cause": message.cause}
        notes = (message.annotations or {}) | {key: value for key, value in stated.items() if value}
        text = message.human_message
    time = item.start if item.start.tzinfo else item.start.replace(tzinfo=UTC)
    return _Record(time, keys, notes, text, item.source or item.temp_source, item.level)


def _is_step(record: _Record) -> bool:
    if "pod" not in record.keys or record.reason not in _STEPS or record.source == "KubeEvent":
        return False
    # The kubelet's events share these reasons, but come with a sentence and no uid.
    is_shared = record.reason in ("Created", "Scheduled", "Evicted")
    return not is_shared or "uid" in record.keys or not record.text


def _event(record: _Record, tally: dict[str, Object]) -> Object | None:
    key = next((key for key in _OBJECT_KINDS if key in record.keys), None)
    is_kube_event = record.source == "KubeEvent" or (not record.source and "uid" not in record.keys and record.text)
    if not key or not is_kube_event or not record.reason or record.is_constructed:
        return None
    if key == "node" and "namespace" in record.keys:  # an event on some other kind, which the node only reported
        return None
    container = record.keys.get("container") or record.notes.get("container")
    about = Reference(
        kind=_OBJECT_KINDS[key],
        namespace=record.keys.get("namespace"),
        name=record.keys[key],
        field_path=f"spec.containers{{{container}}}" if container else None,
    )
    count = int(stated) if (stated := record.notes.get("count", "")).isdecimal() and len(stated) < 10 else 1
    last = _time(record.notes.get("lastTimestamp")) or record.time
    # Each update of an event is an item of its own, with the count so far.
    series = f"{about.namespace}/{about.kind}/{about.name}/{container}/{record.reason}/{record.text}"
    earlier = tally.get(series) if count > 1 else None
    first = _time(record.notes.get("firstTimestamp")) or (earlier and earlier.first_timestamp) or last
    event = tally[series] = Object(
        kind="Event",
        metadata=Metadata(namespace=about.namespace),
        involved_object=about,
        type="Normal" if record.level == "Info" else "Warning",
        reason=record.reason,
        message=record.text,
        count=count,
        first_timestamp=first,
        last_timestamp=last,
        source=schema.EventSource(host=record.keys.get("node")),
    )
    return event


def _revisions(metadata: Metadata, records: list[_Record]) -> Iterator[Observation]:
    """Replays one pod's steps. Constructed spans repeat the raw instants, and count only where those are missing."""
    raw = {(record.reason, record.keys.get("container")) for record in records if not record.is_constructed}
    kept = [one for one in records if not one.is_constructed or (one.reason, one.keys.get("container")) not in raw]
    kept.sort(key=lambda record: (record.time, _STEPS.index(record.reason)))
    pod = _Pod(metadata, {one.keys["container"] for one in kept if "container" in one.keys})
    for index, record in enumerate(kept):
        pod.apply(record)
        following = kept[index + 1] if index + 1 < len(kept) else None
        if record.reason == "Deleted":
            yield pod.revision(record.time + timedelta(milliseconds=_STEPS.index("Deleted")), "DELETED")
            if metadata.uid:
                return
            pod = _Pod(replace(metadata, uid=f"log:{metadata.namespace}/{metadata.name}#{index}"), set(pod.containers))
        elif not following or (following.time, following.reason) != (record.time, record.reason):
            seen = record.time + timedelta(milliseconds=_STEPS.index(record.reason))
            yield pod.revision(seen, "ADDED" if record.reason == "Created" else "MODIFIED")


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

    def apply(self, record: _Record) -> None:
        reason, time = record.reason, record.time
        self._node = record.keys.get("node") or record.notes.get("node") or self._node
        if reason == "Created":
            self._metadata.creation_timestamp, self._status.phase = time, "Pending"
        elif reason in ("GracefulDelete", "ForceDelete") and not self._metadata.deletion_timestamp:
            grace = min(parse_duration(record.notes.get("duration")) or 0, 1e8) if reason == "GracefulDelete" else 0
            self._metadata.deletion_timestamp = time + timedelta(seconds=grace)
            self._metadata.deletion_grace_period_seconds = int(grace)
        elif reason == "Evicted":
            self._status = schema.Status(phase="Failed", reason=reason, message=record.text or None)
            # The log says nothing of the containers here, and their last state must not pass for a stale status.
            self.containers = {}
        elif (name := record.keys.get("container")) in self.containers:
            self.containers[name] = _container_after(self.containers[name], record)
            if reason in ("ContainerStart", "Ready") and self._status.phase != "Failed":
                self._status.phase = "Running"
        # Init containers cannot be told from others, except that they finish well and leave the rest running.
        serving = [one for one in self.containers.values() if not _has_finished(one)]
        status = str(bool(serving) and all(one.ready for one in serving))
        if (self.containers or self._ready or reason == "Created") and (
            not self._ready or self._ready.status != status
        ):
            self._ready = Condition(type="Ready", status=status, last_transition_time=time)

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


def _container_after(before: ContainerStatus, record: _Record) -> ContainerStatus:
    after, cause = replace(before), record.notes.get("cause") or None
    state = before.state or State()
    if record.reason in ("Ready", "NotReady"):
        after.ready = record.reason == "Ready"
        return after
    if record.reason == "ContainerExit":
        code = record.notes.get("code", "")
        started = state.running.started_at if state.running else None
        detail = StateDetail(reason=cause, started_at=started, finished_at=record.time)
        detail.exit_code = int(code) if re.fullmatch(r"-?\d{1,9}", code) else None
        after.state, after.ready = State(terminated=detail), False
    elif record.reason == "ContainerWait":
        after.state = State(waiting=StateDetail(reason=cause))
    elif record.reason == "ContainerStart":
        after.state = State(running=StateDetail(started_at=record.time))
        if state.terminated or before.last_state:
            after.restart_count = (before.restart_count or 0) + 1
    if state.terminated and after.state is not before.state:
        after.last_state = state
    return after


def _has_finished(container: ContainerStatus) -> bool:
    return bool(container.state and container.state.terminated and container.state.terminated.exit_code == 0)


def _time(text: str | None) -> datetime | None:
    try:
        time = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return time if time.tzinfo and time.year >= 2000 else None
