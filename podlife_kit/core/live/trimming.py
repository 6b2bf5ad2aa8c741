"""Cuts an object down to what a recording may hold."""

import msgspec

from podlife_kit.core.kube.messages import as_kept
from podlife_kit.core.kube.pod_templates import sealed
from podlife_kit.core.kube.schema import Condition, FieldWrite, Object, Spec, State, StateDetail, Status

_decoder = msgspec.json.Decoder(Object)


def keep_needed(kind: str, raw: bytes) -> bytes:
    """One object's JSON, with its kind set, only the fields that the kit reads, and no credential in a message."""
    kept = _decoder.decode(raw)
    kept.kind, kept.api_version = kind, None  # where only metadata was asked for, it states other ones
    for spec in (kept.spec, kept.data and kept.data.spec):
        if isinstance(spec, Spec) and spec.template:
            spec.template = sealed(spec.template)
    if kind in ("Pod", "Event") and kept.metadata:  # most of a recording, and only the times of their writes are read
        kept.metadata.managed_fields = [FieldWrite(one.time) for one in kept.metadata.managed_fields or ()] or None
    _drop_termination_messages(kept)
    kept.note = kept.note and as_kept(kept.note)
    for part in _parts_with_messages(kept):
        part.message = part.message and as_kept(part.message)
        part.reason = part.reason and as_kept(part.reason)
    return msgspec.json.encode(kept)


def _drop_termination_messages(pod: Object) -> None:
    for state in _container_states(pod):
        if state.terminated:
            state.terminated.message = None


def _parts_with_messages(found: Object) -> list[Object | Status | Condition | StateDetail]:
    status = found.status or Status()
    details = [one for state in _container_states(found) for one in (state.waiting, state.running, state.terminated)]
    return [found, status, *(status.conditions or ()), *filter(None, details)]


def _container_states(pod: Object) -> list[State]:
    status = pod.status or Status()
    containers = [*(status.init_container_statuses or ()), *(status.container_statuses or ())]
    return [state for container in containers for state in (container.state, container.last_state) if state]
