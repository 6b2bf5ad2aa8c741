"""A real scheduler on loopback, with two worker processes."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import podlife_kit as pk
from podlife_kit import batch
from podlife_kit.core.checks.catalog import BUGS

distributed = pytest.importorskip("distributed")

# On a Dask worker, the first try at one run says who has it, and then waits to be killed.
PLUGIN = """
import os, pathlib, time
import podlife_kit as pk

def check_midway(capture):
    marker = os.environ.get("MIDWAY_MARKER")
    if marker and capture.sources[0].name == "example:quota-stall-bug" and not os.path.exists(marker):
        pathlib.Path(marker + ".draft").write_text(str(os.getpid()))
        os.replace(marker + ".draft", marker)
        time.sleep(600)
    return pk.Outcome()
"""


def eventually(read):
    deadline = time.monotonic() + 180
    while True:
        try:
            return read()
        except (OSError, ValueError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and the workers by pid."""
    processes = []

    def start(program, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *map(str, arguments)]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        environment = os.environ | {"MIDWAY_MARKER": str(tmp_path / "midway")}
        processes.append(subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", 0, "--scheduler-file", "scheduler.json")
        address = eventually(lambda: json.loads((tmp_path / "scheduler.json").read_text())["address"])
        for _ in range(2):
            start("worker", address, "--no-nanny", "--nthreads", 1, "--local-directory", tmp_path)
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=180)
            yield address, client
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_results_equal_the_local_ones_though_a_worker_is_killed(cluster, tmp_path, no_fleet_page):
    address, client = cluster
    own_workers = set(client.run(os.getpid).values())
    (tmp_path / "plugin.py").write_text(PLUGIN)
    sources = [*(f"example:{bug}-{arm}" for bug in BUGS for arm in ("bug", "control")), tmp_path / "absent"]
    options = {"reports": False, "plugins": [tmp_path / "plugin.py"]}
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(batch, sources, out=tmp_path / "dask", dask=address, **options)
        victim = eventually(lambda: int((tmp_path / "midway").read_text()))
        assert victim in own_workers
        os.kill(victim, 9)
        remote = running.result()
    local = batch(sources, out=tmp_path / "local", jobs=2, **options)
    assert set(client.run(os.getpid).values()) == own_workers - {victim}
    assert remote.failures["run"].to_list() == ["absent"]
    assert set(remote.verdicts.filter(verdict="found")["check"]) >= set(BUGS)
    for table in ("runs", "verdicts", "findings"):
        assert getattr(remote, table).equals(getattr(local, table)), table


def test_an_address_that_is_none(tmp_path):
    with pytest.raises(pk.PodlifeError, match="nonsense://here: no Dask scheduler answers"):
        batch("example:churn", out=tmp_path, dask="nonsense://here")
