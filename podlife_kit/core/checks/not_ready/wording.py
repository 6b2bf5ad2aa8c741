"""What a not-ready finding says."""

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.checks.probe_kill.wording import REMEDIES, STRAY_PORT
from podlife_kit.core.judge.declaration import Cause, ReadLog

_LOGS = ReadLog("Read its log: `{kubectl} logs {name}[ -c {container}]`.")


def summary(row: Row) -> str:
    if row["cause"] == "flapping":
        how_often = ", {flaps:times} in all" if row["flaps"] else ", to judge by {failures:failure} of its probe"
        return f"{{who}} kept losing readiness{how_often}.[ {{said}}.]"
    how_long = " for {unready_s}" if row["unready_s"] else "[, at an age of {age_s}]"
    why = " It waits for a readiness gate[: {gates}]." if row["cause"] == "gate" else "[ {said}.]" + STRAY_PORT
    return f"{{who}} ran without being Ready{how_long}.{why}"


CAUSES = [
    *(Cause("probe", remedies=[remedy, _LOGS], said=said) for said, remedy in REMEDIES.items()),
    Cause("probe", remedies=["See what its probe answers: `{kubectl} describe pod {name}`.", _LOGS]),
    Cause(
        "flapping",
        remedies=[
            _LOGS,
            "If the program is only slow at times, raise the probe's timeoutSeconds or failureThreshold. Risk: a "
            "broken pod keeps its traffic for longer.",
        ],
        explanation=(
            "As designed: each loss of readiness takes the pod out of its Services, and moves its load to others."
        ),
    ),
    Cause(
        "gate",
        remedies=["Read the log of the controller that sets that condition, often a load balancer's."],
        explanation="As designed: its containers are ready, and the pod is not until a controller opens the gate.",
    ),
]
