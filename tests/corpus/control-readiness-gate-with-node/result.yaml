capture:
  pods: 2
  pod_objects: 2
  events: 5
  nodes: 1
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings: {}
found: []
clear: [stuck-terminating, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/cider: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/cider: some of its pods were replaced, and only a watch shows the readiness of pods that are gone.'
  eviction: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/cider: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for cider-6d5f7c9b84-k2x7p: it is still stopping.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
