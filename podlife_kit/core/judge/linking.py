"""Links each finding to the one behind it, and puts causes before their symptoms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from podlife_kit.core.judge.declaration import CausedBy, Check
from podlife_kit.core.judge.model import SEVERITIES, Finding


def linked(findings: Sequence[Finding], declared: Mapping[str, Check]) -> list[Finding]:
    """Sets `caused_by` as the checks declare it."""
    causes = _Links(findings, declared).causes
    return [replace(one, caused_by=causes[one.id].id) if one.id in causes else one for one in findings]


def worst_first(findings: Sequence[Finding], order: Sequence[str]) -> list[Finding]:
    """A cause and its symptoms stand together. The family with the worst finding comes first, and then the largest."""
    by_id = {finding.id: finding for finding in findings}
    causes = {one.id: by_id[one.caused_by] for one in findings if one.caused_by in by_id}
    families = defaultdict(list)
    for finding in findings:
        families[_chain(finding, causes)[-1].id].append(finding)

    def family_place(root_id: str) -> tuple[int, int, int, int, str]:
        root, members = by_id[root_id], families[root_id]
        return min(map(_gravity, members)), _gravity(root), -len(members), order.index(root.check), root_id

    def member_place(finding: Finding) -> list[tuple[int, str]]:
        return [(_gravity(one), one.id) for one in reversed(_chain(finding, causes))]

    return [
        one for root_id in sorted(families, key=family_place) for one in sorted(families[root_id], key=member_place)
    ]


def _chain(finding: Finding, causes: Mapping[str, Finding]) -> list[Finding]:
    """The finding, its cause, that one's cause, and so on."""
    return [finding, *_chain(causes[finding.id], causes)] if finding.id in causes else [finding]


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
            if cause and _chain(cause, self.causes)[-1].id != finding.id:  # or the links would run in a circle
                self.causes[finding.id] = cause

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
        own = self.by_id.get(f"{link.check}:{symptom.namespace or ''}/{symptom.behind or symptom.subject}")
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
