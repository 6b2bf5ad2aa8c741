"""Did work that a quota refused go on waiting after there was room for it?"""

import math

import polars as pl

from podlife_kit.common.units import quantity
from podlife_kit.core.capture.expressions import WORKLOAD, Row, elapsed
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.quota_room import Namespace, amounts, needs_of, quota_rows
from podlife_kit.core.checks.quota_waits import Wait, controller_states, refusals, waits_of
from podlife_kit.core.frames import quota
from podlife_kit.core.frames.caching import once_per_capture
from podlife_kit.core.frames.window import covers
from podlife_kit.core.frames.workload_states import workload_states
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Cause, Check, Figure, Recheck
from podlife_kit.core.judge.model import Evidence

# Of each controller's work queue. Builds are tried again every 600 s, and newer Jobs every 60 s.
_LONGEST_BACK_OFF_S, _OF_A_JOB_S = 1000, 360
_MAX_HOLDERS_NAMED = 3
_IS_CLUSTER_WIDE = pl.col("kind").eq_missing("ClusterResourceQuota")
_ERRORS, _WARNINGS = ("gave-up", "never-retried"), ("back-off", "not-retried-yet")
_UNDECIDED = {
    "unknown": "the data does not show whether room went unused after its refusal",
    "just-freed": rules.TOO_YOUNG,
}
_OF_WORKLOADS = ("workload", "kind", "created", "phase", "reason", "message")


def rows(capture: Capture, idle_s: float = 30) -> pl.LazyFrame:
    has_no_quota = covers(capture, "ResourceQuota") & ~pl.col("namespace").is_in(
        capture.quotas["namespace"].implode(), nulls_equal=True
    )
    has_no_quota &= capture.quotas.filter(_IS_CLUSTER_WIDE).is_empty()
    workloads = decide(
        workload_states(capture, *_OF_WORKLOADS),
        (
            pl.col("reason").eq_missing("FailedCreate") & pl.col("message").is_null(),
            "it is refused pods, and the data does not say why",
        ),
        (pl.col("shows_history") | (has_no_quota & pl.col("shows_status")), False),
        otherwise="refusals show in events, and no list of events was read",
    ).select(*WORKLOAD, "holds", "why")
    if not (capture.events.height or capture.workloads.height) or refusals(capture).is_empty():
        return workloads
    each = [_row(own, waits, states, idle_s, near) for own, waits, states, near in _histories(capture)]
    judged = pl.LazyFrame(each, infer_schema_length=None).cast({"namespace": pl.String})
    return pl.concat(
        [judged, workloads.join(judged, on=WORKLOAD, how="anti", nulls_equal=True)], how="diagonal_relaxed"
    )


def with_room(capture: Capture) -> pl.LazyFrame:
    """The refused workloads that wait for a retry, and no longer for room, whatever `idle_s` is."""
    keys = [
        (own[0]["namespace"], own[0]["subject"])
        for own, waits, states, _ in (_histories(capture) if refusals(capture).height else ())
        if waits and _cause(own, waits[-1], states, math.inf) in ("just-freed", "gave-up")
    ]
    return pl.LazyFrame(keys, dict.fromkeys(WORKLOAD, pl.String), orient="row").with_columns(has_room=True)


@once_per_capture
def _histories(capture: Capture) -> list[tuple[list[Row], list[Wait], list[Row], Namespace]]:
    """Each refused workload's refusals, waits, controllers and quotas."""
    refused = refusals(capture)

    def per_namespace(frame: pl.DataFrame) -> dict[str | None, list[Row]]:
        nearby = frame.join(refused, on="namespace", how="semi", nulls_equal=True, maintain_order="left")
        return nearby.rows_by_key("namespace", named=True)

    lives = capture.lives.join(refused, on="namespace", how="semi", nulls_equal=True)
    quotas = per_namespace(capture.tables["quota_revisions"].filter(~_IS_CLUSTER_WIDE))
    shared = capture.tables["quota_revisions"].filter(_IS_CLUSTER_WIDE).to_dicts()
    traits = capture.pods.select("uid", "qos", "priority_class", "active_deadline_s")
    holders = per_namespace(
        quota.holders(lives)
        .select("uid", "namespace", "name", "subject", "held_from", "held_to")
        .join(traits, on="uid", how="left", maintain_order="left")
    )
    near = {
        name: Namespace(quotas.get(name, []) + shared, holders.get(name, [])) for name in refused["namespace"].unique()
    }
    created = quota.creations(lives, capture.events, capture.workloads).sort("time").rows_by_key(list(WORKLOAD))
    states = controller_states(capture, refused).rows_by_key(list(WORKLOAD), named=True)
    in_order = refused.with_columns(pl.col("first", "last").fill_null(capture.clock.now)).sort(
        "last", "first", "message"
    )
    histories = []
    for key, own in in_order.rows_by_key(list(WORKLOAD), named=True, include_key=True).items():
        waits = waits_of(capture, own, [time for (time,) in created.get(key, [])], states.get(key, []), near[key[0]])
        histories.append((own, waits, states.get(key, []), near[key[0]]))
    return histories


