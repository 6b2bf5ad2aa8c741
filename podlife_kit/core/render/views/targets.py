"""What a card's links lead to. A notebook cannot know the addresses, so a report fills them in."""

from urllib.parse import quote, urlencode

from podlife_kit.core.judge.model import Finding


def card_key(finding: Finding) -> str:
    """The finding's id, fit for an address."""
    return quote(finding.id, safe=":/")


def lanes_query(finding: Finding, pod: str | None = None) -> str:
    """What to narrow the timeline to: one pod of a finding, or else its node or its workload.

    A Service has no lanes, so it leads to the workload behind it.
    """
    kind, _, name = finding.subject.partition("/")
    place = {"node": name} if kind == "Node" else {"workload": finding.behind or finding.subject}
    wanted = {"namespace": finding.namespace, **({"pod": pod} if pod else place)}
    return urlencode({key: value for key, value in wanted.items() if value}, safe="/")
