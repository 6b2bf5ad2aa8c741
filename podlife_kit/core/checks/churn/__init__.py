"""Are a workload's pods created and thrown away again and again?

lives.py     each workload's short-lived pods, summed up, with what may explain them
counts.py    churn that shows only in the counts of events
rows.py      the decision for each workload, its cause, and the proof of a fix
wording.py   what a finding says
"""

from podlife_kit.core.checks.churn import wording
from podlife_kit.core.checks.churn.counts import MEMBER_CREATIONS, SCALINGS
from podlife_kit.core.checks.churn.lives import FAILED_DAEMONS
from podlife_kit.core.checks.churn.rows import proof, rows
from podlife_kit.core.judge.declaration import Alert, CausedBy, Check, Figure

CHECK = Check(
    name="churn",
    rows=rows,
    judges="workload",
    clear="No workload kept replacing short-lived pods.",
    summary=wording.summary,
    remark=wording.remark,
    causes=wording.CAUSES,
    figures={
        "short_lived_pods": Figure(harm=True, grows=True, steady=True),
        "median_lifetime_s": Figure(),
        "median_gap_s": Figure(),
        "pod_seconds": Figure(grows=True),
        "rounds": Figure(),
        "probe_failures": Figure(),
        "probe_kills": Figure(),
        "failure_threshold": Figure(),
        "probe_budget_s": Figure(),
        "poll_interval_s": Figure(),
        "mean_gap_s": Figure(),
        "scalings": Figure(harm=True, grows=True),
    },
    claims=[FAILED_DAEMONS, SCALINGS, MEMBER_CREATIONS],
    reads_history=True,
    caused_by=[CausedBy("probe-kill", ["probe"]), CausedBy("eviction", ["rejected", "failed"])],
    proof=proof,
    notebook="churn",
    alert=Alert(
        """
        count by (cluster, namespace, created_by_name) (count_values without (pod, uid) ("minute",
          max by ($pod, uid, created_by_name) (last_over_time(kube_pod_info{created_by_kind!~"Job|Build|Node"}[30m]))
          * on (uid) group_left max by (uid) (floor((
            last_over_time(kube_pod_start_time[30m])
            >= max_over_time(timestamp(kube_pod_start_time)[30m:15s]) - $max_lifetime_s
          ) / 60))
          unless on (uid) (
            kube_pod_info or last_over_time(kube_pod_restart_policy{type!="Always"}[30m])
            or max_over_time(kube_pod_status_phase{phase="Succeeded"}[30m]) == 1
            unless on (uid) last_over_time(kube_pod_deletion_timestamp[30m])
          )
        )) >= $min_pods
        """,
        "Short-lived pods keep being replaced in {{ $labels.namespace }}/{{ $labels.created_by_name }}.",
        misses=["rejected"],
    ),
)
