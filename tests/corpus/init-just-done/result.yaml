capture:
  pods: 6
  pod_objects: 6
  events: 14
  nodes: 1
  now: '2025-03-01T12:06:40Z'
  now_how: inferred
skipped: []
findings: {}
found: []
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, eviction, not-ready,
  create-denied, job-failed, drain-blocked, slow-shutdown]
unknown:
  start-blocked: 'Cannot tell for web-7d9c8b6f5d-x7k2p: it is being created, and the data does not show what it waits for.'
  init-stuck: 'Cannot tell for web-7d9c8b6f5d-x7k2p: it is too early to tell.'
  rollout-stalled: 'Cannot tell for Deployment/web: only its own object''s status would show that.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for web-7d9c8b6f5d-x7k2p and 5 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for web-7d9c8b6f5d-x7k2p: it is too early to tell.'
