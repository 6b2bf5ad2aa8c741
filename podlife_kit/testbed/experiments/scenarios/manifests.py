"""Pieces of manifests that the scenarios share, and questions about pods."""

from datetime import UTC, datetime

from podlife_kit.testbed.experiments.stage import Json, Stage

# As PID 1, sleep ignores SIGTERM, so a pod that ends in this uses its whole grace period.
IDLE = "exec sleep 2147483647"
STARTED = {"exec": {"command": ["test", "-e", "/started"]}, "timeoutSeconds": 5}


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def start_slowly(seconds: int) -> str:
    """A script that passes the STARTED probe after so long."""
    return f"sleep {seconds}; touch /started; {IDLE}"


def container(stage: Stage, name: str, script: str = IDLE, **fields: object) -> Json:
    return {"name": name, "image": stage.image, "command": ["sh", "-c", script], **fields}


def pod_spec(only_container: Json, grace_s: int = 1, **fields: object) -> Json:
    return {"containers": [only_container], "terminationGracePeriodSeconds": grace_s, **fields}


def workload(name: str, replicas: int, pod: Json, **fields: object) -> Json:
    """A Deployment or StatefulSet whose pods are labelled app=`name`."""
    labels = {"app": name}
    template = {"metadata": {"labels": labels}, "spec": pod}
    spec = {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template, **fields}
    return {"metadata": {"name": name}, "spec": spec}


def reference_to(target: Json) -> Json:
    metadata = target["metadata"]
    return {
        "apiVersion": target["apiVersion"],
        "kind": target["kind"],
        "name": metadata["name"],
        "uid": metadata["uid"],
    }


def owned_by(owner: Json) -> Json:
    return {"ownerReferences": [{**reference_to(owner), "controller": True}]}


def is_ready(pod_or_node: Json) -> bool:
    conditions = pod_or_node["status"].get("conditions", [])
    return any(condition["type"] == "Ready" and condition["status"] == "True" for condition in conditions)


def count_ready(pods: list[Json]) -> int:
    """Terminating pods count too, as they do in kubectl's READY column."""
    return sum(map(is_ready, pods))
