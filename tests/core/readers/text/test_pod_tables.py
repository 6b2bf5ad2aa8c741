# ruff: noqa: E501  (rows are as wide as kubectl prints them)
import pytest

from tests.helpers.text import Read, ready, summary

HEADER = "NAME  READY  STATUS  RESTARTS  AGE"
POD = "web-7c9d6f58b4-x2rkm"


@pytest.mark.parametrize(
    ("cells", "phase", "reason", "container_state", "is_ready"),
    [
        ("1/1 Running 0", "Running", None, ("running", None), "True"),
        ("1/2 Running 0", "Running", None, ("running", None), "False"),
        ("0/1 Pending 0", "Pending", None, None, "False"),
        ("0/1 ContainerCreating 0", "Pending", None, ("waiting", "ContainerCreating"), "False"),
        ("0/1 ErrImagePull 0", "Pending", None, ("waiting", "ErrImagePull"), "False"),
        ("0/1 CrashLoopBackOff 7", "Running", None, ("waiting", "CrashLoopBackOff"), "False"),
        ("0/1 Completed 0", "Succeeded", None, ("terminated", "Completed"), "False"),
        ("0/1 Completed 9", "Running", None, ("terminated", "Completed"), "False"),
        ("1/2 Completed 0", "Running", None, ("terminated", "Completed"), "False"),
        ("0/1 Error 0", "Failed", None, ("terminated", "Error"), "False"),
        ("0/1 OOMKilled 4", "Running", None, ("terminated", "OOMKilled"), "False"),
        ("0/1 ContainerStatusUnknown 1", "Failed", None, ("terminated", "ContainerStatusUnknown"), "False"),
        ("0/1 Evicted 0", "Failed", "Evicted", None, "False"),
        ("0/1 OutOfnvidia.com/gpu 0", "Failed", "OutOfnvidia.com/gpu", None, "False"),
        ("1/1 DeadlineExceeded 0", "Failed", "DeadlineExceeded", ("running", None), "False"),
        ("1/1 Terminating 0", "Running", None, ("running", None), "True"),
        ("0/1 Terminating 0", None, None, None, "False"),
        ("1/1 Unknown 0", "Running", "NodeLost", ("running", None), "True"),
        ("0/1 Init:0/2 0", "Pending", None, None, "False"),
        ("0/1 Init:CrashLoopBackOff 5", "Pending", None, ("waiting", "CrashLoopBackOff"), "False"),
    ],
)
def test_status_cell(cells, phase, reason, container_state, is_ready):
    pod = Read(f"{HEADER}\n{POD} {cells} 5m").pod
    assert (pod.status.phase, pod.status.reason, ready(pod)) == (phase, reason, is_ready)
    assert summary(pod) == container_state
    assert pod.printed.status == cells.split()[1]
    assert (pod.status.container_statuses, pod.status.init_container_statuses) == (None, None)
    assert pod.printed.containers.are_init == ("Init:" in cells)
    assert bool(pod.printed.deleting) == (pod.printed.status in ("Terminating", "Unknown"))


@pytest.mark.parametrize(
    ("paste", "namespace", "node"),
    [
        (f"{POD}   0/1   CrashLoopBackOff   4   10m", None, None),
        (f"shop   {POD}   0/1   CrashLoopBackOff   4 (20s ago)   10m   10.0.0.4   n1   <none>   <none>", "shop", "n1"),
        (f"{HEADER}  NODE\n{POD}  0/1  CrashLoopBackOff  4  10m  n1", None, "n1"),
        (f"{HEADER}\npod/{POD}\t0/1\tCrashLoopBackOff\t4\t10m", None, None),
        (f"{HEADER}  IP  NODE\n{POD}  0/1  CrashLoopBackOff  4  10m  fd00::1:4  n1", None, "n1"),
        (f"$ kubectl -n shop get po\n{HEADER}\n\n{POD}  0/1  CrashLoopBackOff  4  10m", "shop", None),
        (f"PS C:\\> kubectl.exe get pods --namespace=shop\r\n{POD}  0/1  CrashLoopBackOff  4  10m\r\n", "shop", None),
        (f"Here is `oc get pods -nshop`:\n```console\n{POD}  0/1  CrashLoopBackOff  4  10m\n```", "shop", None),
        (f"> > {HEADER}\n> > {POD}  0/1  \x1b[31mCrashLoopBackOff\x1b[0m  4  10m", None, None),
        (f"{{noformat}}{POD}\u00a0 0/1\u00a0 CrashLoopBackOff 4 10m{{noformat}}", None, None),
        (f"`{POD}   0/1   **CrashLoopBackOff**   4   10m`", None, None),
        (f"<pre>{POD} 0/1 CrashLoopBackOff 4 10m &lt;none&gt; n1</pre>", None, "n1"),
        (f"{POD}   0/1   CrashLoopBackOff   4   10m   <-- this one", None, None),
        (f"- {POD}   0/1   CrashLoopBackOff   4   10m", None, None),
        (f"It shows {POD} 0/1 CrashLoopBackOff 4 10m and stays so.", None, None),
        (f"[12:00:01] {HEADER}\n[12:00:01] {POD}  0/1  CrashLoopBackOff  4  10m", None, None),
        (
            f"| NAME | READY | STATUS | RESTARTS | AGE |\n|--|--|--|--|--|\n| {POD} | 0/1 | CrashLoopBackOff | 4 | 10m |",
            None,
            None,
        ),
        (f"│ shop  {POD}  ●  0/1  CrashLoopBackOff  4  10m │", "shop", None),
        (f"Name\tStatus\tReady\tRestarts\tAge\n{POD}\tCrashLoopBackOff\t0/1\t4\t10m", None, None),
        (f"NS    POD   STATE   RESTARTS  AGE  HOST\nshop  {POD}  CrashLoopBackOff  4  10m  n1", "shop", "n1"),
        (f"{POD}  shop  CrashLoopBackOff  4  10m  worker-1", "shop", "worker-1"),
    ],
)
def test_layouts(paste, namespace, node):
    read = Read(paste)
    pod = read.pod
    assert (pod.metadata.name, pod.metadata.namespace, pod.spec and pod.spec.node_name) == (POD, namespace, node)
    assert (summary(pod), pod.printed.containers.restarts) == (("waiting", "CrashLoopBackOff"), 4)
    assert (read.ago(pod.metadata.creation_timestamp), pod.printed.age_slack_s) == (600, 60)
    assert not read.reading.dated
    assert read.reading.unread == []


