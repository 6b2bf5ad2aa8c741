"""What the scheduler says when no node fits: how many nodes it ruled out, and for what."""

import re

from podlife_kit.common.patterns import regex
from podlife_kit.common.units import counted
from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.templates import brief

_HEAD = regex(r"0/(\d{1,9}) nodes are available: (.*)", re.DOTALL)
_COUNTED = regex(r"(?:^|, )(\d{1,9}) (?:node\(s\) )?(.+?)(?=, \d+ |, \d*$|$)")
_OLD_COUNTED = regex(r"([A-Za-z][\w ./-]{0,80}) \((\d{1,9})\)")
_CORDON = r"were unschedulable|NodeUnschedulable"
_CONTROL_PLANE = r"node-role\.kubernetes\.io/(?:master|control-plane)"
# A node is ruled out by the first filter that it fails. So the nodes that came furthest are those that the pod could
# otherwise use, and the cause is the first line here that fits. A node's taints are tested before its labels, so a
# tainted node may well be the one that the pod selects.
FILTERS = (
    ("affinity", r"pod affinity|anti-affinity|topology spread|InterPodAffinity"),
    ("volume", r"volume|storage ?class"),
    ("resources", r"Insufficient|Too many pods"),
    ("ports", r"free ports|HostPorts"),
    ("taint", rf"taint|not ready|{_CORDON}"),
    ("affinity", r"affinity|selector"),
)
CAUSES = tuple(dict.fromkeys(cause for cause, _ in FILTERS))


def node_counts(message: str) -> tuple[int | None, dict[str, int]]:
    """The number of nodes, and how many were ruled out for each reason."""
    head = _HEAD.search(message[:4000])
    if not head:
        return None, {reason.strip(): int(count) for reason, count in _OLD_COUNTED.findall(message[:4000])}
    reasons = re.split(r"\.(?: |$)", head[2], maxsplit=1)[0]  # what follows is about preemption
    return int(head[1]), {reason: int(count) for count, reason in _COUNTED.findall(reasons)}


def read(message: str, cordoned_control_planes: int) -> Row:
    nodes, counts = node_counts(message)
    ranked = sorted(counts.items(), key=lambda item: -item[1])
    places = {reason: _place(reason) for reason in counts or [message.partition(" preemption:")[0][:4000]]}
    causes = {reason: FILTERS[place][0] for reason, place in places.items() if place < len(FILTERS)}

    def is_never_usable(reason: str) -> bool:
        is_cordoned = re.search(_CORDON, reason) and counts.get(reason, 1) <= cordoned_control_planes
        return bool(is_cordoned or re.search(_CONTROL_PLANE, reason))

    decisive = min(causes, key=lambda reason: (is_never_usable(reason), places[reason]), default="")
    # Nodes may recover or be uncordoned, and pods may leave. Labels and other taints stay as they are.
    lasts = all(
        is_never_usable(reason) or (place >= len(FILTERS) - 2 and not re.search(rf"\.io/|not ready|{_CORDON}", reason))
        for reason, place in places.items()
    )
    return {
        "said": message,
        "nodes": nodes,
        "cause": causes.get(decisive, "unknown"),
        "clue": decisive,
        "is_hopeless": lasts and bool(counts) and len(causes) == len(places),
        "reasons": "; ".join(f"{counted(count, 'node')}: {reason}" for reason, count in ranked) or brief(message),
        **{
            f"nodes_{name}": sum(n for why, n in ranked if causes.get(why) == name) if ranked else None
            for name in CAUSES
        },
    }


def _place(reason: str) -> int:
    without_keys = re.sub(r"\{[^}]*\}?", "", reason)
    fits = (place for place, (_, pattern) in enumerate(FILTERS) if re.search(pattern, without_keys, re.IGNORECASE))
    return next(fits, len(FILTERS))
