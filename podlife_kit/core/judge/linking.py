"""Links findings that share a cause, and puts each cause before its symptoms."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from podlife_kit.core.judge.declaration import CausedBy, Check
from podlife_kit.core.judge.model import SEVERITIES, Finding


def causes_first(findings: Sequence[Finding], order: Sequence[str], declared: Mapping[str, Check]) -> list[Finding]:
    by_id = {finding.id: finding for finding in findings}
    on_nodes = [finding for finding in findings if finding.subject.startswith("Node/")]
    causes: dict[str, str] = {}

    roots = defaultdict(list)
    for finding in findings:
        known = declared[finding.check].causes if finding.check in declared and finding.severity != "info" else ()
        if any(cause.is_root and cause.code == finding.cause for cause in known):
            roots[finding.namespace, finding.subject].append(finding)

    def root(id_: str) -> str:
        return root(causes[id_]) if id_ in causes else id_

    def depth(id_: str) -> int:
        return 1 + depth(causes[id_]) if id_ in causes else 0

    for finding in findings:
        links = declared[finding.check].caused_by if finding.check in declared else ()
        shared = (
            one
            for one in roots[finding.namespace, finding.subject]
            if {*finding.pods} <= {*one.pods} and finding.severity != "info"
        )
        cause = next(filter(None, chain(shared, (_cause_of(finding, link, by_id, on_nodes) for link in links))), None)
        if cause and root(cause.id) != finding.id:
            causes[finding.id] = cause.id
    families = defaultdict(list)
    for finding in findings:
        families[root(finding.id)].append(SEVERITIES.index(finding.severity))
    weights = {id_: (min(family), -len(family), order.index(by_id[id_].check), id_) for id_, family in families.items()}
    ordered = sorted(findings, key=lambda f: (weights[root(f.id)], depth(f.id), SEVERITIES.index(f.severity), f.id))
    return [replace(f, caused_by=causes[f.id]) if f.id in causes else f for f in ordered]


def _cause_of(symptom: Finding, link: CausedBy, by_id: dict[str, Finding], on_nodes: list[Finding]) -> Finding | None:
    if (link.causes and symptom.cause not in link.causes) or not link.only_if(symptom):
        return None
    if link.anywhere:
        return next((node for node in on_nodes if node.check == link.check and _followed(symptom, node)), None)
    places = [f"{symptom.namespace or ''}/{symptom.subject}", *(f"/Node/{node}" for node in symptom.nodes)]
    causes = filter(None, (by_id.get(f"{link.check}:{place}") for place in places))
    return next(
        (cause for cause in causes if cause.severity != "info" or symptom.severity == "info" or cause in on_nodes), None
    )


def _followed(symptom: Finding, node: Finding) -> bool:
    """Trouble that began before the node's has another cause."""
    if "info" in (node.severity, symptom.severity):
        return False
    return symptom.start >= node.start if symptom.start and node.start else True
