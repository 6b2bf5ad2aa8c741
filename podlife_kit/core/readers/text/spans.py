"""Pods' lives as people note them down.

    - web-x7k2p 3:07:22 - 3:07:55
    - web-9qv4m 3:07:56 -> 3:08:30

Each gives what a watch would have shown: the pod ADDED at the first time, and DELETED at the second.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from podlife_kit.core.readers.text.blocks import Block, PrintedObject
from podlife_kit.core.readers.text.event_tables import ages_of
from podlife_kit.core.readers.text.lines import Line
from podlife_kit.core.readers.text.names import NAME, is_generated
from podlife_kit.core.readers.text.times import Age, parse_stamp

_CLOCK = r"\d{1,2}:\d\d:\d\d"
_SPAN = re.compile(rf"(?:[-*] )?({NAME}):?\s+({_CLOCK})\s*(?:-|–|->|to)\s*({_CLOCK})[\s,;]*")


class _Life(NamedTuple):
    name: str
    line: int
    began: datetime
    ended: datetime


def read(lines: Sequence[Line], start: int, block: Block) -> int:
    """Adds the lives on the lines from `start` on to the block, and returns the index after the last."""
    end = start
    while end < len(lines) and _holds_only_spans(lines[end].text):
        end += 1
    lives = [life for line in lines[start:end] for life in _lives(line)]
    ages = ages_of([time for life in lives for time in (life.began, life.ended)])
    for life, began, ended in zip(lives, ages[::2], ages[1::2], strict=True):
        if began.low >= ended.low:
            block.objects += [_change(life, "ADDED", began, began), _change(life, "DELETED", began, ended)]
    return end


def _holds_only_spans(text: str) -> bool:
    return bool(_SPAN.match(text)) and not _SPAN.sub("", text)


def _lives(line: Line) -> Iterator[_Life]:
    """Only a generated name shows that a pod is meant."""
    for name, *times in _SPAN.findall(line.text):
        began, ended = map(parse_stamp, times)
        if began and ended and is_generated(name):
            yield _Life(name, line.number, began, ended)


def _change(life: _Life, change: str, began: Age, at: Age) -> PrintedObject:
    """`began` and `at` count back from the last time in the block."""
    age = Age(began.low - at.low)
    return PrintedObject("Pod", life.name, life.line, age=age, change=change, before_end_s=at.low, is_handwritten=True)
