"""Many workloads that fail together are one story: with one message, on one node, or at one moment.

One finding leads the story and tells it. The others name the leader as `caused_by`, so they stand under it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

import polars as pl

from podlife_kit.common.units import counted, duration
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.judge.model import SEVERITIES, Finding
from podlife_kit.core.kube.gist import gist

_MANY = 3  # two workloads may fail alike by chance
_ONE_MOMENT = timedelta(seconds=60)
_SETTLED = timedelta(minutes=5)  # pods that fail sooner than this after their creation began together by being made so
_MOST_NAMED = 4
_ONLY_A_STATUS = re.compile(r"statuscode: \d+$")  # Probes of unrelated programs fail with the same number.
_TIME_OUT = re.compile(r"time(?:d )?out|deadline exceeded", re.IGNORECASE)


class _Story(NamedTuple):
    findings: list[Finding]
    shares: str  # as in "5 workloads fail ..."
    advice: str


def with_stories(findings: Sequence[Finding], capture: Capture) -> list[Finding]:
    uses = Counter(finding.id for finding in findings)  # a plugin may give one subject several findings
    told: dict[str, Finding] = {}
    for stories_among in (_by_message, _by_node, _by_moment):
        alone = [one for one in findings if _stands_alone(one) and uses[one.id] == 1 and one.id not in told]
        if len(alone) < _MANY:
            break
        for story in stories_among(alone, capture):
            told |= {finding.id: finding for finding in _told(story)}
    return [told.get(finding.id, finding) for finding in findings]


def _stands_alone(finding: Finding) -> bool:
    is_on_a_workload = not finding.subject.startswith(("Node/", "Service/"))
    return finding.severity != "info" and finding.caused_by is None and is_on_a_workload


def _by_message(findings: list[Finding], capture: Capture) -> Iterator[_Story]:
    numbers = {(one.pod, one.container, one.source, one.line): one.alike for one in capture.quotes}

    def what_it_says(finding: Finding) -> Hashable | None:
        """Its last words, or else the message in which its check found the cause."""
        quoted = (numbers.get((one.pod, one.container, one.source, one.line)) for one in finding.last_words)
        message = None if _ONLY_A_STATUS.search(finding.message or "") else finding.message
        said = next(quoted, None) or (message and gist(message, set(finding.pods)))
        return (finding.check, said) if said else None

    for alike in _groups(findings, what_it_says):
        yield _Story(
            alike, "with this same message", "They probably have one cause, so mend it for one and watch the rest."
        )


def _by_node(findings: list[Finding], capture: Capture) -> Iterator[_Story]:
    """Only where other nodes are fine, and most of this node's workloads fail with no reason of their own."""
    pods = pod_states(capture).filter("is_live", pl.col("role") == "service").drop_nulls("node")
    workloads_on = dict(pods.group_by("node").agg(pl.struct("namespace", "subject").n_unique()).rows())
    serving_nodes = set(pods.filter("is_ready")["node"])
    troubled_nodes = {node for finding in findings for node in finding.nodes}
    unexplained = [one for one in findings if not _has_own_reason(one)]
    for here in _groups(unexplained, lambda finding: finding.nodes[0] if len(finding.nodes) == 1 else None):
        node = here[0].nodes[0]
        if serving_nodes - troubled_nodes and 2 * _workloads(here) > workloads_on.get(node, 0):
            yield _Story(here, f"on {node}, while other nodes' pods are fine", "Look at that node first.")


def _has_own_reason(finding: Finding) -> bool:
    """A time-out is none: it says only that something was slow, which may well be the node."""
    return bool(finding.last_words or finding.changes or (finding.message and not _TIME_OUT.search(finding.message)))


def _by_moment(findings: list[Finding], capture: Capture) -> Iterator[_Story]:
    """Of pods that had been running for a while."""
    born = {(namespace, name): time for namespace, name, time in capture.lives["namespace", "name", "created"].rows()}
    began: dict[str, datetime] = {}
    for finding in findings:
        births = [born.get((finding.namespace, pod)) for pod in finding.pods]
        if finding.start and births and all(birth and finding.start - birth > _SETTLED for birth in births):
            began[finding.id] = finding.start
    waiting = sorted((one for one in findings if one.id in began), key=lambda one: began[one.id])
    while waiting:
        first = began[waiting[0].id]
        together = [one for one in waiting if began[one.id] - first <= _ONE_MOMENT]
        if _workloads(together) < _MANY:
            together = waiting[:1]
        else:
            within = duration(max(1, (began[together[-1].id] - first).total_seconds()))
            shares = f"within {within} of each other, from {capture.clock.say(first)}"
            yield _Story(together, shares, "Look for what they all depend on, and what happened to it then.")
        waiting = waiting[len(together) :]


def _groups(findings: list[Finding], key: Callable[[Finding], Hashable | None]) -> list[list[Finding]]:
    groups = defaultdict(list)
    for finding in findings:
        groups[key(finding)].append(finding)
    return [group for shared, group in groups.items() if shared is not None and _workloads(group) >= _MANY]


def _workloads(findings: list[Finding]) -> int:
    return len({(finding.namespace, finding.subject) for finding in findings})


def _told(story: _Story) -> Iterator[Finding]:
    leader, *others = sorted(story.findings, key=lambda one: (SEVERITIES.index(one.severity), one.id))
    names = list(dict.fromkeys(one.subject for one in others if one.subject != leader.subject))
    listed = ", ".join(names[:_MOST_NAMED]) + (f" and {len(names) - _MOST_NAMED:,} more" if names[_MOST_NAMED:] else "")
    also = f" (also {listed})" if names else " (each in a namespace of its own)"
    sentence = f"{counted(_workloads(story.findings), 'workload')} began to fail {story.shares}{also}."
    yield replace(leader, summary=f"{leader.summary} {sentence}", next_steps=[story.advice, *leader.next_steps])
    yield from (replace(one, caused_by=leader.id, shares_cause=True) for one in others)
