"""What an unschedulable finding says."""

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.checks.unschedulable.scheduler_messages import POD_AFFINITY
from podlife_kit.core.judge.declaration import Cause

_CLAIM = "[ Its claim {claim} is not bound.][ It asks for the StorageClass {storage_class}.][ {claim_said}.]"
_ALSO_SELECTOR = "[{nodes_affinity:other node} failed its selector or affinity, so check that too.]"


def summary(row: Row) -> str:
    if row["cause"] == "gate":
        return "{who} waited[ {pending_s}] behind a scheduling gate[: {scheduling_gates}]."
    return "{who} found no node[ for {pending_s}].[ {reasons}.]" + _CLAIM


CAUSES = [
    Cause(
        "resources",
        remedies=["Add nodes, or raise the kubelets' maxPods. Risk: the node may run out of addresses."],
        said="Too many pods",
    ),
    Cause(
        "resources",
        remedies=["Lower the requests or add nodes. Risk: a pod that asks for too little is evicted first."],
    ),
    Cause(
        "volume",
        remedies=["Create the claim that the message names, or correct its name in the pod."],
        said="persistentvolumeclaim \\S+ not found",
    ),
    Cause(
        "volume",
        remedies=["Create that StorageClass, or have the pod use a new claim with one of `kubectl get storageclass`."],
        said="storageclass\\S* \\S+ not found",
    ),
    Cause(
        "volume",
        remedies=["Its volume is tied to other nodes or zones. Make room there, or move the data."],
        said="node affinity conflict|volume zone",
    ),
    Cause(
        "volume",
        remedies=["The nodes have all the volumes that they can attach. Add nodes, or use a type that takes more."],
        said="max volume count",
    ),
    Cause("volume", remedies=["See why its claim is not bound: `{kubectl} describe pvc[ {claim}]`."]),
    Cause(
        "ports",
        remedies=["Find the pod that holds the host port, and change one of the two. Risk: clients use the old port."],
    ),
    Cause(
        "affinity",
        remedies=["Add nodes, or make its pod affinity or spread rule a preference. Risk: replicas may share a node."],
        said=POD_AFFINITY,
    ),
    Cause("affinity", remedies=["Compare its nodeSelector and node affinity with `kubectl get nodes --show-labels`."]),
    Cause(
        "taint",
        remedies=["Uncordon the nodes once their maintenance is over: `kubectl uncordon NODE`.", _ALSO_SELECTOR],
        said="were unschedulable",
    ),
    Cause(
        "taint",
        remedies=["Restore the nodes: `kubectl get nodes` shows which are not Ready."],
        said="unreachable|not-ready|not ready",
    ),
    Cause("taint", remedies=["Relieve the nodes' pressure: `kubectl describe nodes` shows it."], said="pressure"),
    Cause(
        "taint",
        remedies=["Tolerate the taint, or take it off. Risk: it may be there for a reason.", _ALSO_SELECTOR],
    ),
    Cause(
        "gate",
        remedies=[
            "Find the controller that is to remove the gate, and why it has not. Risk of removing it by hand: "
            "the pod skips that approval or queue."
        ],
        explanation="As designed: the scheduler does not look at a pod until all its gates are removed.",
    ),
    Cause(
        "unknown",
        remedies=[
            "Read what the scheduler said: `{kubectl} describe pod {name}`. If nothing, check that the pod's "
            "scheduler runs."
        ],
    ),
]
