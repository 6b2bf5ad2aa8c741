capture:
  pods: 1
  pod_objects: 1
  events: 5
  nodes: 0
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  start-blocked:orchard/Deployment/cider:
    severity: error
    cause: unknown
    how: observed
    summary: 'cider-6d5f7c9b84-k2x7p could not start for 3 h 2 min: no event says why.'
    pods: [cider-6d5f7c9b84-k2x7p]
    nodes: [plum-1]
    start: '2026-03-04T08:58:00Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      affected_pods: 1
      blocked_s: 10920.0
found: [start-blocked]
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, crash-loop, probe-kill, unschedulable, eviction, not-ready, init-stuck, create-denied,
  job-failed, slow-shutdown, unexplained]
unknown:
  node-lost: 'Cannot tell for Node/plum-1: its object was not read.'
  image-pull: 'Cannot tell for cider-6d5f7c9b84-k2x7p: it is being created, and the data does not show what it waits for.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a watch, a recording or an audit log with bodies shows each status that it had.'
