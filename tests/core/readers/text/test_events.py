# ruff: noqa: E501  (rows are as wide as kubectl prints them)
import pytest

from tests.helpers.text import Read, subject

MESSAGE = "Back-off restarting failed container"
POD = "web-7c9d6f58b4-x2rkm"


@pytest.mark.parametrize(
    ("paste", "about", "count", "first"),
    [
        (f"LAST SEEN  TYPE  REASON  OBJECT  MESSAGE\n30s  Warning  BackOff  pod/{POD}  {MESSAGE}", f"Pod/{POD}", 1, 30),
        (f"shop  30s  Warning  BackOff  pod/{POD}  {MESSAGE}", f"shop/Pod/{POD}", 1, 30),
        (f"30s (x12 over 5m)  Warning  BackOff  Pod/{POD}  {MESSAGE}", f"Pod/{POD}", 12, 300),
        (
            f"30s  Warning  BackOff  pod/{POD}  spec.containers{{app}}  kubelet, n1  {MESSAGE}  5m  12  {POD}.17a8f01c3d77e210",
            f"Pod/{POD}",
            12,
            300,
        ),
        (f"30s  5m  12  {POD}.15f8a01c3d77e210  Pod  Warning  BackOff  kubelet, n1  {MESSAGE}", f"Pod/{POD}", 12, 300),
        (
            f"shop 5m 30s 12 {POD} Pod spec.containers{{app}} BackOff {{kubelet n1}} {MESSAGE}",
            f"shop/Pod/{POD}",
            12,
            300,
        ),
        (f"30s  Warning  BackOff  Pod  {MESSAGE}", "Pod/(unnamed)", 1, 30),
        (f"Warning  BackOff  30s (x12 over 5m)  kubelet, n1  {MESSAGE}", "Pod/(unnamed)", 12, 300),
        (
            f"$ oc describe po/{POD} -n shop\n...\nWarning BackOff 30s (x12 over 5m) kubelet {MESSAGE}",
            f"shop/Pod/{POD}",
            12,
            300,
        ),
        (f"5m\t30s\t12\t{{kubelet n1}}\tspec.containers{{app}}\tWarning\tBackOff\t{MESSAGE}", "Pod/(unnamed)", 12, 300),
        (f"5m  30s  12  kubelet, n1  Warning  BackOff  {MESSAGE}", "Pod/(unnamed)", 12, 300),
        (
            f"COUNT  POD  REASON  AGE  MESSAGE\n12  {POD}  BackOff  30s  {MESSAGE}",
            f"Pod/{POD}",
            12,
            30,
        ),
        (f"30s | {POD} | Pod | Warning | Back-off | {MESSAGE}12 times in the last 5 minutes", f"Pod/{POD}", 12, 300),
        (f"Warning\tBackOff\t{MESSAGE}\tpod/{POD}\t12\t30 seconds ago", f"Pod/{POD}", 12, 30),
        (f"$ kubectl events --for pod/{POD}\nWarning  BackOff  30s  kubelet  {MESSAGE}", f"Pod/{POD}", 1, 30),
    ],
)
def test_layouts(paste, about, count, first):
    read = Read(paste)
    assert read.event_rows() == [(about, "BackOff", count, first, 30)]
    assert read.events[0].message == MESSAGE


@pytest.mark.parametrize("type_", ["Normal", ""])
def test_an_old_describe_row_with_a_bare_source(type_):
    read = Read(f"1m\t1m\t1\tdefault-scheduler\t\t{type_}\tScheduled\tSuccessfully assigned {POD} to n1")
    assert read.event_rows() == [(f"Pod/{POD}", "Scheduled", 1, 60, 60)]


def test_dated_layouts():
    read = Read(f"""
        Mon, 06 May 2024 12:00:00 +0200\tMon, 06 May 2024 12:05:00 +0200\t6\t{{replication-controller }}\tfailedCreate\tError creating: Pod "api-1-" is forbidden: limited to 3 pods

        May  6 10:09:00.123: INFO: At 2024-05-06 10:06:00 +0000 UTC - event for {POD}: {{kubelet n1}} Killing: Stopping container app
    """)
    assert read.event_rows() == [
        ("ReplicationController/api-1", "FailedCreate", 6, 360, 60),
        (f"Pod/{POD}", "Killing", 1, 0, 0),
    ]
    assert (read.reading.now.isoformat(), read.reading.dated) == ("2024-05-06T10:06:00+00:00", True)


@pytest.mark.parametrize(
    ("row", "about"),
    [
        (f"Scheduled 1m default-scheduler Successfully assigned shop/{POD} to n1", f"shop/Pod/{POD}"),
        (f"BackOff 1m kubelet {MESSAGE} app in pod {POD}_shop(0d3c52e1)", f"shop/Pod/{POD}"),
        (f"SuccessfulCreate 1m replicaset-controller Created pod: {POD}", "ReplicaSet/web-7c9d6f58b4"),
        ('FailedCreate 1m job-controller Error creating: pods "sum-7-" is forbidden', "Job/sum-7"),
        ("ScalingReplicaSet 1m deployment-controller Scaled up replica set web-7c9d6f58b4 to 1", "Deployment/web"),
        ("SuccessfulDelete 1m statefulset-controller delete Pod db-0 in StatefulSet db successful", "StatefulSet/db"),
        ("SuccessfulCreate 1m cronjob-controller Created job sum-28934100", "CronJob/sum"),
        ("NodeNotReady 1m node-controller Node n1 status is now: NodeNotReady", "Node/n1"),
        ("NodeNotReady 1m node-controller Node is not ready", "Pod/(unnamed)"),
    ],
)
def test_the_subject_comes_from_the_message(row, about):
    assert [subject(event) for event in Read(f"Events:\n  Normal {row}").events] == [about]


