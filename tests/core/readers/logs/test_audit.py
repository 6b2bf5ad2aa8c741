import gzip
import json

import pytest

import podlife_kit as pk
from podlife_kit.core.readers.logs import audit
from tests.helpers.audit import CONTROLLER, KUBELET, REAL_LOG, REFUSAL, call, pod, read


def test_metadata_level_tells_who_did_what():
    pods, events, _ = read(
        call(0, "create", CONTROLLER, code=201),
        call(1, "create", "system:kube-scheduler", "web", "binding", 201),
        call(2, "get", "ada", "web"),
        call(3, "delete", "ada", "web", stage="RequestReceived"),
        call(4, "delete", "ada", "web", requestURI="/api/v1/namespaces/shop/pods/web?dryRun=All"),
        call(5, "create", "drainer", "web", "eviction", 429),
        call(6, "create", "drainer", "web", "eviction", 201),
        call(7, "delete", "ada", "web"),
        call(9, "delete", KUBELET, "web"),
    )
    assert pods == []
    assert [(one.reason, one.reporting_component, one.last_timestamp.second) for one in events] == [
        ("Scheduled", "system:kube-scheduler", 1),
        ("PodEvictionRefused", "drainer", 5),
        ("PodEvictionRequested", "drainer", 6),
        ("PodDeleteRequested", "ada", 7),
        ("PodGone", KUBELET, 9),
    ]
    assert {(one.form, one.involved_object.name) for one in events} == {("log", "web")}


def test_returned_pods_are_revisions():
    deleting = {"deletionTimestamp": "2024-05-06T10:00:35Z"}
    pods, events, _ = read(
        call(0, "create", CONTROLLER, code=201, responseObject=pod()),
        call(
            1,
            "create",
            "scheduler",
            "web",
            "binding",
            201,
            requestObject={"target": {"name": "n1"}},
            responseObject={"kind": "Status", "status": "Success"},
        ),
        call(5, "delete", "ada", "web", responseObject=pod(**deleting, deletionGracePeriodSeconds=30)),
        call(
            7,
            "delete",
            KUBELET,
            "web",
            responseObject=pod(**deleting, deletionGracePeriodSeconds=0, finalizers=["a/b"]),
        ),
        call(9, "patch", "operator", "web", responseObject=pod(**deleting, deletionGracePeriodSeconds=0)),
    )
    assert [(one.change, one.seen.second, one.form) for one in pods] == [
        ("ADDED", 0, "object"),
        ("MODIFIED", 1, "object"),
        ("MODIFIED", 5, "object"),
        ("MODIFIED", 7, "object"),
        ("DELETED", 9, "object"),
    ]
    assert [one.reason for one in events] == ["PodCreated", "Scheduled", "PodDeleteRequested", "PodGone"]
    assert (events[1].message, events[1].involved_object.uid) == ("Successfully assigned shop/web to n1", "1")
    assert [one.spec.node_name for one in pods[:2]] == [None, "n1"]
    assert "hunter2" not in repr(pods)


@pytest.mark.parametrize(
    ("user", "request_object", "about"),
    [
        ("ada", None, (None, "web-7c9d6f58b4")),
        (CONTROLLER, None, ("ReplicaSet", "web-7c9d6f58b4")),
        ("ada", pod(ownerReferences=[{"kind": "Job", "name": "sum", "controller": True}]), ("Job", "sum")),
    ],
)
def test_a_refused_pod_never_existed(user, request_object, about):
    more = {"requestObject": request_object} if request_object else {}
    pods, [event], _ = read(call(0, "create", user, responseStatus={"code": 403, "message": REFUSAL}, **more))
    assert (pods, event.reason, event.message) == ([], "FailedCreate", REFUSAL)
    assert (event.involved_object.kind, event.involved_object.name) == about


def test_a_log_cut_short_keeps_its_whole_lines():
    _, events, problems = read(call(0, "delete", "ada", "web"), call(1, "delete", "ada", "db")[:-30])
    assert [one.involved_object.name for one in events] == ["web"]
    assert problems == ["is cut short at line 2; only whole objects can be read"]


def test_matches():
    line = call(0, "delete", "ada", "web")
    assert audit.calls.matches(line.encode())
    assert audit.calls.matches(
        json.dumps({"kind": "EventList", "items": [json.loads(line)]}, indent=2, sort_keys=True).encode()
    )
    assert not audit.calls.matches(json.dumps(pod(annotations={"note": line})).encode())


def test_churn_names_who_deleted_the_pods(tmp_path):
    lines = []
    for turn, name in enumerate(("index-dczkb", "index-jfk9b", "index-sm5fc", "index-gf6n7")):
        start = turn * 600
        lines += [
            call(start, "create", "system:kube-scheduler", name, "binding", 201),
            call(start + 20, "delete", "catalog-operator", name),
            call(start + 22, "delete", KUBELET, name),
        ]
    (tmp_path / "audit.log").write_text("\n".join(lines))
    capture = pk.load(tmp_path / "audit.log")
    assert capture.lives["deleted_by"].to_list() == ["catalog-operator"] * 4
    assert capture.lives["lifetime_s"].to_list() == [20] * 4
    assert pk.check(capture).verdicts["churn"] == "found"


@pytest.mark.parametrize("level", ["RequestResponse", "Metadata"])
def test_a_real_log(tmp_path, level):
    """Two namespaces of a testbed run on Kubernetes 1.34. Metadata level is the same log without its bodies."""
    entries = [json.loads(line) for line in gzip.decompress(REAL_LOG.read_bytes()).splitlines()]
    dropped = ("requestObject", "responseObject") if level == "Metadata" else ()
    kept = ({key: value for key, value in entry.items() if key not in dropped} for entry in entries)
    (tmp_path / "audit.log").write_text("\n".join(map(json.dumps, kept)))
    result = pk.check(pk.load(tmp_path / "audit.log"))
    [churn] = [finding for finding in result if finding.check == "churn"]
    assert (churn.metrics["short_lived_pods"], round(churn.metrics["median_gap_s"], -1)) == (6, 40)
    assert "Deleted by admin" in churn.summary
    assert result.capture.counts["events"] == 0
    assert (result.capture.counts["pod_objects"] > 0) == (level == "RequestResponse")
