"""One side of a comparison: its findings, which workloads it shows, and for how long it looked."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import polars as pl

from podlife_kit.core.api import Result
from podlife_kit.core.capture.lives.owners import subject
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.judge.model import Finding

Workload = tuple[str | None, str]  # a namespace and a subject


def bare_name(subject: str) -> str:
    """What stays of a subject when a fix changes its kind, or a build is run again."""
    kind, _, name = subject.rpartition("/")
    return {"Node": subject, "Service": subject, "Build": re.sub(r"-\d+$", "", name)}.get(kind, name)


@dataclass(frozen=True)
class ComparedRun:
    result: Result

    @property
    def capture(self) -> Capture:
        return self.result.capture

    def counterpart(self, finding: Finding) -> Workload | None:
        """The workload here that a finding of the other side is about. Pasted text may name no namespace."""
        wanted = (finding.namespace, finding.subject)
        alike = self._workloads.get(bare_name(finding.subject), [])
        if wanted in alike:
            return wanted
        in_namespace = [workload for workload in alike if workload[0] == finding.namespace]
        anywhere = [workload for workload in alike if None in (workload[0], finding.namespace)]
        is_ambiguous = len({namespace for namespace, _ in anywhere}) > 1
        return next(iter(in_namespace or ([] if is_ambiguous else anywhere)), None)

    def finding(self, like: Finding, workload: Workload | None) -> Finding | None:
        """The finding here of the same trouble as one of the other side."""
        if not like.is_by_cause:
            return self.finding_of(like.check, workload)
        # Its pods may be told of on their node on one side, and on their workload on the other.
        alike = [one for one in self.result if (one.check, one.cause) == (like.check, like.cause)]
        on_workload = (one for one in alike if (one.namespace, one.subject) == workload)
        return next(on_workload, None) or next((one for one in alike if {*one.pods} & {*like.pods}), None)

    def finding_of(self, check: str, workload: Workload | None) -> Finding | None:
        """For a check that gives a workload one finding at most."""
        return self._findings.get((check, workload))

    def has_namespace(self, namespace: str) -> bool:
        return any(known == namespace for alike in self._workloads.values() for known, _ in alike)

    def pods(self, workload: Workload) -> pl.DataFrame:
        namespace, name = workload
        pods = pod_states(self.capture, *self.capture.lives.columns)
        if name.startswith("Node/"):
            return pods.filter(pl.col("node") == name.removeprefix("Node/"))
        return pods.filter(pl.col("namespace").eq_missing(namespace), pl.col("subject") == name)

    def owner(self, workload: Workload) -> pl.DataFrame:
        """Its row of `workloads`, if its object was read."""
        is_named = pl.concat_str("kind", "name", separator="/") == workload[1]
        return self.capture.workloads.filter(pl.col("namespace").eq_missing(workload[0]), is_named)

    def rows(self, check: str, workload: Workload) -> pl.DataFrame:
        if check not in self.result.declared:
            return pl.DataFrame()
        return self.result.rows(check).filter(pl.col("namespace").eq_missing(workload[0]), subject=workload[1])

    def window_s(self, workload: Workload | None = None) -> float:
        """For how long a passing pod would have left a trace: without gaps, and not before the workload existed."""
        if self.capture.history_start is None:
            return 0.0
        start, end = (
            max(filter(None, (self.capture.history_start, workload and self._born(workload)))),
            self.capture.clock.end,
        )
        return self.capture.seconds_covered(start, end)

    def _born(self, workload: Workload) -> datetime | None:
        """Only the owner's object can say. Pods that are all young may have had forerunners."""
        born: datetime | None = self.owner(workload).select(pl.min("created")).item()
        return born

    @cached_property
    def _findings(self) -> dict[tuple[str, Workload | None], Finding]:
        return {(finding.check, (finding.namespace, finding.subject)): finding for finding in self.result}

    @cached_property
    def _workloads(self) -> dict[str, list[Workload]]:
        """By bare name. Those with findings come first, the worst before the others."""
        owners = self.capture.workloads.select("namespace", workload_kind="kind", workload="name")
        known = [(finding.namespace, finding.subject) for finding in self.result]
        known += self.capture.lives.select("namespace", "subject").unique(maintain_order=True).rows()
        known += owners.select("namespace", subject()).rows()
        known += self.capture.services.select("namespace", "Service/" + pl.col("name")).rows()
        nodes = pl.concat([self.capture.nodes["name"], self.capture.lives["node"]]).drop_nulls().unique()
        known += [(None, f"Node/{node}") for node in nodes]
        by_name: dict[str, list[Workload]] = {}
        for workload in dict.fromkeys(known):
            by_name.setdefault(bare_name(workload[1]), []).append(workload)
        return by_name
