"""Small tools for tests that wait on servers and read recordings."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from podlife_kit.testbed import Cluster

PODLIFE = [sys.executable, "-c", "from podlife_kit.cli import main; main()"]
EXEC_VERSION = "client.authentication.k8s.io/v1"


def plugin(code: str, **settings: object) -> dict[str, Any]:
    """A kubeconfig's user whose credential plugin runs this Python."""
    command = {"command": sys.executable, "args": ["-c", code], "interactiveMode": "IfAvailable"}
    return {"exec": {"apiVersion": EXEC_VERSION, **command, **settings}}


def plugin_giving(status_expression: str, first: str = "pass", **settings: object) -> dict[str, Any]:
    answer = f"dict(apiVersion={EXEC_VERSION!r}, kind='ExecCredential', status={status_expression})"
    return plugin(f"import json, os, sys; {first}; print(json.dumps({answer}))", **settings)


def eventually(is_true: Callable[[], object]) -> None:
    deadline = time.monotonic() + 180
    while not is_true():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def lines_of(recording: Path) -> list[dict[str, Any]]:
    """The finished lines."""
    return [json.loads(line) for line in recording.read_bytes().split(b"\n")[:-1]]


def story(recording: Path, kind: str = "Pod") -> list[str]:
    """What a recording says of one kind, such as `ADDED web (listed)` and `GAP`."""
    told = []
    for line in lines_of(recording)[1:]:
        if line.get("kind") == kind:
            told.append(line["type"])
        elif line.get("object", {}).get("kind") == kind:
            told.append(f"{line['type']} {line['object']['metadata']['name']}{' (listed)' * line.get('listed', False)}")
    return told


def podlife(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*PODLIFE, *map(str, arguments)], capture_output=True, text=True)


def kubectl(cluster: Cluster, command: str, stdin: str | None = None) -> str:
    own_files = [f"--kubeconfig={cluster.kubeconfig}", f"--cache-dir={cluster.kubeconfig.parent / 'kubectl-cache'}"]
    done = subprocess.run([cluster.kubectl, *own_files, *command.split()], input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout
