"""Turns the blocks' events into observations. An event in a table and in a describe is one event."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from podlife_kit.core.kube.schema import EventSource, Metadata, Object, Reference
from podlife_kit.core.readers.observed import Observation, Shows
from podlife_kit.core.readers.text.blocks import Block, Key, PrintedEvent
from podlife_kit.core.readers.text.times import Age, resolve

_SAME_TIME_S = 90  # the commands of one capture are typed one after another

_Series = dict[Block, list[PrintedEvent]]  # the rows with one object, reason and message, by the block that has them


def observations(blocks: list[Block]) -> list[Observation]:
    same: dict[tuple[Key, str, str], _Series] = defaultdict(lambda: defaultdict(list))
    for block in blocks:
        for event in block.events:
            same[event.key, event.reason, " ".join(event.message.split())][block].append(event)
    found = (one for series in same.values() for one in _counted_once(series))
    return sorted(found, key=lambda one: (one.file, one.line))


def _counted_once(series: _Series) -> Iterator[Observation]:
    """The block that counts most occurrences speaks for the span that it covers. Others add what lies outside it."""
    ranked = sorted(series, key=lambda block: (-sum(row.count for row in series[block]), _slack_s(series[block][-1])))
    best_slack_s = _slack_s(series[ranked[0]][-1])
    covered: list[datetime] = []
    for block in ranked:
        rows = _without_updates(series[block])
        if block is not ranked[0]:
            rows = [row for row in rows if _is_outside(row, block, covered, best_slack_s)]
        found = [_observation(row, block) for row in rows]
        covered = _span(covered, found)
        yield from found


def _span(times: list[datetime], events: list[Observation]) -> list[datetime]:
    """The first and the last of all these times, or nothing."""
    times = times + [time for one in events for time in (one.object.first_timestamp, one.object.last_timestamp) if time]
    return [min(times), max(times)] if times else []


def _without_updates(rows: list[PrintedEvent]) -> list[PrintedEvent]:
    """A watch prints an event again each time that its count rises by one."""
    return [*(row for row, after in pairwise(rows) if after.count != row.count + 1), rows[-1]]


def _is_outside(row: PrintedEvent, block: Block, span: list[datetime], span_slack_s: float) -> bool:
    last = resolve(row.last, block.at)
    # A row that counts several is the same event, seen at another time.
    if not last or not span or row.count != 1:
        return False
    margin = timedelta(seconds=_SAME_TIME_S + span_slack_s + _slack_s(row))
    return not span[0] - margin <= last <= span[1] + margin


def _slack_s(event: PrintedEvent) -> float:
    return event.last.slack if isinstance(event.last, Age) else 0


def _observation(row: PrintedEvent, block: Block) -> Observation:
    last = resolve(row.last, block.at)
    first = resolve(row.first, block.at) or last
    event = Object(
        kind="Event",
        metadata=Metadata(namespace=row.namespace),
        involved_object=Reference(kind=row.kind, namespace=row.namespace, name=row.name, field_path=row.field_path),
        type=row.type,
        reason=row.reason,
        message=row.message,
        count=row.count,
        first_timestamp=min(first, last) if first and last else first,
        last_timestamp=last,
        source=EventSource(row.component, row.host) if row.component else None,
    )
    # A plain `get events` table prints neither a count nor a first time, so a count of 1 may stand for any.
    shows = Shows(form="text", times_from="ages", count=row.count > 1)
    return Observation(event, shows, block.file, row.line, block.at)
