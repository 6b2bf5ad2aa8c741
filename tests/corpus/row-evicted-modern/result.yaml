capture:
  pods: 4
  pod_objects: 4
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  crash-loop:orchard/Deployment/cider:
    severity: info
    cause: unknown
    how: inferred
    summary: cider-6d5f7c9b84-k2x7p restarted once in 52 min, and is not looping now.
    pods: [cider-6d5f7c9b84-k2x7p, cider-6d5f7c9b84-t8w5n, cider-6d5f7c9b84-m4q9z]
    figures:
      restarts: 2
      restarts_per_hour: 1.2
      affected_pods: 3
found: []
clear: [crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/cider: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/cider: only a watch or a list of events would show an earlier rollout, and there is neither.'
  stale-status: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: it has finished, and the data does not show its containers.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: an evicted pod may print with that STATUS.'
  not-ready: 'Cannot tell for cider-6d5f7c9b84-v6b2r: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/cider: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-v6b2r: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 3 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 3 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
