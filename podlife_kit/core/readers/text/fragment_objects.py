"""Makes rows of the objects in pasted YAML or JSON. A piece that lost its `kind` is known by the fields it has."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, TypeGuard

import msgspec

from podlife_kit.core.kube.kinds import JUDGED_KINDS
from podlife_kit.core.kube.schema import EventSource, Metadata, Object, Spec, Status
from podlife_kit.core.readers.text.blocks import Block, PrintedEvent, PrintedObject
from podlife_kit.core.readers.text.times import is_plausible

_INT32_LIMIT = 1 << 31


def add(found: list[Object], line: int, block: Block) -> None:
    for one in _unwrapped(found, None):
        _drop_unusable_values(one)
        if event := _printed_event(one, line):
            block.events.append(event)
        elif seen := _printed_object(one, line, block.command.kind):
            block.objects.append(seen)
        elif one.kind and one.kind not in JUDGED_KINDS:
            block.unused_kinds.append(one.kind)


def _unwrapped(found: list[Object], list_kind: str | None) -> Iterator[Object]:
    """Takes objects out of lists, and out of the frames of a watch."""
    for one in found:
        if one.items is not None:
            yield from _unwrapped(one.items, (one.kind or "").removesuffix("List") or None)
        elif one.object:
            one.object.type = one.object.type or one.type  # only an Event has a type of its own
            yield one.object
        else:
            one.kind = one.kind or list_kind
            yield one


def _drop_unusable_values(part: Any) -> None:
    """Puts every date into UTC, and drops the dates and numbers that no cluster gives."""
    for name in part.__struct_fields__:
        value = getattr(part, name)
        if isinstance(value, datetime):
            usable = value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC) if is_plausible(value) else None
            setattr(part, name, usable)
        elif isinstance(value, int) and abs(value) >= _INT32_LIMIT:
            setattr(part, name, None)
        for inner in value if isinstance(value, list) else (value,):
            if isinstance(inner, msgspec.Struct):
                _drop_unusable_values(inner)


def _printed_event(one: Object, line: int) -> PrintedEvent | None:
    """An Event of the core API or of events.k8s.io, which has other names for most fields."""
    about = one.involved_object or one.regarding
    if not about or one.kind not in ("Event", None):
        return None
    event = PrintedEvent(line, one.reason or "", one.message or one.note or "", one.type, about.kind)
    event.namespace, event.name, event.field_path = about.namespace, about.name, about.field_path
    event.count, event.first, event.last = _occurrences(one)
    source = one.source or one.deprecated_source or EventSource()
    event.component, event.host = source.component or one.reporting_component or one.reporting_controller, source.host
    return event


def _occurrences(event: Object) -> tuple[int, datetime | None, datetime | None]:
    """How often it happened, and when first and last."""
    count, last = (event.series.count, event.series.last_observed_time) if event.series else (None, None)
    first = event.first_timestamp or event.deprecated_first_timestamp or event.event_time
    return (
        count or event.count or event.deprecated_count or 1,
        first,
        last or event.last_timestamp or event.deprecated_last_timestamp or first,
    )


def _printed_object(one: Object, line: int, asked_for: str | None) -> PrintedObject | None:
    metadata, spec, status = one.metadata or Metadata(), one.spec or Spec(), one.status or Status()
    kind = one.kind or _kind_by_shape(metadata, spec, status, asked_for)
    if not _is_read(kind, one.api_version):
        return None
    status.message = status.message or one.message  # a piece that opens with it has no `status:` above it
    is_manifest = _is_manifest(metadata, status)
    seen = PrintedObject(kind, metadata.name, line, "manifest" if is_manifest else "fragment", metadata.namespace)
    seen.metadata, seen.spec, seen.status = metadata, spec, status
    # kubectl prints the status after the spec, so a piece that has a status has all of the spec.
    seen.shows_spec = bool(spec.containers and (is_manifest or status != Status()))
    seen.shows_spec |= kind == "Service" and bool(spec.type)  # `type` comes after `selector`
    seen.change = one.type if one.type in ("ADDED", "MODIFIED", "DELETED") else None
    return seen


def _is_read(kind: str | None, api_version: str | None) -> TypeGuard[str]:
    return kind is not None and kind in JUDGED_KINDS and kind != "Event" and JUDGED_KINDS[kind].has_version(api_version)


def _is_manifest(metadata: Metadata, status: Status) -> bool:
    """It has nothing that a cluster fills in."""
    return status == Status() and not (metadata.uid or metadata.creation_timestamp or metadata.deletion_timestamp)


def _kind_by_shape(metadata: Metadata, spec: Spec, status: Status, asked_for: str | None) -> str | None:
    if spec.containers or status.container_statuses or status.init_container_statuses:
        return "Pod"
    if status.node_info:
        return "Node"
    if kind := _kind_by_conditions(status, asked_for):
        return kind
    if status.hard:
        return "ResourceQuota"
    if spec.strategy:
        return "DeploymentConfig" if spec.strategy.rolling_params else "Deployment"
    return _kind_by_ending(metadata, status, asked_for)


def _kind_by_conditions(status: Status, asked_for: str | None) -> str | None:
    conditions = status.conditions or []
    types, reasons = {one.type for one in conditions}, {one.reason for one in conditions}
    if "PodScheduled" in types:
        return "Pod"
    if "MemoryPressure" in types:
        return "Node"
    if kind := _kind_that_makes_replicas(types, status, asked_for):
        return kind
    return "Job" if reasons & {"BackoffLimitExceeded", "DeadlineExceeded"} else None


def _kind_that_makes_replicas(conditions: set[str | None], status: Status, asked_for: str | None) -> str | None:
    if "ReplicaFailure" in conditions:
        return "Deployment" if conditions & {"Progressing", "Available"} or asked_for == "Deployment" else "ReplicaSet"
    # Operators' resources are Progressing too, but have no replicas.
    is_deployment = "Progressing" in conditions and (status.replicas is not None or asked_for == "Deployment")
    return "Deployment" if is_deployment else None


def _kind_by_ending(metadata: Metadata, status: Status, asked_for: str | None) -> str | None:
    """For a piece that shows only a deletion or a failure.

    Anything can be deleted, but only pods get a grace period.
    """
    if not (metadata.deletion_timestamp or (status.phase == "Failed" and status.reason)):
        return None
    return asked_for or ("Pod" if metadata.deletion_grace_period_seconds or status.reason else None)
