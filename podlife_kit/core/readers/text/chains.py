"""Places blocks relative to each other: a pod that is 40 s older in one table than in another shows the gap."""

from collections import defaultdict
from datetime import datetime

from podlife_kit.core.readers.text.blocks import Block, Key, PrintedObject
from podlife_kit.core.readers.text.names import is_generated, is_ordinal, without_hash, without_suffix
from podlife_kit.core.readers.text.times import Age

Chain = dict[Block, float]  # each block's time in seconds, from a zero of the chain's own

_RETYPING_S = 1.0  # the least time between two runs of a command


def build(blocks: list[Block]) -> list[Chain]:
    chain_of: dict[Block, Chain] = {}
    latest: dict[Key, tuple[Block, Age, PrintedObject | None]] = {}
    listings: dict[int, Block] = {}
    for block in blocks:
        gaps: dict[Block, list[tuple[float, float]]] = defaultdict(list)
        marks = _marks(block)
        for key, age, seen in marks:
            earlier, earlier_age, earlier_seen = latest.get(key, (block, age, seen))
            gap = age.low - earlier_age.high, age.high - earlier_age.low
            if seen and earlier_seen and earlier is not block:
                seen.is_reborn |= earlier.file == block.file and gap[1] < -1 and _may_pass_on(earlier_seen)
            if earlier is not block and not (seen and seen.is_reborn):
                gaps[earlier].append(gap)
            latest[key] = block, age, seen
        least = None
        if block.kind == "Pod":
            if (before := listings.get(block.file)) and _is_rerun(block, before):
                block.follows, least = before, _least_gap(block, before)
                gaps.setdefault(before, [])
            listings[block.file] = block
        chain_of[block] = {block: 0.0}
        for earlier in sorted(gaps, key=lambda one: (one is not block.follows, -len(gaps[one]))):
            gap_s = _choose(gaps[earlier], least if earlier is block.follows and least else 0.0)
            _link(chain_of, earlier, block, gap_s)
    return list({id(chain): chain for chain in chain_of.values()}.values())


def _marks(block: Block) -> list[tuple[Key, Age, PrintedObject | None]]:
    """How old each object was when the block ended. A wall clock of unknown zone is one more such object."""
    marks: list[tuple[Key, Age, PrintedObject | None]] = [
        (seen.key, Age(seen.age.low + seen.before_end_s, seen.age.slack), seen) for seen in block.objects if seen.age
    ]
    if block.stamp and block.stamp.tzinfo is None:
        since = block.stamp - datetime.fromisoformat("2000-01-01")
        marks.append((("clock", None, str(block.file)), Age(since.total_seconds()), None))
    return marks


def _may_pass_on(earlier: PrintedObject) -> bool:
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


def _choose(gaps: list[tuple[float, float]], preferred: float) -> float:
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
