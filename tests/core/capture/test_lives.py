import polars as pl
import pytest

import podlife_kit as pk
from tests.helpers.builders import (
    condition,
    event,
    frame,
    moment,
    pod,
    running,
    short_life,
    status,
    terminated,
    workload,
)

HASH = "0123456789abcdef0123456789abcdef"


def life(capture, name):
    (row,) = capture.lives.filter(name=name).to_dicts()
    return row


def test_a_pod_that_only_events_name_gets_a_life(load):
    row = life(load(*short_life("index-b4wzn", 10, 13), pod("other")), "index-b4wzn")
    assert [row[name] for name in ("created", "started", "deletion_requested")] == [moment(10), moment(11), moment(23)]
    assert (row["created_how"], row["scheduled_how"], row["gone_how"]) == ("inferred", "observed", "inferred")
    assert (row["node"], row["lifetime_s"], row["seen_as"], row["subject"]) == ("node-a", 13, "events", "index")


def test_the_first_revision_with_a_deadline_dates_the_request(load):
    revisions = [pod("web"), pod("web", deleted=100), pod("web", deleted=104, grace=0)]
    row = life(load(*map(frame, ("ADDED", "MODIFIED", "DELETED"), revisions)), "web")
    assert [row[name] for name in ("deletion_requested", "deadline", "gone")] == [moment(100), moment(130), moment(104)]


@pytest.mark.parametrize("uids", [("one", "two"), (None, None)])
def test_a_reused_name_is_two_lives(load, uids):
    created = event("StatefulSet/db", "SuccessfulCreate", 0, "create Pod db-0 in StatefulSet db", last=50, count=2)
    deleted = event("StatefulSet/db", "SuccessfulDelete", 49, "delete Pod db-0 in StatefulSet db")
    second = event("db-0", "Scheduled", 50, uid=uids[1])
    lives = load(created, deleted, *short_life("db-0", 0, 49, uid=uids[0]), second).lives
    assert lives.select("subject", "created", "deletion_requested").rows() == [
        ("StatefulSet/db", moment(0), moment(49)),
        ("StatefulSet/db", moment(50), None),
    ]


def test_an_event_without_a_uid_joins_the_pod_of_its_time(load):
    pods = [frame("DELETED", pod("db-0", uid="one", deleted=100)), frame("ADDED", pod("db-0", uid="two", created=100))]
    events = [event("db-0", "TaintManagerEviction", 100, uid=None), event("db-0", "Unhealthy", 100, uid=None)]
    capture = load(*pods, *(frame("ADDED", one) for one in events))
    assert dict(capture.events.select("reason", "pod_uid").rows()) == {
        "TaintManagerEviction": "one",
        "Unhealthy": "two",
    }


def test_a_static_pods_hash_joins_its_mirror(load):
    mirror = pod("etcd-node-a", owner="Node/node-a", annotations={"kubernetes.io/config.hash": HASH})
    capture = load(mirror, event("etcd-node-a", "Started", 1, uid=HASH), event("etcd-node-a", "Ready", 2, uid="older"))
    assert capture.events["pod_uid"].to_list() == ["uid-etcd-node-a"] * 2
    assert capture.lives.select("subject", "role").rows() == [("etcd", "static")]


@pytest.mark.parametrize(
    ("name", "subject", "role"),
    [
        ("web-6c7d94b5f8-k2wzn", "Deployment/web", "service"),
        ("web-2904816357-01kqa", "Deployment/web", "service"),
        ("sweep-28934100-h7wqz", "CronJob/sweep", "task"),
        ("app-3-oeakn", "DeploymentConfig/app", "service"),
        ("app-3-deploy", "DeploymentConfig/app", "task"),
        ("app-3-build", "Build/app-3", "task"),
        ("agent-t6wqz", "agent", "service"),
        ("db-0", "db", "service"),
        ("redis-cache", "Pod/redis-cache", "service"),
    ],
)
def test_owners_are_inferred_from_names_and_marked_so(load, name, subject, role):
    row = life(load(event(name, "Scheduled", 0)), name)
    assert (row["subject"], row["role"], row["owner_how"]) == (subject, role, "inferred")


def test_references_beat_names(load):
    capture = load(
        pod("web-6c7d94b5f8-k2wzn"),
        pod("odd-x", owner="ReplicaSet/odd"),
        workload("ReplicaSet/odd", owner="Deployment/front"),
        pod("solo-x", owner="ReplicaSet/solo-6c7d94b5f8"),
        workload("ReplicaSet/solo-6c7d94b5f8"),
    )
    assert set(capture.lives["subject"]) == {
        "Pod/web-6c7d94b5f8-k2wzn",
        "Deployment/front",
        "ReplicaSet/solo-6c7d94b5f8",
    }


def test_a_refused_pod_never_existed(load):
    refusal = event("ReplicaSet/web-5d9b7c4f66", "FailedCreate", 0, 'pods "web-5d9b7c4f66-x7pjl" is forbidden')
    assert load(refusal).counts == {"pod_objects": 0, "pods": 0, "events": 1, "nodes": 0}


def test_a_restart_is_no_deletion(load):
    events = [*short_life("web", 0, 20), event("web", "Started", 25)]
    assert life(load(*events), "web")["deletion_requested"] is None


def test_spans_follow_the_states(load):
    revisions = [pod("web", ready=None), pod("web", ready=5), pod("web", ready=5, deleted=50)]
    stopped = pod("web", deleted=50, unready=70, phase="Succeeded", containers=[status(terminated(1, 70))])
    capture = load(*(frame("MODIFIED", one) for one in revisions), frame("DELETED", stopped, seen=72))
    assert capture.spans.select("state", "start", "end").rows() == [
        (state, moment(start), moment(end))
        for state, start, end in [
            ("Starting", 0, 1),
            ("Not ready", 1, 5),
            ("Ready", 5, 50),
            ("Terminating, Ready", 50, 70),
            ("Terminating", 70, 72),
        ]
    ]


def test_container_spans_hold_the_last_two_runs(load):
    restarted = status(running(40), restarts=1, last=terminated(1, 30, code=2))
    spans = load(pod("web", containers=[restarted]), now=100).container_spans
    assert spans.select("state", "exit_code", seconds=(pl.col("end") - pl.col("start")).dt.total_seconds()).rows() == [
        ("running", None, 29),
        ("terminated", 2, 10),
        ("running", None, 60),
    ]


def test_a_terminating_row_claims_no_earlier_state():
    spans = pk.read_text("web-0   0/1   Terminating   0   20h").spans
    assert spans.select("state", "how").rows() == [("Running", "assumed"), ("Terminating", "assumed")]


def test_a_pod_on_a_lost_node_was_ready_before(load):
    lost = pod("db-0", unready=100, conditions=[condition("ContainersReady", True, 5)])
    assert load(lost, now=200).spans.filter(state="Ready").select("start", "end").rows() == [(moment(5), moment(100))]
