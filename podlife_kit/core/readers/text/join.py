"""Joins the blocks: a pod in a table and in a describe is one pod, and an event in both is one event."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from podlife_kit.core.kube.schema import EventSource, Metadata, Object, Reference
from podlife_kit.core.readers.observed import Observation, Shows
from podlife_kit.core.readers.text import histories
from podlife_kit.core.readers.text.blocks import Block, Key, PrintedEvent
from podlife_kit.core.readers.text.histories import View
from podlife_kit.core.readers.text.times import Age, resolve

_SAME_TIME_S = 90  # the commands of one capture are typed one after another


def objects(blocks: list[Block]) -> list[Observation]:
    views: dict[Key, list[View]] = defaultdict(list)
    for block in blocks:
        for seen in block.objects:
            views[seen.key].append(View(seen, block, block.time_of(seen)))
    followed, missed = _repeated_listings(blocks)
    found = [one for key, own in views.items() for one in histories.revisions(own, missed.get(key), key in followed)]
    return found + sorted(_events(blocks), key=lambda event: (event.file or 0, event.line or 0))


def _repeated_listings(blocks: list[Block]) -> tuple[set[Key], dict[Key, datetime]]:
    """The pods in listings that were run again with another result, and when each was first missing for good."""
    followed, missed = set[Key](), dict[Key, datetime]()
    for block in blocks:
        now = {seen.key: seen for seen in block.objects}
        for key in now:
            missed.pop(key, None)
        if not block.follows:
            continue
        before = {seen.key: seen for seen in block.follows.objects}
        if _summary(block) == _summary(block.follows):
            block.follows = None
            continue
        followed |= now.keys() | before.keys()
        # A filter such as `grep Running` drops a pod that still exists; a person who trims a listing does too.
        filters = block.command.filters
        is_complete = (
            not block.is_cut and filters.islower() == bool(filters) and (block.has_header or block.command.verb)
        )
        for key in before.keys() - now.keys():
            if block.at > block.follows.at and (is_complete or (before[key].printed.deleting and not block.is_cut)):
                missed[key] = block.at
    return followed, missed


def _summary(block: Block) -> set[tuple[Key, str | None, int | None, bool]]:
    return {(seen.key, seen.printed.status, seen.ready_count, seen.is_reborn) for seen in block.objects}


def _events(blocks: list[Block]) -> Iterator[Observation]:
    same: dict[tuple[Key, str, str], dict[Block, list[PrintedEvent]]] = defaultdict(lambda: defaultdict(list))
    for block in blocks:
        for event in block.events:
            same[event.key, event.reason, " ".join(event.message.split())][block].append(event)
    for by_block in same.values():
        # The block that counts most occurrences speaks for the span that it covers.
        ranked = sorted(by_block.items(), key=lambda item: (-sum(one.count for one in item[1]), _slack(item[1][-1])))
        start = end = None
        for rank, (block, rows) in enumerate(ranked):
            fresh = [
                _event(row, block)
                for row in _without_updates(rows)
                if rank == 0 or _is_outside(row, block, start, end, _slack(ranked[0][1][-1]))
            ]
            times = [time for one in fresh for time in (one.object.first_timestamp, one.object.last_timestamp) if time]
            times += filter(None, (start, end))
            start, end = min(times, default=None), max(times, default=None)
            yield from fresh


def _without_updates(rows: list[PrintedEvent]) -> list[PrintedEvent]:
    """A watch prints an event again each time that its count rises by one."""
    following = [*rows[1:], None]
    return [row for row, after in zip(rows, following, strict=True) if not after or after.count != row.count + 1]


def _is_outside(row: PrintedEvent, block: Block, start: datetime | None, end: datetime | None, slack_s: float) -> bool:
    last = resolve(row.last, block.at)
    if not last or not start or not end:
        return False
    margin = timedelta(seconds=_SAME_TIME_S + slack_s + _slack(row))
    # A row that counts several is the same event, seen at another time.
    return row.count == 1 and not start - margin <= last <= end + margin


def _slack(event: PrintedEvent) -> float:
    return event.last.slack if isinstance(event.last, Age) else 0


def _event(row: PrintedEvent, block: Block) -> Observation:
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
