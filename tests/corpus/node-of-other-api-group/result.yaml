capture:
  pods: 1
  pod_objects: 1
  events: 5
  nodes: 0
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings: {}
found: []
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction, not-ready,
  init-stuck, rollout-stalled, create-denied, job-failed, slow-shutdown, unexplained]
unknown:
  node-lost: 'Cannot tell for Node/plum-1: its object was not read.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a watch, a recording or an audit log with bodies shows each status that it had.'
