"""Is a controller refused the pods that it wants?

rows.py      the decision for each workload
wording.py   what a finding says, and the cause that each message points to
"""

from podlife_kit.core.checks.create_denied import wording
from podlife_kit.core.checks.create_denied.rows import HOPELESS, REFUSALS, rows
from podlife_kit.core.judge import proofs
from podlife_kit.core.judge.declaration import Alert, Check, Figure

CHECK = Check(
    name="create-denied",
    rows=rows,
    judges="workload",
    clear="No controller is being refused its pods.",
    summary=wording.SUMMARY,
    passed=wording.PASSED,
    explanation=wording.EXPLANATION,
    causes=wording.CAUSES,
    figures={"refused_workloads": Figure(harm=True), "refusals": Figure(grows=True), "refused_s": Figure()},
    needs=["Pod", "Event", "ReplicaSet"],
    claims=[REFUSALS],
    looks_for=HOPELESS,
    cites="FailedCreate",
    proof=proofs.has_pods,
    notebook="rollout",
    alert=Alert(
        """
        max by (cluster, namespace, deployment) (
          kube_deployment_status_condition{condition="ReplicaFailure", status="true"}
        ) == 1
        """,
        "Deployment {{ $labels.namespace }}/{{ $labels.deployment }} is refused its pods.",
        lasting="min_s",
    ),
)
