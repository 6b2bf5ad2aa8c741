"""Decides when each block was printed. All blocks count as one capture, unless the text proves otherwise."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from podlife_kit.core.kube.schema import UNDATED_NOW
from podlife_kit.core.readers.text import anchors, chains, watches
from podlife_kit.core.readers.text.anchors import Anchor
from podlife_kit.core.readers.text.blocks import Block, Key
from podlife_kit.core.readers.text.chains import Chain
from podlife_kit.core.readers.text.times import Age

_JITTER_S = 2  # dates and ages are cut to the second, and come from different clocks
_LONGEST_S = 300 * 365 * 86400


class Time(NamedTuple):
    now: datetime
    how: Literal["observed", "inferred", "assumed"]
    dated: bool


def settle(blocks: list[Block], stated_now: datetime | None) -> Time:
    """Sets each block's `at`."""
    for block in blocks:
        if block.is_watch and block.objects:
            watches.set_times(block)
        elif block.objects:
            block.stamp = block.objects[-1].stamp or block.stamp
    dates = anchors.Dates(blocks)
    linked = [_ending_at_zero(chain) for chain in chains.build(blocks)]
    floors = [_floor(chain) for chain in linked]
    ends = [_end(chain, dates, floor) for chain, floor in zip(linked, floors, strict=True)]
    latest = max([*filter(None, floors), *(end.earliest for end in ends if end)], default=None)
    # A dump gives only the latest time in it, and the text may prove a later one.
    now = max(filter(None, (stated_now, latest)), default=UNDATED_NOW)

    mentioned: dict[Key, datetime] = {}
    for chain, end in zip(linked, ends, strict=True):
        if end:
            fits_now = end.slack_s >= 0 and 0 <= (now - end.earliest).total_seconds() <= end.slack_s + _JITTER_S
            at = now if fits_now else end.earliest
            _place(chain, at)
            mentioned |= {key: max(at, mentioned.get(key, at)) for key in _keys(chain)}
    for chain, end, floor in zip(linked, ends, floors, strict=True):
        if not end:  # it goes with the dated blocks about the same objects
            at = max((mentioned[key] for key in _keys(chain) if key in mentioned), default=now)
            _place(chain, max(at, floor) if floor and not stated_now else at)

    if stated_now or latest is None:
        return Time(now, "assumed", stated_now is not None)
    is_observed = any(end and end.slack_s < 0 and end.earliest == now for end in ends)
    return Time(now, "observed" if is_observed else "inferred", any(ends) or not any(map(_has_ages, blocks)))


def _ending_at_zero(chain: Chain) -> Chain:
    end = max(chain.values())
    return {block: max(time - end, -_LONGEST_S) for block, time in chain.items()}


def _floor(chain: Chain) -> datetime | None:
    pasts = ((anchors.latest_past(block), time) for block, time in chain.items())
    return max((past - timedelta(seconds=time) for past, time in pasts if past), default=None)


def _end(chain: Chain, dates: anchors.Dates, floor: datetime | None) -> Anchor | None:
    """When a chain's last block was printed: the earliest time that its sharpest anchor and the others allow."""
    found = [
        anchor._replace(earliest=anchor.earliest - timedelta(seconds=time))
        for block, time in chain.items()
        for anchor in dates.anchors(block)
    ]
    if not found:
        return None
    best = min(found)
    if best.slack_s < 0:
        return max(anchor for anchor in found if anchor.slack_s < 0)
    limit = best.earliest + timedelta(seconds=best.slack_s)
    earliest = max(one.earliest for one in found if one.earliest <= limit and one.is_rough == best.is_rough)
    earliest = max(earliest, floor or earliest)
    return Anchor(best.is_rough, max(0, (limit - earliest).total_seconds()), earliest)


def _place(chain: Chain, end: datetime) -> None:
    for block, time in chain.items():
        block.at = end + timedelta(seconds=time)


def _keys(chain: Chain) -> set[Key]:
    keys = {seen.key for block in chain for seen in block.objects if seen.kind != "Node"}
    return keys | {event.key for block in chain for event in block.events if event.name and event.kind != "Node"}


def _has_ages(block: Block) -> bool:
    """Whether it gives a time only as an age. A node's or a quota's own age dates nothing that matters."""
    if any(isinstance(event.last, Age) for event in block.events):
        return True
    return any(seen.overdue or (seen.age and seen.kind == "Pod") for seen in block.objects)