def _cause(refused: list[Row], wait: Wait | None, states: list[Row], idle_s: float) -> str:
    if wait is None:
        return "unknown" if refused[-1]["uncovered"] else "must-specify"
    is_open = wait.ending in ("waiting", "unseen")
    if is_open and any(row["gave_up"] and row["last"] >= refused[-1]["first"] for row in refused):
        return "gave-up"
    waited_s = elapsed(wait.refusal["last"], wait.end) or 0
    if (wait.ending == "unseen" and (wait.room.undated or (wait.idle_s or 0) >= idle_s)) or not wait.room.known:
        return "withdrawn" if wait.ending == "withdrawn" else "unknown"
    if (waited_s if wait.room.undated else wait.idle_s or 0) < idle_s:
        has_room = is_open and (wait.room.undated or wait.room.until == wait.end)
        return {"created": "retried", "withdrawn": "withdrawn"}.get(
            wait.ending, "just-freed" if has_room else "still-full"
        )
    if wait.ending != "waiting":
        return "back-off"
    # A condition keeps the time of the first refusal, so it says nothing of retries.
    silent_s = waited_s if wait.refusal["is_event"] else wait.idle_s or 0
    # The old build controller looks only at New builds.
    is_forgotten = silent_s > _longest_back_off_s(wait.refusal) or any(state["phase"] == "Pending" for state in states)
    return "never-retried" if is_forgotten else "not-retried-yet"


def _longest_back_off_s(refusal: Row) -> int:
    return _OF_A_JOB_S if refusal["kind"] == "Job" else _LONGEST_BACK_OFF_S


def _row(refused: list[Row], waits: list[Wait], states: list[Row], idle_s: float, near: Namespace) -> Row:
    stalls = [wait for wait in waits if (wait.idle_s or 0) >= idle_s]
    is_pressing = (
        waits and waits[-1].ending == "waiting" and ((waits[-1].idle_s or 0) >= idle_s or waits[-1].room.undated)
    )
    wait = max(stalls, key=lambda one: one.idle_s or 0) if stalls and not is_pressing else waits[-1] if waits else None
    cause = _cause(refused, wait, states, idle_s)
    refusal, start = wait.refusal if wait else refused[-1], min(row["first"] for row in refused)
    end, resource = waits[-1].end if waits else refusal["last"], next(iter(needs_of(refusal)))
    latest = [row for row in quota_rows(refusal, near.quotas) if row["resource"] == resource][-1:]
    holding = [
        pod
        for pod in near.holders_of(refusal)
        if pod["held_from"] <= refusal["last"] <= (pod["held_to"] or refusal["last"])
    ]
    holders = list(dict.fromkeys(pod["subject"] for pod in holding))
    used = latest[0]["used"] if latest else amounts(refusal["used"]).get(resource)
    hard = latest[0]["hard"] if latest else amounts(refusal["limited"]).get(resource, refusal["old_limit"])
    is_inferred = wait is not None and (wait.room.undated or wait.room.how == "inferred")
    target = f"{refusal['kind'] or 'KIND'}/{refusal['owner_name']}"
    evidence = [Evidence(refusal["source"], target, "message", refusal["line"], refusal["message"])]
    evidence += [Evidence(row["source"], f"ResourceQuota/{row['name']}", "status.used", row["line"]) for row in latest]
    return {
        **{name: refusal[name] for name in WORKLOAD},
        "holds": None if cause in _UNDECIDED else cause in (*_ERRORS, *_WARNINGS),
        "why": _UNDECIDED.get(cause),
        "noted": True,
        "severity": "error" if cause in _ERRORS else "warning",
        "cause": cause,
        "clue": refusal["kind"],
        "pods": [pod["name"] for pod in holding],
        "start": start,
        "end": end,
        "how": "inferred" if is_inferred else "observed",
        "is_inferred": is_inferred,
        "evidence": [vars(one) for one in evidence],
        "quota": refusal["quota"] or (latest[0]["name"] if latest else None),
        "usage": None
        if used is None or hard is None
        else f"{quantity(used, resource)} of {quantity(hard, resource)} {resource}",
        "holders": holders[:_MAX_HOLDERS_NAMED],
        "more_holders": len(holders[_MAX_HOLDERS_NAMED:]),
        "target": target.lower(),
        "back_off_s": _longest_back_off_s(refusal),
        "idle_s": wait.idle_s if wait else None,
        "blocked_s": elapsed(start, end),
        "room_after_s": elapsed(start, wait.room.since) if wait else None,
        "refusals": sum(row["count"] for row in refused if row["is_event"] and not row["gave_up"]) or None,
        "used": used,
        "hard": hard,
    }


