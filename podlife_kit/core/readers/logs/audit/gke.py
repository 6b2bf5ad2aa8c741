"""GKE's audit entries, which have a schema of their own. One of them, shortened:

{"insertId": "8bdf…", "timestamp": "2024-…", "resource": {"labels": {"cluster_name": "prod", …}},
 "protoPayload": {"methodName": "io.k8s.core.v1.pods.status.patch", "status": {"code": 0}, "request": {…},
                  "resourceName": "core/v1/namespaces/shop/pods/web/status"}}
"""

import re
from typing import Any

_HTTP_OF_GRPC = {0: 200, 3: 400, 5: 404, 6: 409, 7: 403, 8: 429, 10: 409, 16: 401}
# core/v1/namespaces/shop/pods/web/status, or apps/v1/namespaces/shop/deployments/web
_RESOURCE = re.compile(
    r"(?:core|(?P<apiGroup>[^/]+))/[^/]+/(?:namespaces/(?P<namespace>[^/]+)/)?"
    r"(?P<resource>[^/]+)(?:/(?P<name>[^/]+))?(?:/(?P<subresource>[^/]+))?"
)


def translated(record: dict[str, Any]) -> dict[str, Any] | None:
    """The API server's own entry. None if the record is of a dry run or of another of Google's services."""
    payload = _part(record, "protoPayload")
    method, target = str(payload.get("methodName")), _RESOURCE.match(str(payload.get("resourceName")))
    if not target or not method.startswith("io.k8s.") or "command.gke.io/dryRun" in _part(record, "labels"):
        return None
    verb, about = method.rpartition(".")[2], target.groupdict()
    is_name_generated = _part(_part(payload, "request"), "metadata").get("generateName")
    if verb == "create" and not about["subresource"] and is_name_generated and _part(payload, "status").get("code"):
        about["name"] = None  # the call failed, so no pod got that name
    logged = (key for key in ("request", "response") if payload.get(key) is not None)
    return {f"{key}Object": _with_integers(payload[key]) for key in logged} | {
        "auditID": record.get("insertId"),
        "verb": verb,
        "user": {"username": _part(payload, "authenticationInfo").get("principalEmail")},
        "userAgent": _part(payload, "requestMetadata").get("callerSuppliedUserAgent", ""),
        "objectRef": about,
        "responseStatus": _response_status(payload),
        "stageTimestamp": record.get("timestamp"),
    }


def cluster(record: dict[str, Any]) -> str | None:
    """A cluster's name is unique only within its project and location."""
    labels = _part(_part(record, "resource"), "labels")
    path = (labels.get(key) for key in ("project_id", "location", "cluster_name"))
    return "/".join(str(part) for part in path if part) or None


def _response_status(payload: dict[str, Any]) -> dict[str, Any]:
    """Google's status, with its gRPC code as HTTP. The API server's own Status is more exact, if it was logged."""
    status, response = _part(payload, "status"), _part(payload, "response")
    code = _HTTP_OF_GRPC.get(status.get("code") or 0, 500) if isinstance(status.get("code"), int | None) else 500
    own: dict[str, Any] = _with_integers(response) if response.get("kind") == "Status" else {}
    return {"code": code, "message": status.get("message")} | own


def _part(value: Any, key: str) -> dict[str, Any]:
    part = value.get(key) if isinstance(value, dict) else None
    return part if isinstance(part, dict) else {}


def _with_integers(value: Any) -> Any:
    """Cloud Logging keeps every number as a float."""
    if isinstance(value, dict):
        return {key: _with_integers(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_with_integers(inner) for inner in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
