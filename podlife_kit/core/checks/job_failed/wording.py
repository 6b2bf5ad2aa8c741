"""What a job-failed finding says."""

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.declaration import Cause, ReadLog

_LOGS = ReadLog("Read why: `{kubectl} logs {failed_pod}[ -c {container}]`.")
_AGAIN = "A failed Job never runs again; make a new one. Risk: its work may have been done in part."


def summary(row: Row) -> str:
    if row["cause"] == "held-open":
        return "Container {done} of {who} ended {held_s} ago, and {holder} runs on and keeps the Job open."
    which = (
        "Its last {failed_runs} runs failed[, the latest {means}]"
        if row["failed_runs"] > 1
        else "Job {job} failed[ {means}]"
    )
    return which + "[, leaving {failed_pods:failed pod}].[ The last exit code was {exit_code}.]"


CAUSES = [
    Cause("backoff-limit", "at its back-off limit", [_LOGS, _AGAIN]),
    Cause(
        "deadline",
        "at its deadline",
        ["Find out what was slow, or raise activeDeadlineSeconds. Risk: a hang is noticed later.", _AGAIN],
        explanation="As designed: at activeDeadlineSeconds the Job's pods are deleted, and their logs with them.",
    ),
    Cause("policy", "by its podFailurePolicy", [_LOGS, _AGAIN]),
    Cause("unknown", remedies=["Read its conditions: `{kubectl} describe job {job}`."]),
    Cause(
        "held-open",
        remedies=[
            "If {holder} is only a helper, make it an init container with restartPolicy Always (Kubernetes 1.29 or "
            "later), or have the work stop it. Risk: it is then stopped as soon as the work ends."
        ],
        explanation="As designed: a pod ends only when all its ordinary containers have.",
    ),
]
