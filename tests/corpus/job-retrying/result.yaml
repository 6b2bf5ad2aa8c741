capture:
  pods: 6
  pod_objects: 6
  events: 14
  nodes: 1
  now: '2025-03-01T12:01:00Z'
  now_how: inferred
skipped: []
findings:
  unexplained:shop/Job/sync:
    severity: info
    cause: failed
    how: observed
    summary: 'sync-x7k2p failed (Failed), and no working pod is seen to take over. This does not count yet: it is too early to tell.'
    pods: [sync-x7k2p]
    nodes: [node-a]
    start: '2025-03-01T12:00:55Z'
    end: '2025-03-01T12:01:00Z'
    figures:
      affected: 1
      lasted_s: 5.0
found: []
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction,
  not-ready, init-stuck, rollout-stalled, create-denied, drain-blocked, slow-shutdown]
unknown:
  job-failed: 'Cannot tell for Job/sync: its latest pods failed, and the data does not show the Job''s end.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for sync-x7k2p and 5 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for sync-x7k2p: it is too early to tell.'
