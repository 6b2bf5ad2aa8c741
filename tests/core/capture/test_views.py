"""Views of one pod merge field by field, whether they stand in one text or come from unlike sources."""

import json
from textwrap import dedent

import podlife_kit as pk

ROW = "NAME  READY  STATUS  RESTARTS  AGE\nweb-0  0/1  {status}  4  10m\n"
DESCRIBE = """
Name: web-0
Node: n1/192.0.2.1
Status: Running
Controlled By: StatefulSet/web
Containers:
  app:
    Image: shop/web:1
    State: Running
"""


def containers(capture, *columns):
    return capture.containers.select("container", *columns).rows()


def test_a_row_gives_one_container_without_a_name():
    capture = pk.read_text(ROW.format(status="Init:CrashLoopBackOff"))
    assert containers(capture, "role", "state", "reason", "restarts") == [
        ("", "init", "waiting", "CrashLoopBackOff", 4)
    ]
    assert not capture.pods["shows_containers"].item()


def test_a_cut_describe_gets_the_restarts_of_its_row_but_not_another_state():
    capture = pk.read_text(ROW.format(status="CrashLoopBackOff") + DESCRIBE)
    assert containers(capture, "state", "reason", "restarts") == [("app", "running", None, 4)]
    assert capture.pod_revisions.select("node", "printed_status").rows() == [("n1", "CrashLoopBackOff")]


def test_an_object_gets_no_reason_from_a_row_of_another_state(tmp_path):
    status = {"phase": "Running", "containerStatuses": [{"name": "app", "state": {"running": {}}}]}
    pod = {"kind": "Pod", "metadata": {"name": "web-0", "uid": "1"}, "status": status}
    (tmp_path / "pod.json").write_text(json.dumps(pod))
    (tmp_path / "row.txt").write_text(ROW.format(status="Completed"))
    assert containers(pk.load(tmp_path), "state", "reason", "exit_code", "restarts") == [
        ("app", "running", None, None, 4)
    ]


def test_the_deadline_of_one_view_meets_the_grace_period_of_another():
    capture = pk.read_text(
        dedent("""
        I applied this:
        ```
        kind: Pod
        metadata:
          name: web-0
        spec:
          terminationGracePeriodSeconds: 600
        ```
        It has been Terminating ever since:
        ```
        kind: Pod
        metadata:
          name: web-0
          deletionTimestamp: "2024-05-06T10:10:00Z"
        ```
        """)
    )
    assert capture.pods["deletion_requested"].item().isoformat() == "2024-05-06T10:00:00+00:00"


def test_every_row_of_a_watch_gets_the_owner_that_one_describe_shows():
    watch = "web-0  0/1  Pending  0  0s\nweb-0  0/1  ContainerCreating  0  1s\nweb-0  1/1  Running  0  9s\n"
    revisions = pk.read_text(watch + DESCRIBE).pod_revisions
    assert revisions.select("owner_kind", "node").rows() == [*[("StatefulSet", None)] * 2, ("StatefulSet", "n1")]


def test_a_describe_keeps_the_reason_that_only_the_row_gives():
    describe = "\nName: web-0\nNode: <none>\nStatus: Pending\nConditions:\n  Type  Status\n  PodScheduled  False\n"
    capture = pk.read_text(ROW.format(status="SchedulingGated") + describe)
    assert capture.pods["unscheduled_reason"].to_list() == ["SchedulingGated"]
