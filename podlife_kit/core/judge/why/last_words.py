"""Gives each finding the last words of its failing container, and drops the advice to go and read them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import polars as pl

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge.declaration import ReadLog
from podlife_kit.core.judge.model import Finding, LastWords
from podlife_kit.core.kube.schema import Quote, Run

_STATUS_LAG = timedelta(minutes=1)  # a pod turns unready a moment after its container has ended
_ANY_RUN: tuple[Run, ...] = ("termination", "previous", "current")


def with_last_words(findings: Sequence[Finding], capture: Capture) -> list[Finding]:
    quotes = _Quotes(capture) if capture.quotes else None
    found = [quotes.of(finding) if quotes else None for finding in findings]
    by_id = {finding.id: words for finding, words in zip(findings, found, strict=True)}
    return [
        _with_words(finding, words, is_told_above=by_id.get(finding.caused_by or "") == words)
        for finding, words in zip(findings, found, strict=True)
    ]


def _with_words(finding: Finding, words: LastWords | None, is_told_above: bool) -> Finding:
    steps = [str(step) for step in finding.next_steps if not (words and isinstance(step, ReadLog))]
    return replace(finding, next_steps=steps, last_words=[words] if words and not is_told_above else finding.last_words)


class _Quotes:
    def __init__(self, capture: Capture) -> None:
        self._by_pod: dict[str, list[Quote]] = defaultdict(list)
        for quote in reversed(capture.quotes):  # a recording has one for each run, and the latest counts
            self._by_pod[quote.pod].append(quote)
        is_quoted = pl.col("pod").is_in(list(self._by_pod))
        stopped = capture.pods.select("uid", is_stopped=pl.col("deleting") | pl.col("reason").is_not_null())
        self._containers: dict[str, list[Row]] = defaultdict(list)
        for row in capture.containers.filter(is_quoted).join(stopped, on="uid", maintain_order="left").to_dicts():
            self._containers[row["pod"]].append(row)

    def of(self, finding: Finding) -> LastWords | None:
        """One pod speaks for all: replicas mostly fail alike."""
        quote = next(self._fitting(finding), None)
        return LastWords(quote.pod, quote.container, quote.source, quote.line, quote.text) if quote else None

    def _fitting(self, finding: Finding) -> Iterator[Quote]:
        """The best first."""
        for pod in finding.pods or [finding.subject.removeprefix("Pod/")]:
            quotes = [one for one in self._by_pod.get(pod, ()) if one.may_be_of(finding.namespace, finding.container)]
            containers = [row for row in self._containers.get(pod, ()) if row["namespace"] == finding.namespace]
            for row in containers:
                own = [one for one in quotes if one.may_be_of(None, row["container"]) and one.uid in (None, row["uid"])]
                is_meant = not (finding.container and row["container"]) or finding.container == row["container"]
                if is_meant and not _ran_only_after(row, finding.end):
                    yield from (one for run in _telling_runs(row, finding.start) for one in own if one.run == run)
            if not containers and _wants_a_log(finding):  # only events tell of this pod
                yield from quotes
        if _wants_a_log(finding):
            yield from self._of_workload(finding)

    def _of_workload(self, finding: Finding) -> Iterator[Quote]:
        """As in `kubectl logs deploy/web`. A pasted row gives its workload's name without the kind."""
        for name, quotes in self._by_pod.items():
            if "/" in name and finding.subject in (name, name.partition("/")[2]):
                yield from (one for one in quotes if one.may_be_of(finding.namespace, finding.container))


def _wants_a_log(finding: Finding) -> bool:
    return any(isinstance(step, ReadLog) for step in finding.next_steps)


def _ran_only_after(container: Row, trouble_ended: datetime | None) -> bool:
    """A later crash says nothing of an earlier wait for a node or an image."""
    began = container["last_started"] or container["started"]
    ended_with_it = trouble_ended in (container["last_finished"], container["finished"])
    return bool(began and trouble_ended and began >= trouble_ended and not ended_with_it)


def _telling_runs(container: Row, trouble_began: datetime | None) -> Sequence[Run]:
    """The runs whose words bear on the trouble, best first. None do if the container is not failing."""
    state, ended = container["state"], container["last_finished"]
    if state == "terminated":
        # One that is evicted or deleted ends with an error because it was told to stop.
        was_told_to_stop = container["is_stopped"] and not container["restarts"]
        return () if container["exit_code"] == 0 or was_told_to_stop else ("termination", "current", "previous")
    if state != "running":
        return _ANY_RUN
    had_ended_before = ended and trouble_began and ended < trouble_began - _STATUS_LAG
    ended_runs: list[Run] = ["termination", "previous"] if container["restarts"] and not had_ended_before else []
    return ended_runs if container["ready"] else [*ended_runs, "current"]
