# ruff: noqa: E501  (rows are as wide as kubectl prints them)
import pytest

from tests.helpers.text import Read, ready


@pytest.mark.parametrize(
    "paste",
    [
        "NAME  STATUS  ROLES  AGE  VERSION\nn1  NotReady,SchedulingDisabled  worker  9d  v1.30.1",
        "NAME  STATUS  AGE  VERSION\nn1  NotReady,SchedulingDisabled  9d  v1.7.3",
        "NAME  STATUS  AGE\nn1  NotReady,SchedulingDisabled  9d",
        "n1   NotReady,SchedulingDisabled   <none>   9d   v1.30.1   192.0.2.1   <none>   Debian GNU/Linux 12",
    ],
)
def test_nodes(paste):
    [node] = Read(paste).nodes
    assert (node.metadata.name, ready(node), node.spec.unschedulable) == ("n1", "Unknown", True)
    assert node.spec.unschedulable


@pytest.mark.parametrize(
    "paste",
    [
        "NAME  AGE  REQUEST  LIMIT\ncap  3d  pods: 3/4, requests.cpu: 500m/2  limits.memory: 1Gi/2Gi",
        "NAME  REQUEST  LIMIT  AGE\ncap  pods: 3/4, requests.cpu: 500m/2  limits.memory: 1Gi/2Gi  3d",
        "cap  3d  pods: 3/4, requests.cpu: 500m/2  limits.memory: 1Gi/2Gi",
        "Name: cap\nNamespace: a\nResource  Used  Hard\n----  ----  ----\npods 3 4\nrequests.cpu 500m 2\nlimits.memory 1Gi 2Gi",
        "see Name: cap Namespace: a Resource Used Hard --- --- --- pods 3 4 requests.cpu 500m 2 limits.memory 1Gi 2Gi so",
    ],
)
def test_quotas(paste):
    [quota] = Read(paste).objects
    assert (quota.kind, quota.metadata.name) == ("ResourceQuota", "cap")
    assert quota.status.used == {"pods": "3", "requests.cpu": "500m", "limits.memory": "1Gi"}
    assert quota.status.hard == {"pods": "4", "requests.cpu": "2", "limits.memory": "2Gi"}


@pytest.mark.parametrize(
    ("paste", "kind", "current", "is_ready"),
    [
        ("NAME  READY  UP-TO-DATE  AVAILABLE  AGE\nweb  2/4  3  2  5m", "Deployment", None, 2),
        ("NAME  DESIRED  CURRENT  UP-TO-DATE  AVAILABLE  AGE\nweb  4  3  3  2  5m", "Deployment", 3, 2),
        ("deployment.apps/web   2/4   3   2   5m", "Deployment", None, 2),
        ("$ kubectl get rs | grep web\nweb   4   3   2   5m", "ReplicaSet", 3, 2),
        ("$ oc get rc\nNAME  DESIRED  CURRENT  READY  AGE\nweb  4  3  2  5m", "ReplicationController", 3, 2),
        ("NAME  READY  AGE\nweb  2/4  5m", "StatefulSet", None, 2),
        ("$ kubectl get sts\nNAME  DESIRED  CURRENT  AGE\nweb  4  3  5m", "StatefulSet", 3, None),
        (
            "NAME  REVISION  DESIRED  CURRENT  TRIGGERED BY\nweb  7  4  3  config,image(web:1)",
            "DeploymentConfig",
            3,
            None,
        ),
    ],
)
def test_workloads(paste, kind, current, is_ready):
    [found] = Read(paste).objects
    assert (found.kind, found.metadata.name, found.spec.replicas) == (kind, "web", 4)
    assert (found.status.replicas, found.status.ready_replicas) == (current, is_ready)


@pytest.mark.parametrize(
    "paste",
    [
        "NAME  DESIRED  SUCCESSFUL  AGE\nsum  3  0  9m",
        "NAME  COMPLETIONS  DURATION  AGE\nsum  0/3  9m",
        "NAME  STATUS  COMPLETIONS  DURATION  AGE\nsum  Running  0/3  8m  9m",
    ],
)
def test_jobs(paste):
    read = Read(paste)
    [job] = read.of_kind("Job")
    assert (job.spec.completions, job.status.succeeded, read.ago(job.metadata.creation_timestamp)) == (3, 0, 540)


def test_get_all_and_tables_of_other_kinds():
    read = Read("""
        $ kubectl get all,pvc -n shop
        NAME                       READY   STATUS    RESTARTS   AGE
        pod/web-7c9d6f58b4-x2rkm   1/1     Running   0          5m

        NAME          TYPE        CLUSTER-IP   EXTERNAL-IP   PORT(S)   AGE
        service/web   ClusterIP   10.0.0.9     <none>        80/TCP    5m

        NAME                  DESIRED   CURRENT   READY   UP-TO-DATE   AVAILABLE   NODE SELECTOR   AGE
        daemonset.apps/logs   3         2         2       2            2           <none>          5m

        NAME                             DESIRED   CURRENT   READY   AGE
        replicaset.apps/web-7c9d6f58b4   1         1         1       5m

        NAME        STATUS    VOLUME   CAPACITY   ACCESS MODES   STORAGECLASS   AGE
        data-db-0   Pending                                      standard       5m

        NAME      TYPE     FROM   STATUS                       STARTED   DURATION
        app-7     Source   Git    New (CannotCreateBuildPod)
    """)
    assert [(one.kind, one.metadata.namespace, one.metadata.name) for one in read.objects] == [
        ("Pod", "shop", "web-7c9d6f58b4-x2rkm"),
        ("Service", "shop", "web"),
        ("DaemonSet", "shop", "logs"),
        ("ReplicaSet", "shop", "web-7c9d6f58b4"),
        ("PersistentVolumeClaim", "shop", "data-db-0"),
        ("Build", "shop", "app-7"),
    ]
    assert read.named("logs")[0].status.desired_number_scheduled == 3
    assert read.named("app-7")[0].status.reason == "CannotCreateBuildPod"
    assert read.reading.unread == []
