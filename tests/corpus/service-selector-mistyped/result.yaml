capture:
  pods: 2
  pod_objects: 2
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  no-endpoints:media/Service/gallery-svc:
    severity: error
    cause: selector
    how: observed
    summary: Its selector name=gallery fits no pod. The pods of Deployment/gallery have app=gallery, and no name=gallery.
    figures:
      selected_pods: 0
found: [no-endpoints]
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/gallery and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/gallery and 1 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/gallery and 1 more: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for gallery-6c7d94b5f8-k2v9x and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for gallery-6c7d94b5f8-k2v9x and 1 more: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/gallery and 1 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/gallery and 1 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/gallery and 1 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for gallery-6c7d94b5f8-k2v9x and 1 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for gallery-6c7d94b5f8-k2v9x and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  invariant: 'Cannot tell for gallery-6c7d94b5f8-k2v9x and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
