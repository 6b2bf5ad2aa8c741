capture:
  pods: 8
  pod_objects: 8
  events: 0
  nodes: 4
  now: null
  now_how: assumed
skipped: []
findings:
  node-lost:/Node/berry1:
    severity: error
    cause: unknown
    how: observed
    summary: berry1 is NotReady. It still lists 2 pods as Running.
    pods: [site-1-68b7f5c94-bn2kt, announcer-d6q7s]
    nodes: [berry1]
    figures:
      pods_shown_running: 2
  node-lost:/Node/berry2:
    severity: error
    cause: unknown
    how: observed
    summary: berry2 is NotReady. It still lists 1 pod as Running.
    pods: [site-1-68b7f5c94-zc8wl]
    nodes: [berry2]
    figures:
      pods_shown_running: 1
  node-lost:/Node/berry3:
    severity: error
    cause: unknown
    how: observed
    summary: berry3 is NotReady. It still lists 1 pod as Running.
    pods: [announcer-g4m9x]
    nodes: [berry3]
    figures:
      pods_shown_running: 1
found: [node-lost]
clear: [stuck-terminating, stale-status, image-pull, unschedulable, start-blocked, init-stuck, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/site-1 and 3 more: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/site-1 and 3 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/site-1 and 3 more: only a watch or a list of events would show an earlier rollout, and there is neither.'
  crash-loop: 'Cannot tell for site-1-68b7f5c94-9xr4m and 2 more: it has restarted often, and the data does not say when it last did.'
  probe-kill: 'Cannot tell for site-1-68b7f5c94-9xr4m and 7 more: it has restarted, and only its own events would show whether a probe did that.'
  eviction: 'Cannot tell for site-1-68b7f5c94-9xr4m and 7 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for site-1-68b7f5c94-9xr4m and 7 more: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/site-1 and 3 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/site-1 and 3 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/site-1 and 3 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for site-1-68b7f5c94-9xr4m and 7 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for site-1-68b7f5c94-9xr4m and 7 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
