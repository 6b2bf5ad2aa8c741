"""One real audit log under each cloud's policy gives what the whole log gives, or says that it cannot tell."""

import json
from functools import cache

import polars as pl
import pytest

import podlife_kit as pk
from tests.helpers import clouds
from tests.helpers.audit import KUBELET, call, pod, read
from tests.helpers.clouds import ENTRIES, under

MANAGED = under(clouds.managed)


def checked(content):
    return pk.check(pk.read_text(content))


@cache
def whole():
    return checked(clouds.plain(ENTRIES))


def troubles(result):
    return {(one.check, one.namespace) for one in result if one.severity != "info"}


def test_the_whole_log_shows_what_was_staged():
    assert troubles(whole()) == {
        *(("crash-loop", "crash"), ("image-pull", "pull"), ("not-ready", "unready"), ("job-failed", "jobs")),
        *(("slow-shutdown", "stubborn"), ("unschedulable", "removed"), ("unschedulable", "stranded")),
    }
    assert whole().capture.skipped == []


def test_what_was_deleted_is_gone_and_a_dry_run_changes_nothing():
    capture, is_deleted = whole().capture, pl.col("change") == "DELETED"
    deployments = capture.workloads.filter(kind="Deployment")
    assert sorted(deployments.filter(is_deleted)["name"]) == ["api", "foreground", "stalled"]
    assert capture.nodes.filter(is_deleted)["name"].to_list() == ["node-2"]
    # As `kubectl get pods -A` listed them at the end.
    left = sorted(name.partition("-")[0] for name in capture.lives.filter(pl.col("gone").is_null())["name"])
    assert left == ["crane", "kiosk", "mailer", "migrate", "report", "ring", "ring", "store", "web", "web"]


@pytest.mark.parametrize("export", [clouds.plain, clouds.eks, clouds.gke, clouds.aks])
def test_a_clouds_policy_changes_nothing(export):
    result = checked(export(MANAGED))
    assert (result.verdicts, result.capture.skipped) == (whole().verdicts, [])
    assert [(one.id, one.summary) for one in result] == [(one.id, one.summary) for one in whole()]
    assert result.capture.lives.drop("source").equals(whole().capture.lives.drop("source"))


@pytest.mark.parametrize("start", [40, 145, 320])
def test_patches_to_pods_from_before_the_log_neither_hide_nor_invent_trouble(start):
    answered, result = checked(clouds.plain(ENTRIES[start:])), checked(clouds.eks(MANAGED[start:]))
    assert ("crash-loop", "crash") in troubles(result) <= troubles(answered)
    assert "clear" not in {result.verdicts[check] for check, _ in troubles(answered)}
    assert result.verdicts["stuck-terminating"] == "unknown"


@pytest.mark.parametrize("policy", [clouds.aks_engine, lambda entry: "Request"])
def test_writes_without_a_usable_body_are_listed_and_clear_nothing(policy):
    result = checked(clouds.plain(under(policy)))
    assert troubles(result) <= troubles(whole())
    assert "clear" not in result.verdicts.values()
    assert any("to Pod objects without a body" in loss.reason for loss in result.capture.losses)


def test_a_status_does_not_outlive_a_write_that_cannot_be_applied():
    created = call(0, "create", "ada", "web", responseObject=pod() | {"status": {"phase": "Pending"}})
    json_patch = [{"op": "replace", "path": "/status/phase", "value": "Running"}]
    pods, _, problems = read(created, call(1, "patch", KUBELET, "web", "status", requestObject=json_patch))
    assert [one.status and one.status.phase for one in pods] == ["Pending", None]
    assert problems == ["logs 1 write to Pod objects without a body that can be applied"]


@pytest.mark.parametrize(("node", "change", "grace_s"), [("n1", "MODIFIED", 45), (None, "DELETED", 0)])
def test_an_eviction_deletes_the_pod_as_the_server_does(node, change, grace_s):
    created = pod() | {"spec": {"nodeName": node, "terminationGracePeriodSeconds": 45}}
    eviction = {"requestObject": {"kind": "Eviction"}, "responseObject": {"kind": "Status", "status": "Success"}}
    [_, evicted], _, _ = read(
        call(0, "create", "ada", "web", responseObject=created), call(5, "create", "ada", "web", "eviction", **eviction)
    )
    assert (evicted.change, evicted.metadata.deletion_timestamp.second) == (change, 5 + grace_s)


def test_another_projects_node_is_not_the_clusters():
    [deletion] = [one for one in ENTRIES if one["verb"] == "delete" and one["objectRef"]["resource"] == "nodes"]
    foreign = deletion | {"objectRef": deletion["objectRef"] | {"apiGroup": "longhorn.io"}}
    capture = pk.read_text(clouds.plain(foreign if one is deletion else one for one in ENTRIES))
    assert "DELETED" not in capture.nodes["change"]


def as_controller(entries, cluster):
    user = {"username": "system:serviceaccount:kube-system:replicaset-controller", "uid": cluster}
    return clouds.eks([one | {"user": user} for one in entries])


def subscription(entries, cluster):
    events = [{"message": json.dumps(one)} for one in entries]
    return json.dumps({"owner": "1", "logGroup": f"/aws/eks/{cluster}/cluster", "logEvents": events})


def insights(entries, cluster):
    rows = ({"@log": f"1:/aws/eks/{cluster}/cluster", "@message": json.dumps(one)} for one in entries)
    return json.dumps({"results": [[{"field": key, "value": cell} for key, cell in row.items()] for row in rows]})


def event_hubs(entries, cluster):
    about = {"resourceId": f"/subscriptions/1/managedclusters/{cluster}".upper(), "category": "kube-audit"}
    return json.dumps({"records": [about | {"properties": {"log": json.dumps(one)}} for one in entries]})


def gke_by_location(entries, cluster):
    return clouds.gke(entries, "shop", location=cluster)


@pytest.mark.parametrize("files", [1, 2])
@pytest.mark.parametrize(
    "export", [clouds.gke, gke_by_location, clouds.aks, event_hubs, subscription, insights, as_controller]
)
def test_two_clusters_are_refused(tmp_path, export, files):
    for number, cluster in enumerate(("prod", "staging")):
        with (tmp_path / f"{number % files}.json").open("a") as file:
            print(export(ENTRIES[:30], cluster), file=file)
    with pytest.raises(pk.PodlifeError, match=r"0\.json.* 2 clusters.*prod.*staging.*one cluster at a time"):
        pk.load(tmp_path)


@pytest.mark.parametrize("exports", [(clouds.aks, event_hubs), (subscription, insights)])
def test_two_exports_of_one_cluster_are_one(tmp_path, exports):
    for export, entries in zip(exports, (ENTRIES[:20], ENTRIES[10:30]), strict=True):
        (tmp_path / export.__name__).write_text(export(entries, "prod"))
    assert pk.load(tmp_path).counts == pk.read_text(clouds.plain(ENTRIES[:30])).counts
