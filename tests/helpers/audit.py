"""Audit log entries, written and real, and what is read from them."""

import io
import json
from pathlib import Path

import msgspec

from podlife_kit.core.readers.logs import audit
from podlife_kit.core.readers.observations import Observations
from podlife_kit.core.readers.observed import Observation
from tests.helpers.observed import Flat

REAL_LOG = Path(__file__).parents[1] / "clusters" / "audit" / "audit.log.gz"
CONTROLLER = "system:serviceaccount:kube-system:replicaset-controller"
KUBELET = "system:node:n1"
REFUSAL = (
    'pods "web-7c9d6f58b4-x2rkm" is forbidden: exceeded quota: cap, requested: pods=1, used: pods=2, limited: pods=2'
)


def call(second, verb, user, name=None, subresource=None, code=200, **more):
    entry = {
        "kind": "Event",
        "apiVersion": "audit.k8s.io/v1",
        "auditID": f"{second}-{verb}-{name}",
        "stage": "ResponseComplete",
        "requestURI": "/api/v1/namespaces/shop/pods",
        "verb": verb,
        "user": {"username": user},
        "objectRef": {"resource": "pods", "namespace": "shop", "name": name, "subresource": subresource},
        "responseStatus": {"code": code},
        "stageTimestamp": f"2024-05-06T10:{second // 60:02}:{second % 60:02}.000000Z",
    }
    return json.dumps(entry | more)


def pod(**metadata):
    containers = [{"name": "app", "env": [{"name": "A", "value": "hunter2"}]}]
    return {
        "kind": "Pod",
        "metadata": {"name": "web", "namespace": "shop", "uid": "1", **metadata},
        "spec": {"containers": containers},
    }


def read(*lines):
    found = []
    observations = Observations(
        lambda table, batch: found.extend(map(Flat, msgspec.json.decode(batch, type=list[Observation])))
    )
    logs = audit.AuditLogs(observations)
    content = io.BytesIO("\n".join(lines).encode())
    logs.read_plain(observations.open("audit.log"), content, lambda problem: observations.lose("audit.log", problem))
    logs.finish()
    observations.finish()
    problems = [loss.reason for loss in observations.losses]
    return [one for one in found if one.kind == "Pod"], [one for one in found if one.kind == "Event"], problems
