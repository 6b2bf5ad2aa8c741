"""Refuses the metrics of several clusters, whose nodes and workloads of one name would hide one another.

Any label may tell clusters apart, and replicas and shards have labels of their own too. So the objects decide.
"""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.readers.metrics.catalog import PHASE, POD_INFO
from podlife_kit.core.readers.metrics.history import Claim, Exporter, History, Identity
from podlife_kit.core.readers.metrics.spans import Span

Name = tuple[str, str, str]  # kind, namespace and name

_NAMES_A_CLUSTER = re.compile(r"_id|(?:\w+_)?cluster(?:_?(?:name|id|uid))?", re.IGNORECASE)
_NAMES_A_PROCESS = re.compile(r"(?:\w+_)?(?:instance|pod|pod_name|replica|shard)(?:_\w*)?", re.IGNORECASE)
_MOST_SHOWN = 8


@dataclass(eq=False)
class _Census:
    """What an exporter showed, or all those that were found to be of one cluster."""

    exporters: set[Exporter] = field(default_factory=set)
    sites: set[Exporter] = field(default_factory=set)  # their labels, less those that name a process
    pod_uids: set[str] = field(default_factory=set)
    nodes: set[Name] = field(default_factory=set)
    namespaced: set[Name] = field(default_factory=set)
    referred_to: set[Name] = field(default_factory=set)  # its pods' nodes and owners
    first: float = math.inf
    last: float = 0

    def note(self, identity: Identity, claim: Claim, spans: list[Span]) -> None:
        (self.nodes if identity.kind == "Node" else self.namespaced).add(identity[:3])
        self.first, self.last = min(self.first, min(spans).first), max(self.last, max(spans).last)
        if identity.uid:
            self.pod_uids.add(identity.uid)
        if claim.slot == (POD_INFO,) and isinstance(claim.value, tuple):
            node, owner_kind, owner_name = claim.value
            self.referred_to |= {("Node", "", node), (owner_kind, identity.namespace, owner_name)}

    def take_in(self, other: "_Census") -> None:
        self.exporters |= other.exporters
        self.sites |= other.sites
        self.pod_uids |= other.pod_uids
        self.nodes |= other.nodes
        self.namespaced |= other.namespaced
        self.referred_to |= other.referred_to
        self.first, self.last = min(self.first, other.first), max(self.last, other.last)

    def leans_on(self, other: "_Census") -> bool:
        """Whether one of its pods has a node or an owner that only the other shows, as shards do."""
        return bool((self.referred_to & other.nodes) - self.nodes) or bool(
            (self.referred_to & other.namespaced) - self.namespaced
        )


def _is_one_cluster(one: _Census, other: _Census) -> bool:
    if one.pod_uids & other.pod_uids:  # replicas, or an exporter before and after its restart
        return True
    has_namesakes, shares_nodes = bool(one.namespaced & other.namespaced), bool(one.nodes & other.nodes)
    are_shards = not has_namesakes and (one.leans_on(other) or other.leans_on(one))
    if one.sites.isdisjoint(other.sites):
        return are_shards and not shares_nodes
    # Only a label such as `instance` differs. That is one cluster, unless both show a world of their own at one time.
    has_other_nodes = bool(one.nodes and other.nodes) and not shares_nodes
    return are_shards or not (_show_pods_at_once(one, other) and (has_namesakes or has_other_nodes))


def _show_pods_at_once(one: _Census, other: _Census) -> bool:
    return bool(one.pod_uids and other.pod_uids) and one.first <= other.last and other.first <= one.last


def require_one_cluster(history: History, how_to_pick: str) -> None:
    """`how_to_pick` is a sentence with a place for a `{selector}`."""
    require_one_name({claim.exporter for own in history.claims.values() for claim in own}, history.name, how_to_pick)
    by_site = defaultdict[Exporter, list[_Census]](list)
    for census in _censuses(history):
        by_site[min(census.sites)].append(census)
    # Each site's shards are put together first. A lone shard could seem to lean on a namesake in another cluster.
    clusters = _clusters(cluster for censuses in by_site.values() for cluster in _clusters(censuses))
    if clusters[1:]:
        raise _refusal(history.name, _selectors([cluster.exporters for cluster in clusters]), how_to_pick)


