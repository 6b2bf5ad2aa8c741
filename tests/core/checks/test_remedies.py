"""A remedy fits the pod's owner, and a finding cites the atlas only with that bug's preconditions."""

import pytest

from tests.helpers.asking import only
from tests.helpers.builders import event, node, pod, running, status, terminated, waiting


def never_started(load, *, owner=None, policy="Always", sidecar_restarts=None):
    init, spec = status(terminated(5, 10), "first", ready=True), {"name": "first", "image": "example.com/first:1"}
    if sidecar_restarts is not None:
        init = status(running(5), "first", ready=True, restarts=sidecar_restarts) | {"started": True}
        spec["restartPolicy"] = "Always"
    stuck = pod(
        "solo",
        owner=owner,
        phase="Pending",
        init=[init],
        containers=[status(waiting("PodInitializing"))],
        spec={"restartPolicy": policy, "initContainers": [spec]},
    )
    started = event("solo", "Started", 5, "Started container first")
    return only(load(stuck, node("node-a"), started, now=1200), "init-stuck")


@pytest.mark.parametrize(
    ("owner", "is_advised"), [(None, False), ("Job/solo", False), ("Node/node-a", False), ("ReplicaSet/solo", True)]
)
def test_only_a_pod_that_would_be_replaced_is_to_be_deleted(load, owner, is_advised):
    steps = " ".join(never_started(load, owner=owner).next_steps)
    assert ("delete pod" in steps) is is_advised


@pytest.mark.parametrize(
    ("policy", "sidecar_restarts", "is_cited"),
    [("Never", 2, True), ("Never", 0, False), ("Always", 2, False), ("Never", None, False)],
)
def test_the_sidecar_bug_is_cited_only_after_a_sidecar_retried(load, policy, sidecar_restarts, is_cited):
    finding = never_started(load, policy=policy, sidecar_restarts=sidecar_restarts)
    assert finding.cause == "not-started"
    assert ("132826" in finding.explanation) is is_cited
