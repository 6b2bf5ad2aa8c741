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
from podlife_kit.core.readers.metrics.history import Exporter, History

Name = tuple[str, str, str]  # kind, namespace and name

_NAMES_A_CLUSTER = re.compile(r"_id|(?:\w+_)?cluster(?:_?(?:name|id|uid))?", re.IGNORECASE)
_NAMES_A_PROCESS = re.compile(r"(?:\w+_)?(?:instance|pod|pod_name|replica|shard)(?:_\w*)?", re.IGNORECASE)
_MOST_SHOWN = 8


@dataclass(eq=False)
class _View:
    """What an exporter showed, or all those that were found to be of one cluster."""

    exporters: set[Exporter] = field(default_factory=set)
    sites: set[Exporter] = field(default_factory=set)  # their labels, less those that name a process
    pod_uids: set[str] = field(default_factory=set)
    nodes: set[Name] = field(default_factory=set)
    namespaced: set[Name] = field(default_factory=set)
    referred_to: set[Name] = field(default_factory=set)  # its pods' nodes and owners
    first: float = math.inf
    last: float = 0

    def take_in(self, other: "_View") -> None:
        self.exporters |= other.exporters
        self.sites |= other.sites
        self.pod_uids |= other.pod_uids
        self.nodes |= other.nodes
        self.namespaced |= other.namespaced
        self.referred_to |= other.referred_to
        self.first, self.last = min(self.first, other.first), max(self.last, other.last)

    def leans_on(self, other: "_View") -> bool:
        """Whether one of its pods has a node or an owner that only the other shows, as shards do."""
        return bool((self.referred_to & other.nodes) - self.nodes) or bool(
            (self.referred_to & other.namespaced) - self.namespaced
        )


def _is_one_cluster(one: _View, other: _View) -> bool:
    if one.pod_uids & other.pod_uids:  # replicas, or an exporter before and after its restart
        return True
    has_namesakes, shares_nodes = bool(one.namespaced & other.namespaced), bool(one.nodes & other.nodes)
    are_shards = not has_namesakes and (one.leans_on(other) or other.leans_on(one))
    if one.sites.isdisjoint(other.sites):
        return are_shards and not shares_nodes
    # Only a label such as `instance` differs. That is one cluster, unless both show a world of their own at one time.
    are_rivals = one.pod_uids and other.pod_uids and one.first <= other.last and other.first <= one.last
    has_other_nodes = one.nodes and other.nodes and not shares_nodes
    return are_shards or not (are_rivals and (has_namesakes or has_other_nodes))


def require_one_cluster(history: History, how_to_pick: str) -> None:
    """`how_to_pick` is a sentence with a place for a `{selector}`."""
    require_one_name({claim.exporter for own in history.claims.values() for claim in own}, history.name, how_to_pick)
    by_site = defaultdict[Exporter, list[_View]](list)
    for view in _views(history):
        by_site[min(view.sites)].append(view)
    # Each site's shards are put together first. A lone shard could seem to lean on a namesake in another cluster.
    clusters = _clusters(cluster for views in by_site.values() for cluster in _clusters(views))
    if clusters[1:]:
        raise _refusal(history.name, _selectors([cluster.exporters for cluster in clusters]), how_to_pick)


def _clusters(views: Iterable[_View]) -> list[_View]:
    clusters: list[_View] = []
    for view in sorted(views, key=lambda view: -len(view.nodes)):
        home, *linked = [*(cluster for cluster in clusters if _is_one_cluster(cluster, view)), view]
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


def _views(history: History) -> Iterable[_View]:
    # A label that no pod's phase has is some metric's own, which a newer kube-state-metrics has added.
    of_phases = {claim.exporter for claims in history.claims.values() for claim in claims if claim.slot == (PHASE,)}
    keys = {key for exporter in of_phases for key, _ in exporter}
    views = defaultdict[Exporter, _View](_View)
    for identity, claims in history.claims.items():
        for claim, spans in claims.items():
            view = views[tuple(pair for pair in claim.exporter if pair[0] in keys)]
            (view.nodes if identity.kind == "Node" else view.namespaced).add(identity[:3])
            view.first, view.last = min(view.first, min(spans).first), max(view.last, max(spans).last)
            if identity.uid:
                view.pod_uids.add(identity.uid)
            if claim.slot == (POD_INFO,) and isinstance(claim.value, tuple):
                node, owner_kind, owner_name = claim.value
                view.referred_to |= {("Node", "", node), (owner_kind, identity.namespace, owner_name)}
    for exporter, view in views.items():
        view.exporters = {exporter}
        view.sites = {tuple(pair for pair in exporter if not _NAMES_A_PROCESS.fullmatch(pair[0]))}
    return views.values() if of_phases else ()


def _selectors(clusters: Sequence[set[Exporter]]) -> list[str]:
    """By one label if one tells them all apart, and else by all that differ."""
    keys = {key for cluster in clusters for exporter in cluster for key, _ in exporter}
    values = {key: [{dict(exporter).get(key, "") for exporter in cluster} for cluster in clusters] for key in keys}
    differing = [key for key in sorted(keys) if any(own != values[key][0] for own in values[key])]
    telling = [key for key in differing if sum(map(len, values[key])) == len(set().union(*values[key]))]
    chosen = sorted(telling, key=lambda key: bool(_NAMES_A_PROCESS.fullmatch(key)))[:1] or differing
    return [",".join(_matcher(key, values[key][place]) for key in chosen) for place in range(len(clusters))]


def _matcher(key: str, values: set[str]) -> str:
    operator, text = ("=", min(values)) if len(values) == 1 else ("=~", "|".join(map(re.escape, sorted(values))))
    return key + operator + json.dumps(text, ensure_ascii=False)


def _refusal(source: str, matchers: list[str], how_to_pick: str) -> PodlifeError:
    selectors = [f"{{{matcher}}}" for matcher in sorted(matchers)]
    listed = ", ".join(selectors[:_MOST_SHOWN]) + (", and more" if selectors[_MOST_SHOWN:] else "")
    advice = how_to_pick.replace("{selector}", selectors[0])
    return PodlifeError(f"{source}: holds {len(selectors)} clusters: {listed}. {advice}")
