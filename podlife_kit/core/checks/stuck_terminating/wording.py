"""What a stuck-terminating finding says."""

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.declaration import Cause

_TAINT = "kubectl taint node {node} node.kubernetes.io/out-of-service=nodeshutdown:NoExecute"
_FORCE = "A forced delete hides the pod, and may leave it running."


def summary(row: Row) -> str:
    if row["is_here"]:
        text = "{name} is Terminating[ {overdue_s} past its deadline]{means}."
    elif row["overdue_s"]:
        text = "{name} was gone {overdue_s} past its deadline{means}."
    elif row["holds"] is None:
        text = "{name} was last seen before its deadline{means}."
    else:
        text = "{name} was gone by its deadline{means}."
    if row["blocks_its_set"]:
        text += " Its StatefulSet cannot replace it[: the member has been down for {unavailable_s}]."
    return text + "[{replaced} It has been replaced.][ So it is with {others:other pod}.]"


CAUSES = [
    Cause(
        "node",
        ", on node {node}[{node_is_down}, which is down][{node_looks_lost}, which looks lost]",
        [
            f"[{{is_here}}Bring the node back, or make sure that it is powered off and run `{_TAINT}` (Kubernetes "
            "1.28 or later). Risk: it removes every pod of that node, and if the node is still running, two pods "
            "may write to one volume.]",
            f"[{{is_here}}Take the taint off again before the node returns: `{_TAINT}-`.]",
            "[{is_here}On older versions, once the node is off: "
            "`{kubectl} delete pod {name} --force --grace-period=0`. Risk: as above.]",
        ],
        explanation="As designed: only the kubelet can confirm that a pod has stopped, and this one does not "
        "answer."
        "[{is_wanted_member} A StatefulSet never runs two pods of one name, so its member stays down until someone "
        "vouches for the node.]",
    ),
    Cause(
        "finalizer",
        ", held by the finalizer {finalizers}",
        [
            "Repair the controller that owns the finalizer.",
            "[{is_here}If that controller is gone for good: "
            """`{kubectl} patch pod {name} --type merge -p '{"metadata":{"finalizers":null}}'`. """
            "Risk: this removes all its finalizers, and their clean-up never happens.]",
        ],
        explanation="As designed: the object stays until each finalizer is removed, and its controller has not "
        "done so.",
    ),
    Cause(
        "kubelet",
        ", waiting for the kubelet[ on {node}][, which failed to kill it {count:times}: {said}]",
        [f"Read the logs of the kubelet and the container runtime on that node. {_FORCE}"],
        explanation="The kubelet should have killed the containers at the deadline. A hung volume unmount, network "
        "teardown or container runtime is the usual fault.[ Removing the finalizer {finalizers} would not end it.]",
    ),
    Cause(
        "unknown",
        remedies=[f"Look for finalizers and running containers: `{{kubectl}} get pod {{name}} -o yaml`. {_FORCE}"],
        explanation="A pod should be gone at its deadline. The data does not show what holds this one.",
    ),
]
