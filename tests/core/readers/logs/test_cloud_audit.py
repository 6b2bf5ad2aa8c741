"""A real audit log, put into each cloud's envelope by this file, and constructed entries of GKE."""

import gzip
import json

import pytest
import yaml

import podlife_kit as pk
from podlife_kit.core.readers.files import limits
from tests.helpers.audit import CONTROLLER, REAL_LOG, REFUSAL

LINES = gzip.decompress(REAL_LOG.read_bytes()).decode().splitlines()
OTHER_STREAM = 'time="2024-05-06T10:00:00Z" level=info msg="access granted"'


def aks_row(line):
    entry = json.loads(line)
    names = {"auditID": "AuditId", "requestURI": "RequestUri"}
    names |= {"stageTimestamp": "StageReceivedTime", "requestReceivedTimestamp": "RequestReceivedTime"}
    row = {names.get(key, key[0].upper() + key[1:]): value for key, value in entry.items()}
    cells = {key: json.dumps(value) if isinstance(value, dict) else value for key, value in row.items()}
    return {"RequestObject": "skipped-too-big-size-object"} | cells


def azure(line):
    return {"category": "kube-audit", "properties": {"log": line, "stream": "stdout"}}


ENVELOPES = {
    "eks cli": lambda lines: json.dumps({"events": [{"message": one} for one in (OTHER_STREAM, *lines)]}, indent=4),
    "eks subscription": lambda lines: "".join(json.dumps({"logEvents": [{"message": one}]}) for one in lines),
    "eks query": lambda lines: json.dumps({"results": [[{"field": "@message", "value": one}] for one in lines]}),
    "eks console": lambda lines: json.dumps([{"@message": json.loads(one)} for one in lines], indent=1),
    "eks s3": lambda lines: "".join(f"2024-05-06T10:00:00.000Z {one}\n" for one in lines),
    "aks storage": lambda lines: "\n".join(json.dumps(azure(one)) for one in lines),
    "aks event hubs": lambda lines: json.dumps({"records": [*map(azure, lines)]}),
    "aks table": lambda lines: json.dumps([*map(aks_row, lines)], indent=2),
}


@pytest.fixture(scope="module")
def plain():
    return pk.load(REAL_LOG)


@pytest.mark.parametrize("envelope", ENVELOPES)
def test_an_envelope_changes_nothing_even_reversed_and_in_overlapping_files(plain, tmp_path, monkeypatch, envelope):
    monkeypatch.setattr(limits, "WINDOW_BYTES", 20_000)
    third, newest_first = len(LINES) // 3, LINES[::-1]
    for name, lines in (("a", newest_first[: 2 * third]), ("b", newest_first[third:])):
        (tmp_path / name).write_text(ENVELOPES[envelope](lines))
    capture = pk.load(tmp_path)
    assert capture.lives.drop("source").equals(plain.lives.drop("source"))
    assert (capture.events.height, capture.pod_revisions.height) == (plain.events.height, plain.pod_revisions.height)
    assert capture.skipped == []


def test_an_entry_that_the_cloud_cut_short_is_owned():
    capture = pk.read_text(ENVELOPES["eks cli"]([*LINES, LINES[0][:200]]))
    assert ["cut short" in loss.reason for loss in capture.losses] == [True]


def gke(second, method, place, **payload):
    names = {"methodName": f"io.k8s.core.v1.pods.{method}", "resourceName": f"core/v1/namespaces/shop/pods/{place}"}
    payload = {"authenticationInfo": {"principalEmail": "ada@example.com"}, "status": {}, **names, **payload}
    return {"insertId": str(second), "protoPayload": payload, "timestamp": f"2024-05-06T10:00:{second:02}.5Z"}


def patch(second, **status):
    return gke(second, "status.patch", "web/status", request={"metadata": {"uid": "u"}, "status": status})


METADATA = {"name": "web", "namespace": "shop", "uid": "u", "resourceVersion": "7"}
CREATED = {"kind": "Pod", "metadata": METADATA, "spec": {"terminationGracePeriodSeconds": 30.0}}
UNREADY = {"type": "Ready", "status": "False", "reason": "ContainersNotReady"}
GKE = [
    gke(0, "create", "web", response=CREATED | {"status": {"phase": "Pending"}}),
    patch(1, conditions=[UNREADY, {"type": "ContainersReady", "status": "True"}]),
    patch(2, phase="Running", conditions=[{"type": "Ready", "status": "True", "reason": None}]),
    gke(3, "delete", "web", request={"gracePeriodSeconds": 0.0}),
    gke(
        4,
        "create",
        "api-7c9d6f58b4-x2rkm",
        request={"metadata": {"generateName": "api-7c9d6f58b4-"}},
        status={"code": 7, "message": REFUSAL},
        authenticationInfo={"principalEmail": CONTROLLER},
    ),
    {"insertId": "x", "protoPayload": {"methodName": "v1.compute.instances.delete", "resourceName": "a/b/pods/c"}},
]


@pytest.mark.parametrize("dump", [json.dumps, yaml.safe_dump_all])
def test_gkes_entries_are_translated_and_their_patches_merged(dump):
    capture = pk.read_text(dump(GKE[::-1]))
    assert capture.pod_revisions.select("phase", "ready", "ready_reason", "containers_ready", "grace_s").rows() == [
        ("Pending", None, None, None, 30),
        ("Pending", False, "ContainersNotReady", True, 30),
        ("Running", True, None, True, 30),
        ("Running", True, None, True, 0),
    ]
    [(deleter, gone)] = capture.lives.select("deleted_by", "gone").rows()
    assert (deleter, gone.second) == ("ada@example.com", 3)
    refused = capture.events.filter(reason="FailedCreate").select("kind", "name", "message")
    assert refused.rows() == [("ReplicaSet", "api-7c9d6f58b4", REFUSAL)]
