from datetime import UTC, datetime

import pytest

from podlife_kit.core.readers.text import has_kubectl_text
from tests.helpers.text import Read, container, ready

HEADER = "NAME  READY  STATUS  RESTARTS  AGE"
OLD, NEW = "web-7c9d6f58b4-x2rkm", "web-5d9b7c4f66-b8hnk"
DESCRIBE = f"""Name: {OLD}
Namespace: shop
Node: n1/192.0.2.1
Start Time: Mon, 06 May 2024 10:00:00 +0000
Status: Terminating (expires Mon, 06 May 2024 10:10:30 +0000)
Termination Grace Period: 30s
Containers:
  app:
    State: Running
      Started: Mon, 06 May 2024 10:00:05 +0000
    Restart Count: 0
"""


@pytest.mark.parametrize(
    ("beside", "now", "how", "dated"),
    [
        ("", "10:10:00", "inferred", True),
        (f"\n{OLD}  1/1  Terminating  0  3h", "13:00:00", "inferred", True),
        ("Events:\n  Normal  Started  40m  kubelet  Started container app", "10:40:05", "inferred", True),
        ("Events:\n  Normal  Killing  9m  kubelet  Stopping container app", "10:19:00", "inferred", True),
        ("Events:\n  Warning  Unhealthy  1m  kubelet  Readiness probe failed", "10:10:00", "inferred", False),
        ("$ date\nMon May  6 14:30:00 +0200 2024", "12:30:00", "observed", True),
    ],
)
def test_now(beside, now, how, dated):
    reading = Read(DESCRIBE + beside).reading
    assert (reading.now.isoformat(), reading.now_how, reading.dated) == (f"2024-05-06T{now}+00:00", how, dated)


def test_ages_alone_invent_no_date_unless_now_is_stated():
    row, now = f"{OLD}  1/1  Running  0  90s", datetime(2024, 5, 6, tzinfo=UTC)
    alone, stated = Read(row), Read(row, now=now)
    assert (alone.reading.now.year, alone.reading.dated) == (1970, False)
    assert (stated.reading.now, stated.reading.dated, stated.ago(stated.pod.metadata.creation_timestamp)) == (
        now,
        True,
        90,
    )


def test_blocks_join_across_files_in_any_order():
    table = f"{HEADER}\n{OLD}  1/1  Terminating  0  3h\ndb-0  1/1  Running  0  3h"
    for files in ((table, DESCRIBE), (DESCRIBE, table)):
        read = Read(*files)
        assert read.reading.used_files == {0, 1}
        [described, row], [sibling] = read.named(OLD), read.named("db-0")
        assert (container(described).name, row.printed.status, ready(row)) == ("app", "Terminating", "True")
        assert (described.moment, row.moment, row.change, sibling.moment) == (0, 0, None, None)
        assert (row.metadata.namespace, sibling.metadata.namespace) == ("shop", "shop")


def test_unrelated_captures_keep_their_own_times():
    events = "Events:\n  Normal  Scheduled  20m  default-scheduler  Successfully assigned it"
    read = Read(DESCRIBE + events, DESCRIBE.replace(OLD, NEW).replace("06 May", "07 May") + events)
    assert [read.ago(pod.seen) for pod in read.pods] == [86400, 0]


def test_one_name_in_two_namespaces_is_two_pods():
    read = Read("a  db-0  1/1  Running  0  1h\nb  db-0  0/1  Pending  0  1h")
    assert [(pod.metadata.namespace, pod.change) for pod in read.pods] == [("a", None), ("b", None)]


def test_a_watch_is_timed_by_its_ages():
    read = Read(f"""
        $ kubectl get pods -w
        {HEADER}
        {OLD}  1/1  Running      0  60s
        {NEW}  0/1  Pending      0  0s
        {OLD}  1/1  Terminating  0  90s
        deployment.apps/web image updated
        {NEW}  0/1  Error        0  3s
        {NEW}  1/1  Running      1  8s
        {OLD}  0/1  Completed    0  100s
        {OLD}  0/1  Completed    0  100s
    """)
    assert read.history(OLD) == [
        ("ADDED", "Running", 40),
        ("MODIFIED", "Terminating", 10),
        ("MODIFIED", "Completed", 0),
        ("DELETED", "Completed", 0),
    ]
    # The new pod was at most 4 s old when the old one was 90 s, and so was not born when the watch began.
    assert read.history(NEW) == [("ADDED", "Pending", 14), ("MODIFIED", "Error", 10), ("MODIFIED", "Running", 6)]
    assert [pod.status.phase for pod in read.named(NEW)] == ["Pending", "Running", "Running"]
    assert [bool(pod.printed.deleting) for pod in read.named(OLD)] == [False, True, True, True]
    assert {read.ago(pod.metadata.creation_timestamp) for pod in read.named(OLD)} == {100}
    in_line_order = [pod.seen for pod in sorted(read.pods, key=lambda pod: pod.line)]
    assert in_line_order == sorted(set(in_line_order))


