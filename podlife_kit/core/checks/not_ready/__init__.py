"""Does a running pod stay unready, or keep losing readiness?

rows.py       the decision for each pod, and whether a probe or a readiness gate holds it
flapping.py   how often a pod lost readiness: counted in a watch, or judged from a snapshot's events
wording.py    what a finding says
"""

import polars as pl

from podlife_kit.core.checks.not_ready import wording
from podlife_kit.core.checks.not_ready.rows import FAILURES, rows
from podlife_kit.core.judge import proofs
from podlife_kit.core.judge.declaration import Alert, CausedBy, Check, Figure

CHECK = Check(
    name="not-ready",
    rows=rows,
    clear="No running pod stays unready or keeps losing readiness.",
    summary=wording.summary,
    explanation=(
        "As designed: a pod that is not Ready gets no traffic and holds up rollouts, and nothing restarts it."
    ),
    causes=wording.CAUSES,
    figures={
        "affected_pods": Figure("count", harm=True),
        "unready_s": Figure("max"),
        "flaps": Figure("sum", harm=True, grows=True),
        "failures": Figure("sum"),
    },
    claims=[FAILURES],
    looks_for="gate",
    cites="status.conditions[Ready]",
    caused_by=[CausedBy("probe-kill"), CausedBy("crash-loop"), CausedBy("node-lost")],
    proof=proofs.all_have(pl.col("is_ready"), "become Ready"),
    flickers=True,
    notebook="serving",
    alert=Alert(
        """
        max by ($pod) (kube_pod_status_ready{condition="true"}) == 0
        and on ($pod) kube_pod_status_phase{phase="Running"} == 1
        unless on ($pod) (
          kube_pod_deletion_timestamp
          or kube_pod_container_status_waiting == 1 or kube_pod_container_status_terminated_reason == 1
          or kube_pod_info{created_by_kind=~"Job|Build"} or kube_pod_restart_policy{type!="Always"}
        )
        """,
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} runs without being Ready.",
        lasting="min_s",
        misses=["flapping"],
    ),
)
