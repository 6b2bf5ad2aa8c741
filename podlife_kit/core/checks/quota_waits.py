"""Each time that a workload waited after a quota had refused it, and how the wait ended."""

from bisect import bisect_left
from datetime import datetime

import polars as pl
from msgspec import Struct

from podlife_kit.core.capture import shown
from podlife_kit.core.capture.expressions import WORKLOAD, Row, elapsed
from podlife_kit.core.capture.lives import owners
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.quota_room import Namespace, Room
from podlife_kit.core.frames import quota
from podlife_kit.core.frames.caching import once_per_capture


class Wait(Struct, frozen=True):
    """From a refusal to the controller's next attempt, or to the end of the data."""

    refusal: Row
    end: datetime
    ending: str  # created, refused, withdrawn, waiting, or unseen where the workload's state is not in the data
    room: Room

    @property
    def idle_s(self) -> float | None:
        return elapsed(self.room.since, self.room.until) or (0.0 if self.room.known and not self.room.undated else None)


@once_per_capture
def refusals(capture: Capture) -> pl.DataFrame:
    """Refusals that were reported, and one for each Build that went Pending under a quota and never got its pod."""
    reported = quota.refusals(capture.events, capture.workloads)
    builds = capture.workloads.filter(pl.col("kind") == "Build", pl.col("phase") == "Pending")
    if builds.is_empty() or "Pod" not in capture.listed:
        return reported
    silent = (
        builds.with_columns(subject="Build/" + pl.col("name"))
        .join(capture.lives, on=WORKLOAD, how="anti")
        .join(reported, on=WORKLOAD, how="anti")
        .join(capture.quotas.filter(pl.col("resource") == "pods"), on="namespace", how="semi")
        .select(
            *(*WORKLOAD, "kind", "name", "source", "line"),
            owner_kind="kind",
            owner_name="name",
            message=pl.lit("Pending, with no pod"),
            first="at",
            last="at",
        )
    )
    return pl.concat([reported, silent], how="diagonal")


def controller_states(capture: Capture, refused: pl.DataFrame) -> pl.DataFrame:
    """The latest word on each controller of a refused workload, and whether it still lacks a pod."""
    kind, phase = pl.col("kind"), pl.col("phase")
    # The API leaves out a count of zero. A table may give only the Ready pods, which tell if there are enough of them.
    has_enough = pl.when(pl.col("ready") >= pl.col("replicas")).then("ready")
    current = pl.coalesce("current", pl.when(shown.IS_WHOLE | (kind == "Job")).then(0), has_enough)
    remaining = pl.min_horizontal("replicas", pl.col("completions") - pl.col("succeeded").fill_null(0)).fill_null(1)
    wants_pod = (
        pl.when(pl.col("change").eq_missing("DELETED") | pl.col("suspended"))
        .then(False)
        .when(kind == "Build")
        .then(phase.is_in(["New", "Pending"]))
        .when(kind == "Job")
        .then(phase.is_null() & (current < remaining))
        .otherwise(pl.col("failing_since").is_not_null() | (current < pl.col("replicas")))
    )
    nearby = capture.workloads.join(refused, on="namespace", how="semi", nulls_equal=True).filter(kind != "CronJob")
    own = nearby.select(
        "namespace", "phase", "at", "deployment_config", owner_kind="kind", owner_name="name", wants_pod=wants_pod
    )
    return owners.with_top_owner(own, capture.workloads)


def waits_of(
    capture: Capture, rows: list[Row], created: list[datetime], states: list[Row], near: Namespace
) -> list[Wait]:
    # The times inside an aggregated event are unknown, so a wait starts only where no event is still going on.
    next_refusals, earliest = list[datetime | None](), None
    for row in reversed(rows):
        next_refusals.append(earliest)
        earliest = min(row["first"], earliest or row["first"])
    waits = []
    for row, next_refusal in zip(rows, reversed(next_refusals), strict=True):
        if row["incomplete"] or (next_refusal and next_refusal <= row["last"]):
            continue
        # A pod made within the second of a refusal belongs to the same attempt.
        index = bisect_left(created, row["last"].replace(microsecond=999_999))
        attempts = [(time, "created") for time in created[index : index + 1]]
        attempts += [(next_refusal, "refused")] if next_refusal else []
        end, ending = min(attempts) if attempts else _last_word(capture, row, states)
        waits.append(Wait(row, end, ending, near.room(row, end, ending in ("waiting", "unseen"))))
    return waits


def _last_word(capture: Capture, refusal: Row, states: list[Row]) -> tuple[datetime, str]:
    now = max(capture.clock.now, refusal["last"])
    if any(state["wants_pod"] for state in states):
        return now, "waiting"
    if any(state["wants_pod"] is not None for state in states) or refusal["kind"] in capture.listed:
        return refusal["last"], "withdrawn"
    return now, "unseen"
