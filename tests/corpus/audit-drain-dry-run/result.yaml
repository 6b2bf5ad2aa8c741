capture:
  pods: 3
  pod_objects: 0
  events: 0
  nodes: 0
  now: '2026-03-04T11:53:20Z'
  now_how: inferred
skipped: []
findings: {}
found: []
clear: [churn]
unknown:
  stuck-terminating: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/cider: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show its state.'
  probe-kill: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show its state.'
  image-pull: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show its state.'
  unschedulable: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show its state.'
  start-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show its state.'
  eviction: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show its state.'
  not-ready: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show its state.'
  init-stuck: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show its state.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/cider: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show its state.'
