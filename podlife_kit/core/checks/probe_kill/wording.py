"""What a probe-kill finding says."""

import polars as pl

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.declaration import Cause, ReadLog

EXPLANATION = (
    "As designed: the kubelet restarts a container whose probe fails failureThreshold times in a row."
    "[{is_tight} This budget is too close to the start-up time.]"
)
# In the words of the kubelet's own probes. A command that is refused may have been calling another service.
_REFUSED = "dial tcp .*connection refused|failed to connect service|(?:localhost|127.0.0.1).*connection refused"
WRONG_PROTOCOL = "HTTP response to HTTPS|malformed HTTP|unknown service|does not implement the grpc health"
STRAY_PORT = "[{port_is_stray} The probe goes to port {probe_port}, and the pod declares only {declared_ports}.]"
# By what a failing probe answers. Readiness probes fail in the same ways.
REMEDIES = {
    "statuscode: 40[0-9]": "The program answers, and refuses the probe's request. Correct the probe's path or headers.",
    WRONG_PROTOCOL: "The probe speaks the wrong protocol. Correct that.",
    _REFUSED: "Nothing listens where the probe knocks. Check its port.",
    "timeout|timed out|deadline exceeded": (
        "The answer comes too late. Raise timeoutSeconds, or the CPU limit. Risk: a real hang is noticed later."
    ),
}
_LOGS = ReadLog("Read its log up to the kill: `{kubectl} logs {name} --previous[ -c {container}]`.")
_SLOW_START = "For a slow start, add a startupProbe or raise failureThreshold. Risk: a real hang is noticed later."


def summary(row: Row) -> str:
    container = "container {container}" if row["container"] else "a container"
    if row["kills"]:
        text = "The {cause} probe killed " + container + " {kills:times}[, after {failures:failure} in all]."
    else:
        text = (
            "The last run of "
            + container
            + " ended just when its {cause} probe would kill it[, after {failures:failure}]."
        )
    if row["budget_s"]:
        text += " The probe allows {budget_s}[; its pods took up to {startup_s} to become Ready]."
    return (
        text
        + "[ Its last failure: {answer_said}.]"
        + STRAY_PORT
        + (" It has stopped." if row["holds"] is False else "")
    )


def _causes_of(probe: str) -> list[Cause]:
    by_answer = [
        Cause(probe, remedies=[remedy, _SLOW_START, _LOGS] if said == _REFUSED else [remedy, _LOGS], said=said)
        for said, remedy in REMEDIES.items()
    ]
    look = "See what its probe answers: `{kubectl} describe pod {name}`."
    too_early = "The pod declares port {probe_port}, so its program may not have been listening yet."
    return [
        Cause(probe, remedies=[f"{too_early} {_SLOW_START}", _LOGS], said=_REFUSED, when=~pl.col("port_is_stray")),
        *by_answer,
        Cause(probe, remedies=[look, _SLOW_START, _LOGS]),
    ]


CAUSES = [*_causes_of("liveness"), *_causes_of("startup")]
