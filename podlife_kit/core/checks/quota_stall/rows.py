"""Decides for each workload whether room went unused after a quota had refused it, and names the cause."""

from datetime import datetime

import polars as pl
from msgspec import Struct

from podlife_kit.common.units import quantity
from podlife_kit.core.capture.expressions import WORKLOAD, elapsed
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.quota_stall.room import Known, Quotas
from podlife_kit.core.checks.quota_stall.waits import IS_CLUSTER_WIDE, Refusal, RefusedWorkload, Wait, histories
from podlife_kit.core.frames.structs import frame_of
from podlife_kit.core.frames.window import covers
from podlife_kit.core.frames.workload_states import workload_states
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide, first_fitting
from podlife_kit.core.judge.declaration import Recheck
from podlife_kit.core.judge.model import Evidence

# The longest that a controller's work queue waits between attempts. Builds are tried again every 600 s, and the Jobs of
# newer releases every 60 s, which is within these.
_LONGEST_BACK_OFF_S, _LONGEST_JOB_BACK_OFF_S = 1000, 360
_MAX_HOLDERS_NAMED = 3

# The causes. In the first two, nothing will try again; in the next two, room went unused; the rest are no stall.
_ERRORS = ["gave-up", "never-retried"]
_WARNINGS = ["back-off", "not-retried-yet"]
_HARMLESS = ["retried", "still-full", "withdrawn", "must-specify"]


class _QuotaState(Struct, frozen=True):
    """How the quota stands, and who held it at the refusal."""

    quota: str | None
    used: float | None
    hard: float | None
    usage: str | None  # those two in words
    pods: list[str]
    holders: list[str]  # the workloads of those pods
    evidence: list[Evidence]


class _Refused(Struct, frozen=True):
    """The row of a workload that was refused."""

    namespace: str | None
    subject: str
    cause: str
    controller_kind: str | None
    target: str
    refusals: int | None
    start: datetime
    end: datetime
    blocked_s: float | None
    room_after_s: float | None
    idle_s: float | None
    back_off_s: int
    is_inferred: bool
    quota_state: _QuotaState


def rows(capture: Capture, idle_s: float = 30) -> pl.LazyFrame:
    """The parameter `idle_s` is a threshold for the figure of that name. Below, it is called `min_idle_s`."""
    cause = pl.col("cause")
    each = frame_of([_row(history, min_idle_s=idle_s) for history in histories(capture)], _Refused).unnest(
        "quota_state"
    )
    refused = decide(
        each,
        (cause.is_in(_ERRORS + _WARNINGS), True),
        (cause.is_in(_HARMLESS), False),
        (cause == "just-freed", rules.TOO_YOUNG),
        otherwise="the data does not show whether room went unused after its refusal",
    ).with_columns(
        noted=True,
        severity=first_fitting({"error": cause.is_in(_ERRORS)}, "warning"),
        how=first_fitting({"inferred": pl.col("is_inferred")}, "observed"),
        holders=pl.col("holders").list.head(_MAX_HOLDERS_NAMED),
        more_holders=pl.col("holders").list.slice(_MAX_HOLDERS_NAMED).list.len(),
    )
    refused_first = pl.concat([refused, _without_refusals(capture)], how="diagonal")
    return refused_first.unique(WORKLOAD, keep="first", maintain_order=True)


def no_longer_short_of_room(capture: Capture) -> pl.LazyFrame:
    """The refused workloads that lack only a retry. They are this check's to report, and not `create-denied`'s."""
    workloads = [history.workload for history in histories(capture) if _lacks_only_a_retry(history)]
    return pl.LazyFrame(workloads, {"namespace": pl.String, "subject": pl.String}, orient="row")


def _lacks_only_a_retry(history: RefusedWorkload) -> bool:
    wait = history.waits[-1]
    if wait.is_open and history.gave_up:
        return True
    # Room that has no date is no stall unless the pod is seen to be still wanted.
    return wait.has_room_now and (wait.room.is_dated or wait.ending == "waiting")


def proof(after: Recheck) -> str | None:
    """A fix shows only in a pod that was refused again, and then retried in good time."""
    if after.later is None:
        return "No quota refused its pod in AFTER."
    if after.later.cause != "retried":
        return "A quota refused its pod in AFTER, but no retry is seen to get it one."
    if after.finding.cause in _WARNINGS and (after.later.metrics["blocked_s"] or 0) < after.parameters["idle_s"]:
        return "It was blocked only briefly in AFTER, too short for a back-off to grow."
    return None


def _without_refusals(capture: Capture) -> pl.LazyFrame:
    """A workload with no refusal is clear only if one would have shown, or its namespace has no quota."""
    has_own_quota = pl.col("namespace").is_in(capture.quotas["namespace"].implode(), nulls_equal=True)
    has_no_quota = covers(capture, "ResourceQuota") & ~has_own_quota & capture.quotas.filter(IS_CLUSTER_WIDE).is_empty()
    is_refused_silently = pl.col("reason").eq_missing("FailedCreate") & pl.col("message").is_null()
    return decide(
        workload_states(capture, "reason", "message"),
        (is_refused_silently, "it is refused pods, and the data does not say why"),
        (pl.col("shows_history") | (has_no_quota & pl.col("shows_status")), False),
        otherwise="refusals show in events, and no list of events was read",
    ).select(*WORKLOAD, "holds", "why", "is_young")


