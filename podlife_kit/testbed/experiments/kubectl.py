"""Runs kubectl against a run's own cluster and namespace, with no shell."""

import shutil
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from podlife_kit.common.errors import PodlifeError
from podlife_kit.testbed.cluster.private import Cluster
from podlife_kit.testbed.experiments.confinement.bounds import Bounds
from podlife_kit.testbed.experiments.confinement.words import require_confined


class Cancelled(BaseException):
    """The user interrupted, or another arm failed."""


class Kubectl:
    def __init__(self, cluster: Cluster | None, context: str, bounds: Bounds, cancelled: threading.Event) -> None:
        self._bounds, self._cancelled = bounds, cancelled
        self._program = cluster.kubectl if cluster else shutil.which("kubectl")
        self._flags = [f"--context={context}", f"--namespace={bounds.namespace}"]
        self._environment = None  # On a borrowed cluster, the login may need all of the user's.
        if cluster:
            self._environment = {"KUBECONFIG": str(cluster.kubeconfig), "HOME": str(cluster.kubeconfig.parent)}

    def run(self, words: Sequence[str], stdin: bytes | None, timeout_s: float) -> str:
        """Gives what it printed."""
        require_confined(words, self._bounds, stdin)
        if self._program is None:
            raise PodlifeError("On a context's cluster, this scenario needs kubectl on the PATH.")
        command, pipe = [str(self._program), *self._flags, *words], subprocess.PIPE
        deadline, outputs, folder = time.monotonic() + timeout_s, None, self._bounds.folder
        with subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=self._environment, cwd=folder, start_new_session=True
        ) as process:
            try:
                while not outputs and not self._cancelled.is_set() and time.monotonic() < deadline:
                    with suppress(subprocess.TimeoutExpired):
                        outputs = process.communicate(stdin, timeout=0.5)
                    stdin = None
            finally:
                is_late = process.poll() is None
                process.kill()
            printed, complaint = (output.decode(errors="replace") for output in outputs or process.communicate())
        if self._cancelled.is_set():
            raise Cancelled
        if process.returncode != 0:
            what = f"did not finish in {timeout_s:g} s" if is_late else "failed"
            said = " ".join((complaint or printed).split())[-1500:]
            raise PodlifeError(f"kubectl {words[0]} {what}{': ' if said else '.'}{said}")
        return printed
