"""Works out when each block was printed. All blocks count as one capture, unless the text proves otherwise.

`chains` links the blocks whose ages show how far apart they are. `anchors` dates a chain where the text gives one
moment both as a date and as an age. A chain without an anchor ends at the time of capture.
"""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from podlife_kit.core.kube.schema import UNDATED_NOW
from podlife_kit.core.readers.text import anchors, chains, watches
from podlife_kit.core.readers.text.anchors import Anchor
from podlife_kit.core.readers.text.blocks import Block, Key
from podlife_kit.core.readers.text.chains import Chain
from podlife_kit.core.readers.text.times import Age

_JITTER_S = 2  # dates and ages are cut to the second, and come from different clocks
_LONGEST_S = 300 * 365 * 86400  # an absurd age must not take a time out of Python's range


class TextTime(NamedTuple):
    """The time of capture, as far as the text tells it."""

    now: datetime
    how: Literal["observed", "inferred", "assumed"]
    dated: bool


class _Bounded(NamedTuple):
    """A chain, and what is known of when its last block was printed."""

    chain: Chain
    floor: datetime | None  # not before this
    end: Anchor | None


def settle(blocks: list[Block], known_now: datetime | None) -> TextTime:
    """Sets each block's `at`. `known_now` is the time of capture, if the user or another source gives it."""
    for block in blocks:
        _time_rows(block)
    dates = anchors.Dates(blocks)
    bounded = [_bounded(_ending_at_zero(chain), dates) for chain in chains.build(blocks)]
    proved = _latest_proved(bounded)
    # A dump gives only the latest time in it, and the text may prove a later one.
    now = max(filter(None, (known_now, proved)), default=UNDATED_NOW)
    last_mentions = _place_anchored(bounded, now)
    for one in bounded:
        if not one.end:
            _place_unanchored(one, last_mentions, now, may_move_later=not known_now)
    if known_now or not proved:
        return TextTime(now, "assumed", dated=known_now is not None)
    return _told_by_the_text(now, bounded, blocks)


def _time_rows(block: Block) -> None:
    if block.is_watch and block.objects:
        watches.set_times(block)
    elif block.objects:
        block.stamp = block.objects[-1].stamp or block.stamp


def _bounded(chain: Chain, dates: anchors.Dates) -> _Bounded:
    floor = _floor(chain)
    return _Bounded(chain, floor, _end(chain, dates, floor))


def _latest_proved(bounded: list[_Bounded]) -> datetime | None:
    times = [time for one in bounded for time in (one.floor, one.end.earliest if one.end else None) if time]
    return max(times, default=None)


def _place_anchored(bounded: list[_Bounded], now: datetime) -> dict[Key, datetime]:
    """Each ends at `now` if its anchor allows that. Returns when each object was last mentioned in them."""
    last_mentions: dict[Key, datetime] = {}
    for chain, _, end in bounded:
        if end:
            fits_now = not _is_a_stamp(end) and 0 <= (now - end.earliest).total_seconds() <= end.slack_s + _JITTER_S
            at = now if fits_now else end.earliest
            _place(chain, at)
            last_mentions |= {key: max(at, last_mentions.get(key, at)) for key in _keys(chain)}
    return last_mentions


def _place_unanchored(one: _Bounded, last_mentions: dict[Key, datetime], now: datetime, may_move_later: bool) -> None:
    """It goes with the dated blocks about the same objects, if there are any."""
    at = max((last_mentions[key] for key in _keys(one.chain) if key in last_mentions), default=now)
    _place(one.chain, max(at, one.floor) if one.floor and may_move_later else at)


def _told_by_the_text(now: datetime, bounded: list[_Bounded], blocks: list[Block]) -> TextTime:
    """Dates beside ages that no anchor ties to them do not make those ages dates."""
    ends = [one.end for one in bounded if one.end]
    is_observed = any(_is_a_stamp(end) and end.earliest == now for end in ends)
    return TextTime(now, "observed" if is_observed else "inferred", bool(ends) or not any(map(_has_ages, blocks)))


def _is_a_stamp(anchor: Anchor) -> bool:
    """The text states the time itself, as the output of `date` does."""
    return anchor.slack_s < 0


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
    if _is_a_stamp(best):
        return max(filter(_is_a_stamp, found))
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
