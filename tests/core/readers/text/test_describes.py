import re
from textwrap import dedent, indent

import msgspec
import pytest

from podlife_kit.core.kube.schema import Probe, Rolling
from tests.helpers.describes import POD
from tests.helpers.text import Read, container, ready, state

DAMAGE = {
    "none": lambda text: text,
    "indented": lambda text: indent(text, "    "),
    "quoted": lambda text: indent(text, "> "),
    "tabs": lambda text: re.sub(r"(?<=\S)  +", "\t", text),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "unindented": lambda text: re.sub(r"(?m)^ +| +(?= )", "", text),
    "one line": lambda text: "Actual results: " + " ".join(text.split()),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_pod(damage):
    read = Read("Look:\n" + DAMAGE[damage](POD))
    pod = read.pod
    metadata, [init], [main] = pod.metadata, pod.status.init_container_statuses, pod.status.container_statuses
    assert read.reading.now.isoformat() == "2024-05-06T10:08:30+00:00"
    assert (metadata.namespace, metadata.name, pod.spec.node_name, ready(pod)) == ("ledger", "db-0", "n2", "False")
    assert (read.ago(metadata.deletion_timestamp), metadata.deletion_grace_period_seconds) == (359, 10)
    assert (metadata.owner_references[0].kind, metadata.labels["controller-revision-hash"]) == (
        "StatefulSet",
        "db-59bfdcdd6f",
    )
    assert (init.name, state(init)) == ("prepare", ("terminated", "Completed"))
    assert (main.name, state(main), main.ready, main.restart_count) == ("app", ("running", None), True, 2)
    last = main.last_state.terminated
    assert (last.reason, last.exit_code, last.started_at, read.ago(last.finished_at)) == ("OOMKilled", 137, None, 460)
    assert (pod.spec.containers[0].liveness_probe, pod.spec.containers[0].resources.limits.memory) == (
        Probe(5, 10, 3),
        "64Mi",
    )
    assert [one.toleration_seconds for one in pod.spec.tolerations] == [300, 20]
    assert [row[:2] for row in read.event_rows()] == [
        ("ledger/Pod/db-0", "Scheduled"),
        ("ledger/Pod/db-0", "NodeNotReady"),
    ]
    assert b"hunter2" not in msgspec.json.encode([read.reading.objects, read.reading.unread])


def test_a_deadline_still_ahead():
    pod = Read(POD.replace("lasts 5m59s", "lasts <invalid>")).pod
    assert (pod.printed.deleting, pod.printed.within_grace, pod.metadata.deletion_timestamp) == (True, True, None)


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("$ kubectl describe pod web-1\n...", "web-1"),
        ("web-2  0/1  CrashLoopBackOff  9  1h\nPart of it:", "web-2"),
        ("", "(unnamed)"),
    ],
)
def test_a_describe_that_lost_its_head(above, name):
    pod = Read(
        f"{above}\n    State:  Waiting\n      Reason:  CrashLoopBackOff\n    Last State:  Terminated\n"
        "      Reason:  OOMKilled\n    Restart Count:  9"
    ).pods[0]
    assert (pod.metadata.name, state(container(pod))) == (name, ("waiting", "CrashLoopBackOff"))
    assert (container(pod).last_state.terminated.reason, container(pod).restart_count) == ("OOMKilled", 9)


@pytest.mark.parametrize("damage", DAMAGE)
def test_node(damage):
    read = Read(
        "Look:\n"
        + DAMAGE[damage](
            dedent("""
        Name:               n2
        Roles:              worker
        CreationTimestamp:  Mon, 01 Apr 2024 00:00:00 +0000
        Taints:             node.kubernetes.io/unreachable:NoExecute
                            node.kubernetes.io/unreachable:NoSchedule
        Conditions:
          Type    Status   LastHeartbeatTime                LastTransitionTime               Reason             Message
          ----    ------   -----------------                ------------------               ------             -------
          Ready   Unknown  Mon, 06 May 2024 10:00:00 +0000  Mon, 06 May 2024 10:00:50 +0000  NodeStatusUnknown  Silent.
        Addresses:
          InternalIP:  192.0.2.2
        Non-terminated Pods:  (1 in total)
          Namespace  Name  CPU Requests  CPU Limits  Memory Requests  Memory Limits  Age
          ledger     db-0  0 (0%)        0 (0%)      0 (0%)           0 (0%)         8m
        Events:  <none>
    """)
        )
    )
    [node] = read.objects
    [condition] = node.status.conditions
    assert (node.kind, condition.status, condition.reason) == ("Node", "Unknown", "NodeStatusUnknown")
    assert (read.ago(condition.last_heartbeat_time), read.ago(condition.last_transition_time)) == (50, 0)
    assert [taint.effect for taint in node.spec.taints] == ["NoExecute", "NoSchedule"]


def test_workloads_and_other_kinds_one_after_another():
    read = Read("""
        Name:                   web
        Namespace:              shop
        Replicas:               4 desired | 2 updated | 5 total | 3 available | 2 unavailable
        StrategyType:           RollingUpdate
        RollingUpdateStrategy:  0 max unavailable, 25% max surge
        Pod Template:
          Labels:  app=web
          Containers:
           app:
            Image:  example.com/web:2

        Name:           web-7c9d6f58b4
        Namespace:      shop
        Controlled By:  Deployment/web
        Replicas:       0 current / 2 desired
        Conditions:
          Type             Status  Reason
          ReplicaFailure   True    FailedCreate
        Events:  <none>

        Name:           sum
        Namespace:      shop
        Parallelism:    2
        Completions:    6
        Start Time:     Mon, 06 May 2024 10:00:00 +0000
        Pods Statuses:  1 Active (1 Ready) / 3 Succeeded / 0 Failed

        Name:          data-db-0
        Namespace:     shop
        Status:        Terminating (lasts 3d)
        Volume:        pvc-1
        Capacity:      1Gi
        Access Modes:  RWO
    """)
    deployment, replica_set, job, claim = read.objects
    assert claim.kind == "PersistentVolumeClaim"
    assert (deployment.kind, deployment.spec.replicas, deployment.status.replicas) == ("Deployment", 4, 5)
    assert deployment.spec.strategy.rolling_update == Rolling(max_unavailable=0, max_surge="25%")
    assert (replica_set.kind, replica_set.spec.replicas, replica_set.status.replicas) == ("ReplicaSet", 2, 0)
    assert (replica_set.status.conditions[0].reason, replica_set.metadata.owner_references[0].name) == (
        "FailedCreate",
        "web",
    )
    assert (job.kind, job.spec.completions, job.status.active, job.status.succeeded) == ("Job", 6, 1, 3)
