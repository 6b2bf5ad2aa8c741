"""Spans of scrapes, and the rule by which an absence counts."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

MISSED = 1.5  # so many steps between two samples mean that a scrape lacked the series
JITTER = 0.25  # of a step: scrapes are never quite on time
# Thanos follows one replica for each series. When that one misses a scrape, it skips up to two of the other's as well.
SCRAPES_TO_BE_SURE = 3


class Span(NamedTuple):
    """From one scrape to another, with none missing."""

    first: float
    last: float
    step: float


def joined(spans: Iterable[Span]) -> list[Span]:
    whole: list[Span] = []
    for span in sorted(spans):
        if not whole or span.first - whole[-1].last > MISSED * max(span.step, whole[-1].step):
            whole.append(span)
        elif span.last > whole[-1].last:
            whole[-1] = Span(whole[-1].first, span.last, span.step)
    return whole


def missed_from(shown: Span, witness: Sequence[Span], returns: float = math.inf) -> float | None:
    """The first scrape that lacks a thing, if enough scrapes lack it to say that it has ended.

    Only scrapes that would have shown it count: those of the `witness`, whose spans are joined. The witness of a
    series is its object, and that of an object is the others of its kind. `returns` is when it is next shown.
    """
    due, lacking, first_miss = shown.last + shown.step, 0, None
    start = bisect_right(witness, due - JITTER * shown.step, key=attrgetter("last"))
    for awake in witness[start : start + SCRAPES_TO_BE_SURE]:
        first, last = max(awake.first, due), min(awake.last, returns - shown.step)
        lacking += max(0, 1 + math.floor((last - first) / awake.step + JITTER))
        first_miss = first_miss or first
    return first_miss if lacking >= SCRAPES_TO_BE_SURE else None
