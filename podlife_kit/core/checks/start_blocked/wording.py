"""What a start-blocked finding says."""

import polars as pl

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.declaration import Cause

_LOOK = "See the latest error: `{kubectl} describe pod {name}`."
_SANDBOX = "its sandbox cannot be set up"
_MOUNT = "a volume cannot be mounted"
_CONFIG = "a container[ ({container})] cannot be configured"
_MISSING = r"(?:secret|configmap)s? \S+ not found|couldn't find key|non-existent (?:secret|config) key"
_CREATE_IT = "Create the Secret, ConfigMap or key that the message names, or correct the pod's reference to it."


def summary(row: Row) -> str:
    if row["is_borrowed"]:
        return "{who} could not start[ for {blocked_s}]: {means}. Another pod of its workload was told why: {said}."
    if row["is_waiting"]:
        return "{who} could not start[ for {blocked_s}]: {means}.[ {said}.]"
    return "{who} had {cause} errors.[ {said}.]"


CAUSES = [
    Cause(
        "oom",
        "the runtime is killed for lack of memory while it sets the pod up[ (limit {memory_limit})]",
        ["Raise the memory limit, and check its unit: m is a thousandth of a byte, and Mi a mebibyte."],
    ),
    Cause(
        "sandbox",
        _SANDBOX,
        ["Free pod addresses on that node, or widen its range.", _LOOK],
        said="no IP addresses|assign an IP|allocate for range|range is full",
    ),
    Cause(
        "sandbox",
        "the container runtime[ on {node}] does not answer",
        ["Read the runtime's log on that node, and start it again: `systemctl status containerd crio`."],
        said="code = Unavailable .*dial unix|Cannot connect to the Docker daemon",
    ),
    Cause("sandbox", _SANDBOX, ["Check the network plugin's pods on that node.", _LOOK], said="network|cni"),
    Cause(
        "sandbox",
        _SANDBOX,
        ["Correct runtimeClassName, or set up that handler in the node's runtime."],
        said="no runtime for|RuntimeHandler",
    ),
    Cause("sandbox", _SANDBOX, ["Read the container runtime's log on that node.", _LOOK]),
    Cause("mount", _MOUNT, [_CREATE_IT], said=_MISSING),
    Cause(
        "mount",
        _MOUNT,
        ["Create that path on the node, or correct the volume's path or type."],
        said="hostPath type check failed",
    ),
    Cause(
        "mount",
        _MOUNT,
        ["Install the CSI driver, or get its pod running on that node."],
        said="registered CSI drivers",
    ),
    Cause("mount", _MOUNT, ["Read the log of the storage driver on that node.", _LOOK]),
    Cause(
        "attach",
        "the old pod of its rolling update holds the volume on another node",
        [
            "Have the old pod stop first, with the strategy Recreate: `{kubectl} patch {target} -p "
            """'{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'`. Risk: each rollout then has a """
            "gap with no pod."
        ],
        explanation="As designed: a ReadWriteOnce volume attaches to one node, and a rolling update keeps the old pod "
        "until the new one is Ready. Each waits for the other.",
        when=pl.col("waits_for_old_pod"),
    ),
    Cause(
        "attach",
        "a volume is still attached to another node",
        [
            "Find the node that holds it: `kubectl get volumeattachments`. It moves once the pod that uses it "
            "there has stopped. Risk: that pod may be the one that serves, and detaching by force can corrupt "
            "the volume.",
            "If this comes with each rolling update, use the strategy Recreate. Risk: a gap with no pod.",
        ],
        said="Multi-Attach|already attached|in use",
    ),
    Cause("attach", "a volume cannot be attached", ["Read the log of the storage driver's controller.", _LOOK]),
    Cause("device", "its devices cannot be prepared", ["Check the resource driver's pod on that node.", _LOOK]),
    Cause(
        "config",
        _CONFIG,
        [
            "Set a numeric runAsUser other than 0, or use an image that does not run as root. Risk: the program "
            "may need files that only root can use."
        ],
        said="runAsNonRoot",
    ),
    Cause("config", _CONFIG, [_CREATE_IT], said=_MISSING),
    Cause(
        "config",
        _CONFIG,
        ["Give the container a command, or its image an entrypoint."],
        said="no command specified",
    ),
    Cause("config", _CONFIG, [_LOOK]),
    Cause(
        "unknown",
        "no event says why",
        ["Read the kubelet's log on its node.", _LOOK],
        when=pl.col("shows_history") | pl.col("event_reasons").is_not_null(),
    ),
    Cause("unknown", "its events would tell why, and the data has none of them", [_LOOK]),
]
