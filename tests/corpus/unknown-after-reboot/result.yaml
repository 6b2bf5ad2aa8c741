capture:
  pods: 2
  pod_objects: 2
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unexplained:/Deployment/cider:
    severity: error
    cause: unready
    how: inferred
    summary: cider-6d5f7c9b84-k2x7p stayed unready, at an age of 12 d, shown as Unknown.
    pods: [cider-6d5f7c9b84-k2x7p]
    figures:
      affected: 1
found: [unexplained]
clear: [stuck-terminating, stale-status, crash-loop, image-pull, unschedulable, start-blocked, init-stuck]
unknown:
  churn: 'Cannot tell for Deployment/cider and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/cider and 1 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/cider and 1 more: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  probe-kill: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 1 more: it has restarted, and only its own events would show whether a probe did that.'
  eviction: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for perry-x7pjl: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/cider and 1 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/cider and 1 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/cider and 1 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 1 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
