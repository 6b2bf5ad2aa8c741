"""Links findings that share a cause, and puts each cause before its symptoms."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from podlife_kit.checks.model import SEVERITIES, Finding

# A symptom's check, and the checks on the same workload that would explain it.
_SAME_WORKLOAD = {
    ("crash-loop", "probe"): ("probe-kill",),
    ("churn", "probe"): ("probe-kill",),
    ("churn", "rejected"): ("eviction",),
}
_ON_LOST_NODE = {("stuck-terminating", "node"), ("eviction", "taint"), ("stale-status", "garbage-collector")}


def causes_first(findings: Sequence[Finding], check_order: Sequence[str]) -> list[Finding]:
    by_id = {finding.id: finding for finding in findings}
    lost = {f.nodes[0]: f for f in findings if f.check == "node-lost" and f.nodes}
    linked = [replace(f, caused_by=cause.id) if (cause := _cause_of(f, by_id, lost)) else f for f in findings]
    families = defaultdict(list)
    for finding in linked:
        families[finding.caused_by or finding.id].append(finding)
    weights = {
        root: (min(SEVERITIES.index(f.severity) for f in family), -len(family)) for root, family in families.items()
    }

    def place(finding: Finding) -> tuple[object, ...]:
        root = by_id[finding.caused_by or finding.id]
        within = (finding.caused_by is not None, SEVERITIES.index(finding.severity), finding.id)
        return *weights[root.id], check_order.index(root.check), root.id, *within

    return sorted(linked, key=place)


def _cause_of(finding: Finding, by_id: dict[str, Finding], lost: dict[str, Finding]) -> Finding | None:
    symptom = (finding.check, finding.cause or "")
    for check in _SAME_WORKLOAD.get(symptom, ()):
        if (cause := by_id.get(replace(finding, check=check).id)) and cause.cause != "taint":
            return cause
    if symptom in _ON_LOST_NODE:
        return next((lost[node] for node in finding.nodes if node in lost), None)
    if (finding.check == "unschedulable" and finding.metrics.get("nodes_taint")) or symptom == (
        "start-blocked",
        "attach",
    ):
        return next((node for node in lost.values() if _followed(finding, node)), None)
    return None


def _followed(finding: Finding, node: Finding) -> bool:
    """Trouble that began before the node was lost has another cause."""
    if node.cause != "unreachable" or finding.severity == "info":
        return False
    return finding.start >= node.start if finding.start and node.start else "unreachable" in finding.summary
