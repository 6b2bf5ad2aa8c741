"""A Capture: everything that was read, as polars tables, with its clock and its gaps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

import polars as pl

from podlife_kit.common.units import counted
from podlife_kit.core.capture import changes
from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.capture.lives import identity, milestones, outages, spans
from podlife_kit.core.kube.kinds import JUDGED_KINDS
from podlife_kit.core.kube.schema import Quote
from podlife_kit.core.readers.observations import Gap, Skipped


@dataclass(frozen=True)
class Source:
    """Something that the user named. `sha256` is None for a live cluster, and where hashing was not asked for."""

    name: str
    sha256: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Capture:
    """Made by `load` and `read_text`, and never changed. docs/tables.md describes every column."""

    tables: Mapping[str, pl.DataFrame]
    clock: Clock
    sources: Sequence[Source] = ()
    skipped: Sequence[Skipped] = ()
    gaps: Sequence[Gap] = ()
    denied: frozenset[str] = frozenset()  # kinds that the user was not allowed to read in full
    origin: Mapping[str, str] = field(default_factory=dict)  # labels of rebuilt and reproduced data
    namespace: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    read_from: Sequence[Path] = ()  # the files that it was loaded from, which nothing may replace; never saved
    losses: Sequence[Skipped] = ()  # those of `skipped` that could hide trouble
    unused_kinds: frozenset[str] = frozenset()
    unsaved_columns: frozenset[str] = frozenset()  # as TABLE.COLUMN: null because a source or a release kept none
    carried: Mapping[str, str] = field(default_factory=dict)  # outcomes of plugins that need the real names, as JSON
    quotes: Sequence[Quote] = ()  # failing containers' last words. They may be private, so they are in no table.

    @property
    def coverage(self) -> pl.DataFrame:
        """Which kinds were listed or watched, where and when."""
        return self.tables["coverage"]

    @property
    def listed(self) -> frozenset[str]:
        """The kinds of which a whole list was read, in any namespace."""
        return frozenset(self.coverage.filter("listed")["kind"])

    def latest(self, table: str) -> pl.DataFrame:
        """Each object's latest revision."""
        revisions = self.tables[table]
        has_one_each = revisions["uid"].n_unique() == revisions.height
        return revisions if has_one_each else revisions.filter(pl.col("uid").ne_missing(pl.col("uid").shift(-1)))

    @cached_property
    def pods(self) -> pl.DataFrame:
        """The latest revision of each pod that was seen as an object, a table row or a describe block."""
        return self.latest("pod_revisions")

    @cached_property
    def containers(self) -> pl.DataFrame:
        """The containers of `pods`."""
        return self._containers_of(self.pods)

    @cached_property
    def events(self) -> pl.DataFrame:
        """Each event once, at its highest count, with the pod that it is about."""
        events = self.tables["event_revisions"]
        if events["uid"].n_unique() < events.height:
            events = events.sort("count", "last", maintain_order=True).unique("uid", keep="last", maintain_order=True)
        return identity.with_pods(events, self.pods)

    @cached_property
    def nodes(self) -> pl.DataFrame:
        return self.latest("node_revisions")

    @cached_property
    def workloads(self) -> pl.DataFrame:
        return self.latest("workload_revisions")

    @cached_property
    def quotas(self) -> pl.DataFrame:
        """One row for each resource of each quota."""
        return self.tables["quota_revisions"].unique(["uid", "resource"], keep="last", maintain_order=True)

    @cached_property
    def budgets(self) -> pl.DataFrame:
        return self.latest("budget_revisions")

    @cached_property
    def claims(self) -> pl.DataFrame:
        return self.latest("claim_revisions")

    @cached_property
    def services(self) -> pl.DataFrame:
        return self.latest("service_revisions")

    @property
    def pod_revisions(self) -> pl.DataFrame:
        return self.tables["pod_revisions"]

    @cached_property
    def container_revisions(self) -> pl.DataFrame:
        return self._containers_of(self.pod_revisions)

    @cached_property
    def lives(self) -> pl.DataFrame:
        """One row per pod, deleted ones included, with its milestones and how each is known."""
        containers = self.tables["container_revisions"]
        return milestones.derive(self.pods, self.pod_revisions, containers, self.events, self.workloads, self.coverage)

    @cached_property
    def spans(self) -> pl.DataFrame:
        """Each life cut into spans of one state."""
        return spans.pod_spans(self.lives, self.pod_revisions)

    @cached_property
    def container_spans(self) -> pl.DataFrame:
        return spans.container_spans(self.lives, self.container_revisions, self.events)

    @cached_property
    def outages(self) -> pl.DataFrame:
        """The spans in which nodes were unreachable."""
        return outages.node_outages(self.tables["node_revisions"], self.events)

    @property
    def steps(self) -> pl.DataFrame:
        """What a scenario did, and when. Empty unless this is a scenario's recording."""
        return self.tables["steps"]

    @cached_property
    def changes(self) -> pl.DataFrame:
        """What was changed, when and by whom: templates, replicas, ConfigMaps, Secrets, nodes and Services."""
        return changes.derive(self)

    @cached_property
    def history_start(self) -> datetime | None:
        """Since when a passing pod would have left a trace."""
        # An event that still repeats may have begun days before the others expired, so its first time proves nothing.
        last = pl.col("last").filter(~pl.col("is_incidental"))
        starts = [self.events.select(last.min()).item(), self.coverage.select(pl.min("watched_from")).item()]
        start: datetime | None = min(filter(None, starts), default=None)
        return start and max(start, self.since or start)

    @property
    def pod_gaps(self) -> list[Gap]:
        """The spans in which changes to pods were missed."""
        return [gap for gap in self.gaps if gap.kind in ("Pod", None)]

    @property
    def blind_to(self) -> frozenset[str]:
        """The kinds whose latest state is not known, because a gap lasts to the end."""
        return frozenset(gap.kind for gap in self.gaps if gap.kind in JUDGED_KINDS and gap.end >= self.clock.now)

    def seconds_covered(self, start: datetime, end: datetime) -> float:
        """The length of a span, less its gaps."""
        missed = ((min(gap.end, end) - max(gap.start, start)).total_seconds() for gap in self.pod_gaps)
        return max(0.0, (end - start).total_seconds() - sum(seconds for seconds in missed if seconds > 0))

    @cached_property
    def counts(self) -> dict[str, int]:
        """`pods` adds to `pod_objects` those that only events or logs name."""
        return {
            "pod_objects": int((~self.pods["is_derived"]).sum()),
            "pods": self.lives.height,
            "events": int((~self.events["is_derived"]).sum()),
            "nodes": self.nodes.height,
        }

    def with_tables(self, **tables: pl.DataFrame) -> "Capture":
        return replace(self, tables={**self.tables, **tables})

    def _containers_of(self, revisions: pl.DataFrame) -> pl.DataFrame:
        pods = revisions.select("namespace", pl.col("name").alias("pod"), "uid", "revision")
        return pods.join(self.tables["container_revisions"], on="revision", maintain_order="left_right")

    def __repr__(self) -> str:
        sizes = ", ".join(counted(self.counts[f"{noun}s"], noun) for noun in ("pod", "event", "node"))
        when = self.clock.iso(self.clock.now) or "an unknown date"
        return f"<Capture of {when}: {sizes}{f', {len(self.skipped)} skipped' if self.skipped else ''}>"
