"""Reads terminal text as people paste it into tickets: tables, describes, events and YAML fragments among prose.

`scanner` finds the blocks and hands each to the parser of its kind. `namespaces` and `clock` place the blocks, and
`join` makes objects of them. The parsers are imported on first use, so that reading a dump never pays for them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from podlife_kit.readers.schema import Object

# Every block has one of these, and most logs have none.
_HINTS = (
    r"NAME|Name:\s|Stat(?:e|us):\s|Containers:|Normal|Warning|REASON|Ready|No resources found|forbidden|Generated from"
    r"|\d/\d|\s(?:Running|Pending|Evicted|Failed|Terminating|Completed|Error)|BackOff|Killing|Created|Scheduled"
)


@dataclass
class TextReading:
    objects: list[Object]
    now: datetime
    now_how: Literal["observed", "inferred", "assumed"]
    dated: bool  # False: times are true relative to `now`, but are no dates
    listed: set[str] = field(default_factory=set)  # kinds of which a whole table was seen
    unread: list[tuple[int, int, str]] = field(default_factory=list)  # file, line, reason


def has_kubectl_text(text: str) -> bool:
    """Whether it holds a table, bare rows, a describe or events. YAML and JSON alone do not count."""
    if not re.search(_HINTS, text):
        return False
    from podlife_kit.readers.text.scanner import Scanner

    return any(block.sightings or block.events or block.is_whole for block in Scanner(0, text, fragments=False))


def read(texts: Sequence[tuple[int, str]], now: datetime | None) -> TextReading:
    """The objects in all (file index, content) pairs, joined. `now` is the capture time, if anyone stated it."""
    from podlife_kit.readers.text import clock, join, nameless, namespaces
    from podlife_kit.readers.text.scanner import Scanner

    scanners = [Scanner(file, content) for file, content in texts]
    blocks = [block for scanner in scanners for block in scanner]
    nameless.identify(blocks)
    namespaces.resolve(blocks)
    time = clock.settle(blocks, now)
    listed = {block.kind for block in blocks if block.kind and block.is_whole}
    unread = sorted({(block.file, line, reason) for block in blocks for line, reason in block.unread})
    return TextReading(join.objects(blocks), time.now, time.how, time.dated, listed, unread)
