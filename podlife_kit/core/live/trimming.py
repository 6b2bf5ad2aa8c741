"""Cuts an object down to what a recording may hold."""

import msgspec

from podlife_kit.core.kube.messages import as_kept
from podlife_kit.core.kube.schema import Condition, Object, State, StateDetail, Status

_decoder = msgspec.json.Decoder(Object)


def keep_needed(kind: str, raw: bytes) -> bytes:
    """One object's JSON, with its kind set, only the fields that the kit reads, and no credential in a message."""
    kept = _decoder.decode(raw)
    kept.kind = kind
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
