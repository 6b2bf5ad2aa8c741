"""OpenShift CI's intervals: the files `e2e-events_*.json` and `e2e-timelines_*.json`.

`items` shows what is in them. Some are copies of `events`, and some are steps in the lives of `pods`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec

from podlife_kit.core.kube.schema import Metadata, Object
from podlife_kit.core.readers.files.streams import Readable
from podlife_kit.core.readers.held import Held
from podlife_kit.core.readers.logs.intervals import pods
from podlife_kit.core.readers.logs.intervals.events import event_of
from podlife_kit.core.readers.logs.intervals.items import Interval, Item, interval_of
from podlife_kit.core.readers.objects.json_stream import JsonStream
from podlife_kit.core.readers.objects.lenient import Complain
from podlife_kit.core.readers.observed import FROM_A_LOG, Observation
from podlife_kit.core.readers.sniffing.input_file import InputFile

# The keys that every item has.
_SIGNS = (rb'[{,]\s*"locator"\s*:\s*["{]', rb'[{,]\s*"level"\s*:\s*"', rb'[{,]\s*"from"\s*:')


def matches(head: bytes) -> bool:
    return b'"locator"' in head and all(re.search(sign, head) for sign in _SIGNS) and b'"apiVersion":' not in head[:512]


def read_file(held: Held, file: InputFile) -> None:
    number = file.number
    for batch in read(file.document.stream, file.complain):
        held.observations.take(batch, number)


def read(stream: Readable, complain: Complain) -> Iterator[list[Observation]]:
    """Events as they come, and then each pod's revisions, since a pod's steps are spread over the whole file."""
    steps: dict[tuple[str, str, str], list[Interval]] = defaultdict(list)
    tally: dict[str, Object] = {}
    for batch in JsonStream(stream, Item, partial(_good_items, complain=complain), complain):
        events = []
        for interval in _intervals(batch):
            keys = interval.keys
            if pods.is_step(interval):
                steps[keys.get("namespace", ""), keys["pod"], keys.get("uid", "")].append(interval)
            elif event := event_of(interval, tally):
                events.append(Observation(event, FROM_A_LOG, seen=interval.time))
        if events:
            yield events
    for (namespace, name, uid), of_pod in steps.items():
        yield list(pods.revisions(Metadata(name=name, namespace=namespace or None, uid=uid or None), of_pod))


def _intervals(batch: list[Item]) -> Iterator[Interval]:
    """A small file comes as one Item that holds the others."""
    return filter(None, (interval_of(item) for one in batch for item in one.items or (one,)))


def _good_items(value: Any, complain: Complain) -> list[Item]:
    if isinstance(value, dict) and isinstance(value.get("items"), list):
        return [found for item in value["items"] for found in _good_items(item, complain)]
    try:
        return [msgspec.convert(value, Item)]
    except msgspec.ValidationError as error:
        complain(f"an interval was left out: {error}")
        return []
