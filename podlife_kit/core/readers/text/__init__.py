"""Reads terminal text as people paste it into tickets: tables, describes, events and YAML fragments among prose.

`scanner` finds the blocks and hands each to the parser of its kind. `namespaces` and `block_times` place the blocks,
and `join` and `event_series` make observations of them. The parsers are imported on first use, so that reading a dump
never pays for them.
"""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct

from podlife_kit.core.readers.observations import Listing
from podlife_kit.core.readers.observed import Observation

# Every block has one of these and most logs have none, which spares a dump's thousands of logs the scanner.
_HINTS = (
    r"\s\d{1,3}/\d{1,3}(?:[\s|*]+[A-Z]|\s+\d+[\ssmhdy])",  # the READY column
    r"(?:\s\s|\t|\| )[A-Z][a-z][\w:,-]*+(?:\s\s|\t| \||\r?$)",  # a status or a reason, in a cell of its own
    r"NAME[\s|]+[A-Z]|MESSAGE|No resources found|Used\s+Hard|Generated from|- event for |Ready\S*+ .{0,80} v1\.",
    r"Name:\s+\S++\s+[A-Z][\w ()]{1,20}:|Stat(?:e|us):\s+(?:Run|Wait|Term|Fail|Pend|Succ)|Containers:\s|LastHeartbeatT",
    r"(?:Normal|Warning)[\s|]+[A-Z]|\d[smhd]\s+\d+[smhd]\S*+\s+\d|\d{4}\s+\d+\s+[{a-z]|\d[smhd]\s+[a-z.]+: \d+/",
    r"evicting pod|its progress deadline|rollout to finish|successfully rolled out|Allowed disruptions:|StorageClass:",
    r"\s\d+\s+\d+\s+\d+[smhd]|:\d\d ?(?:-|–|->|to) ?\d\d?:\d\d:",
)


class TextReading(Struct):
    objects: list[Observation]
    now: datetime
    now_how: Literal["observed", "inferred", "assumed"]
    dated: bool  # False: times are true relative to `now`, but are no dates
    listings: set[Listing] = set()
    unused_kinds: set[str] = set()
    unread: list[tuple[int, int, str]] = []  # file, line, reason
    used_files: set[int] = set()  # an event names only one of the files that show it
    unknown_tables: list[tuple[int, int]] = []  # file, line

    @property
    def named_without_namespace(self) -> set[str]:
        subjects = (one.object.involved_object or one.object.metadata for one in self.objects)
        return {one.name for one in subjects if one and one.name and not one.namespace}


def has_kubectl_text(text: str, even_unreadable: bool = False) -> bool:
    """Whether it holds a table, bare rows, a describe or events. YAML and JSON alone do not count."""
    is_decorated = any(mark in text for mark in ("\x1b", "\u00a0", "│", "<br", "&nbsp;"))
    if not (is_decorated or even_unreadable) and not any(re.search(hint, text, re.MULTILINE) for hint in _HINTS):
        return False
    from podlife_kit.core.readers.text.scanner import Scanner

    return any(
        block.objects or block.events or block.is_whole or (even_unreadable and block.has_unread_rows)
        for block in Scanner(0, text, fragments=False)
    )


def read(texts: Sequence[tuple[int, str]], now: datetime | None) -> TextReading:
    """The objects in all (file index, content) pairs, joined. `now` is the capture time, if anyone stated it."""
    from podlife_kit.core.readers.text import block_times, event_series, join, nameless, namespaces
    from podlife_kit.core.readers.text.scanner import Scanner

    scanners = [Scanner(file, content) for file, content in texts]
    blocks = [block for scanner in scanners for block in scanner]
    nameless.identify(blocks)
    namespaces.resolve(blocks)
    time = block_times.settle(blocks, now)
    objects = [*join.observations(blocks), *event_series.observations(blocks)]
    reading = TextReading(objects, time.now, time.how, time.dated)
    for block in blocks:
        reading.listings.update(filter(None, [block.listing]))
        reading.unused_kinds.update(block.unused_kinds)
        reading.unread += [(block.file, line, reason) for line, reason in block.unread]
        reading.unknown_tables += [(block.file, line) for line in block.unknown_tables]
        if block.objects or block.events or block.is_whole:
            reading.used_files.add(block.file)
    reading.unread = sorted(set(reading.unread))
    return reading
