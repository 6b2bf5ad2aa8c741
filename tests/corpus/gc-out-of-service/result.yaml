capture:
  pods: 1
  pod_objects: 1
  events: 5
  nodes: 1
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  node-lost:/Node/plum-1:
    severity: warning
    cause: unreachable
    how: observed
    summary: plum-1 has been unreachable for 15 min.
    nodes: [plum-1]
    start: '2026-03-04T11:45:00Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      lost_s: 900.0
      pods_shown_running: 0
  stale-status:orchard/Deployment/cider:
    severity: error
    cause: garbage-collector
    caused_by: node-lost:/Node/plum-1
    how: inferred
    summary: cider-6d5f7c9b84-k2x7p is Failed, yet its container app is reported running, for 10 min.
    pods: [cider-6d5f7c9b84-k2x7p]
    nodes: [plum-1]
    start: '2026-03-04T11:50:00Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      containers: 1
      stale_s: 600.0
  eviction:orchard/Deployment/cider:
    severity: info
    cause: taint
    caused_by: node-lost:/Node/plum-1
    how: observed
    summary: 1 pod evicted by a taint on plum-1.
    pods: [cider-6d5f7c9b84-k2x7p]
    nodes: [plum-1]
    start: '2026-03-04T11:50:00Z'
    end: '2026-03-04T11:50:00Z'
    figures:
      evicted_pods: 1
      nodes: 1
      pressure: 0
      preemption: 0
      taint: 1
  stuck-terminating:orchard/Deployment/cider:
    severity: warning
    cause: finalizer
    how: inferred
    summary: cider-6d5f7c9b84-k2x7p is Terminating 9 min 30 s past its deadline, held by the finalizer example.com/hold.
    pods: [cider-6d5f7c9b84-k2x7p]
    nodes: [plum-1]
    start: '2026-03-04T11:50:00Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      overdue_s: 570.0
      unavailable_s: 900.0
      replaced: false
      stuck_pods: 1
      eviction_delay_s: 300.0
found: [stuck-terminating, stale-status, node-lost]
clear: [churn, quota-stall, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction, not-ready, init-stuck, rollout-stalled, create-denied, job-failed,
  drain-blocked, slow-shutdown, unexplained]
unknown:
  rollout-availability: 'Cannot tell for Deployment/cider: some of its pods were replaced, and only a watch shows the readiness of pods that are gone.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a watch, a recording or an audit log with bodies shows each status that it had.'
