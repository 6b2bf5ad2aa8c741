"""Pods' lives as people note them down: `web-x7k2p 3:07:22 - 3:07:55`."""

from collections.abc import Sequence
from datetime import datetime

from podlife_kit.common.patterns import regex
from podlife_kit.core.readers.text.blocks import Block, PrintedObject
from podlife_kit.core.readers.text.event_tables import ages_of
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.names import NAME, is_generated
from podlife_kit.core.readers.text.times import Age, parse_stamp

_CLOCK = r"\d{1,2}:\d\d:\d\d"
_SPAN = regex(rf"(?:[-*] )?({NAME}):?\s+({_CLOCK})\s*(?:-|–|->|to)\s*({_CLOCK})[\s,;]*")


def read(lines: Sequence[Line], start: int, block: Block) -> int:
    """Adds the lives on the lines from `start` on to the block, and returns the index after the last."""
    lives: list[tuple[str, int]] = []
    stamps: list[datetime] = []
    while start < len(lines) and not _SPAN.sub("", (line := lines[start]).text or "blank"):
        for name, *times in _SPAN.findall(line.text):
            began, ended = map(parse_stamp, times)
            if began and ended and is_generated(name):
                lives.append((name, line.number))
                stamps += (began, ended)
        start += 1
    ages = ages_of(stamps)
    for (name, number), born, gone in zip(lives, ages[::2], ages[1::2], strict=True):
        for change, ago in (("ADDED", born.low), ("DELETED", gone.low)) if born.low >= gone.low else ():
            life = PrintedObject("Pod", name, number, change=change, before_end_s=ago, is_handwritten=True)
            life.age = Age(born.low - ago)
            block.objects.append(life)
    return start


def starts(text: str) -> bool:
    return bool(_SPAN.match(text))
