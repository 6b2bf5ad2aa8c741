import json

import msgspec
import pytest
import yaml

import podlife_kit as pk
from podlife_kit.core.kube.schema import Probe
from tests.helpers.fragments import FORMS, STATUS, YAML
from tests.helpers.text import Read, container, state


@pytest.mark.parametrize("form", FORMS)
def test_a_whole_pod_among_prose(form):
    read = Read(f"It will not go away.\n{FORMS[form]}\nAny ideas? Thanks.")
    pod = read.pod
    metadata = pod.metadata
    assert (metadata.namespace, metadata.name, metadata.uid, pod.spec.node_name) == ("shop", "nap", "2", "n1")
    assert (metadata.finalizers, metadata.owner_references[0].name) == (["example.com/hold"], "sum")
    assert (read.reading.now.isoformat(), read.ago(metadata.deletion_timestamp)) == ("2024-05-06T10:05:00+00:00", -30)
    assert [(one.name, one.liveness_probe) for one in pod.spec.containers] == [("app", Probe(None, 10, 6))]
    assert [(one.type, one.status) for one in pod.status.conditions] == [("Ready", "False"), ("PodScheduled", "True")]
    assert (pod.status.phase, pod.status.reason, state(container(pod))) == (
        "Failed",
        "DeadlineExceeded",
        ("running", None),
    )
    assert b"hunter2" not in msgspec.json.encode(read.reading.objects)
    assert read.reading.unread == []


@pytest.mark.parametrize(
    "fragment",
    [
        yaml.safe_dump({"status": STATUS}),
        yaml.safe_dump(STATUS),
        json.dumps(STATUS, indent=2),
        f'"status": {json.dumps(STATUS, indent=2)},',
    ],
)
def test_a_bare_status_joins_its_manifest(fragment):
    manifest = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: nap\nspec:\n  activeDeadlineSeconds: 200"
    capture = pk.read_text(f"```\n{fragment}\n```\nMade from:\n```yaml\n{manifest}\n```")
    assert capture.pod_revisions.select("name", "active_deadline_s", "phase").rows() == [("nap", 200, "Failed")]
    assert capture.containers["state"].to_list() == ["running"]


def test_a_manifest_alone_shows_no_status():
    assert (
        Read("Apply this:\napiVersion: v1\nkind: Pod\nmetadata:\n  name: nap\nspec:\n  nodeName: n1").pod.status.phase
        is None
    )


def test_a_bare_strategy_belongs_to_the_one_rollout():
    read = Read("""
        web-7c9d6f58b4-x2rkm  1/1  Terminating  0  1h
        web-5d9b7c4f66-b8hnk  0/1  Running      0  2s

        My settings:
          replicas: 1
          strategy:
            rollingUpdate:
              maxUnavailable: 0
    """)
    [deployment] = read.of_kind("Deployment")
    assert (deployment.metadata.name, deployment.spec.replicas) == ("web", 1)
    assert str(deployment.spec.strategy.rolling_update.max_unavailable) == "0"


def test_two_states_of_one_pod_stay_apart():
    before = YAML.replace("phase: Failed", "phase: Running")
    read = Read(f"Before:\n```\n{before}```\nAfter:\n```\n{YAML}```")
    assert [(pod.change, pod.status.phase) for pod in read.pods] == [("ADDED", "Running"), ("MODIFIED", "Failed")]
    assert read.pods[0].seen < read.pods[1].seen


def test_fragments_are_named_by_their_messages():
    read = Read("""
        ```
          conditions:
          - message: 'pods "api-5d9b7c4f66-x7pjl" is forbidden: exceeded quota: cap, requested:
              pods=1, used: pods=3, limited: pods=3'
            status: "True"
            type: ReplicaFailure
        ```
        ```
          state:
            waiting:
              message: back-off 5m0s restarting failed container=app pod=db-0_ledger(1)
              reason: CrashLoopBackOff
        ```
    """)
    [replica_set] = read.of_kind("ReplicaSet")
    assert replica_set.metadata.name == "api-5d9b7c4f66"
    assert replica_set.status.conditions[0].message.endswith("requested: pods=1, used: pods=3, limited: pods=3")
    assert (read.pod.metadata.namespace, read.pod.metadata.name) == ("ledger", "db-0")
