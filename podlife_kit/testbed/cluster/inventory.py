"""Says what a folder's programs are: the version that each reports, and its SHA-256."""

import hashlib
import re
import subprocess
import threading
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from msgspec import Struct

from podlife_kit.common.errors import PodlifeError

PROGRAMS = ("kubelet", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy", "kubectl")
_VERSION = re.compile(r"\bv\d+\.\d+\.\d+[\w.+-]*")
_PATIENCE_S = 60
_one_at_a_time = threading.Lock()  # Runs that start together would each hash the same half a gigabyte.


class Program(Struct, frozen=True):
    version: str
    sha256: str


def inventory(folder: Path) -> dict[str, Program]:
    files = [file for name in PROGRAMS if (file := folder / name).is_file()]
    with _one_at_a_time:
        return {file.name: _described(file, file.stat().st_ctime_ns) for file in files}


def digest(programs: Mapping[str, Program]) -> str:
    """One SHA-256 for them all: that of what `sha256sum` prints for them, in the order of their names."""
    lines = "".join(f"{programs[name].sha256}  {name}\n" for name in sorted(programs))
    return hashlib.sha256(lines.encode()).hexdigest()


def sha256(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def reported_version(program: Path) -> str:
    words = ["version", "--client"] if program.name == "kubectl" else ["--version"]
    try:
        done = subprocess.run([program, *words], capture_output=True, stdin=subprocess.DEVNULL, timeout=_PATIENCE_S)
    except OSError as error:
        raise PodlifeError(f"{program}: cannot be run on this machine ({error.strerror}).") from None
    except subprocess.TimeoutExpired:
        raise PodlifeError(f"{program}: did not give its version in {_PATIENCE_S} s.") from None
    if found := _VERSION.search(done.stdout.decode(errors="replace")):
        return found[0]
    said = " ".join((done.stdout + done.stderr).decode(errors="replace").split())[-200:]
    raise PodlifeError(f"{program}: reports no version of Kubernetes. It said: {said or 'nothing'}")


@cache
def _described(program: Path, _changed_ns: int) -> Program:
    return Program(reported_version(program), sha256(program))
