"""What `kubectl drain` and `kubectl rollout status` print.

    evicting pod shop/web-0
    error when evicting pods/"web-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate ...
    pod/web-0 evicted
    error: deployment "api" exceeded its progress deadline

The drain gives the events PodEvictionRefused and PodEvictionRequested, each with how often its line stands there.
The last line gives the Deployment api, with its condition Progressing.
"""

import re
from collections.abc import Sequence

from podlife_kit.core.kube.schema import Condition
from podlife_kit.core.readers.text.blocks import Block, PrintedEvent, PrintedObject
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.names import MASKED_NAME, NAMESPACE

_REFUSED = re.compile(
    rf'error when evicting pods?[ /]"({MASKED_NAME})"(?: -n "({NAMESPACE})")? \(will retry after \w+\): ?(.*)'
)
_EVICTING = re.compile(rf'evicting pod "?(?:({NAMESPACE})/)?({MASKED_NAME})"?$')
_EVICTED = re.compile(rf"pod/({MASKED_NAME}) evicted$")
_ROLLOUT = re.compile(
    rf'(?:error: |Waiting for )?deployment "({MASKED_NAME})" (exceeded its progress|successfully|rollout to finish)'
)
# The status and the reason of the condition Progressing, from which kubectl words each line.
_PROGRESS = {
    "exceeded its progress": ("False", "ProgressDeadlineExceeded"),
    "successfully": ("True", "NewReplicaSetAvailable"),
    "rollout to finish": ("True", "ReplicaSetUpdated"),
}


def read(lines: Sequence[Line], start: int, block: Block) -> int:
    """Adds the lines of either from `start` on to the block, and returns the index after them."""
    namespaces: dict[str, str | None] = {}
    events: dict[tuple[str, str], PrintedEvent] = {}
    rollouts: dict[str, PrintedObject] = {}

    def count(line: Line, reason: str, message: str, pod: str, namespace: str | None = None) -> None:
        event = PrintedEvent(
            line.number, reason, message, "Normal", "Pod", namespace or namespaces.get(pod), pod, count=0
        )
        events.setdefault((reason, pod), event).count += 1

    end = start
    while end < len(lines):
        line = lines[end]
        if found := _EVICTING.match(line.text):
            namespaces[found[2]] = found[1]
        elif found := _REFUSED.search(line.text):
            count(line, "PodEvictionRefused", found[3] or "Eviction refused", found[1], found[2])
        elif found := _EVICTED.match(line.text):
            count(line, "PodEvictionRequested", "Eviction requested by kubectl drain", found[1])
        elif found := _ROLLOUT.match(line.text):
            seen = rollouts[found[1]] = PrintedObject("Deployment", found[1], line.number, "fragment")
            seen.status.conditions = [Condition("Progressing", *_PROGRESS[found[2]])]
        elif not (events and line.text.startswith("Cannot evict pod")):  # the message, on a line of its own
            break
        end += 1
    block.events += events.values()
    block.objects += rollouts.values()
    return end
