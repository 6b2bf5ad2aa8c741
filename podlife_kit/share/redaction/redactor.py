"""`redact`: a Capture with pseudonyms, which gives the same verdicts and figures."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import msgspec
import polars as pl

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.shipped import examples
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.catalog import CHECKS, choose
from podlife_kit.core.judge import run
from podlife_kit.core.judge.declaration import Check
from podlife_kit.core.judge.model import Finding, Outcome
from podlife_kit.core.judge.plugins import CheckFunction, Plugin, checks_in
from podlife_kit.core.kube.kinds import TABLES
from podlife_kit.core.kube.messages import masked
from podlife_kit.core.readers.observations import Gap, Skipped
from podlife_kit.share.redaction.mapping import write_mapping
from podlife_kit.share.redaction.pseudonyms import Pseudonyms
from podlife_kit.share.redaction.wording import Wording

# Any other text column holds names.
_WORDING_COLUMNS = {name for table in TABLES.values() for name, one in table.columns.items() if one.holds == "words"}
_WORDING_COLUMNS |= {"change", "protocol", "setting", "config_kind", "step", "detail"}
_SET_BY_READERS = ("form", "times_from")  # from a fixed list of words, and never from the input
_COMPONENT = re.compile(
    r"kubelet|default-scheduler|(?:attachdetach|build|cronjob|daemonset|deployer|deployment|job|node"
    r"|replicaset|replication|statefulset|taint|taint-eviction)-controller"
)
_MADE_UP_UIDS = ("name:", "text:", "log:")
_FILE_TYPE = re.compile(r"(?:\.(?:jsonl?|ya?ml|txt|log|podlife|tar|t?gz|xz|bz2|zst|zip))*$")
_NAMELESS_SOURCES = ("standard input", "pasted text", "-", "live:")
_LABEL = {"redacted": "names and addresses are pseudonyms"}


def redact(
    capture: Capture,
    *,
    key: str | None = None,
    mapping: str | os.PathLike[str] | None = None,
    plugins: Iterable[Plugin] = (),
) -> Capture:
    """The same key gives the same pseudonyms; without one, they are random. `mapping` names a file to list them in.

    The verdicts of `plugins` survive too.

    >>> from podlife_kit import check, load
    >>> check(redact(load("example:churn"))).verdicts["churn"]
    'found'
    """
    redactor = Redactor(key, plugins)
    redacted = redactor.capture(capture)
    if mapping is not None:
        redactor.write_mapping(mapping)
    return redacted


class Redactor:
    """Gives several captures, and text that goes with them, the same pseudonyms. Redact the captures first."""

    def __init__(
        self, key: str | None = None, plugins: Iterable[Plugin] = (), settings: Mapping[str, object] | None = None
    ) -> None:
        self._plugins, self._settings = plugins, settings or {}
        self._pseudonyms = Pseudonyms(key)
        self._wording = Wording(self._pseudonyms)
        self._wording.keep({word for check in CHECKS.values() for word in check.words})

    def capture(self, capture: Capture) -> Capture:
        if not isinstance(capture, Capture):
            raise PodlifeError("redact takes a Capture. Make one first: redact(load(source))")
        return self.captures([capture])[0]

    def captures(self, captures: Sequence[Capture]) -> list[Capture]:
        """What is hidden in one of them is hidden in all."""
        for capture in captures:
            self._learn(capture)
        redacted = self._pseudonyms.settled(lambda: [self._capture(capture) for capture in captures])
        pairs = zip(captures, redacted, strict=True)
        return [replace(shown, carried=self._lost_outcomes(real, shown)) for real, shown in pairs]

    def _capture(self, capture: Capture) -> Capture:
        skips, gaps = self._skips_and_gaps(capture)
        origin = dict(capture.origin)
        origin.pop("redacted", None)
        said = self._texts([*origin, *origin.values(), *capture.unused_kinds, *capture.denied])
        return Capture(
            tables={name: self._table(name, table) for name, table in capture.tables.items()},
            clock=capture.clock,
            sources=[replace(source, name=self.path(source.name)) for source in capture.sources],
            skipped=[skips[skip] for skip in capture.skipped],
            losses=[skips[skip] for skip in capture.losses],
            gaps=gaps,
            unused_kinds=frozenset(said[kind] for kind in capture.unused_kinds),
            unsaved_columns=capture.unsaved_columns,
            denied=frozenset(said[kind] for kind in capture.denied),
            origin={said[label]: said[value] for label, value in origin.items()} | _LABEL,
            namespace=capture.namespace and self.name(capture.namespace),
            since=capture.since,
            until=capture.until,
            read_from=capture.read_from,
        )

    def _skips_and_gaps(self, capture: Capture) -> tuple[dict[Skipped, Skipped], list[Gap]]:
        """Each skip's redacted form, and the redacted gaps."""
        of_gaps = [text for gap in capture.gaps for text in (gap.kind or "", gap.reason)]
        said = self._texts([skip.reason for skip in capture.skipped] + of_gaps)
        skips = {one: one._replace(source=self.path(one.source), reason=said[one.reason]) for one in capture.skipped}
        gaps = [gap._replace(kind=gap.kind and said[gap.kind], reason=said[gap.reason]) for gap in capture.gaps]
        return skips, gaps

    def name(self, name: str) -> str:
        """The pseudonym of a namespace, workload, pod, node, image or user."""
        made = self._pseudonyms.name(name)
        if made != name:
            self._pseudonyms.originals[made] = name
        return made

    def text(self, text: str) -> str:
        """Free text, redacted as a message is."""
        return self._pseudonyms.settled(lambda: self._texts([text])[text])

    def path(self, path: str) -> str:
        """A source or a file in it. Only its type stays."""
        if path in _NAMELESS_SOURCES or (path.startswith("example:") and path.removeprefix("example:") in examples()):
            return path
        file_type = _FILE_TYPE.search(path)
        prefix = "live:" if path.startswith("live:") else ""
        return f"{prefix}{self._pseudonyms.invent(path)}{file_type[0] if file_type else ''}"

    @property
    def originals(self) -> dict[str, str]:
        """The original of each pseudonym given so far."""
        return self._pseudonyms.originals

    def write_mapping(self, path: str | os.PathLike[str]) -> None:
        """Lists every pseudonym given so far, in a file that only its owner can read."""
        write_mapping(Path(path), self._pseudonyms.originals)

    def _learn(self, capture: Capture) -> None:
        pods, events = capture.pod_revisions, capture.events
        others = [pods["namespace"], pods["node"], pods["owner_name"], events["namespace"], events["host"]]
        others += [capture.nodes["name"], capture.workloads["name"]]
        self._pseudonyms.learn(_distinct(pl.concat([pods["name"], events["pod"]])), _distinct(pl.concat(others)))
        if sought := {word for check in self._own_checks for word in check.words}:
            # A plugin's code may spell out a name, which is not a word to keep.
            names = set(_distinct(pl.concat([pods["name"], *others])))
            names |= {word for name in names for word in re.split(r"[\W_]", name)}
            self._wording.keep(sought - names)

    @cached_property
    def _own_checks(self) -> list[Check | CheckFunction]:
        """Cached, since loading a plugin runs its file."""
        return checks_in(self._plugins)

    def _lost_outcomes(self, capture: Capture, redacted: Capture) -> dict[str, str]:
        """A check that goes by real names finds something else among pseudonyms, so its outcome is taken along.

        Any plugin may be such a check.
        """
        built_in = [name for name, check in CHECKS.items() if check.reads_names]
        own = list(dict.fromkeys([*built_in, *(check.name for check in self._own_checks)]))
        loaded = [check.function if isinstance(check, CheckFunction) else check for check in self._own_checks]
        sides = replace(capture, quotes=()), redacted  # no pseudonym makes last words safe
        real, shown = (run.judge(one, choose(own, self._settings, loaded)).outcomes for one in sides)
        lost = [name for name in own if _gist(real[name]) != _gist(shown[name])]
        return {name: msgspec.json.encode(self._outcome(real[name]), enc_hook=float).decode() for name in lost}

    def _outcome(self, outcome: Outcome) -> Outcome:
        findings = [self._finding(finding) for finding in outcome.findings]
        unknown = outcome.unknown and self.text(outcome.unknown)
        return Outcome(findings, self.text(outcome.clear), unknown, judged=outcome.judged)

    def _finding(self, finding: Finding) -> Finding:
        """Made anew from the fields that are listed here, so that one added later cannot slip through."""
        kind, slash, name = finding.subject.rpartition("/")
        return Finding(
            check=finding.check,
            severity=finding.severity,
            start=finding.start,
            end=finding.end,
            metrics=finding.metrics,
            how=finding.how,
            namespace=finding.namespace and self.name(finding.namespace),
            subject=self.text(kind) + slash + self.name(name),
            summary=self.text(finding.summary),
            explanation=finding.explanation and self.text(finding.explanation),
            cause=finding.cause and self.text(finding.cause),
            pods=[self.name(pod) for pod in finding.pods],
            nodes=[self.name(node) for node in finding.nodes],
            next_steps=[self.text(step) for step in finding.next_steps],
        )

    def _texts(self, texts: list[str]) -> dict[str, str]:
        encodable = pl.Series([masked(text).encode(errors="replace").decode() for text in texts], dtype=pl.String)
        return dict(zip(texts, self._wording.redact(encodable), strict=True))

    def _table(self, name: str, table: pl.DataFrame) -> pl.DataFrame:
        if name != "event_revisions":
            return table.with_columns(map(self._column, table))
        # An event's uid only tells it from other events, and numbering a million is far quicker than hashing them.
        return table.with_columns(*map(self._column, table.drop("uid")), pl.col("uid").rank("dense").cast(pl.String))

    def _column(self, column: pl.Series) -> pl.Series:
        if column.dtype.is_numeric() or column.dtype.is_temporal() or column.dtype == pl.Boolean:
            return column
        if column.name in _SET_BY_READERS:
            return column
        if isinstance(column.dtype, pl.List) and isinstance(column.dtype.inner, pl.Struct):
            return self._records(column)
        if column.dtype not in (pl.String, pl.List(pl.String)):
            return column.clear(len(column))  # what cannot be redacted is left out
        is_list = column.dtype != pl.String
        values = _distinct(column.explode() if is_list else column)
        if column.name in _WORDING_COLUMNS:
            redacted = self._wording.redact(values)
        else:
            redacted = pl.Series(list(map(self._rule(column.name), values)), dtype=pl.String)
        return column.list.eval(pl.element().replace(values, redacted)) if is_list else column.replace(values, redacted)

    def _records(self, column: pl.Series) -> pl.Series:
        """A list of records, such as ports. Each field is redacted as a column of its name would be."""
        fields = [field.drop_nulls().unique().sort() for field in column.explode().struct.unnest()]
        redacted = (pl.field(one.name).replace(one, self._column(one)) for one in fields)
        return column.list.eval(pl.element().struct.with_fields(redacted))

    def _rule(self, column: str) -> Callable[[str], str]:
        rules = {"source": self.path, "actor": self._actor, "uid": self._uid, "object_uid": self._uid}
        return (rules | {"targetPort": self._port}).get(column, self.name)

    def _port(self, port: str) -> str:
        return port if port.isdecimal() else self.name(port)

    def _actor(self, actor: str) -> str:
        return actor if _COMPONENT.fullmatch(actor) else self.name(actor)

    def _uid(self, uid: str) -> str:
        start = uid.index(":") + 1 if uid.startswith(_MADE_UP_UIDS) else 0
        return uid[:start] + self._pseudonyms.name(uid[start:])


def _gist(outcome: Outcome) -> tuple[str, list[str]]:
    return outcome.verdict, sorted(f"{one.severity} {one.cause} {dict(one.metrics)}" for one in outcome.findings)


def _distinct(values: pl.Series) -> pl.Series:
    return values.drop_nulls().unique().sort()
