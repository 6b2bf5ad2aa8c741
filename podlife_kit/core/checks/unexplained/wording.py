"""What an unexplained finding says."""

import polars as pl

from podlife_kit.core.judge.declaration import Cause, ReadLog

SUMMARY = "{means}[ It says: {said}.]"
PASSED = "{who} failed[ ({status})], and only the record of that is left.[ It says: {said}.]"
EXPLANATION = "No other check knows the cause from this data, so none is guessed."
_LOGS = ReadLog("Read its last words: `{kubectl} logs {name}[ -c {container}]`.")
_DESCRIBE = ["Start from its state and its events: `{kubectl} describe pod {name}`."]
_DESCRIBE_TARGET = ["Start from its conditions and its events: `{kubectl} describe {target}`."]

CAUSES = [
    Cause("unready", "{who} stayed unready[ for {lasted_s}][, at an age of {age_s}][, shown as {status}].", _DESCRIBE),
    Cause(
        "no-ready-node",
        "{who} stayed Pending[ for {lasted_s}], and no worker node is Ready.",
        ["Restore the nodes first: `kubectl describe nodes`."],
        explanation="As designed: a node that is not Ready takes only pods that tolerate that, as DaemonSets' do.",
    ),
    Cause("status", "{name} shows {status}, which is not one of Kubernetes' usual words.", _DESCRIBE),
    Cause(
        "rejected",
        "The kubelet refused {who} ({status}), and no working pod is seen to take over.",
        _DESCRIBE,
        explanation="As designed: a kubelet tests each pod that is bound to it, also anew after its own restart. "
        "A pod that it refuses has failed for good, and only a controller would make another.",
    ),
    Cause(
        "shutdown",
        "A node's shutdown stopped {who}, and no working pod is seen to take over.",
        _DESCRIBE,
        explanation="As designed: a graceful node shutdown leaves its pods Failed, until something deletes them.",
    ),
    Cause(
        "failed",
        "{failed_pods:pod} failed in all[ ({status})], and no working pod is seen to take over from the last.",
        [_LOGS, *_DESCRIBE],
        when=pl.col("has_earlier_failures"),
    ),
    Cause(
        "failed",
        "{who} failed[ ({status})], and no working pod is seen to take over.",
        [_LOGS, *_DESCRIBE],
    ),
    Cause("short", "It has {have} of {replicas:pod} Ready.", _DESCRIBE_TARGET),
    Cause(
        "warning",
        "The warning {warning} came {count:times}[ in {lasted_s}], and goes on.",
        _DESCRIBE_TARGET,
    ),
]
