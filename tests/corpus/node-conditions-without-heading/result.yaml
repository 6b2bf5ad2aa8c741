capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 1
  now: null
  now_how: inferred
skipped: []
findings:
  node-lost:/Node/plum-1:
    severity: warning
    cause: not-ready
    how: observed
    summary: plum-1 has been NotReady for 12 h, though its kubelet still reports. PLEG is not healthy.
    nodes: [plum-1]
    figures:
      lost_s: 43200.0
      pods_shown_running: 0
found: [node-lost]
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/cider: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/cider: only a watch or a list of events would show an earlier rollout, and there is neither.'
  eviction: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/cider: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a watch, a recording or an audit log with bodies shows each status that it had.'
