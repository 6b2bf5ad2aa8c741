"""Places blocks relative to each other: a pod that is 40 s older in one table than in another shows the gap."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from podlife_kit.core.readers.text.blocks import Block, Key, PrintedObject
from podlife_kit.core.readers.text.names import is_generated, is_ordinal, without_hash, without_suffix
from podlife_kit.core.readers.text.times import Age

Chain = dict[Block, float]  # each block's time in seconds, from a zero of the chain's own

_RETYPING_S = 1.0  # the least time between two runs of a command

_Gap = tuple[float, float]  # the least and the most seconds between two blocks


class _Mark(NamedTuple):
    """How old an object was when a block ended."""

    block: Block
    age: Age
    object: PrintedObject | None


def build(blocks: list[Block]) -> list[Chain]:
    """Also marks the pods that are reborn, and the listings that repeat an earlier one."""
    chain_of: dict[Block, Chain] = {}
    latest_marks: dict[Key, _Mark] = {}
    latest_listings: dict[int, Block] = {}
    for block in blocks:
        chain_of[block] = {block: 0.0}
        gaps = _gaps_to_earlier(block, latest_marks)
        if block.kind == "Pod":
            before, latest_listings[block.file] = latest_listings.get(block.file), block
            if before and _is_rerun(block, before):
                block.follows = before
                _link(chain_of, before, block, _choose(gaps.pop(before, []), _least_gap(block, before)))
        for earlier in sorted(gaps, key=lambda one: -len(gaps[one])):  # the more objects they share, the surer
            _link(chain_of, earlier, block, _choose(gaps[earlier], 0.0))
    return list({id(chain): chain for chain in chain_of.values()}.values())


def _gaps_to_earlier(block: Block, latest_marks: dict[Key, _Mark]) -> dict[Block, list[_Gap]]:
    """By each earlier block, the gap that each shared object's two ages allow. Updates `latest_marks`."""
    gaps: dict[Block, list[_Gap]] = defaultdict(list)
    for key, mark in _marks(block):
        earlier, latest_marks[key] = latest_marks.get(key), mark
        if not earlier or earlier.block is block:
            continue
        gap = mark.age.low - earlier.age.high, mark.age.high - earlier.age.low
        if mark.object and earlier.object:
            is_younger = earlier.block.file == block.file and gap[1] < -1
            mark.object.is_reborn |= is_younger and _may_pass_on(earlier.object)
        if not (mark.object and mark.object.is_reborn):
            gaps[earlier.block].append(gap)
    return gaps


def _marks(block: Block) -> Iterator[tuple[Key, _Mark]]:
    """A wall clock of unknown zone counts as one more object, which was born in the year 2000."""
    for one in block.objects:
        if one.age:
            yield one.key, _Mark(block, Age(one.age.low + one.before_end_s, one.age.slack), one)
    if block.stamp and block.stamp.tzinfo is None:
        since = block.stamp - datetime.fromisoformat("2000-01-01")
        yield ("clock", None, str(block.file)), _Mark(block, Age(since.total_seconds()), None)


def _may_pass_on(earlier: PrintedObject) -> bool:
    """Whether another pod may bear its name later: a StatefulSet's does, and a generated name is never used again."""
    name = earlier.name or ""
    return earlier.kind == "Pod" and (is_ordinal(name) or (bool(earlier.printed.deleting) and not is_generated(name)))


def _is_rerun(block: Block, before: Block) -> bool:
    """Whether two pod listings asked the same question, so that a pod missing from the second is gone."""
    if block.is_watch or not _families(before) & _families(block):
        return False
    first, second = before.command, block.command
    if first.verb and second.verb:
        return (first.all_namespaces, first.filters, first.context) == (
            second.all_namespaces,
            second.filters,
            second.context,
        )
    return before.has_header == block.has_header


def _families(block: Block) -> set[tuple[str | None, str]]:
    return {(seen.namespace, without_hash(without_suffix(seen.name or ""))) for seen in block.objects}


def _least_gap(block: Block, before: Block) -> float:
    """A pod that the earlier listing lacks was born after it, unless rows were held back."""
    if before.is_cut or not (before.has_header or before.command.verb):
        return _RETYPING_S
    listed = {seen.key for seen in before.objects}
    ages = [seen.age.low for seen in block.objects if seen.age and (seen.key not in listed or seen.is_reborn)]
    return max([_RETYPING_S, *ages])


def _choose(gaps: list[_Gap], preferred: float) -> float:
    """The gap nearest to the preferred one that all shared objects allow, or else the one the sharpest agree on."""
    if not gaps:
        return preferred
    low, high = max(gap[0] for gap in gaps), min(gap[1] for gap in gaps)
    if low > high:
        width = min(gap[1] - gap[0] for gap in gaps)
        sharpest = sorted(gap for gap in gaps if gap[1] - gap[0] <= width + 0.01)
        low, high = sharpest[len(sharpest) // 2]
    chosen = min(max(preferred, low), high)
    # Within one second, the order of the text decides.
    return min(preferred, 0.5) if abs(chosen) < 0.5 and preferred else chosen


def _link(chain_of: dict[Block, Chain], earlier: Block, block: Block, gap_s: float) -> None:
    kept, moved = chain_of[earlier], chain_of[block]
    if kept is moved:
        return
    shift = kept[earlier] + gap_s - moved[block]
    if len(moved) > len(kept):
        kept, moved, shift = moved, kept, -shift
    for one, time in moved.items():
        kept[one], chain_of[one] = time + shift, kept
