"""What a crash-loop finding says."""

import polars as pl

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.declaration import Cause, ReadLog

EXPLANATION = (
    "Restarts are as designed: the kubelet waits 10 s, doubling to 5 min, between attempts. The container serves "
    "nothing while it waits."
)
_RESTARTED = "restarted {lead_restarts:times}[ in {age_s}]"
# Without -c, kubectl would show a main container, which after a failing init container has yet to run.
_LOGS = ReadLog(
    "Read its last words: `{kubectl} logs {name}[{has_earlier_run} --previous][ -c {container}]"
    "[{is_unnamed_init} -c INIT_CONTAINER]`."
)
_EXIT_CODE = pl.col("exit_code")


def summary(row: Row) -> str:
    what = f"has {_RESTARTED}" if row["lead_restarts"] else "is failing" if row["has_earlier_run"] else "has failed"
    return f"{_container(row)} {what}." + "[ {means}][ So it is with {others:other pod}.]"


def passed(row: Row) -> str:
    return f"{_container(row)} {_RESTARTED if row['lead_restarts'] else 'failed'}, and is not looping now."


def _container(row: Row) -> str:
    if row["container"]:
        return "Init container {container} of {name}" if row["is_init"] else "Container {container} of {name}"
    # A row of `get pods` names no container.
    return "An init container of {name}" if row["is_init"] else "{name}"


CAUSES = [
    Cause(
        "oom",
        "It runs out of memory[ (limit {memory_limit})] before its program starts.",
        ["Raise the memory limit, and check its unit: m is a thousandth of a byte, and Mi a mebibyte."],
        said="OOM-killed",
    ),
    Cause(
        "oom",
        "It runs out of memory[ (limit {memory_limit})].",
        [_LOGS, "Raise the memory limit or find the leak. Risk: the node has less for others."],
    ),
    Cause(
        "hook",
        "Its postStart hook fails, so the kubelet kills it.",
        [
            "Read the hook's error: `{kubectl} describe pod {name}`.",
            "Mend the hook, or remove it. Risk of removing it: what it sets up is then missing.",
        ],
    ),
    Cause(
        "start-error",
        "Its command is not in the image, so it has no log.",
        ["Correct the container's command, or the image."],
        said="executable file not found|exec: .*no such file",
    ),
    Cause(
        "start-error",
        "The runtime cannot start it, so it has no log.[ {start_said}.]",
        ["Read the runtime's error: `{kubectl} describe pod {name}`."],
    ),
    Cause(
        "probe",
        "A probe probably kills it, having failed {probe_count:times}. {probe_said}.",
        [_LOGS, "A Killing event would confirm that: `{kubectl} describe pod {name}`."],
        when=pl.col("kill_count").is_null(),
    ),
    Cause("probe", "A failing probe kills it.", [_LOGS]),
    Cause(
        "exit",
        "It ends without an error, with code 0, and is started again.",
        ["If it is a server, keep its program in the foreground. If its work is meant to end, run it as a Job.", _LOGS],
        when=_EXIT_CODE == 0,
    ),
    Cause(
        "exit",
        "It exits by itself, with code {exit_code}. A shell gives that for a command that it cannot find or run.",
        [_LOGS],
        when=_EXIT_CODE.is_in([126, 127]),
    ),
    Cause("exit", "It exits by itself, with code {exit_code}.", [_LOGS]),
    Cause(
        "unknown",
        "It was killed (exit code {exit_code}), which alone proves neither OOM nor a probe.",
        [_LOGS, "Its events tell a probe's kill apart: `{kubectl} describe pod {name}`."],
        when=_EXIT_CODE > 128,  # 128 plus the signal's number
    ),
    Cause("unknown", remedies=[_LOGS, "See how it last ended: `{kubectl} describe pod {name}`."], is_unexplained=True),
]
