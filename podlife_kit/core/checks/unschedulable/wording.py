"""What an unschedulable finding says."""

import polars as pl

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.checks.unschedulable.rows import NO_CLAIM, NO_FITTING_VOLUME
from podlife_kit.core.checks.unschedulable.scheduler_messages import POD_AFFINITY
from podlife_kit.core.judge.declaration import Cause

_CLAIM = "[ Its claim {claim} is not bound.][ It asks for the StorageClass {storage_class}.][ {claim_said}.]"
_ALSO_SELECTOR = "[{nodes_affinity:other node} failed its selector or affinity, so check that too.]"


def summary(row: Row) -> str:
    if row["cause"] == "gate":
        return "{who} waited[ {pending_s}] behind a scheduling gate[: {scheduling_gates}]."
    return "{who} found no node[ for {pending_s}].[ {means}][ {reasons}.]" + _CLAIM


CAUSES = [
    Cause(
        "resources",
        "It asks for {asks}, and no node has more than {largest} to give"
        "[{counts_daemons} beside its DaemonSet and static pods].",
        ["Lower the request, or add a larger node. Risk: a pod that asks for too little is evicted first."],
        when=pl.col("is_too_large"),
    ),
    Cause(
        "resources",
        remedies=["Add nodes, or raise the kubelets' maxPods. Risk: the node may run out of addresses."],
        said="Too many pods",
    ),
    Cause(
        "resources",
        "[It asks for {asks}.]",
        ["Lower the requests or add nodes. Risk: a pod that asks for too little is evicted first."],
    ),
    Cause(
        "volume",
        remedies=[
            "Create the claim that the message names, or correct its name in the pod.",
            "If it was applied, a quota may have refused it: `{kubectl} describe quota`.",
        ],
        said=NO_CLAIM,
    ),
    Cause(
        "volume",
        remedies=[
            "Create that StorageClass or a volume of that class, or have the pod use a new claim with one of "
            "`kubectl get storageclass`."
        ],
        said="storageclass\\S* \\S+ not found",
    ),
    Cause(
        "volume",
        remedies=[
            "No free volume fits the claim. Compare its size, access modes, class and selector with `kubectl get pv "
            "--show-labels`, and add one that fits, or use a new claim with a StorageClass."
        ],
        said=NO_FITTING_VOLUME,
    ),
    Cause(
        "volume",
        remedies=[
            "[{nodes_lost:lost or cordoned node} may hold its volume: see `kubectl get nodes`, and bring that back "
            "or uncordon it.]",
            "Its volume is tied to other nodes or zones. Make room there, or move the data.",
        ],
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
        remedies=[
            "Add nodes, or make its pod affinity or spread rule a preference. Risk: replicas may share a node.",
            "If its own old pods keep it out during a rolling update, set `maxUnavailable: 1`. Risk: one pod fewer "
            "serves meanwhile.",
        ],
        said=POD_AFFINITY,
    ),
    Cause(
        "affinity",
        "[Its nodeSelector is {node_selector}.]",
        ["Compare its nodeSelector and node affinity with `kubectl get nodes --show-labels`."],
    ),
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
    Cause("no-ready-node", "No worker node is Ready.", ["Restore the nodes first: `kubectl describe nodes`."]),
    Cause(
        "no-scheduler",
        "No scheduler has looked at it: it has no PodScheduled condition.",
        [
            "Check that kube-scheduler runs and leads: `kubectl -n kube-system get lease kube-scheduler -o yaml`.",
            "If the pod's schedulerName names another scheduler, check that one.",
        ],
        explanation="A scheduler that is at work binds a pod, or marks it as unschedulable, within seconds.",
    ),
    Cause(
        "unknown",
        remedies=[
            "Read what the scheduler said: `{kubectl} describe pod {name}`. If nothing, check that the pod's "
            "scheduler runs."
        ],
    ),
]
