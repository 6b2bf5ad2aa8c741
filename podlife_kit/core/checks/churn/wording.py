"""What a churn finding says."""

import polars as pl

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.declaration import Cause

_POLL_LESS = """'{"spec":{"updateStrategy":{"registryPoll":{"interval":"240m"}}}}'"""
_WHO_DELETES = [
    "[Find out why {deleters} deletes them: read its events or its log.]",
    "The API server's audit log names who deleted each pod. Add it as a source.",
]


def summary(row: Row) -> str:
    if row["scalings"]:
        return (
            "Its ReplicaSets were scaled {scalings:times} in {span_s}, once every {mean_gap_s}. That counts events; "
            "the pods are not named."
        )
    if row["creations"]:
        return "{latest_pod} was created {creations:times}[, on average {mean_gap_s} apart]."
    if row["cause"] == "rejected":
        return "{short_lived_pods:pod} were created and then rejected by the kubelet ({rejections})" + _pace(row) + "."
    lived = "lived about {median_lifetime_s} each"
    if row["median_lifetime_s"] is None:
        lived = "were already Terminating at an age of {oldest_s} or less"
    # Where each round has several pods, the gap from one pod to the next says little.
    come_in_rounds = row["cause"] == "rollouts" or row["short_lived_pods"] >= 2 * row["rounds"]
    pace = ", in {rounds:round}[ over {span_s}]" if come_in_rounds else _pace(row)
    return "{short_lived_pods:pod} " + lived + pace + "[, while {sibling} stayed].[ Deleted by {deleters}.][ {means}]"


def _pace(row: Row) -> str:
    return ", one every {median_gap_s}" if (row["median_gap_s"] or 0) >= 1 else ""


def remark(row: Row) -> str:
    """Probes are the usual suspect, so the finding says what speaks for or against them."""
    if row["scalings"] or row["creations"] or row["cause"] == "rejected":
        return ""
    if row["probe_kills"] is None:
        return "Without their events, probe failures cannot be counted."
    if row["probe_kills"]:
        return "Probes killed their containers {probe_kills:times}."
    if row["failure_threshold"] is None or row["probe_failures"] >= row["failure_threshold"]:
        return "No event shows a probe killing them."
    failures = "at most {probe_failures:failure}" if row["probe_failures"] else "no failure"
    budget = "[, and lived {median_lifetime_s} of a {probe_budget_s} budget]"
    return "No probe killed them: a pod had " + failures + " of the {failure_threshold} needed" + budget + "."


CAUSES = [
    Cause(
        "catalog-poll",
        "That matches the catalog's poll interval of {poll_interval_s}.",
        [
            f"Poll less often: `{{kubectl}} patch catalogsource {{workload}} --type merge -p {_POLL_LESS}`. "
            "Risk: new operator versions show up later, and OpenShift resets its default catalogs.",
            "Or disable catalogs that nobody uses. Risk: operators installed from them get no updates.",
        ],
        explanation="As designed: at each poll OLM starts a second catalog pod, and deletes one of the two once it "
        "has compared their images. Each poll costs a scheduling, an image check and a start-up.",
    ),
    Cause(
        "rejected",
        remedies=[
            "Read the kubelet's reason: `{kubectl} describe pod {latest_pod}`.",
            "[{does_not_fit}Remove a fixed nodeName from the template, or make room on the node. Risk: the pod "
            "runs elsewhere.]",
        ],
        explanation="The kubelet refuses pods that were bound to it, and their controller replaces each at once, "
        "as designed. The loop fills the API with Failed pods and runs nothing.",
    ),
    Cause(
        "probe",
        remedies=_WHO_DELETES,
        explanation="Probes restart containers and never delete pods, so something else removed these after they "
        "failed.",
    ),
    Cause(
        "failed",
        "Each had failed.",
        ["See why the next one fails: `{kubectl} get pods -w -o yaml`, and read the kubelet's log on its node."],
        explanation="As designed: a DaemonSet deletes a pod that has failed, and makes another for the same node.",
    ),
    Cause(
        "rollouts",
        remedies=["See what changes: `{kubectl} rollout history {target}`."],
        explanation="Each round has a new pod template, so something keeps changing the workload. Kubernetes "
        "follows, as designed, and each change costs a restart.",
    ),
    Cause(
        "deleted",
        remedies=["See how each ends: `{kubectl} get pod {latest_pod} -w`."],
        when=pl.col("creations").is_not_null(),
        explanation="As designed, a StatefulSet makes a member anew at once when it fails or is deleted.",
    ),
    Cause(
        "deleted",
        remedies=_WHO_DELETES,
        explanation="Something deletes these pods soon after they start. Each costs a scheduling and a start-up.",
    ),
]