def test_last_restart_and_labels():
    read = Read(f"{HEADER}  LABELS\n{POD}  1/1  Running  3 (5m2s ago)  2d3h  app=web,pod-template-hash=7c9d6f58b4")
    assert read.ago(read.pod.printed.containers.last_finished) == 302
    assert (read.ago(read.pod.metadata.creation_timestamp), read.pod.printed.age_slack_s) == (51 * 3600, 3600)
    assert read.pod.metadata.labels == {"app": "web", "pod-template-hash": "7c9d6f58b4"}


def test_custom_columns_are_known_by_their_paths():
    read = Read("""
        $ kubectl get pods -o custom-columns=A:.metadata.name,B:.status.phase,C:.metadata.deletionTimestamp,D:.metadata.finalizers
        A      B         C                      D
        db-0   Running   2024-03-01T10:00:30Z   [example.com/hold]
        db-1   Running   <none>                 <none>
        $ date -u
        Fri Mar  1 10:20:30 UTC 2024
    """)
    [held], [other] = read.named("db-0"), read.named("db-1")
    assert (read.ago(held.metadata.deletion_timestamp), held.metadata.finalizers) == (1200, ["example.com/hold"])
    assert other.metadata.deletion_timestamp is None
    assert read.reading.now_how == "observed"


def test_rows_that_lost_their_line_breaks():
    read = Read(
        "After the update I see this: [me@lab ~]$ oc get po -A NAMESPACE NAME READY STATUS RESTARTS AGE "
        "shop api-1-nwz64 1/1 Terminating 0 18m shop api-2-0hukg 0/1 Running 2 (9s ago) 27s "
        "dns resolver 1/1 Running 0 <invalid> So only one is up. [me@lab ~]$ oc get nodes NAME STATUS ROLES AGE VERSION "
        "n1 Ready worker 9d v1.30.1 n2 NotReady worker 9d v1.30.1"
    )
    assert [(pod.metadata.namespace, pod.metadata.name, pod.printed.status) for pod in read.pods] == [
        ("shop", "api-1-nwz64", "Terminating"),
        ("shop", "api-2-0hukg", "Running"),
        ("dns", "resolver", "Running"),
    ]
    assert [(node.metadata.name, ready(node)) for node in read.nodes] == [("n1", "True"), ("n2", "Unknown")]


@pytest.mark.parametrize(
    ("paste", "listed"),
    [
        (f"{HEADER}\n{POD} 1/1 Running 0 1m", {"Pod"}),
        (f"{POD} 1/1 Running 0 1m", set()),
        (f"{HEADER}\n{POD} 1/1 Running 0 1m\n...", set()),
        (f"$ kubectl get pods -l app=web\n{HEADER}\n{POD} 1/1 Running 0 1m", set()),
        (f"$ kubectl get pod {POD}\n{HEADER}\n{POD} 1/1 Running 0 1m", set()),
        ("$ kubectl get quota -n shop\nNo resources found in shop namespace.", {"ResourceQuota"}),
    ],
)
def test_only_a_whole_table_counts_as_a_listing(paste, listed):
    assert {one.kind for one in Read(paste).reading.listings if one.listed} == listed


def test_a_broken_row_is_reported_without_its_content():
    read = Read(
        f"{HEADER}\n{POD}  1/1  Running  0  1m\nweb-7c9d6f58b4-b8hnk  one  hunter2  0  1m\ndb-0  1/1  Running  0  1m"
    )
    assert [pod.metadata.name for pod in read.pods] == [POD, "db-0"]
    assert read.reading.unread == [(0, 3, "is not a readable row of a Pod table")]
    assert not any(one.listed for one in read.reading.listings)
