"""Scenario files, sweeps and traffic on the real testbed."""

from pathlib import Path

import polars as pl
import pytest

from podlife_kit.testbed import load_runs, sweep
from tests.helpers.cluster import podlife

pytestmark = pytest.mark.testbed

SCENARIO = """\
about: A kubelet restart leaves a pod's container running.
parameters: {word: hello, restart: true}
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: app, namespace: elsewhere}
      spec:
        containers: [{name: app, image: "${image}", command: [sh, -c, "echo ${word} $((6 * 7)); exec sleep 600"]}]
  - until: SELECT name FROM pods WHERE ready
  - kubelet: restart node-1
    when: ${restart}
  - kubectl: wait pod/app --for=condition=Ready --timeout=180s
  - kubectl: exec app -- hostname
  - kubectl: logs app
bug: SELECT name FROM pods WHERE '${restart}' = 'true' AND phase = 'Running'
control: {restart: false}
figures:
  restarts: SELECT SUM(restarts) FROM containers
"""

COUNTED = """\
parameters: {replicas: 1, kind: deployment}
steps:
  - kubectl: create deployment web --image=${image} --replicas=${replicas}
  - kubectl: rollout status ${kind}/web --timeout=180s
bug: SELECT subject FROM lives GROUP BY subject HAVING COUNT(*) > 1
figures:
  pods: SELECT COUNT(*) FROM pods
"""


def test_a_scenario_file(tmp_path):
    (tmp_path / "My Bug.yaml").write_text(SCENARIO)
    done = podlife("reproduce", tmp_path / "My Bug.yaml", "--out", tmp_path / "out", "-p", "word", "bye", "-j", 1)
    assert done.returncode == 0, done.stdout + done.stderr
    runs = load_runs(tmp_path / "out")
    assert runs.select("arm", "appeared", "restarts").rows() == [("bug", True, 0), ("control", False, 0)]
    logs = tmp_path / "out" / "logs"
    assert {"app", "bye 42"} <= set((logs / "bug" / "steps.log").read_text().splitlines())
    starts = [(logs / arm / "kubelet-node-1.log").read_text().count("Started kubelet") for arm in ("bug", "control")]
    assert starts == [2, 1]
    assert "1 of 1" in (tmp_path / "out" / "report" / "index.html").read_text()


def test_a_sweep_survives_a_failed_run_and_resumes(tmp_path):
    file, out = tmp_path / "counted.yaml", tmp_path / "out"
    file.write_text(COUNTED)
    options = ["--vary", "replicas=1,2", "--vary", "kind=deployment,statefulset", "--share", "4", "--no-report"]
    assert podlife("sweep", file, "--out", out, *options).returncode == 1
    runs = load_runs(out)
    good = runs.filter(kind="deployment")
    assert good.select("replicas", "appeared", "pods", "error").rows() == [(1, False, 1, None), (2, True, 2, None)]
    for appeared, error in runs.filter(kind="statefulset").select("appeared", "error").rows():
        assert appeared is None
        assert "line 4: kubectl rollout failed" in error and '"web" not found' in error

    recorded = {name: (out / name).read_bytes() for name in good["recording"]}
    file.write_text(COUNTED + "  twice: SELECT 2 * COUNT(*) FROM pods\n")
    again = sweep(file, out, {"replicas": [1, 2]}, report=False)
    assert again["twice"].to_list() == [2, 4]
    assert {name: (out / name).read_bytes() for name in again["recording"]} == recorded


def test_a_prestop_sleep_saves_requests_on_a_dask_worker(tmp_path):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, dashboard_address=None) as workers:
        vary = {"prestop_s": [0, 15], "delay_s": ["8", "none"]}
        runs = sweep("lost-requests", tmp_path, vary, share=4, dask=workers.scheduler_address, report=False)
    assert runs["error"].count() == 0, runs["error"].to_list()
    for recording in runs.filter(prestop_s=15)["recording"]:
        requests = pl.read_csv(tmp_path / "logs" / Path(recording).parent.name / "requests.csv")
        assert set(requests["failure"]) - {"timed out"} == {None}  # A busy machine may be late, and refuses nothing.
    [lost] = runs.filter(prestop_s=0, delay_s="8").to_dicts()
    assert lost["note"] == "Requests went through an emulated proxy that lags by 8 s."
    assert 0 < lost["failed_requests"] < lost["requests"]
    assert runs.filter(delay_s="none")["note"].unique().to_list() == ["Requests went through kube-proxy."]
