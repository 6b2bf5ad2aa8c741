"""One pod, in the pieces that people paste."""

import json
import re

import yaml

CONTAINER = {
    "args": ["--password", "hunter2"],
    "env": [{"name": "A", "value": "hunter2"}, {"name": "B", "valueFrom": {"secretKeyRef": {"key": "k", "name": "s"}}}],
    "image": "example.com/nap:1",
    "livenessProbe": {"exec": {"command": ["check"]}, "failureThreshold": 6, "periodSeconds": 10},
    "name": "app",
    "ports": [{"containerPort": 80, "name": "http"}],
    "volumeMounts": [{"mountPath": "/data", "name": "data"}],
}
STATUS = {
    "conditions": [{"status": "False", "type": "Ready"}, {"status": "True", "type": "PodScheduled"}],
    "containerStatuses": [
        {
            "lastState": {},
            "name": "app",
            "ready": True,
            "restartCount": 0,
            "state": {"running": {"startedAt": "2024-05-06T10:00:03Z"}},
        }
    ],
    "message": "Pod was active too long",
    "phase": "Failed",
    "reason": "DeadlineExceeded",
}
POD = {
    "apiVersion": "v1",
    "kind": "Pod",
    "metadata": {
        "deletionGracePeriodSeconds": 30,
        "deletionTimestamp": "2024-05-06T10:05:30Z",
        "finalizers": ["example.com/hold"],
        "labels": {"name": "decoy", "pod-template-hash": "7c9d6f58b4"},
        "name": "nap",
        "namespace": "shop",
        "ownerReferences": [{"apiVersion": "batch/v1", "controller": True, "kind": "Job", "name": "sum", "uid": "1"}],
        "uid": "2",
    },
    "spec": {"containers": [CONTAINER], "nodeName": "n1", "volumes": [{"emptyDir": {}, "name": "data"}]},
    "status": STATUS,
}
YAML, JSON = yaml.safe_dump(POD), json.dumps(POD, indent=2)
FORMS = {
    "yaml": YAML,
    "yaml with a gap": YAML.replace("spec:\n", "spec:\n  ...\n"),
    "ragged yaml": YAML.replace("    image:", "   image:"),
    "unindented yaml": re.sub(r"(?m)^ +", "", YAML),
    "yaml without dashes": re.sub(r"(?m)^ *(- (?=\w+:))?", "", YAML),
    "yaml on one line": "Output: " + " ".join(YAML.split()),
    "yaml list": yaml.safe_dump({"apiVersion": "v1", "items": [POD], "kind": "List"}),
    "json": JSON,
    "json on one line": json.dumps(POD),
    "json with a gap": JSON.replace('"spec": {', '"spec": {\n    ...'),
    "json cut short": JSON[:-6],
}
