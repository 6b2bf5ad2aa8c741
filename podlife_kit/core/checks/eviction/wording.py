"""What an eviction finding says."""

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.declaration import Cause

VERBS = {"pressure": "evicted by the kubelet", "preemption": "preempted", "taint": "evicted by a taint"}
_LOOK = "See the node's conditions: `kubectl describe node {node}`."


def summary(row: Row) -> str:
    what = ", ".join(f"{{{cause}:pod}} {words}" for cause, words in VERBS.items() if row[cause])
    where = " on {node}" if row["nodes"] == 1 and row["node"] else "[ on {nodes:node}]"
    whose = " of {name}" if row["subject"].startswith("Node/") else ""
    use = " Container {container}" + whose + " was using {use}, against a request of {request}."
    why = use if row["use"] else "[ {said}.]" if row["cause"] == "pressure" else ""
    return f"{what}{where}[ ({{resources}})][, for {{preemptor}}].{why}"


CAUSES = [
    Cause(
        "pressure",
        remedies=["Find what the pod writes, or raise that limit. Risk: the node's disk has less for others."],
        said="exceeds the (?:total )?limit|exceeded its local ephemeral storage limit",
        explanation="As designed: a pod that writes more than its own storage limit is evicted.",
    ),
    Cause(
        "pressure",
        remedies=[
            "Find what uses the resource, and set requests and limits for it. Risk: a pod over its limit is killed.",
            _LOOK,
        ],
        explanation="As designed: a node short of a resource evicts the pods that are furthest over their "
        "requests, "
        "and refuses new ones. An evicted pod may be a victim and not the cause.",
    ),
    Cause(
        "preemption",
        remedies=["Add nodes, or review the priority classes. Risk: raising these pods' priority pushes out others."],
        explanation="As designed: a pod of higher priority needed the room.",
    ),
    Cause(
        "taint",
        remedies=["Find out why the node was tainted.", _LOOK],
        explanation="As designed: pods leave a node with a NoExecute taint once their toleration runs out.",
    ),
]
