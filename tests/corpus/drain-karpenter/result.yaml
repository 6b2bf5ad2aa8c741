capture:
  pods: 6
  pod_objects: 6
  events: 11
  nodes: 2
  now: '2025-03-01T12:10:00Z'
  now_how: inferred
skipped: []
findings:
  drain-blocked:shop/Deployment/web:
    severity: warning
    cause: budget
    how: observed
    summary: Budget web keeps web-7d9c8b6f5d-x7k2p from being evicted from node-k, for 20 min. It needs 1 healthy pod and has 1.
    pods: [web-7d9c8b6f5d-x7k2p]
    nodes: [node-k]
    start: '2025-03-01T11:50:00Z'
    end: '2025-03-01T12:10:00Z'
    figures:
      blocked_pods: 1
      blocked_s: 1200.0
  unexplained:/Node/node-k:
    severity: warning
    cause: warning
    how: observed
    summary: 'The warning FailedDraining came 30 times in 60 min, and goes on. It says: Failed to drain node, 1 pods are waiting to be evicted.'
    start: '2025-03-01T11:10:00Z'
    end: '2025-03-01T12:09:50Z'
    figures:
      affected: 1
      lasted_s: 3590.0
found: [drain-blocked, unexplained]
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction,
  not-ready, init-stuck, rollout-stalled, create-denied, job-failed, slow-shutdown]
unknown:
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for web-7d9c8b6f5d-x7k2p and 5 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