def _clusters(censuses: Iterable[_Census]) -> list[_Census]:
    clusters: list[_Census] = []
    for census in sorted(censuses, key=lambda census: -len(census.nodes)):
        home, *linked = [*(cluster for cluster in clusters if _is_one_cluster(cluster, census)), census]
        for other in linked:
            home.take_in(other)
        clusters = [cluster for cluster in clusters if cluster is not home and cluster not in linked] + [home]
    return clusters


def require_one_name(exporters: Iterable[Exporter], source: str, how_to_pick: str) -> None:
    """A label such as `cluster` is taken at its word, so this can be asked before any pod is fetched."""
    names = defaultdict[str, set[str]](set)
    for key, value in {pair for exporter in exporters for pair in exporter if _NAMES_A_CLUSTER.fullmatch(pair[0])}:
        names[key].add(value)
    for key, values in sorted(names.items()):
        if len(values) > 1:
            raise _refusal(source, [_matcher(key, {value}) for value in values], how_to_pick)


def _censuses(history: History) -> Iterable[_Census]:
    """One for each exporter."""
    keys = _labels_of_exporters(history)
    if keys is None:
        return ()
    censuses = defaultdict[Exporter, _Census](_Census)
    for identity, claims in history.claims.items():
        for claim, spans in claims.items():
            censuses[tuple(pair for pair in claim.exporter if pair[0] in keys)].note(identity, claim, spans)
    for exporter, census in censuses.items():
        census.exporters = {exporter}
        census.sites = {tuple(pair for pair in exporter if not _NAMES_A_PROCESS.fullmatch(pair[0]))}
    return censuses.values()


def _labels_of_exporters(history: History) -> set[str] | None:
    """Those on the pods' phases, or None without any. Another label is some metric's own, added by a newer exporter."""
    of_phases = {claim.exporter for claims in history.claims.values() for claim in claims if claim.slot == (PHASE,)}
    return {key for exporter in of_phases for key, _ in exporter} if of_phases else None


def _selectors(clusters: Sequence[set[Exporter]]) -> list[str]:
    """By one label if one tells them all apart, and else by all that differ."""
    differing = _differing_labels(clusters)
    telling = [key for key, values in differing.items() if sum(map(len, values)) == len(set().union(*values))]
    chosen = sorted(telling, key=lambda key: bool(_NAMES_A_PROCESS.fullmatch(key)))[:1] or list(differing)
    return [",".join(_matcher(key, differing[key][place]) for key in chosen) for place in range(len(clusters))]


def _differing_labels(clusters: Sequence[set[Exporter]]) -> dict[str, list[set[str]]]:
    """Each such label's values in each cluster."""
    keys = sorted({key for cluster in clusters for exporter in cluster for key, _ in exporter})
    values = {key: [{dict(exporter).get(key, "") for exporter in cluster} for cluster in clusters] for key in keys}
    return {key: own for key, own in values.items() if own.count(own[0]) < len(own)}


def _matcher(key: str, values: set[str]) -> str:
    operator, text = ("=", min(values)) if len(values) == 1 else ("=~", "|".join(map(re.escape, sorted(values))))
    return key + operator + json.dumps(text, ensure_ascii=False)


def _refusal(source: str, matchers: list[str], how_to_pick: str) -> PodlifeError:
    selectors = [f"{{{matcher}}}" for matcher in sorted(matchers)]
    listed = ", ".join(selectors[:_MOST_SHOWN]) + (", and more" if selectors[_MOST_SHOWN:] else "")
    advice = how_to_pick.replace("{selector}", selectors[0])
    return PodlifeError(f"{source}: holds {len(selectors)} clusters: {listed}. {advice}")
