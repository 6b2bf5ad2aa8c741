"""A History as observations: each object's revisions, what was listed, and the gaps."""

from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.kube.kinds import KINDS, WORKLOAD_KINDS
from podlife_kit.core.readers.metrics import others, pods
from podlife_kit.core.readers.metrics.catalog import DELETION, FILLS, METRICS, PHASE
from podlife_kit.core.readers.metrics.facts import Facts, at
from podlife_kit.core.readers.metrics.history import History, Identity
from podlife_kit.core.readers.metrics.spans import MISSED, SCRAPES_TO_BE_SURE, Span, joined, missed_from
from podlife_kit.core.readers.metrics.states import states
from podlife_kit.core.readers.metrics.witnesses import witnesses
from podlife_kit.core.readers.observations import Gap, Listing, Observations
from podlife_kit.core.readers.observed import Observation, Shows

SILENT = "kube-state-metrics was not scraped"
_PARTLY_SILENT = "kube-state-metrics showed only some of them, or none"


class _Presence(NamedTuple):
    """What is known of an object's being there."""

    last_shown: Span
    missed: float | None  # the first scrape without it, if it is proved to be gone
    silences: list[Span]  # in which it was neither shown nor known to be gone


def observe(history: History, observations: Observations, file: int, namespace: str | None = None) -> Span:
    """`namespace` is the one that was asked for, or EVERYWHERE, where that is known. Returns the span of the data."""
    if not any(identity.kind == "Pod" and history.shown(identity) for identity in history.claims):
        raise PodlifeError(f"{history.name}: holds no samples of {PHASE}, without which no pod's life is known.")
    heard = history.heard()
    whole = Span(heard[0].first, heard[-1].last, max(span.step for span in heard))
    source = observations.files[file]
    source.watched_from, source.taken_from, source.taken_to = at(whole.first), at(whole.last), at(whole.last)
    parts = {whole.last: file}
    silences = defaultdict[str, set[Span]](set)
    for identity, witness in witnesses(history).items():
        presence = _presence(history, identity, witness, whole.last)
        if not presence:
            continue
        # An object is known only until it was last shown, so those that fell silent early are dated apart.
        known_until = whole.last if presence.missed else presence.last_shown.last
        if known_until not in parts:
            part = parts[known_until] = observations.open_part(file)
            observations.files[part].taken_from = observations.files[part].taken_to = at(known_until)
        observations.take(_revisions(history, identity, presence, heard[0]), parts[known_until])
        silences[identity.kind].update(presence.silences)
    observations.gaps += _gaps(heard, silences)
    observations.unkept_columns |= _unkept_columns(history, silences.keys())
    observations.listings |= {
        Listing(kind, part, namespace, True, True, round(whole.step, 1)) for kind in silences for part in parts.values()
    }
    return whole


def _unkept_columns(history: History, kinds: Container[str]) -> set[str]:
    """Those that a metric would fill which the server has dropped."""
    return {FILLS[name] for name in FILLS.keys() - history.metrics if METRICS[name].kind in kinds}


def _presence(history: History, identity: Identity, witness: list[Span], end: float) -> _Presence | None:
    if not (shown := history.shown(identity)):
        return None
    # No pod comes back, so it was there all along. An object that has only a name may have been made anew.
    silences = [
        Span(earlier.last, later.first, 0)
        for earlier, later in pairwise(shown)
        if identity.uid or not missed_from(earlier, witness, later.first)
    ]
    last, missed = shown[-1], missed_from(history.mentioned(identity)[-1], witness)
    # Any live cluster has just lost a pod, and its last few scrapes cannot prove that yet. That is no gap.
    allowed_s = last.step * (MISSED if missed else SCRAPES_TO_BE_SURE)
    if (missed or end) - last.last > allowed_s:
        silences.append(Span(last.last, missed or end, 0))
    return _Presence(last, missed, silences)


def _gaps(heard: list[Span], silences: dict[str, set[Span]]) -> list[Gap]:
    """Those of the whole source, and those of one kind that go beyond them."""
    of_all = {Span(earlier.last, later.first, 0) for earlier, later in pairwise(heard)}
    return [Gap(None, at(span.first), at(span.last), SILENT) for span in of_all] + [
        Gap(kind, at(span.first), at(span.last), _PARTLY_SILENT)
        for kind, spans in silences.items()
        for span in joined(spans - of_all)
    ]


def _revisions(history: History, identity: Identity, presence: _Presence, opening: Span) -> Iterator[Observation]:
    is_pod, facts, starts = identity.kind == "Pod", Facts(identity.kind), pods.Starts()
    # Where no pod was ever seen being deleted, the metric may have been dropped.
    shows = Shows(form="metrics", times_from="samples", deletion=DELETION in history.metrics and bool(identity.uid))

    def revision(change: str, time: float, is_listed: bool) -> Observation:
        found = pods.pod(facts, starts) if is_pod else others.shaped(identity.kind, facts)
        assert found.metadata
        found.metadata.name, found.metadata.namespace = identity.name, identity.namespace or None
        found.metadata.uid, found.metadata.creation_timestamp = identity.uid or None, facts.time("created")
        found.kind, found.api_version = identity.kind, KINDS[identity.kind].api_version
        # No metric dates a change of a workload's counts, so the scrape that shows it does.
        changed = facts.seen if identity.kind in WORKLOAD_KINDS else None
        return Observation(found, shows, seen=at(time), change=change, relisted=is_listed, changed=changed)

    change = "ADDED"
    for time, state in states(history, identity):
        if (PHASE,) in state if is_pod else state:
            facts.advance(time, state)
            yield revision(change, time, change == "ADDED" and time < opening.first + opening.step / 2)
            change = "MODIFIED"
    if presence.missed:
        # It went between two scrapes. The end that accuses least is early for a slow stop, and late for a short life.
        last = presence.last_shown
        went_unseen = presence.missed - last.last > MISSED * last.step
        yield revision("DELETED", last.last if facts.time("deletion_timestamp") else presence.missed, went_unseen)
