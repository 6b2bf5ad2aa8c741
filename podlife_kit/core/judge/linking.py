"""Links each finding to the one behind it, and puts causes before their symptoms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from podlife_kit.core.judge.declaration import CausedBy, Check
from podlife_kit.core.judge.model import SEVERITIES, Finding


def causes_first(findings: Sequence[Finding], order: Sequence[str], declared: Mapping[str, Check]) -> list[Finding]:
    """Sets `caused_by`. A cause and its symptoms stand together, and the worst such family comes first."""
    links = _Links(findings, declared)
    families = defaultdict(list)
    for finding in findings:
        families[links.chain(finding)[-1].id].append(finding)

    def family_place(root_id: str) -> tuple[int, int, int, str]:
        members = families[root_id]
        return min(map(_gravity, members)), -len(members), order.index(links.by_id[root_id].check), root_id

    def member_place(finding: Finding) -> tuple[int, int, str]:
        return len(links.chain(finding)), _gravity(finding), finding.id

    ordered = [
        one for root_id in sorted(families, key=family_place) for one in sorted(families[root_id], key=member_place)
    ]
    return [replace(one, caused_by=links.causes[one.id].id) if one.id in links.causes else one for one in ordered]


def _gravity(finding: Finding) -> int:
    return SEVERITIES.index(finding.severity)


class _Links:
    """Each finding's cause, as its check declares it."""

    def __init__(self, findings: Sequence[Finding], declared: Mapping[str, Check]) -> None:
        self.by_id = {finding.id: finding for finding in findings}
        self.causes: dict[str, Finding] = {}
        self._declared = declared
        self._on_nodes = [finding for finding in findings if finding.subject.startswith("Node/")]
        self._roots = defaultdict(list)
        for finding in filter(self._has_root_cause, findings):
            self._roots[finding.namespace, finding.subject].append(finding)
        for finding in findings:
            cause = next(self._candidates(finding), None)
            if cause and self.chain(cause)[-1].id != finding.id:  # or the links would run in a circle
                self.causes[finding.id] = cause

    def chain(self, finding: Finding) -> list[Finding]:
        """The finding, its cause, that one's cause, and so on."""
        return [finding, *self.chain(self.causes[finding.id])] if finding.id in self.causes else [finding]

    def _has_root_cause(self, finding: Finding) -> bool:
        check = self._declared.get(finding.check)
        root_causes = [cause.code for cause in check.causes if cause.is_root] if check else []
        return finding.severity != "info" and finding.cause in root_causes

    def _candidates(self, symptom: Finding) -> Iterator[Finding]:
        """The findings that may be behind this one, the likeliest first."""
        if symptom.severity != "info":
            yield from (
                root for root in self._roots[symptom.namespace, symptom.subject] if {*symptom.pods} <= {*root.pods}
            )
        check = self._declared.get(symptom.check)
        for link in check.caused_by if check else ():
            if _applies(link, symptom):
                yield from self._on_any_node(symptom, link) if link.anywhere else self._nearby(symptom, link)

    def _nearby(self, symptom: Finding, link: CausedBy) -> Iterator[Finding]:
        # Trouble on the workload that has passed explains nothing that holds now. A node's can: its pods stay stuck.
        own = self.by_id.get(f"{link.check}:{symptom.namespace or ''}/{symptom.subject}")
        if own and (own.severity != "info" or symptom.severity == "info" or own.subject.startswith("Node/")):
            yield own
        yield from filter(None, (self.by_id.get(f"{link.check}:/Node/{node}") for node in symptom.nodes))

    def _on_any_node(self, symptom: Finding, link: CausedBy) -> Iterator[Finding]:
        for node in self._on_nodes:
            began_earlier = symptom.start and node.start and symptom.start < node.start
            if node.check == link.check and "info" not in (node.severity, symptom.severity) and not began_earlier:
                yield node


def _applies(link: CausedBy, symptom: Finding) -> bool:
    has_cause = not link.causes or symptom.cause in link.causes
    return has_cause and (link.only_if is None or link.only_if(symptom))
