"""What is done with each bug of a hunt: it is shrunk, and tried on both builds unless they showed it alike."""

import logging
import math
import threading
import time
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.experiments.kubectl import Cancelled
from podlife_kit.testbed.hunt.documents import Document, with_pods
from podlife_kit.testbed.hunt.findings import Bug
from podlife_kit.testbed.hunt.shrinking import NeverAppeared, Shrinker, TryAll
from podlife_kit.testbed.hunt.trials import Trial, try_all

_log = logging.getLogger(__name__)

_RETRIES = 4
_REPEATS = 8
_PODS_PER_REPEAT = 3
_BY_CHANCE = 0.025  # 5 of 8 against 0 of 8 is the least that counts as a difference.


@dataclass(frozen=True)
class Lead:
    """A bug, and the scenarios of some pods that showed it, the simplest first."""

    bug: Bug
    documents: list[Document]
    tried_on: dict[str, int]  # how many pods each build was given


def follow_up(lead: Lead, seconds: float, jobs: int | None = None, cancelled: threading.Event | None = None) -> Lead:
    """Gives the lead with what was learnt, also if it is `cancelled`. Its first document is then the one to keep."""
    trying = partial(try_all, file=Path(lead.bug.scenario), jobs=jobs, cancelled=cancelled)
    try:
        lead = _shrunk(lead, seconds, trying) if seconds else lead
        return _compared(lead, trying) if len(lead.bug.pods_on) > 1 else lead
    except Cancelled:
        return lead
    except PodlifeError as error:
        return noted(lead, str(error))


def noted(lead: Lead, note: str) -> Lead:
    return replace(lead, bug=replace(lead.bug, note=note))


def _shrunk(lead: Lead, seconds: float, trying: TryAll) -> Lead:
    until = time.monotonic() + seconds
    shrinker = Shrinker(_surest(lead, trying), trying, until - time.monotonic())
    try:
        shrunk = shrinker.run()
    except Cancelled:
        return noted(replace(lead, documents=[shrinker.best]), "Its shrink was stopped.")
    except NeverAppeared as error:
        return noted(lead, f"It was not shrunk. Its pods were tried again by themselves: {error}")
    bug = replace(lead.bug, is_shrunk=True, appeared=(shrunk.k, shrunk.n), needs=shrunk.needs, control=shrunk.control)
    return replace(lead, bug=bug, documents=[shrunk.document])


def _surest(lead: Lead, trying: TryAll) -> Document:
    """The pod that shows the bug most often by itself. Some showed it only by chance, or because the node was busy."""
    documents = lead.documents
    if len(documents) == 1:
        return documents[0]
    _log.info("%s: trying %d of its pods again", lead.bug.name, len(documents))
    answers = iter(trying([Trial(document) for document in documents for _ in range(_RETRIES)]))
    shown = [sum(bool(answer.appeared) for answer in islice(answers, _RETRIES)) for _ in documents]
    return documents[shown.index(max(shown))]


def _compared(lead: Lead, trying: TryAll) -> Lead:
    bug = lead.bug
    in_the_rounds = [(pods, lead.tried_on[build]) for build, pods in bug.pods_on.items()]
    if differs(*in_the_rounds) is False:
        return replace(lead, bug=replace(bug, differs=False))
    _log.info("%s: repeating it on %s", bug.name, " and ".join(bug.pods_on))
    document = with_pods(lead.documents[0], _PODS_PER_REPEAT) or lead.documents[0]
    trials = [Trial(document | {"kubernetes": build}) for build in bug.pods_on for _ in range(_REPEATS)]
    told: dict[str, list[bool]] = {build: [] for build in bug.pods_on}
    answers = trying(trials)
    for trial, answer in zip(trials, answers, strict=True):
        if answer.appeared is not None:
            told[trial.document["kubernetes"]].append(answer.appeared)
    if untold := [build for build, appeared in told.items() if not appeared]:
        why = next((answer.error for answer in answers if answer.error), "none of them could tell")
        raise PodlifeError(f"Its repeats on {untold[0]} failed: {why}")
    repeats = {build: (sum(appeared), len(appeared)) for build, appeared in told.items()}
    return replace(lead, bug=replace(bug, repeats=repeats, differs=differs(*repeats.values())))


def differs(one: tuple[int, int], other: tuple[int, int]) -> bool | None:
    """Of two counts, each k of n, by Fisher's exact test. None where they neither differ nor both show the bug.

    >>> differs((8, 8), (0, 8)), differs((5, 8), (3, 8)), differs((2, 8), (0, 8))
    (True, False, None)
    """
    (k, n), (other_k, other_n) = sorted((one, other), key=lambda count: count[0] / max(count[1], 1), reverse=True)
    shown = k + other_k
    as_lopsided = sum(math.comb(n, i) * math.comb(other_n, shown - i) for i in range(k, min(n, shown) + 1))
    if as_lopsided / math.comb(n + other_n, shown) < _BY_CHANCE:
        return True
    return False if k and other_k else None
