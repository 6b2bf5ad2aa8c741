capture:
  pods: 4
  pod_objects: 4
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unexplained:orchard/Deployment/cider:
    severity: warning
    cause: unready
    how: inferred
    summary: 2 pods stayed unready, at an age of 63 d, shown as Error.
    pods: [cider-6d5f7c9b84-k2x7p, cider-6d5f7c9b84-m4q9z]
    figures:
      affected: 2
  crash-loop:orchard/Deployment/cider:
    severity: info
    cause: unknown
    how: inferred
    summary: cider-6d5f7c9b84-k2x7p restarted 4 times in 63 d, and is not looping now.
    pods: [cider-6d5f7c9b84-k2x7p, cider-6d5f7c9b84-m4q9z]
    figures:
      restarts: 7
      restarts_per_hour: 0.0
      affected_pods: 2
found: [unexplained]
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck]
unknown:
  churn: 'Cannot tell for Deployment/cider: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/cider: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 1 more: an evicted pod may print with that STATUS.'
  not-ready: 'Cannot tell for cider-6d5f7c9b84-t8w5n and 1 more: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/cider: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 3 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 3 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 3 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
