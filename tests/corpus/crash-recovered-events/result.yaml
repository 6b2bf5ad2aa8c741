capture:
  pods: 1
  pod_objects: 0
  events: 8
  nodes: 0
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  crash-loop:orchard/Deployment/cider:
    severity: info
    cause: unknown
    how: inferred
    summary: 'Container app of cider-6d5f7c9b84-k2x7p has restarted twice in 9 min 48 s. This does not count yet: the data does not show its state. The data does
      not show why.'
    pods: [cider-6d5f7c9b84-k2x7p]
    nodes: [plum-1]
    start: '2026-03-04T11:50:20Z'
    end: '2026-03-04T11:50:28Z'
    figures:
      restarts: 2
      restarts_per_hour: 12.2
      affected_pods: 1
found: []
clear: [churn, quota-stall, unschedulable, create-denied, job-failed, slow-shutdown]
unknown:
  stuck-terminating: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show whether it is being deleted.'
  rollout-availability: 'Cannot tell for Deployment/cider: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its phase.'
  node-lost: 'Cannot tell for Node/plum-1: its object was not read.'
  crash-loop: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  probe-kill: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  image-pull: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  start-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  eviction: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  not-ready: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  init-stuck: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
