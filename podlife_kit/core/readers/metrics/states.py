"""An object's series as a sequence of states. A series that is silent keeps its value."""

import math
from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from podlife_kit.core.readers.metrics.catalog import DELETION
from podlife_kit.core.readers.metrics.history import Claim, History, Identity, Slot, Value
from podlife_kit.core.readers.metrics.spans import JITTER, Span, joined, missed_from

State = dict[Slot, Value]


class _Moment(NamedTuple):
    """A time at which the state may differ."""

    turn: float  # a little after a scrape whose time is only reckoned, so that what it really showed comes first
    scrape: float
    ended: Slot = ()


def states(history: History, identity: Identity) -> Iterator[tuple[float, State]]:
    """What held from each scrape on that changed something.

    A value stays until its series is proved to have ended, or the object changes in some other way. Then it may be
    out of date, and would make a state that never was, such as a finished pod with a running container.
    """
    runs = [(span, claim) for claim, spans in history.claims[identity].items() for span in joined(spans)]
    lasting = {(DELETION,)} if identity.uid else set()  # a deletion is never taken back
    state: State = {}
    last_said: State = {}
    time = 0.0
    for moment, said in _said_at(_moments(runs, history.shown(identity)), runs):
        has_changed = not said.items() <= last_said.items()
        kept = lasting if has_changed else (state.keys() - {moment.ended}) | lasting
        before, state = state, {slot: value for slot, value in state.items() if slot in kept} | said
        last_said.pop(moment.ended, None)
        last_said |= said
        if state != before:
            time = max(time, moment.scrape)
            yield time, state


def _said_at(moments: list[_Moment], runs: list[tuple[Span, Claim]]) -> Iterator[tuple[_Moment, State]]:
    """What the series that were heard at each moment say."""
    waiting = sorted(runs, key=itemgetter(0), reverse=True)
    holding: list[tuple[Span, Claim]] = []
    for moment in moments:
        while waiting and waiting[-1][0].first <= moment.turn:
            holding.append(waiting.pop())
        holding = [(span, claim) for span, claim in holding if moment.turn <= span.last]
        # Where replicas differ, one of them missed a change, and the newer value counts.
        yield moment, {claim.slot: claim.value for _, claim in holding}


def _moments(runs: list[tuple[Span, Claim]], shown: list[Span]) -> list[_Moment]:
    moments = set()
    by_slot = defaultdict[Slot, list[Span]](list)
    for span, claim in runs:
        by_slot[claim.slot].append(span)
        moments |= {_Moment(span.first, span.first), _reckoned(span.last + span.step, span)}
    for slot, spans in by_slot.items():
        present = joined(spans)
        for span, returns in zip(present, [*(later.first for later in present[1:]), math.inf], strict=True):
            if missed := missed_from(span, shown, returns):
                moments.add(_reckoned(missed, span, ended=slot))
    return sorted(moments)


def _reckoned(scrape: float, span: Span, ended: Slot = ()) -> _Moment:
    return _Moment(scrape + JITTER * span.step, scrape, ended)