def test_a_stuck_pod_in_a_watch_is_not_taken_for_gone():
    read = Read("db-0  1/1  Terminating  0  5m\ndb-0  0/1  Terminating  0  5m30s\ndb-0  0/1  Terminating  0  9m")
    assert [pod.change for pod in read.pods] == ["ADDED", "MODIFIED", "MODIFIED"]


def test_a_statefulset_reuses_a_name():
    read = Read("""
        db-0  1/1  Terminating  0  9d
        db-0  0/1  Terminating  0  9d
        db-0  0/1  Terminating  0  9d
        db-0  0/1  Pending      0  0s
        db-0  1/1  Running      0  7s
    """)
    assert [(pod.metadata.uid, pod.change) for pod in read.pods] == [
        *((None, change) for change in ("ADDED", "MODIFIED", "DELETED")),
        *(("text:/db-0#2", change) for change in ("ADDED", "MODIFIED")),
    ]
    assert read.ago(read.pods[-1].metadata.creation_timestamp) == 7


def test_timestamps_and_watch_events_are_believed():
    read = Read(f"""
        2024-05-06T10:00:00Z ADDED     {OLD}  1/1  Running      0  9d
        2024-05-06T10:01:00Z MODIFIED  {OLD}  1/1  Terminating  0  9d
        2024-05-06T10:01:30Z DELETED   {OLD}  1/1  Terminating  0  9d
    """)
    assert read.history(OLD) == [
        ("ADDED", "Running", 90),
        ("MODIFIED", "Terminating", 30),
        ("DELETED", "Terminating", 0),
    ]
    assert (read.reading.now.isoformat(), read.reading.now_how) == ("2024-05-06T10:01:30+00:00", "observed")


def test_repeated_listings_show_change_and_removal():
    read = Read(f"""
        $ kubectl get pods
        {HEADER}
        {NEW}  0/1  Running      0  5s
        {OLD}  1/1  Terminating  0  1h
        $ kubectl get pods
        {HEADER}
        {NEW}  1/1  Running  0  45s
    """)
    assert read.history(NEW) == [("ADDED", "Running", 40), ("MODIFIED", "Running", 0)]
    assert read.history(OLD) == [("ADDED", "Terminating", 40), ("DELETED", "Terminating", 0)]


def test_a_wall_clock_of_unknown_zone_spaces_listings():
    read = Read(f"""
        Mon May  6 10:00:00 CST 2024
        {HEADER}
        {OLD}  1/1  Running  0  9d
        Mon May  6 10:07:00 CST 2024
        {HEADER}
        {OLD}  1/1  Terminating  0  9d
    """)
    assert (read.history(OLD), read.reading.dated) == (
        [("ADDED", "Running", 420), ("MODIFIED", "Terminating", 0)],
        False,
    )


@pytest.mark.parametrize(
    "second",
    [
        f"$ kubectl get pods | grep Running\n{NEW}  1/1  Running  0  45s",
        f"$ kubectl get pods\n{HEADER}\n{NEW}  1/1  Running  0  45s\n...",
        f"$ kubectl get pods\n{HEADER}\nother-0  1/1  Running  0  45s",
    ],
)
def test_a_pod_missing_from_a_partial_or_unrelated_listing_is_not_gone(second):
    read = Read(f"$ kubectl get pods\n{HEADER}\n{NEW}  1/1  Running  0  5s\n{OLD}  0/1  Pending  0  1h\n{second}")
    assert "DELETED" not in [pod.change for pod in read.pods]


def test_lives_noted_by_hand_are_not_pod_objects():
    read = Read("These came and went:\nindex-dczkb 3:07:22 - 3:07:55 index-jfk9b 3:17:40 - 3:18:12")
    assert [(pod.form, pod.change, read.ago(pod.seen)) for pod in read.pods] == [
        ("log", "ADDED", 650),
        ("log", "DELETED", 617),
        ("log", "ADDED", 32),
        ("log", "DELETED", 0),
    ]


@pytest.mark.parametrize(
    "content",
    [
        '{"kind": "Event", "type": "Warning", "message": "web-1  1/1  Running  0  5m"}',
        "apiVersion: v1\nkind: ConfigMap\ndata:\n  note: |\n    web-1  1/1  Running  0  5m\n",
        "$ kubectl get pods -o json\nWarning: v1 is deprecated\n",
        'May 06 10:00:00 n1 kubelet[7]: I0506 10:00:00.1 7 kubelet.go:1] "SyncLoop" pod="a/web-x2rkm" status="Running"',
        "2024-05-06 10:00:00  Warning  Database  connection lost after 1/3 tries\n10:00:01  Error  Cache  is full now",
        "TASK 1/3 Running\nStep 2/5 Completed 0 errors\nName: Ada\nStatus: Active\nReady to go",
    ],
)
def test_what_is_not_kubectl_text(content):
    assert not has_kubectl_text(content)


def test_a_stated_time_gives_way_to_a_later_one_that_the_text_proves():
    read = Read(f"{DESCRIBE}\n{OLD}  1/1  Terminating  0  3h", now=datetime(2024, 5, 6, 10, 1, tzinfo=UTC))
    assert read.reading.now.isoformat() == "2024-05-06T13:00:00+00:00"
