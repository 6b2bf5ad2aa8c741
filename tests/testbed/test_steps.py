"""A stage's steps reach the recording, and from there each way of looking at it. The cluster is a mock."""

import gzip
import json
import threading
from datetime import timedelta
from unittest.mock import Mock

import pytest

import podlife_kit as pk
from podlife_kit.common.shipped import example_path
from podlife_kit.core.live.journal import timestamp
from podlife_kit.testbed.experiments.stage import Stage
from podlife_kit.testbed.experiments.step_log import StepLog, steps_taken


@pytest.fixture
def recording(tmp_path, monkeypatch):
    """A shipped recording with steps added, a second apart, while its pod lives."""
    file, example = tmp_path / "recording.jsonl", "stale-status-control"
    lines = [gzip.decompress(example_path(example).read_bytes()).decode()]
    created = pk.load(f"example:{example}").lives["created"][0]

    def note(line_type, scenarioStep):
        step = {name: getattr(scenarioStep, name) for name in ("step", "detail", "node")}
        seen = timestamp(created + timedelta(seconds=len(lines)))
        lines.append(json.dumps({"type": line_type, "seen": seen, "scenarioStep": step}) + "\n")

    monkeypatch.setattr("podlife_kit.testbed.experiments.kubectl.Kubectl.run", lambda *_: "done\n")
    stage = Stage(Mock(), "shop", "busybox", threading.Event(), Mock(), file, tmp_path, StepLog(tmp_path))
    stage.sleep(0)  # Setting up is no step.
    with stage.step_log.kept_with(Mock(note=note)):
        stage.apply({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "ledger"}})
        stage.kubectl("exec", "ledger", "--", "login", "hunter2")
        stage.restart_kubelet("node-1")
        stage.restart_kubelet(node="node-1")
        stage.pause_kubelet("node-1")
    file.write_text("".join(lines))
    return file


def test_each_step_is_noted_once_and_the_recording_holds_no_command(recording, tmp_path):
    assert pk.load(recording).steps.select("step", "detail", "node").rows()[:3] == [
        ("apply", "Pod/ledger", None),
        ("kubectl", "exec ledger", None),
        ("restart kubelet", None, "node-1"),
    ]
    assert "hunter2" not in recording.read_text()
    logged = [line.partition("Z ")[2] for line in (tmp_path / "steps.log").read_text().splitlines() if line != "done"]
    assert logged[:3] == ["apply Pod/ledger", "kubectl exec ledger -- login hunter2", "restart kubelet node-1"]
    assert [step.method for step in steps_taken(tmp_path)][-2:] == ["restart_kubelet", "pause_kubelet"]


def test_faults_are_changes_also_when_saved_and_redacted(recording, tmp_path):
    capture = pk.load(recording)
    shared = pk.load(pk.save(pk.redact(capture), tmp_path / "shared.podlife"))
    for one in (capture, shared):
        node = one.pods["node"][0]
        faults = one.changes.filter(what="fault").select("node", "field", "after").rows()
        assert faults == [(node, "kubelet", "restarted"), (node, "kubelet", "restarted"), (node, "kubelet", "paused")]
    assert "ledger" not in str(shared.steps.rows())


def test_the_story_and_the_timeline_show_a_restart(recording):
    capture, told = pk.load(recording), "Node/node-1: kubelet restarted, by the scenario"
    assert pk.explain(capture, "late-init").steps["what"].to_list().count(told) == 2
    assert told in pk.timeline(capture).to_json()
