"""`podlife testbed up`."""

import shlex
import signal
import subprocess
from itertools import takewhile
from pathlib import Path

import pytest

from tests.helpers.cluster import PODLIFE


@pytest.mark.testbed
def test_the_printed_commands_work_and_ctrl_c_removes_the_cluster(tmp_path):
    with subprocess.Popen([*PODLIFE, "testbed", "up", "--nodes", "1"], stdout=subprocess.PIPE, text=True) as up:
        try:
            printed = list(takewhile(lambda line: not line.startswith("Ctrl-C"), up.stdout))
            commands = [line for line in printed if line.startswith(("export", "kubectl"))]
            shell = ["sh", "-ec", "".join(commands)]
            played = subprocess.run(shell, env={"HOME": str(tmp_path)}, capture_output=True, text=True)
        finally:
            up.send_signal(signal.SIGINT)
        assert (up.stdout.read(), up.wait()) == ("The cluster is gone.\n", 0)
    assert played.returncode == 0, played.stderr
    assert played.stdout.splitlines()[-1].startswith("web-")
    kubeconfig = shlex.split(commands[0])[1].removeprefix("KUBECONFIG=")
    assert not Path(kubeconfig).parent.exists()
