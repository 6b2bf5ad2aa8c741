"""Each time that a workload waited after a quota had refused it, and how the wait ended."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime
from itertools import accumulate
from typing import Literal

import polars as pl
from msgspec import Struct

from podlife_kit.core.capture.expressions import WORKLOAD, elapsed
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.quota_stall.room import Holder, Known, Quotas, Room
from podlife_kit.core.frames.caching import once_per_capture
from podlife_kit.core.frames.quota import Shortage, holders, refused_pods
from podlife_kit.core.frames.refusals import creations, demands, in_namespaces_of
from podlife_kit.core.frames.structs import WorkloadKey, structs_by_workload, structs_of

IS_CLUSTER_WIDE = pl.col("kind").eq_missing("ClusterResourceQuota")

Ending = Literal[
    "created",  # the next attempt got its pod
    "refused",  # the next attempt was refused too
    "withdrawn",  # the controller no longer wants a pod
    "waiting",  # the data ends, and the controller still wants one
    "unseen",  # the data ends, and does not show whether it does
    "unfit",  # no amount of room would let this pod in
]
_OPEN = ("waiting", "unseen")


class Refusal(Shortage, frozen=True):
    """A row of `refused_pods`."""

    kind: str | None  # of the controller, as is `owner_name`
    owner_name: str
    message: str
    source: str | None
    line: int | None
    is_event: bool
    count: int
    first: datetime
    last: datetime
    is_unspecified: bool
    is_uncovered: bool
    gave_up: bool


class Demand(Struct, frozen=True):
    """A row of `demands`: one controller of a workload, such as one ReplicaSet of a Deployment."""

    phase: str | None
    wants_pod: bool | None


class Wait(Struct, frozen=True):
    """From a refusal to the controller's next attempt, or to the end of the data."""

    refusal: Refusal
    end: datetime
    ending: Ending
    room: Room

    @property
    def is_open(self) -> bool:
        return self.ending in _OPEN

    @property
    def length_s(self) -> float:
        return elapsed(self.refusal.last, self.end) or 0

    @property
    def idle_s(self) -> float | None:
        """For how long room stood unused, if that is known."""
        if not self.room.is_dated:
            return None
        return elapsed(self.room.since, self.room.until) or 0.0

    @property
    def has_room_now(self) -> bool:
        return self.is_open and (self.room.known is Known.UNDATED or self.room.until == self.end)


class RefusedWorkload(Struct, frozen=True):
    """All that is known of one refused workload. It has at least one refusal and one wait, each oldest first."""

    workload: WorkloadKey
    refusals: list[Refusal]
    waits: list[Wait]
    demands: list[Demand]
    quotas: Quotas

    @property
    def gave_up(self) -> bool:
        """Its controller has said that it stopped retrying, and no refusal began after that."""
        return any(one.gave_up and one.last >= self.refusals[-1].first for one in self.refusals)


@once_per_capture
def histories(capture: Capture) -> list[RefusedWorkload]:
    refused = refused_pods(capture)
    if refused.is_empty():
        return []
    dated = refused.with_columns(pl.col("first", "last").fill_null(capture.clock.now))
    in_order = dated.sort("last", "first", "message", maintain_order=True)
    created_of = creations(capture, refused).rows_by_key(list(WORKLOAD))
    demands_of = structs_by_workload(demands(capture, refused), Demand)
    quotas_of = _quotas_by_namespace(capture, refused)

    def history(workload: WorkloadKey, refusals: list[Refusal]) -> RefusedWorkload:
        created = [time for (time,) in created_of.get(workload, [])]
        its_demands, quotas = demands_of.get(workload, []), quotas_of[workload[0]]
        waits = list(_waits(capture, refusals, created, its_demands, quotas))
        unfit = Wait(refusals[-1], refusals[-1].last, "unfit", Room(Known.NOT_AT_ALL))
        return RefusedWorkload(workload, refusals, waits or [unfit], its_demands, quotas)

    return [history(workload, refusals) for workload, refusals in structs_by_workload(in_order, Refusal).items()]


def _quotas_by_namespace(capture: Capture, refused: pl.DataFrame) -> dict[str | None, Quotas]:
    revisions = capture.tables["quota_revisions"]
    cluster_wide = revisions.filter(IS_CLUSTER_WIDE).to_dicts()
    own = in_namespaces_of(refused, revisions).filter(~IS_CLUSTER_WIDE).rows_by_key("namespace", named=True)
    scopes = capture.pods.select("uid", "qos", "priority_class", "active_deadline_s")
    pods = in_namespaces_of(refused, holders(capture)).join(scopes, on="uid", how="left", maintain_order="left")
    pods_in = {namespace: structs_of(group, Holder) for (namespace,), group in pods.group_by("namespace")}
    return {
        namespace: Quotas(own.get(namespace, []) + cluster_wide, pods_in.get(namespace, []))
        for namespace in refused["namespace"].unique()
    }


def _waits(
    capture: Capture, refusals: list[Refusal], created: list[datetime], its_demands: list[Demand], quotas: Quotas
) -> Iterator[Wait]:
    for refusal, next_refused in zip(refusals, _next_refusals(refusals), strict=True):
        # An event gives no times between its first and its last, so no wait starts while another still repeats.
        is_overlapped = next_refused is not None and next_refused <= refusal.last
        if is_overlapped or refusal.is_unspecified or refusal.is_uncovered:
            continue
        attempt = _next_attempt(refusal, created, next_refused)
        end, ending = attempt or _without_an_attempt(capture, refusal, its_demands)
        yield Wait(refusal, end, ending, quotas.room(refusal, refusal.last, end, is_open=ending in _OPEN))


def _next_refusals(refusals: list[Refusal]) -> list[datetime | None]:
    """For each refusal, the earliest time of any that comes after it in the list."""
    earliest_from_the_end = list(accumulate((one.first for one in reversed(refusals[1:])), min))
    return [*reversed(earliest_from_the_end), None]


def _next_attempt(
    refusal: Refusal, created: list[datetime], next_refused: datetime | None
) -> tuple[datetime, Ending] | None:
    attempts: list[tuple[datetime, Ending]] = []
    # A pod made within the second of a refusal belongs to the same attempt.
    next_pod = bisect_left(created, refusal.last.replace(microsecond=999_999))
    if next_pod < len(created):
        attempts.append((created[next_pod], "created"))
    if next_refused:
        attempts.append((next_refused, "refused"))
    return min(attempts, default=None)


def _without_an_attempt(capture: Capture, refusal: Refusal, its_demands: list[Demand]) -> tuple[datetime, Ending]:
    wants_pod = {demand.wants_pod for demand in its_demands}
    now = max(capture.clock.now, refusal.last)
    if True in wants_pod:
        return now, "waiting"
    # A controller that is missing from a whole list of its kind has been deleted.
    if False in wants_pod or refusal.kind in capture.listed:
        return refusal.last, "withdrawn"
    return now, "unseen"
