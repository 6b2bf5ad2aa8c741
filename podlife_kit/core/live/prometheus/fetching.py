"""Fetches a span of history in slices.

Most series stand still for hours. The server is asked which do, and sends samples only of the others.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from threading import Lock

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.progress import progress
from podlife_kit.core.live.prometheus.server import CONNECTIONS, Prometheus, TooMuch
from podlife_kit.core.readers.metrics.answers import doubt
from podlife_kit.core.readers.metrics.catalog import DELETION, METRICS, NODE_INFO, OWN_LABELS, PHASE
from podlife_kit.core.readers.metrics.clusters import require_one_cluster, require_one_name
from podlife_kit.core.readers.metrics.facts import at
from podlife_kit.core.readers.metrics.history import Exporter, History, Labels, Series, exporter_of
from podlife_kit.core.readers.metrics.revisions import SILENT, observe
from podlife_kit.core.readers.metrics.spans import Span
from podlife_kit.core.readers.metrics.witnesses import roll_calls
from podlife_kit.core.readers.observations import EVERYWHERE, Gap, Observations

_LONGEST_SLICE_S, _SHORTEST_SLICE_S = 3 * 3600, 60
_NAMES_PER_QUERY = 200
_HOW_TO_PICK = "Pick one with its selector after the URL: 'prometheus:URL{selector}'"

_Key = frozenset[tuple[str, str]]
Scrapes = dict[Exporter, tuple[int, list[Span]]]  # how many each exporter had in a slice, and when


def fetch(source: str, namespace: str | None, since: datetime, until: datetime, observations: Observations) -> None:
    start, end = since.timestamp(), until.timestamp()
    with closing(Prometheus(source)) as server:
        server.greet()
        fetcher = _Fetcher(server, namespace)
        fetcher.span(start, end)
    history = fetcher.history
    if PHASE not in history.metrics:
        where = f" in namespace {namespace}" if namespace else ""
        raise PodlifeError(
            f"{source}: has no {PHASE}{where} from {since:%Y-%m-%d %H:%M:%S} to {until:%Y-%m-%d %H:%M:%S} UTC. "
            "Check the span and the selector, and that it scrapes kube-state-metrics."
        )
    require_one_cluster(history, _HOW_TO_PICK)
    heard = observe(history, observations, observations.open(source), namespace or EVERYWHERE)
    for warning, (first, last) in fetcher.warnings.items():
        doubt(observations, source, warning, first, last)
    edges = [
        (first, last) for first, last in ((start, heard.first), (heard.last, end)) if last - first > 2 * heard.step
    ]
    observations.gaps += [Gap(None, at(first), at(last), SILENT) for first, last in edges]


class _Fetcher:
    def __init__(self, server: Prometheus, namespace: str | None) -> None:
        self.history = History(server.name)
        self.warnings: dict[str, tuple[float, float]] = {}
        self._server = server
        self._namespace = namespace
        self._stood: set[tuple[str, Exporter]] = set()  # metrics with a series that was in all scrapes of this slice
        self._lock = Lock()
        name = json.dumps(namespace)
        self._scopes = [[f"namespace={name}", 'exported_namespace=""'], [f"exported_namespace={name}"]]
        self._scopes = self._scopes if namespace else [[]]

    def span(self, start: float, end: float) -> None:
        length = min(end - start, _LONGEST_SLICE_S)
        threads = ThreadPoolExecutor(CONNECTIONS)
        try:
            with progress("Querying", end - start) as advance:
                while start < end:
                    stop = min(start + length, end)
                    try:
                        self._slice(threads, start, stop)
                    except TooMuch as refusal:
                        if (length := (stop - start) / 2) < _SHORTEST_SLICE_S / 2:
                            raise PodlifeError(f"{refusal} Even a minute is too much; try one namespace.") from None
                        continue
                    advance(stop - start)
                    start = stop
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
        if DELETION not in self.history.metrics:
            self._look_for(DELETION, end)

    def _look_for(self, name: str, end: float) -> None:
        """Whether the server keeps a metric that is mostly absent. Without an answer, that stays unknown."""
        with suppress(PodlifeError):
            selector = f"{name}{{{','.join(self._server.matchers)}}}"
            if self._server.query(f"count(count_over_time({selector}[1d]))", end).data.result:
                self.history.metrics.add(name)

    def _slice(self, threads: ThreadPoolExecutor, start: float, end: float) -> None:
        self._stood.clear()
        if not (in_every_scrape := self._series_in_every_scrape(start, end)):
            return
        scrapes = self._scrapes(in_every_scrape)
        require_one_name(scrapes, self._server.name, _HOW_TO_PICK)
        wanted = [
            (name, scope)
            for name, metric in METRICS.items()
            for scope in ([[]] if metric.kind == "Node" else self._scopes)
            if name != NODE_INFO
        ]
        list(threads.map(lambda one: self._metric(one[0], one[1], scrapes, start, end), wanted))
        if self._namespace:
            self._look_elsewhere(scrapes, start, end)

    def _series_in_every_scrape(self, start: float, end: float) -> list[Series]:
        """Those of the nodes or, where the server has none, the pods' phases."""
        of_nodes = self._ask("{}", NODE_INFO, [], start, end)
        return of_nodes or [one for scope in self._scopes for one in self._ask("{}", PHASE, scope, start, end)]

    def _scrapes(self, in_every_scrape: list[Series]) -> Scrapes:
        """Adds these series to the history. Their samples tell when each exporter was scraped."""
        times = defaultdict[Exporter, set[float]](set)
        with self._lock:
            self.history.pace(in_every_scrape)
            self.history.add(in_every_scrape)
            for series in in_every_scrape:
                times[exporter_of(series.metric)].update(time for time, _ in series.samples)
            return {one: (len(own), self.history.spans(one, sorted(own))) for one, own in times.items() if own}

    def _look_elsewhere(self, scrapes: Scrapes, start: float, end: float) -> None:
        """Tells a namespace that lost its last pod from a silent exporter, by the longest-lived pod of any other."""
        longest = f"topk without ({','.join(sorted(OWN_LABELS))}) (1, count_over_time({{}}))"
        for kind, name in roll_calls(self.history).items():
            if kind == "Node" or all((name, exporter) in self._stood for exporter in scrapes):
                continue
            with suppress(PodlifeError):  # without an answer, it stays unknown whether they are gone
                for witness in self._ask(longest, name, [], start, end):
                    matchers = [f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in _key(witness.metric)]
                    for series in self._ask("{}", name, matchers, start, end):
                        exporter, times = exporter_of(series.metric), [time for time, _ in series.samples]
                        self.history.elsewhere[kind, exporter] += self.history.spans(exporter, times)

    def _metric(self, name: str, scope: list[str], scrapes: Scrapes, start: float, end: float) -> None:
        """Asks which series stood still, and then fetches the samples of the others."""
        ask = partial(self._ask, name=name, start=start, end=end)
        # A flag is 0 or 1, and only its ones matter. So one sum says what would take a count, a min and a max.
        is_flag = bool(METRICS[name].says)
        if not (counted := ask("sum_over_time({}) > 0" if is_flag else "count_over_time({})", matchers=scope)):
            return
        if is_flag:
            values = {_key(series.metric): "1" for series in counted}
        else:
            constant = ask("min_over_time({0}) == max_over_time({0})", matchers=scope)
            values = {_key(series.metric): series.value[1] for series in constant if series.value}
        changing = self._hold_unchanged(name, counted, values, scrapes)
        for matcher in _matchers_for(changing, METRICS[name].name_label):
            samples = ask("{}", matchers=[*scope, matcher])
            with self._lock:
                self.history.add(samples)

    def _hold_unchanged(
        self, name: str, counted: list[Series], values: Mapping[_Key, str], scrapes: Scrapes
    ) -> list[Labels]:
        """Adds the series that had one value in every scrape to the history, and gives the labels of the others."""
        changing: list[Labels] = []
        with self._lock:
            for series in counted:
                exporter, value = exporter_of(series.metric), values.get(_key(series.metric))
                count, spans = scrapes.get(exporter, (None, []))
                if value and series.value and float(series.value[1]) == count:
                    self.history.hold(name, series.metric, value, spans)
                    self._stood.add((name, exporter))
                else:
                    changing.append(series.metric)
        return changing

    def _ask(self, template: str, name: str, matchers: list[str], start: float, end: float) -> list[Series]:
        only = [f'{key}="{value}"' for key, value in METRICS[name].only]
        # A second more, since versions differ on whether a range includes its start.
        selector = f"{name}{{{','.join([*self._server.matchers, *only, *matchers])}}}[{int(end - start) + 1}s]"
        answer = self._server.query(template.format(selector), end)
        with self._lock:
            for warning in answer.doubts:
                self.warnings[warning] = (self.warnings.get(warning, (start, end))[0], end)
            return self.history.respelled(answer.data.result)


def _matchers_for(series: list[Labels], name_label: str) -> Iterator[str]:
    """Matchers such as `pod=~"web-0|web-1"`, which between them select the objects of these series."""
    names = defaultdict[str, set[str]](set)
    for labels in series:
        label = f"exported_{name_label}" if f"exported_{name_label}" in labels else name_label
        if label in labels:
            names[label].add(labels[label])
    for label, its_names in names.items():
        # Prometheus looks up a list of plain words in its index, but would scan for a pattern with escapes.
        patterns = [re.escape(name).replace(r"\-", "-") for name in sorted(its_names)]
        for place in range(0, len(patterns), _NAMES_PER_QUERY):
            yield f"{label}=~{json.dumps('|'.join(patterns[place : place + _NAMES_PER_QUERY]), ensure_ascii=False)}"


def _key(labels: Labels) -> _Key:
    return frozenset(pair for pair in labels.items() if pair[0] != "__name__")
