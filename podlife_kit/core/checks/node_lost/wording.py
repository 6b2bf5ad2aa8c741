"""What a node-lost finding says."""

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.declaration import Cause

_DEFAULT_TOLERATION_S = 300
_LOOK = "`kubectl describe node {node}`"
_KUBELET_IS_ALIVE = (
    "The kubelet is alive, and says that it cannot run pods. As designed, its pods are evicted once their toleration "
    "runs out."
)


def summary(row: Row) -> str:
    if row["cause"] == "not-ready":
        return (
            "{node} has been NotReady[ for {lost_s}], though its kubelet still reports.[ {said}.][ It holds "
            "{pods_shown_running:Running pod}.]"
        )
    text = "{node} is NotReady." if row["cause"] == "unknown" else "{node} has been unreachable[ for {lost_s}]."
    if row["pods"]:
        text += " It still lists {pods_shown_running:pod} as Running[ ({terminating} Terminating)]"
        text += ": its last report, not a live state." if row["cause"] == "unreachable" else "."
    return text + _why_not_evicted(row) + "[ {daemons:DaemonSet or static pod} will never be evicted.]"


def _why_not_evicted(row: Row) -> str:
    if not row["unevicted"] or row["lost_s"] is None:
        return ""
    if row["is_tolerated"]:
        return " {unevicted:pod} will be evicted when a toleration of {toleration_s} runs out."
    if row["is_untainted"]:
        return (
            " Nothing is evicted, since the node has no NoExecute taint: the controller holds that back while many "
            "nodes are down."
        )
    if row["toleration_s"] is None and row["lost_s"] > _DEFAULT_TOLERATION_S and row["shows_tolerations"]:
        return " {unevicted:pod} stayed, with no time limit on a toleration of this."
    return ""


CAUSES = [
    Cause("unreachable", remedies=[f"Check the machine, its network and its kubelet, starting from {_LOOK}."]),
    Cause(
        "not-ready",
        remedies=["Get the network plugin's pod running on that node."],
        said="network plugin|cni|NetworkReady",
        explanation=_KUBELET_IS_ALIVE,
    ),
    Cause(
        "not-ready",
        remedies=["Read the runtime's log there, and restart it. Risk: containers may restart."],
        said="runtime|PLEG",
        explanation=_KUBELET_IS_ALIVE,
    ),
    Cause("not-ready", remedies=[f"Read the kubelet's reason: {_LOOK}."], explanation=_KUBELET_IS_ALIVE),
    Cause(
        "unknown",
        remedies=[f"See which it is: {_LOOK}."],
        explanation="NotReady is printed both for a kubelet that is silent and for one that reports a fault.",
    ),
    Cause("recovered"),
]
