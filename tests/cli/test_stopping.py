"""Ctrl-C and SIGTERM leave the earlier output whole, and no worker or kernel alive."""

import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from podlife_kit.share.reports.folder import claim_folder
from tests.helpers import builders as b
from tests.helpers.notebooks import own_notebook
from tests.helpers.sharing import contents, write


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("call", "number", "status", "said"),
    [
        ("report dump.json --notebook slow.ipynb", signal.SIGINT, 130, ["podlife: stopped by Ctrl-C."]),
        ("batch runs.yaml", signal.SIGINT, 130, ["podlife: stopped by Ctrl-C."]),
        ("batch runs.yaml", signal.SIGTERM, 143, ["podlife: stopped by SIGTERM."]),
        ("batch runs.yaml", signal.SIGKILL, -9, []),
    ],
)
def test_a_signal_in_the_midst_of_a_notebook(tmp_path, call, number, status, said):
    began = tmp_path / "began"
    own_notebook(tmp_path / "slow.ipynb", "", f"import time\nopen({str(began)!r}, 'w').close()\ntime.sleep(600)")
    write(tmp_path / "dump.json", b.pod("web"))
    (tmp_path / "runs.yaml").write_text("runs: [{source: dump.json, notebooks: [slow.ipynb]}]")
    out = claim_folder(tmp_path / "out", ["index.html", "capture.podlife", "runs"])
    (out / "runs").mkdir()
    for name in ("index.html", "capture.podlife"):
        (out / name).write_text("earlier")
    earlier, started = contents(out), []
    command = [sys.executable, "-m", "podlife_kit", *call.split(), "--out", "out"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: began.exists() or process.poll() is not None)
            started = psutil.Process(process.pid).children(recursive=True)
            process.send_signal(number)
            stderr = process.communicate(timeout=180)[1]
            wait_until(lambda: not any(map(is_alive, started)))
        finally:
            process.kill()
            for child in filter(is_alive, started):
                child.kill()
    assert started
    assert process.returncode == status
    assert [line for line in stderr.splitlines() if "%" not in line] == said
    left = contents(out)
    assert {name: left[name] for name in earlier} == earlier
    assert left.keys() == earlier.keys() or number == signal.SIGKILL  # which leaves its draft to the next call


def test_a_signal_that_lands_in_a_finalizer_is_not_lost(podlife, tmp_path):
    (tmp_path / "plugin.py").write_text(
        "import signal, time\n"
        "class Doomed:\n"
        "    def __del__(self): signal.raise_signal(signal.SIGTERM)\n"
        "def check_slow(capture):\n"
        "    Doomed()\n"
        "    time.sleep(600)\n"
    )
    done = podlife("check", "example:churn", "--plugin", "plugin.py")
    assert (done.returncode, done.stderr) == (143, "podlife: stopped by SIGTERM.\n")
