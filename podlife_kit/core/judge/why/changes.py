"""Gives each finding the changes that came just before its trouble, the most related first.

In a busy cluster something has always just changed. So a change must be near in time and able to bear on the trouble,
and one with no tie to the workload is given only where nothing else is, as one that came first.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from operator import attrgetter, itemgetter
from typing import cast

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge.model import Change, Finding, Relation
from podlife_kit.core.judge.why import bearing, fights, old_revision
from podlife_kit.core.judge.why.suspects import Suspect, suspects

_RECENT = timedelta(minutes=15)  # a rollout has 10 min to make progress, and a probe may take some more to give up
_JUST_BEFORE = timedelta(seconds=90)  # for what takes effect at once; a probe notices within 30 s by default
_SKEW = timedelta(seconds=2)  # the API's times have whole seconds, and come from several clocks
_UNDATED = timedelta(hours=1)  # how far back to look where a finding does not say when its trouble began
_MOST = 8
_OBJECT = re.compile(r"[A-Z]\w+/[\w.-]*\w")
_TOLD = ("time", "object", "field", "before", "after", "by", "note")


def with_changes(findings: Sequence[Finding], capture: Capture) -> list[Finding]:
    """A symptom gets none: they stand with its cause."""
    if all(finding.caused_by for finding in findings) or capture.changes.is_empty():
        return list(findings)
    history = _History(capture)
    explained = (_explained(one, history) for one in suspects([one for one in findings if not one.caused_by], capture))
    return [finding if finding.caused_by else next(explained) for finding in findings]


class _History:
    """The changes that have a time, latest first."""

    def __init__(self, capture: Capture) -> None:
        self.now = capture.clock.now
        self.of_object: dict[tuple[str | None, str], list[Row]] = defaultdict(list)
        self.of_namespace: dict[str | None, list[Row]] = defaultdict(list)
        for row in capture.changes.drop_nulls("time").sort("time", descending=True, maintain_order=True).to_dicts():
            self.of_object[row["namespace"], row["object"]].append(row)
            self.of_namespace[row["namespace"]].append(row)

    def before(self, suspect: Suspect, rows: list[Row], within: timedelta) -> list[Row]:
        began = suspect.finding.start
        first, last = (began - within, began + _SKEW) if began else (self.now - _UNDATED, self.now)

        def age(row: Row) -> timedelta:
            return self.now - cast(datetime, row["time"])

        return rows[bisect_left(rows, self.now - last, key=age) : bisect_right(rows, self.now - first, key=age)]


def _explained(suspect: Suspect, history: _History) -> Finding:
    finding = suspect.finding
    if finding.severity == "info" and not suspect.still_suffers:
        return finding
    own = history.of_object[finding.namespace, finding.subject]
    configs = _latest_first(row for used in suspect.configs for row in history.of_object[finding.namespace, used])
    if fight := fights.among(own, finding.start or history.now - _UNDATED, finding):
        return replace(fights.told(fight, finding), changes=[_change(row, "own") for row in fight.latest])
    # The old pods may be healthy only because they started while a neighbour that is now gone was still there.
    stopped = list(_of_a_stopped_neighbour(suspect, history))
    if not stopped and (proof := old_revision.proof(suspect, own, configs)):
        return replace(old_revision.told(proof, finding), changes=_of_revision(proof.differences)[:_MOST])
    found = [*_of_template(suspect, own, history), *_of_configs(suspect, configs, history)]
    found += [*_of_nodes(suspect, history), *_of_itself(suspect, own, history), *stopped]
    found.sort(key=attrgetter("time"), reverse=True)
    return replace(finding, changes=(found or list(_of_a_neighbour(suspect, history)))[:_MOST] or finding.changes)


def _of_template(suspect: Suspect, own: list[Row], history: _History) -> Iterator[Change]:
    """The last revision before the trouble, if the troubled pods are of it."""
    recent = history.before(suspect, [row for row in own if row["what"] == "template"], _RECENT)
    if recent and bearing.can_bear("template", suspect.finding) and suspect.may_run(recent[0]["revision"]):
        differences = [row for row in recent if row["revision"] == recent[0]["revision"]]
        yield from _of_revision([row for row in differences if bearing.setting_bears(row, suspect.finding)])


def _of_revision(differences: list[Row]) -> list[Change]:
    return [_change(row, "own") for row in sorted(differences, key=lambda row: bearing.is_only_a_note(row["field"]))]


def _of_configs(suspect: Suspect, configs: list[Row], history: _History) -> Iterator[Change]:
    """A bad value may lie unread for days. Then the pods from before it are fine, and those made since are not."""
    if bearing.can_bear("config", suspect.finding):
        recent = history.before(suspect, configs, _RECENT)
        dividing = [row for row in configs if suspect.is_divided_at(row["time"])]
        yield from (_change(row, "used") for row in _latest_of_each(recent or dividing))


def _of_itself(suspect: Suspect, own: list[Row], history: _History) -> Iterator[Change]:
    for what, within in (("service", _RECENT), ("static-pod", _RECENT), ("replicas", _JUST_BEFORE)):
        rows = [row for row in own if row["what"] == what and row["node"] in (None, *suspect.finding.nodes)]
        if bearing.can_bear(what, suspect.finding):
            yield from (_change(row, "own") for row in _latest_of_each(history.before(suspect, rows, within)))


def _of_nodes(suspect: Suspect, history: _History) -> Iterator[Change]:
    """Of its own nodes; or, for a pod without a node, the cordons and taints that the scheduler speaks of."""
    finding = suspect.finding
    if not bearing.can_bear("node", finding):
        return
    for row in _latest_of_each(history.before(suspect, history.of_namespace[None], _RECENT)):
        if row["what"] != "node" or row["after"] in ("false", "none"):
            continue
        words = "were unschedulable|cordon" if row["field"] == "unschedulable" else "taint"
        if re.search(words, suspect.said) if finding.check == "unschedulable" else row["node"] in finding.nodes:
            yield _change(row, "node")


def _of_a_neighbour(suspect: Suspect, history: _History) -> Iterator[Change]:
    """What may have taken away something that it needs: one that its trouble names, or else the nearest."""
    finding = suspect.finding
    rows = history.before(suspect, history.of_namespace[finding.namespace], _JUST_BEFORE)
    rows = [row for row in rows if row["object"] != finding.subject and _may_cut_off(row)]
    named = [row for row in rows if suspect.names(row["object"])]
    # Pods that had only just started may have been broken from the start.
    unnamed = [row for row in rows if suspect.ran_before(row["time"] - _JUST_BEFORE) and row["what"] != "template"]
    if bearing.can_bear("neighbour", finding):
        yield from (_change(row, "earlier") for row in (named or unnamed)[:1])
    elif finding.subject.startswith("Service/"):
        mentioned = set(_OBJECT.findall(finding.summary))
        yield from (_change(row, "used") for row in rows if row["object"] in mentioned)


def _of_a_stopped_neighbour(suspect: Suspect, history: _History) -> Iterator[Change]:
    """One that its trouble names, and that was lately scaled to 0."""
    finding = suspect.finding
    if bearing.can_bear("neighbour", finding):
        latest = _latest_of_each(history.before(suspect, history.of_namespace[finding.namespace], _RECENT))
        yield from (_change(row, "earlier") for row in latest if _scales_to_zero(row) and suspect.names(row["object"]))


def _may_cut_off(row: Row) -> bool:
    return row["what"] in ("service", "template") or _scales_to_zero(row)


def _scales_to_zero(row: Row) -> bool:
    return (row["what"], row["after"]) == ("replicas", "0")


def _latest_first(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=itemgetter("time"), reverse=True)


def _latest_of_each(rows: list[Row]) -> list[Row]:
    return _latest_first({(row["object"], row["field"]): row for row in reversed(rows)}.values())


def _change(row: Row, relation: Relation) -> Change:
    return Change(**{name: row[name] for name in _TOLD}, relation=relation)
