"""Runs whole processes, and reports their time and peak memory."""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from benchmarks.logs import LAST_WORDS
from podlife_kit.core.checks.catalog import BUGS

Command = Sequence[object]
PODLIFE = (sys.executable, "-m", "podlife_kit")
# A process inherits its parent's peak memory, so each is started by a small parent of its own.
_TIMER = """
import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.call(sys.argv[1:])
seconds = time.perf_counter() - started
print("", status, seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mb: float  # of the largest single process
    output: bytes


def run(command: Command, **environment: str) -> Run:
    # Without cached bytecode the kit would pay for compiling itself on every run, and installed baselines would not.
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"} | environment
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        timed = [sys.executable, "-c", _TIMER, *map(str, command)]
        subprocess.run(timed, stdout=output, stderr=errors, env=settings, check=True)
        output.seek(0), errors.seek(0)
        complaint = errors.read().decode()
        status, seconds, peak = map(float, complaint.split()[-3:])
        if status not in (0, 1) or "Traceback" in complaint:
            raise SystemExit(f"{command} failed:\n{complaint}")
        return Run(seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024), output.read())


def side_by_side(commands: Sequence[Command], repeats: int, **environment: str) -> list[Run]:
    """The commands take turns, so that a busy moment hits them alike. Gives each one's median time."""
    rounds = [[run(command, **environment) for command in commands] for _ in range(repeats)]
    return [
        Run(median(one.seconds for one in runs), max(one.peak_mb for one in runs), runs[-1].output)
        for runs in zip(*rounds, strict=True)
    ]


def check(*sources: object) -> Command:
    return (*PODLIFE, "check", *sources, "--format", "json")


def found_in(result: Run) -> Counter[str]:
    return Counter(one["check"] for one in json.loads(result.output)["findings"] if one["severity"] != "info")


def verify(result: Run, expected: dict[str, int], pod_objects: int | None = None, quoted: int = 0) -> None:
    """A fast wrong answer is no result. `quoted` findings must have the planted last words."""
    printed = json.loads(result.output)
    found = found_in(result)
    if found != expected or pod_objects not in (None, printed["capture"]["pod_objects"]):
        raise SystemExit(f"expected {expected} among {pod_objects} pods, but got {found} in {printed['capture']}")
    if (quotes := sum(LAST_WORDS in str(one["last_words"]) for one in printed["findings"])) != quoted:
        raise SystemExit(f"expected last words in {quoted} findings, but got them in {quotes}")


def planted(count: int) -> dict[str, int]:
    return dict.fromkeys(BUGS, count)
