"""Termination messages: what a container wrote to /dev/termination-log, or else the end of its log."""

from collections.abc import Iterator

from msgspec.structs import replace

from podlife_kit.core.kube.schema import Object, Quote
from podlife_kit.core.readers.logs.containers.entries import entries_backwards
from podlife_kit.core.readers.logs.containers.telling import as_quoted, telling_lines

_MOST_LINES_BY_HAND = 3  # a longer message is the end of a log
_KUBELETS_OWN = "ContainerStatusUnknown"  # "The container could not be located when the pod was terminated"


def termination_messages(pod: Object) -> Iterator[Quote]:
    """Of each container whose latest ended run failed. `text` is still the whole message."""
    if not (pod.status and pod.metadata and pod.metadata.name):
        return
    for status in (*(pod.status.init_container_statuses or ()), *(pod.status.container_statuses or ())):
        ended = (status.state and status.state.terminated) or (status.last_state and status.last_state.terminated)
        if ended and ended.message and ended.exit_code and ended.reason != _KUBELETS_OWN:
            name, namespace, uid = pod.metadata.name, pod.metadata.namespace, pod.metadata.uid
            yield Quote(name, namespace, status.name or None, "termination", uid, text=ended.message)


def cut_down(message: Quote) -> Quote | None:
    """A short message was written to say why, so it needs no word of complaint: "pool_size is 20x"."""
    text = message.text or ""
    if told := telling_lines(text):
        return replace(message, text=told.text)
    entries = list(entries_backwards(text))
    is_a_log = len(entries) > _MOST_LINES_BY_HAND or any(entry.level for entry in entries)
    if is_a_log or not entries:
        return None
    return replace(message, text=as_quoted("\n".join(entry.text for entry in reversed(entries))))