def test_events_go_to_the_only_pod_in_trouble():
    read = Read(f"""
        db-0  1/1  Running  0  1h
        {POD}  0/1  CrashLoopBackOff  12  1h
        Its events:
        Warning  BackOff  30s  kubelet  {MESSAGE}
    """)
    assert subject(read.events[0]) == f"Pod/{POD}"


@pytest.mark.parametrize(
    ("glued", "limit", "count"),
    [("used: pods=0, limited: pods=016", "0", 16), ("used: pods=10, limited: pods=1012", "10", 12)],
)
def test_a_console_glues_the_count_to_the_limit(glued, limit, count):
    [event] = Read(
        f"8:06:42 AM | api | Replica Set | Warning | Failed Create | cap, {glued} times in the last hour"
    ).events
    assert (event.reason, event.message.rpartition("=")[2], event.count) == ("FailedCreate", limit, count)


def test_console_cards():
    read = Read(f"""
        PodP{POD}
        NamespaceNSshop
        May 6, 2024, 10:05 AM
        Generated from kubelet on n1
        12 times in the last 5 minutes
        {MESSAGE}

        11:59:50 PM
        {POD}
        Pod
        Warning
        Failed Mount
        Unable to mount volumes for the pod
        3 times in the last minute
        12:00:10 AM\t{POD}\tPod\tNormal\tPulled\tContainer image "web" already present on machine
    """)
    assert [row[:3] for row in read.event_rows()] == [
        (f"shop/Pod/{POD}", "BackOff", 12),
        (f"shop/Pod/{POD}", "FailedMount", 3),
        (f"shop/Pod/{POD}", "Pulled", 1),
    ]


def test_times_of_day_run_over_midnight():
    read = Read(
        f"11:59:50 PM | {POD} | Pod | Normal | Started | Started it\n12:00:10 AM | {POD} | Pod | Normal | Killing | Killing it"
    )
    assert ([row[-1] for row in read.event_rows()], read.reading.dated) == ([20, 0], False)


def test_wrapped_rows_are_put_together_and_prose_is_left_out():
    read = Read("""
        2m 2m 1 api-1 ReplicationController SuccessfulCreate {replication-controller } Created pod: api-1-h27d
        z
        2m 1m 6 api-1 ReplicationController FailedCreate {replication-controller } Error creating: Pod "ap
        i-1-" is forbidden: limited to 3 pods
        9s 9s 1 api-1 ReplicationController SuccessfulDelete {replication-controller } Deleted pod: api-1-h27dz
        And then nothing happens.
    """)
    assert [event.message for event in read.events] == [
        "Created pod: api-1-h27dz",
        'Error creating: Pod "api-1-" is forbidden: limited to 3 pods',
        "Deleted pod: api-1-h27dz",
    ]


def test_rows_that_lost_their_line_breaks():
    read = Read(
        f"I get Events: Type Reason Age From Message ---- ------ ---- ---- ------- Normal Scheduled <unknown> "
        f"default-scheduler Successfully assigned shop/{POD} to n1 Normal Pulled 4m kubelet Container image pulled "
        f"Warning BackOff 30s (x12 over 3m) kubelet {MESSAGE}"
    )
    assert read.event_rows() == [
        (f"shop/Pod/{POD}", "Scheduled", 1, 240, 240),
        (f"shop/Pod/{POD}", "Pulled", 1, 240, 240),
        (f"shop/Pod/{POD}", "BackOff", 12, 180, 30),
    ]


def test_an_event_in_a_describe_and_in_a_table_comes_out_once():
    describe = (
        f"Name: {POD}\nNamespace: shop\nNode: n1/\nEvents:\n  Warning  BackOff  30s (x12 over 5m)  kubelet  {MESSAGE}"
    )
    table = f"41s  Warning  BackOff  pod/{POD}  {MESSAGE}"
    for files in ((describe, table), (table, describe)):
        assert Read(*files).event_rows() == [(f"shop/Pod/{POD}", "BackOff", 12, 300, 30)]


def test_a_watch_repeats_an_event_as_its_count_rises():
    rows = (
        f"0s  {age}s  {count}  {POD}  Pod  Warning  BackOff  kubelet, n1  {MESSAGE}" for count, age in ((2, 9), (3, 20))
    )
    assert Read("\n".join(rows)).event_rows() == [(f"Pod/{POD}", "BackOff", 3, 20, 0)]


def test_events_under_a_quota_are_not_its_rows():
    read = Read(
        "Name: cap Namespace: shop Resource Used Hard ---- ---- ---- pods 1 3 so the limit 3 2 is fine\n"
        f"3m 3m 1 {POD} Pod Killing {{kubelet n1}} Killing with docker id 87ec4"
    )
    assert read.of_kind("ResourceQuota")[0].status.used == {"pods": "1"}
    assert read.event_rows() == [(f"Pod/{POD}", "Killing", 1, 180, 180)]
