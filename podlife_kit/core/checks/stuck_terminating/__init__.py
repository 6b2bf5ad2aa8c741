"""Is a pod stuck Terminating, and is anything waiting for it?

rows.py      the decision for each pod, its cause, its replacement, and the proof of a fix
wording.py   what a finding says

How overdue a pod is, and whether its node is lost, comes from `frames/deletions.py`.
"""

from podlife_kit.core.checks.stuck_terminating import wording
from podlife_kit.core.checks.stuck_terminating.rows import FAILED_KILLS, proof, rows
from podlife_kit.core.judge.declaration import Alert, CausedBy, Check, Figure

CHECK = Check(
    name="stuck-terminating",
    rows=rows,
    clear="No pod is Terminating past its deadline.",
    summary=wording.summary,
    causes=wording.CAUSES,
    figures={
        "overdue_s": Figure("max", harm=True),
        "unavailable_s": Figure("max"),
        "replaced": Figure("min"),
        "stuck_pods": Figure("sum", harm=True),
        "eviction_delay_s": Figure(),
        "toleration_s": Figure(),
    },
    needs=["Pod"],
    collect="{kubectl} get pod {name} -o yaml; kubectl get nodes; date -u",
    claims=[FAILED_KILLS],
    cites="metadata.deletionTimestamp",
    caused_by=[CausedBy("node-lost", ["node", "kubelet", "unknown"])],
    proof=proof,
    notebook="stuck-terminating",
    alert=Alert(
        "time() - max by ($pod) (kube_pod_deletion_timestamp) >= $overdue_s",
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} is Terminating past its deadline.",
    ),
)
