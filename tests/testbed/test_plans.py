"""Plans: how they are drawn, written out, and read from a capture."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import podlife_kit as pk
from podlife_kit.testbed import scenario_from
from podlife_kit.testbed.hunt.documents import scenario_of, text_of
from podlife_kit.testbed.hunt.drawing import draw_plan, draw_round
from podlife_kit.testbed.hunt.plan import DELETIONS, Container, Event, Plan, Probe

FAULTS = {"kubelet kill", "kubelet pause", "kubelet restart", "node partition", "node reboot", "runtime restart"}


def test_a_plan_is_written_as_a_short_file():
    app = Container(runs_s=2, exit_code=3, sigterm_code=None, probes=(Probe("startup", passes=False),))
    events = (Event(-5, "kubelet pause"), Event(4, "kubelet resume"), Event(30, "delete now"))
    assert text_of({"steps": Plan((app,), "Never", deadline_s=20, events=events).steps()}) == (
        """\
steps:
  - kubelet: pause node-1
  - sleep: 5
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: pod}
      spec:
        restartPolicy: Never
        activeDeadlineSeconds: 20
        containers:
          - name: main-1
            image: ${image}
            command: [sh, -c, sleep 2 & wait; exit 3]
            startupProbe: {tcpSocket: {port: 9}, periodSeconds: 2, failureThreshold: 3}
  - sleep: 4
  - kubelet: resume node-1
  - sleep: 26
  - kubectl: delete pods --all --wait=false --now
  - sleep: 30
"""
    )


def test_a_seed_decides_the_round():
    assert draw_round(7, 2, 10) == draw_round(7, 2, 10)
    assert len({draw_round(seed, number, 10).entrants[0].plan for seed in (7, 8) for number in (1, 2)}) == 4


def test_every_drawn_plan_is_a_valid_scenario():
    for entrant in draw_round(1, 1, 20).entrants:
        scenario = scenario_of({"steps": entrant.plan.steps(), "bug": "invariant/revived"}, Path("drawn.yaml"))
        assert [step.verb for step in scenario.steps].count("apply") == 1


def test_no_feature_is_rare_or_in_most_pods():
    counts = Counter(feature for seed in range(2000) for feature in draw_plan(Random(seed)).features())
    assert len(counts) == 23
    assert 0.09 < min(counts.values()) / 2000 < max(counts.values()) / 2000 < 0.6


def test_an_old_release_gets_no_sidecars():
    assert not any("sidecar" in one.plan.features() for one in draw_round(1, 1, 50, sidecars=False).entrants)


@pytest.mark.parametrize("seed", range(5))
def test_six_rounds_have_every_fault_early_and_late(seed):
    faults = [fault for number in range(1, 7) for fault in draw_round(seed, number, 1).faults]
    assert {fault.what for fault in faults if fault.at_s <= 45} >= FAULTS
    assert {fault.what for fault in faults if fault.at_s >= 75} >= FAULTS


def test_a_pods_plan_has_the_faults_that_it_met_on_its_own_clock():
    drawn = draw_round(3, 1, 40)
    for one in drawn.entrants:
        met = [Event(event.at_s + one.made_s, event.what) for event in one.plan.events if event.what not in DELETIONS]
        assert [event for event in met if event.at_s >= one.made_s] == [
            fault for fault in drawn.faults if fault.at_s >= one.made_s
        ]
        assert one.made_s + one.plan.lasts_s == 120


def test_the_reported_pod_becomes_a_scenario(tmp_path):
    written = scenario_from(pk.load("example:stale-status"), "slow-init", tmp_path / "pod.yaml")
    stuck = Container("init", sigterm_code=None)
    assert written.document["steps"] == Plan((stuck, Container()), deadline_s=15, lasts_s=90).steps()
    assert written.bug == "stale-status/kubelet"
    with pytest.raises(pk.PodlifeError, match=r"pod\.yaml: exists already"):
        scenario_from(pk.load("example:stale-status"), "slow-init", tmp_path / "pod.yaml")


def test_nothing_of_the_users_is_in_the_file(tmp_path):
    ended = {"exitCode": 7, "reason": "acme-reason", "message": "acme-message"}
    ended |= {"startedAt": "2026-01-01T10:08:00Z", "finishedAt": "2026-01-01T10:08:04Z"}
    container = {"name": "acme-app", "image": "acme.example/app:1", "command": ["acme-run"], "args": ["--acme"]}
    container |= {"env": [{"name": "ACME", "value": "acme-secret"}]}
    container |= {"livenessProbe": {"httpGet": {"path": "/acme", "port": 80}, "periodSeconds": 4}}
    status = {"name": "acme-app", "restartCount": 6, "ready": False, "lastState": {"terminated": ended}}
    status |= {"state": {"waiting": {"reason": "CrashLoopBackOff", "message": "acme"}}}
    metadata = {"name": "acme-0", "namespace": "acme", "uid": "acme-uid", "creationTimestamp": "2026-01-01T10:00:00Z"}
    metadata |= {"labels": {"acme": "acme"}, "finalizers": ["acme.example/keep"]}
    spec = {"nodeName": "acme-node", "restartPolicy": "acme", "nodeSelector": {"acme": "a"}, "containers": [container]}
    pod = {"kind": "Pod", "metadata": metadata, "spec": spec}
    pod["status"] = {"phase": "Running", "containerStatuses": [status]}
    (tmp_path / "pod.json").write_text(json.dumps(pod))
    written = scenario_from(pk.load(tmp_path / "pod.json"), "acme-0", tmp_path / "pod.yaml")
    assert "acme" not in (tmp_path / "pod.yaml").read_text().lower()
    crashing = Container(runs_s=4, exit_code=7, probes=(Probe("liveness", period_s=4),))
    assert written.document["steps"] == Plan((crashing,), has_finalizer=True, lasts_s=120).steps()
    assert written.bug == "crash-loop/exit"
    assert written.notes == ["Not carried over: its node selector, resources, postStart hooks, and what it talks to."]


def test_what_happened_to_a_pod_is_carried_over_and_what_cannot_be_is_said(tmp_path):
    failures = pk.load("example:failures")
    lost = scenario_from(failures, "api-5ff46d7f85-v8bn7", tmp_path / "lost.yaml")
    assert lost.bug == "stuck-terminating/node"
    assert [step for step in lost.document["steps"][1:] if "sleep" not in step] == [
        {"kubelet": "kill node-1"},
        {"kubectl": "delete pods --all --wait=false"},
    ]
    unmounted = scenario_from(failures, "unmounted", tmp_path / "unmounted.yaml")
    assert unmounted.notes[0].startswith("start-blocked/mount comes of something that a plan cannot hold.")
    with pytest.raises(pk.PodlifeError, match="crasher is a workload"):
        scenario_from(failures, "crasher", tmp_path / "workload.yaml")


def test_a_piece_of_a_pod_still_gives_a_valid_one(tmp_path):
    (tmp_path / "piece.yaml").write_text(
        """
        kind: Pod
        metadata: {name: web}
        status:
          phase: Pending
          startTime: 2026-01-01T10:00:00Z
          initContainerStatuses:
          - {name: setup, restartCount: 0, state: {running: {startedAt: 2026-01-01T10:00:02Z}}}
        """
    )
    written = scenario_from(pk.load(tmp_path / "piece.yaml"), "web", tmp_path / "pod.yaml")
    assert written.document["steps"][0]["apply"] == Plan((Container("init"), Container())).manifest()
    assert "The data shows no main container, so it gets one that just runs." in written.notes
