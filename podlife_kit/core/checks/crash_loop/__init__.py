"""Does a container keep dying, and what kills it?

containers.py   which container of a pod is worst off, and whether it is in a loop or has recovered
rows.py         the decision for each pod, and its cause
wording.py      what a finding says
"""

from podlife_kit.core.checks.crash_loop import wording
from podlife_kit.core.checks.crash_loop.rows import BACK_OFFS, FAILED_HOOKS, FAILED_STARTS, rows
from podlife_kit.core.judge import proofs
from podlife_kit.core.judge.alerts import waiting_for, with_init
from podlife_kit.core.judge.declaration import Alert, CausedBy, Check, Figure
from podlife_kit.core.kube.reasons import CRASHING

CHECK = Check(
    name="crash-loop",
    rows=rows,
    clear="No container keeps restarting.",
    summary=wording.summary,
    passed=wording.passed,
    explanation=wording.EXPLANATION,
    causes=wording.CAUSES,
    messages=["start_said", "wait_message"],
    figures={
        "restarts": Figure("sum"),
        "restarts_per_hour": Figure(),  # no measure of harm: it falls as the back-off grows
        "exit_code": Figure(),
        "last_run_s": Figure(),
        "backoff_s": Figure(),
        "affected_pods": Figure("count", harm=True),
    },
    claims=[BACK_OFFS, FAILED_HOOKS, FAILED_STARTS],
    cites="status.containerStatuses",
    caused_by=[CausedBy("probe-kill", ["probe"])],
    flickers=True,
    proof=proofs.keeps_running("last_run_s"),
    alert=Alert(
        f"""
        max by ($pod, container) {with_init("kube_pod_container_status_restarts_total")} >= $min_restarts
        and on ($pod, container) (
          {with_init("increase(kube_pod_container_status_restarts_total[${recent_s}s])")} >= $min_restarts
          or {with_init("max_over_time(" + waiting_for(CRASHING) + "[${recent_s}s])")} == 1
        )
        """,
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} keeps restarting {{ $labels.container }}.",
    ),
)
