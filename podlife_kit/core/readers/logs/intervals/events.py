"""The intervals that are copies of Kubernetes events:

{"locator": "ns/shop pod/web-0 node/n1", "message": "reason/BackOff Back-off pulling image (3 times)", "from": "2024-…"}
"""

import re

from podlife_kit.core.kube import schema
from podlife_kit.core.kube.kinds import WORKLOAD_KINDS
from podlife_kit.core.kube.schema import Metadata, Object, Reference
from podlife_kit.core.readers.logs.intervals.items import Interval, parse_time

# A locator may name a pod, its workload and its node. The event is about the first of these.
_KIND_OF_KEY = {kind.lower(): kind for kind in ("Pod", *WORKLOAD_KINDS, "Node")}


def event_of(interval: Interval, tally: dict[str, Object]) -> Object | None:
    """Each update of an event is an interval of its own, with the count so far. `tally` has the latest of each."""
    about = _subject(interval) if _is_event(interval) else None
    if not about:
        return None
    stated = interval.notes.get("count", "")
    count = int(stated) if re.fullmatch(r"\d{1,9}", stated) else 1
    series = f"{about.namespace}/{about.kind}/{about.name}/{about.field_path}/{interval.reason}/{interval.text}"
    earlier = tally.get(series) if count > 1 else None
    last = parse_time(interval.notes.get("lastTimestamp")) or interval.time
    first = parse_time(interval.notes.get("firstTimestamp")) or (earlier and earlier.first_timestamp) or last
    event = tally[series] = Object(
        kind="Event",
        metadata=Metadata(namespace=about.namespace),
        involved_object=about,
        type="Normal" if interval.level == "Info" else "Warning",
        reason=interval.reason,
        message=interval.text,
        count=count,
        first_timestamp=first,
        last_timestamp=last,
        source=schema.EventSource(host=interval.keys.get("node")),
    )
    return event


def _is_event(interval: Interval) -> bool:
    if not interval.reason or interval.is_constructed:
        return False
    if interval.source:
        return interval.source == "KubeEvent"
    return "uid" not in interval.keys and bool(interval.text)  # older releases state no source


def _subject(interval: Interval) -> Reference | None:
    key = next((key for key in _KIND_OF_KEY if key in interval.keys), None)
    is_of_other_kind = key == "node" and "namespace" in interval.keys  # the node only reported it
    if not key or is_of_other_kind:
        return None
    container = interval.keys.get("container") or interval.notes.get("container")
    return Reference(
        kind=_KIND_OF_KEY[key],
        namespace=interval.keys.get("namespace"),
        name=interval.keys[key],
        field_path=f"spec.containers{{{container}}}" if container else None,
    )
