"""Who was awake to say that an object is gone: an exporter that had shown it, while it showed others of its kind.

Another kind is no witness, since a restarted exporter serves each kind only once it has listed it. Nor is another
shard. A replica or a successor is, and is known by having shown some of the same objects.
"""

from collections import Counter, defaultdict

from podlife_kit.core.readers.metrics.catalog import PHASE
from podlife_kit.core.readers.metrics.history import Exporter, History, Identity
from podlife_kit.core.readers.metrics.spans import Span, joined


def roll_calls(history: History) -> dict[str, str]:
    """For each kind, a metric that all its objects have. People drop many, so it is the one that most are seen in."""
    counts = defaultdict[str, Counter[str]](Counter)
    for identity, claims in history.claims.items():
        if identity.kind != "Pod":
            counts[identity.kind].update({claim.slot[0] for claim in claims})
    return {"Pod": PHASE} | {kind: max(sorted(own), key=own.__getitem__) for kind, own in counts.items()}


def witnesses(history: History) -> dict[Identity, list[Span]]:
    """For each object, the scrapes that would have shown it."""
    awake = _awake(history)
    shown_by = defaultdict[tuple[str, frozenset[Exporter]], list[Identity]](list)
    for identity, claims in history.claims.items():
        shown_by[identity.kind, frozenset(claim.exporter for claim in claims)].append(identity)
    peers = defaultdict[tuple[str, Exporter], set[Exporter]](set)
    for kind, exporters in shown_by:
        for exporter in exporters:
            peers[kind, exporter] |= exporters
    found: dict[Identity, list[Span]] = {}
    for (kind, exporters), identities in shown_by.items():
        able = {peer for exporter in exporters for peer in peers[kind, exporter]}
        found |= dict.fromkeys(identities, joined(span for peer in able for span in awake[kind, peer]))
    return found


def _awake(history: History) -> dict[tuple[str, Exporter], set[Span]]:
    """When each exporter showed any object of each kind."""
    roll_call = roll_calls(history)
    awake = defaultdict[tuple[str, Exporter], set[Span]](set, {key: set(own) for key, own in history.elsewhere.items()})
    for identity, claims in history.claims.items():
        for claim, spans in claims.items():
            if claim.slot[0] == roll_call[identity.kind]:
                awake[identity.kind, claim.exporter].update(spans)
    return awake
