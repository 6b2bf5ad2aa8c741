"""Is a pod waiting because no node can take it, or because a gate holds it back?

rows.py                 the decision for each pod, and the claim that it may be waiting for
scheduler_messages.py   what the scheduler's message says, and which of its reasons is the cause
requests.py             what the pod asks for, against the largest node
wording.py              what a finding says
"""

import polars as pl

from podlife_kit.core.checks.unschedulable import scheduler_messages, wording
from podlife_kit.core.checks.unschedulable.rows import PROVISIONING, REFUSALS, rows
from podlife_kit.core.judge import proofs
from podlife_kit.core.judge.declaration import Alert, CausedBy, Check, Figure
from podlife_kit.core.judge.model import Finding


def _might_fit_a_lost_node(finding: Finding) -> bool:
    return bool(finding.metrics["nodes_lost"])


CHECK = Check(
    name="unschedulable",
    rows=rows,
    clear="No pod is waiting for a node.",
    summary=wording.summary,
    passed="{who} waited for a node[ for {pending_s}], earlier.[ {reasons}.]",
    explanation=(
        "As designed: the scheduler places a pod only where all its demands are met, and tries again when the "
        "cluster changes. It gives for each node the first test that failed."
    ),
    causes=wording.CAUSES,
    messages=["decisive_reason", "claim_said"],
    figures={
        "affected_pods": Figure("count", harm=True),
        "pending_s": Figure("max"),
        "nodes": Figure(),
        "nodes_lost": Figure(),
        **{name: Figure() for name in scheduler_messages.NODE_COUNTS},
    },
    claims=[REFUSALS, PROVISIONING],
    looks_for=" ".join(one.pattern for one in scheduler_messages.FILTERS),
    cites="status.conditions[PodScheduled]",
    caused_by=[
        CausedBy("node-lost", anywhere=True, only_if=_might_fit_a_lost_node),
        CausedBy("node-lost", ["no-ready-node"], anywhere=True),
        CausedBy("eviction"),
    ],
    proof=proofs.all_have(proofs.HAS_STARTED | pl.col("node").is_not_null(), "found a node"),
    alert=Alert(
        """
        max by ($pod) (kube_pod_status_unschedulable) == 1
        unless on ($pod) kube_pod_status_reason{reason="SchedulingGated"} == 1
        """,
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} finds no node.",
        lasting="min_s",
        misses=["gate"],
    ),
)