def _row(history: RefusedWorkload, min_idle_s: float) -> _Refused:
    wait = _telling_wait(history.waits, min_idle_s)
    start, end = min(one.first for one in history.refusals), history.waits[-1].end
    return _Refused(
        *history.workload,
        cause=_cause(history, wait, min_idle_s),
        controller_kind=wait.refusal.kind,
        target=_controller(wait.refusal).lower(),
        refusals=sum(one.count for one in history.refusals if one.is_event and not one.gave_up) or None,
        start=start,
        end=end,
        blocked_s=elapsed(start, end),
        room_after_s=elapsed(start, wait.room.since),
        idle_s=wait.idle_s,
        back_off_s=_longest_back_off_s(wait.refusal),
        is_inferred=wait.room.known in (Known.UNDATED, Known.BY_COUNTING),
        quota_state=_quota_state(wait.refusal, history.quotas),
    )


def _telling_wait(waits: list[Wait], min_idle_s: float) -> Wait:
    """A stall that goes on; or else the longest stall; or else the latest wait."""
    latest = waits[-1]
    if latest.ending == "waiting" and _may_be_stall(latest, min_idle_s):
        return latest
    longest = max(waits, key=lambda wait: wait.idle_s or 0)
    return longest if (longest.idle_s or 0) >= min_idle_s else latest


def _may_be_stall(wait: Wait, min_idle_s: float) -> bool:
    return wait.room.known is Known.UNDATED or (wait.idle_s or 0) >= min_idle_s


def _cause(history: RefusedWorkload, wait: Wait, min_idle_s: float) -> str:
    if wait.ending == "unfit":
        return "unknown" if wait.refusal.is_uncovered else "must-specify"
    if wait.ending == "withdrawn":
        return "withdrawn"
    if wait.is_open and history.gave_up:
        return "gave-up"
    # Unused room is no stall if the pod is no longer wanted, and an `unseen` ending leaves that open.
    if wait.room.known is Known.NOT_AT_ALL or (wait.ending == "unseen" and _may_be_stall(wait, min_idle_s)):
        return "unknown"
    # Room that has no date may have been there ever since the refusal.
    idle_at_most_s = wait.length_s if wait.idle_s is None else wait.idle_s
    return _cause_of_stall(history, wait) if idle_at_most_s >= min_idle_s else _cause_without_stall(wait)


def _cause_of_stall(history: RefusedWorkload, wait: Wait) -> str:
    if wait.ending != "waiting":
        return "back-off"
    # An event is rewritten at each attempt. A condition keeps the time of the first, so only unused room shows silence.
    since_last_attempt_s = wait.length_s if wait.refusal.is_event else wait.idle_s or 0
    # The old build controller looks only at New builds.
    is_forgotten_build = any(demand.phase == "Pending" for demand in history.demands)
    is_overdue = since_last_attempt_s > _longest_back_off_s(wait.refusal)
    return "never-retried" if is_overdue or is_forgotten_build else "not-retried-yet"


def _cause_without_stall(wait: Wait) -> str:
    if wait.ending == "created":
        return "retried"
    return "just-freed" if wait.has_room_now else "still-full"


def _longest_back_off_s(refusal: Refusal) -> int:
    return _LONGEST_JOB_BACK_OFF_S if refusal.kind == "Job" else _LONGEST_BACK_OFF_S


def _controller(refusal: Refusal) -> str:
    return f"{refusal.kind or 'KIND'}/{refusal.owner_name}"


def _quota_state(refusal: Refusal, quotas: Quotas) -> _QuotaState:
    """By the quota's latest status, or else by the refusal's message."""
    resource, name, used, hard = refusal.resource, refusal.quota, refusal.in_use, refusal.limit
    evidence = [Evidence(refusal.source, _controller(refusal), "message", refusal.line, refusal.message)]
    revisions = [row for row in refusal.revisions_among(quotas.revisions) if row["resource"] == resource]
    if revisions:
        latest = revisions[-1]
        name, used, hard = latest["name"], latest["used"], latest["hard"]
        evidence.append(Evidence(latest["source"], f"ResourceQuota/{name}", "status.used", latest["line"]))
    holders = quotas.holders_at(refusal, refusal.last)
    return _QuotaState(
        quota=name,
        used=used,
        hard=hard,
        usage=_usage(used, hard, resource),
        pods=[pod.name for pod in holders],
        holders=list(dict.fromkeys(pod.subject for pod in holders)),
        evidence=evidence,
    )


def _usage(used: float | None, hard: float | None, resource: str) -> str | None:
    if used is None or hard is None:
        return None
    return f"{quantity(used, resource)} of {quantity(hard, resource)} {resource}"
