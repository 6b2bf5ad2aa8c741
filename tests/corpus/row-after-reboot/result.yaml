capture:
  pods: 3
  pod_objects: 3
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
    summary: cider-6d5f7c9b84-k2x7p restarted 7 times in 94 d, and is not looping now.
    pods: [cider-6d5f7c9b84-k2x7p]
    figures:
      restarts: 7
      restarts_per_hour: 0.0
      affected_pods: 1
  crash-loop:orchard/Deployment/perry:
    severity: info
    cause: unknown
    how: inferred
    summary: perry-7f8d6c5b49-h3j6k restarted 7 times in 94 d, and is not looping now.
    pods: [perry-7f8d6c5b49-h3j6k]
    figures:
      restarts: 7
      restarts_per_hour: 0.0
      affected_pods: 1
  crash-loop:orchard/mill:
    severity: info
    cause: unknown
    how: inferred
    summary: mill-0 restarted 7 times in 94 d, and is not looping now.
    pods: [mill-0]
    figures:
      restarts: 7
      restarts_per_hour: 0.0
      affected_pods: 1
found: []
clear: [stuck-terminating, stale-status, crash-loop, image-pull, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/cider and 2 more: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/cider and 2 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/cider and 2 more: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  probe-kill: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: it has restarted, and only its own events would show whether a probe did that.'
  eviction: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/cider and 2 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/cider and 2 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/cider and 2 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