def _summary(row: Row) -> str:
    opening = ("Quota {quota}" if row["quota"] else "A quota") + " refused its pod[ {refusals:times}]{means}."
    held = " At the refusal it was held by {holders}[ and {more_holders} more]."
    return opening + (held if row["holders"] and row["cause"] != "must-specify" else "")


def _proof(later: Recheck) -> str | None:
    if later.later is None:
        return "No quota refused its pod in AFTER."
    if later.later.cause != "retried":
        return "A quota refused its pod in AFTER, but no retry is seen to get it one."
    if later.finding.cause in _WARNINGS and (later.later.metrics["blocked_s"] or 0) < later.parameters["idle_s"]:
        return "It was blocked only briefly in AFTER, too short for a back-off to grow."
    return None


_WAITING = (
    ". It has room now[, and has had for {idle_s}][ ({usage} in use)], yet[ after {blocked_s}] there is still no pod"
)
_BACK_OFF = (
    "As designed: nothing wakes a controller when quota frees. It doubles its wait after each refusal, up to "
    "{back_off_s}, so the longer the quota was full, the longer the room goes unused."
)
_LOOK = "See the usage: `{kubectl} describe quota`. A higher quota takes room from other teams."
_POKE = (
    'Any change to the object brings a retry at once: `{kubectl} annotate {target} retried-at="$(date +%s)" '
    "--overwrite`. Risk: it takes room that others wait for."
)
_AGAIN = "With room free, start the build or rollout again. Risk: it uses the source and settings of today."

CHECK = Check(
    name="quota-stall",
    rows=rows,
    judges="workload",
    clear="No quota refused a pod.",
    summary=_summary,
    causes=[
        Cause(
            "back-off",
            ". Room then stood unused for [{is_inferred}at least ]{idle_s} before the next attempt",
            [_POKE, _LOOK],
            explanation=_BACK_OFF,
        ),
        Cause(
            "not-retried-yet",
            _WAITING,
            [_POKE, _LOOK],
            explanation=f"{_BACK_OFF} This wait is still within that bound, so a retry may yet come.",
        ),
        Cause(
            "never-retried",
            _WAITING,
            [_LOOK, _AGAIN],
            said="^Build$",
            explanation="A fault: the controller is not coming back. The old build controller marked a build Pending "
            "before its pod was created, and only ever looked at New builds.",
        ),
        Cause(
            "never-retried",
            _WAITING,
            [_POKE, _LOOK],
            explanation="A fault: its controller waits at most {back_off_s} between attempts, and is overdue.",
        ),
        Cause(
            "gave-up",
            ", and the controller has stopped retrying. Freeing room will not start it",
            [_LOOK, _AGAIN],
            explanation="As designed: the deployer controller tries a fixed number of times. The rollout then needs "
            "a person.",
        ),
        Cause(
            "still-full",
            ", and has had no room for it since, or only briefly[ ({usage} in use)]",
            explanation="As designed: the quota does its job, and the pod waits for room.",
        ),
        Cause("just-freed", ", and has only just got room for it[ ({usage} in use)]", explanation=_BACK_OFF),
        Cause("retried", ". It got one[ after {blocked_s}], soon after there was room"),
        Cause("withdrawn", ". It no longer asks for one"),
        Cause(
            "must-specify",
            ", because the pod sets no requests or limits. Room will not help",
            explanation="As designed: a quota on a compute resource refuses pods that do not state their need of it.",
        ),
        Cause("unknown", remedies=[_LOOK]),
    ],
    messages=["clue"],
    figures={"idle_s": Figure(harm=True)}
    | dict.fromkeys(("blocked_s", "room_after_s", "refusals", "used", "hard"), Figure()),
    collect="{kubectl} get quota,ev,po,rs,jobs --show-managed-fields -o json > dump.json",
    looks_for=quota.IS_QUOTA,
    reads_history=True,
    proof=_proof,
    notebook="quota-stall",
    alert="metrics do not show which quota refused a pod, or how much room it needs",
)
