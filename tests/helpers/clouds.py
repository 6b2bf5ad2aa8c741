"""A real audit log, and emulations of what each cloud's policy and export would make of it.

The log is of a two-node testbed on Kubernetes 1.34, with every write to the kinds that the kit reads at level
RequestResponse. By namespace: `crash`, `pull`, `unready` and `jobs` have everyday failures; `stubborn` and `healthy`
roll out, and `healthy` has two dry runs; in `removed`, Deployments and pods are deleted or evicted; `doomed` is itself
deleted; `stranded` has a pod on a node that dies and is deleted.
"""

import json
import lzma
from pathlib import Path

LOG = Path(__file__).parents[1] / "clusters" / "audit" / "audit-all-kinds.log.xz"
ENTRIES = [json.loads(line) for line in lzma.decompress(LOG.read_bytes()).splitlines()]
_LEFT_OUT = {"Metadata": ("requestObject", "responseObject"), "Request": ("responseObject",), "RequestResponse": ()}


def managed(entry):
    """For these kinds EKS, GKE and AKS have the same rules: in AWS's best practices guide, in Kubernetes'
    cluster/gce/gci/configure-helper.sh, and in Microsoft's page on monitoring AKS."""
    is_nodes = entry["user"]["username"].startswith("system:node:")
    if is_nodes and entry["objectRef"].get("subresource") == "status":
        return "Request"
    # On the testbed all controllers share one user.
    if entry["verb"] == "deletecollection" and entry["userAgent"].endswith("namespace-controller"):
        return "Request"
    return "RequestResponse"


def aks_engine(entry):
    """The policy that AKS once had, from aks-engine's audit-policy.yaml."""
    target = entry["objectRef"]
    if target["resource"] == "pods" and target.get("subresource") in (None, "status"):
        return "Metadata" if target.get("subresource") else "RequestResponse"
    return "Metadata" if target.get("apiGroup") else "Request"


def under(policy, entries=ENTRIES):
    return [{key: value for key, value in one.items() if key not in _LEFT_OUT[policy(one)]} for one in entries]


def plain(entries):
    return "".join(json.dumps(one) + "\n" for one in entries)


def eks(entries):
    events = [{"logStreamName": "kube-apiserver-audit-0a1b", "message": json.dumps(one)} for one in entries]
    return json.dumps({"events": events}, indent=4)


def aks(entries, cluster="prod"):
    def row(entry):
        names = {"auditID": "AuditId", "requestURI": "RequestUri"}
        names |= {"stageTimestamp": "StageReceivedTime", "requestReceivedTimestamp": "RequestReceivedTime"}
        cells = {names.get(key, key[0].upper() + key[1:]): value for key, value in entry.items()}
        cells["_ResourceId"] = f"/subscriptions/1/managedclusters/{cluster}"
        return {key: json.dumps(value) if isinstance(value, dict) else value for key, value in cells.items()}

    return json.dumps([row(one) for one in entries], indent=2)


def gke(entries, cluster="prod", location="europe-west1"):
    def record(entry):
        target, answer = entry["objectRef"], entry["responseStatus"]
        group, inner = target.get("apiGroup", "core"), [target["resource"], target.get("subresource")]
        place = ["namespaces", target["namespace"]] if "namespace" in target else []
        payload = {
            "methodName": ".".join(filter(None, ["io.k8s", group, "v1", *inner, entry["verb"]])),
            "resourceName": "/".join(filter(None, [group, "v1", *place, inner[0], target.get("name"), inner[1]])),
            "authenticationInfo": {"principalEmail": entry["user"]["username"]},
            "requestMetadata": {"callerSuppliedUserAgent": entry["userAgent"]},
            "status": {"code": {403: 7, 409: 10}.get(answer["code"], 0), "message": answer.get("message")},
        }
        for key in ("request", "response"):
            if f"{key}Object" in entry:
                payload[key] = json.loads(json.dumps(entry[f"{key}Object"]), parse_int=float)
        return {
            "insertId": entry["auditID"],
            "labels": {"command.gke.io/dryRun": "All"} if "dryRun" in entry["requestURI"] else {},
            "protoPayload": payload,
            "resource": {"labels": {"cluster_name": cluster, "location": location, "project_id": "grove"}},
            "timestamp": entry["stageTimestamp"],
        }

    return json.dumps([record(one) for one in reversed(entries)], indent=2)
