capture:
  pods: 6
  pod_objects: 6
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings: {}
found: []
clear: [crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/edge-web: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for edge-web-2750183946-e3o0k and 5 more: it is Terminating with no deadline given, and AGE is not time spent Terminating.'
  quota-stall: 'Cannot tell for Deployment/edge-web: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/edge-web: some of its pods were replaced, and only a watch shows the readiness of pods that are gone.'
  stale-status: 'Cannot tell for edge-web-2750183946-e3o0k and 5 more: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for edge-web-2750183946-e3o0k and 5 more: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/edge-web: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/edge-web: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/edge-web: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for edge-web-2750183946-e3o0k and 5 more: it is still stopping.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for edge-web-2750183946-e3o0k and 5 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
