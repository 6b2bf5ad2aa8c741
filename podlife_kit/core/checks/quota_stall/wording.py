"""What a quota-stall finding says."""

import polars as pl

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.declaration import Cause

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


def summary(row: Row) -> str:
    who = "Quota {quota}" if row["quota"] else "A quota"
    refusal = who + " refused its pod[ {refusals:times}]{means}."
    if not row["holders"] or row["cause"] == "must-specify":
        return refusal
    return refusal + " At the refusal it was held by {holders}[ and {more_holders} more]."


CAUSES = [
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
        when=pl.col("controller_kind") == "Build",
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
]
