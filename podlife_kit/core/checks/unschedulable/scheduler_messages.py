"""What the scheduler says when no node fits: how many nodes it ruled out, and for what.

    0/5 nodes are available: 2 Insufficient cpu, 3 node(s) had untolerated taint {gpu: }. preemption: 0/5 nodes are ...

Before 1.9 it read:

    No nodes are available that match all of the predicates: Insufficient cpu (2), PodToleratesNodeTaints (3).
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from podlife_kit.common.units import counted
from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.templates import brief

_READ_LENGTH = 4000  # of a message, so that no pattern runs long on a huge one
_OPENING = re.compile(r"0/(\d{1,9}) nodes are available: (.*)", re.DOTALL)
_COUNT_AND_REASON = re.compile(r"(?:^|, )(\d{1,9}) (?:node\(s\) )?(.+?)(?=, \d+ |, \d*$|$)")
_OLD_REASON_AND_COUNT = re.compile(r"([A-Za-z][\w ./-]{0,80}) \((\d{1,9})\)")
_CORDON = r"were unschedulable|NodeUnschedulable"
_CONTROL_PLANE = r"node-role\.kubernetes\.io/(?:master|control-plane)"
# Kubernetes' own taints, such as node.kubernetes.io/not-ready, come off by themselves.
_PASSING = rf"\.io/|not ready|{_CORDON}"
# The verbs that follow "node(s)".
_SINGULAR = {"were": "was", "exceed": "exceeds", "have": "has"} | {one: one for one in ("had", "did", "didn't")}


class Filter(NamedTuple):
    """One of the scheduler's tests, known by the words of its refusal."""

    cause: str
    pattern: str
    is_lasting: bool = False  # it does not pass as pods come and go


POD_AFFINITY = r"pod affinity|anti-affinity|topology spread|InterPodAffinity"
# A node is ruled out by the first filter that it fails. So the nodes that came furthest are those that the pod could
# otherwise use, and the cause is the first line here that fits. A node's taints are tested before its labels, so a
# tainted node may well be the one that the pod selects.
FILTERS = (
    Filter("affinity", POD_AFFINITY),
    Filter("volume", r"volume|storage ?class"),
    Filter("resources", r"Insufficient|Too many pods"),
    Filter("ports", r"free ports|HostPorts"),
    Filter("taint", rf"taint|not ready|{_CORDON}", is_lasting=True),
    Filter("affinity", r"affinity|selector", is_lasting=True),
)
NODE_COUNTS = {f"nodes_{one.cause}": one.cause for one in FILTERS}
_COLUMNS = pl.Schema(
    {name: pl.String() for name in ("said", "reasons", "decisive_reason", "cause")}
    | {"is_hopeless": pl.Boolean()}
    | {name: pl.Int64() for name in ("nodes", "nodes_lost", *NODE_COUNTS)}
)


class _Reason(NamedTuple):
    text: str
    nodes: int | None
    filter: Filter | None
    is_of_control_plane: bool  # those nodes were never meant for the pod

    @property
    def cause(self) -> str:
        return self.filter.cause if self.filter else "unknown"

    @property
    def is_lasting(self) -> bool:
        if not self.filter or self.nodes is None:
            return False
        return self.is_of_control_plane or (self.filter.is_lasting and not re.search(_PASSING, self.text))

    @property
    def order(self) -> tuple[bool, bool, int]:
        """The least is the cause."""
        return not self.filter, self.is_of_control_plane, FILTERS.index(self.filter) if self.filter else 0


def node_counts(message: str) -> tuple[int | None, dict[str, int]]:
    """The number of nodes, and how many were ruled out for each reason.

    >>> node_counts("0/5 nodes are available: 2 Insufficient cpu, 3 node(s) were unschedulable. preemption: none")
    (5, {'Insufficient cpu': 2, 'were unschedulable': 3})
    """
    message = message[:_READ_LENGTH]
    opening = _OPENING.search(message)
    if not opening:
        return None, {reason.strip(): int(count) for reason, count in _OLD_REASON_AND_COUNT.findall(message)}
    first_sentence = re.split(r"\.(?: |$)", opening[2], maxsplit=1)[0]
    return int(opening[1]), {reason: int(count) for count, reason in _COUNT_AND_REASON.findall(first_sentence)}


def taken_apart(messages: Iterable[str], cordoned_control_planes: int) -> pl.LazyFrame:
    """One row for each message."""
    return pl.LazyFrame([_row(message, cordoned_control_planes) for message in messages], _COLUMNS)


def _row(message: str, cordoned_control_planes: int) -> Row:
    nodes, counts = node_counts(message)
    # Some refusals count no nodes: "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims."
    without_preemption = message.partition(" preemption:")[0][:_READ_LENGTH]
    uncounted = {without_preemption: None}
    reasons = [_reason(text, count, cordoned_control_planes) for text, count in (counts or uncounted).items()]
    decisive = min(reasons, key=lambda reason: reason.order)
    most_first = sorted(counts, key=lambda text: -counts[text])
    return {
        "said": message,
        "reasons": "; ".join(_in_words(text, counts[text]) for text in most_first) or brief(without_preemption),
        "decisive_reason": decisive.text,
        "cause": decisive.cause,
        "is_hopeless": all(reason.is_lasting for reason in reasons),
        "nodes": nodes,
        "nodes_lost": sum(one.nodes or 0 for one in reasons if one.cause == "taint" and _may_be_lost(one.text)),
        **(_nodes_by_cause(reasons) if counts else {}),
    }


def _in_words(reason: str, nodes: int) -> str:
    """
    >>> _in_words("were unschedulable", 1), _in_words("Insufficient cpu", 3)
    ('1 node was cordoned (unschedulable)', 'Insufficient cpu on 3 nodes')
    """
    verb, _, rest = reason.replace("were unschedulable", "were cordoned (unschedulable)").partition(" ")
    how_many = counted(nodes, "node")
    if verb in _SINGULAR:
        return f"{how_many} {_SINGULAR[verb] if nodes == 1 else verb} {rest}"
    return f"{reason} on {how_many}" if reason[:1].isupper() else f"{how_many} ruled out: {reason}"


def _may_be_lost(reason: str) -> bool:
    """Unless the scheduler names a taint that a lost node does not get. Some releases name none."""
    return "{" not in reason or re.search("unreachable|not-ready|shutdown|out-of-service", reason) is not None


def _nodes_by_cause(reasons: list[_Reason]) -> dict[str, int]:
    return {name: sum(one.nodes or 0 for one in reasons if one.cause == cause) for name, cause in NODE_COUNTS.items()}


def _reason(text: str, nodes: int | None, cordoned_control_planes: int) -> _Reason:
    without_taints = re.sub(r"\{[^}]*\}?", "", text)  # a taint may be called "storage"
    fitting = next((one for one in FILTERS if re.search(one.pattern, without_taints, re.IGNORECASE)), None)
    are_cordoned_control_planes = re.search(_CORDON, text) and (nodes or 1) <= cordoned_control_planes
    return _Reason(text, nodes, fitting, bool(are_cordoned_control_planes or re.search(_CONTROL_PLANE, text)))
