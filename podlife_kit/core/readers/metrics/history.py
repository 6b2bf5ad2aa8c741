"""Keeps, of any number of samples, only the spans in which each value held."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from operator import itemgetter
from statistics import median_low
from typing import NamedTuple

import msgspec

from podlife_kit.core.readers.metrics.catalog import METRICS, OWN_LABELS, PHASE
from podlife_kit.core.readers.metrics.spans import MISSED, Span, joined
from podlife_kit.core.readers.metrics.spelling import Spelling

Labels = Mapping[str, str]
Exporter = tuple[tuple[str, str], ...]  # the labels of one kube-state-metrics, as one Prometheus scrapes it
Slot = tuple[str, ...]  # a metric, and the values of its `by` labels
Value = float | tuple[str, ...]

_USUAL_STEP_S = 60.0


class Series(msgspec.Struct, gc=False):
    """Of a matrix, or of a vector. Samples are decoded one series at a time."""

    metric: dict[str, str]
    values: msgspec.Raw = msgspec.Raw(b"[]")
    value: tuple[float, str] | None = None

    @property
    def samples(self) -> list[tuple[float, str]]:
        return [self.value] if self.value else _SAMPLES.decode(self.values)


_SAMPLES = msgspec.json.Decoder(list[tuple[float, str]])


class Identity(NamedTuple):
    kind: str
    namespace: str
    name: str
    uid: str


class Claim(NamedTuple):
    slot: Slot
    value: Value
    exporter: Exporter


class History:
    def __init__(self, name: str) -> None:
        self.name = name
        self.claims: dict[Identity, dict[Claim, list[Span]]] = defaultdict(dict)  # the spans are not yet joined
        self.metrics: set[str] = set()  # those that the server is known to keep
        # When an exporter showed objects of a kind outside the namespace that was asked for.
        self.elsewhere: dict[tuple[str, Exporter], list[Span]] = defaultdict(list)
        self._steps: dict[Exporter, float] = {}
        self._spelling = Spelling()

    def respelled(self, all_series: Iterable[Series]) -> list[Series]:
        """Every series goes through this before anything reads its labels."""
        return [Series(self._spelling.of(one.metric), one.values, one.value) for one in all_series]

    def pace(self, all_series: Iterable[Series]) -> None:
        """Takes each exporter's scrape interval from its longest series."""
        longest = {exporter_of(one.metric): one for one in sorted(all_series, key=lambda one: len(one.values))}
        for exporter, series in longest.items():
            if steps := [later[0] - earlier[0] for earlier, later in pairwise(series.samples) if later[0] > earlier[0]]:
                self._steps[exporter] = median_low(steps)

    def add(self, all_series: Iterable[Series]) -> None:
        """Raw samples. They may overlap what was added before."""
        wanted = [one for one in all_series if one.metric.get("__name__") in METRICS]
        self.pace(one for one in wanted if exporter_of(one.metric) not in self._steps)
        for series in wanted:
            exporter = exporter_of(series.metric)
            for value, samples in groupby(series.samples, itemgetter(1)):
                spans = self.spans(exporter, [time for time, _ in samples])
                self.hold(series.metric["__name__"], series.metric, value, spans)

    def spans(self, exporter: Exporter, times: Sequence[float]) -> list[Span]:
        step = self._steps.get(exporter) or min(self._steps.values(), default=_USUAL_STEP_S)
        reach = MISSED * step
        cuts = [place for place, (earlier, later) in enumerate(pairwise(times), 1) if later - earlier > reach]
        return [Span(times[start], times[end - 1], step) for start, end in pairwise([0, *cuts, len(times)])]

    def hold(self, name: str, labels: Labels, sample: str, spans: list[Span]) -> None:
        """A series had one value in these spans."""
        metric, number = METRICS[name], float(sample)
        if not math.isfinite(number) or any(labels.get(key) != wanted for key, wanted in metric.only):
            return
        self.metrics.add(name)
        if (metric.says and not number) or not (own_name := label(labels, metric.name_label)):
            return
        namespace = "" if metric.kind == "Node" else label(labels, "namespace")
        identity = Identity(metric.kind, namespace, own_name, label(labels, "uid") if metric.kind == "Pod" else "")
        value = tuple(label(labels, key) for key in metric.says) or number
        claim = Claim((name, *(label(labels, key) for key in metric.by)), value, exporter_of(labels))
        self.claims[identity].setdefault(claim, []).extend(spans)

    def heard(self) -> list[Span]:
        """When any series told of any object."""
        return joined({span for claims in self.claims.values() for spans in claims.values() for span in spans})

    def mentioned(self, identity: Identity) -> list[Span]:
        """When any series told of the object."""
        return joined(span for spans in self.claims[identity].values() for span in spans)

    def shown(self, identity: Identity) -> list[Span]:
        """When the object's state was shown. Without its phase, a pod's is not."""
        if identity.kind != "Pod":
            return self.mentioned(identity)
        return joined(span for claim, own in self.claims[identity].items() if claim.slot == (PHASE,) for span in own)


def label(labels: Labels, name: str) -> str:
    """Where the scrape's own label has the same name, Prometheus renames the object's."""
    return labels.get(f"exported_{name}") or labels.get(name, "")


def exporter_of(labels: Labels) -> Exporter:
    return _shared(tuple((name, labels[name]) for name in _added_labels(tuple(labels))))


@lru_cache(1024)
def _added_labels(names: tuple[str, ...]) -> list[str]:
    """`label_*` and `annotation_*` are an object's own, even `label_cnpg_io_cluster`."""
    added = [
        name for name in names if name not in OWN_LABELS and not name.lower().startswith(("label_", "annotation_"))
    ]
    if "exported_pod" in names and "instance" not in names:  # then only the exporter's own pod tells shards apart
        added.append("pod")
    return sorted(added)


@lru_cache(1024)
def _shared(exporter: Exporter) -> Exporter:
    """One copy for all its series, which saves much memory."""
    return exporter
