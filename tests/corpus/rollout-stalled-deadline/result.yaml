capture:
  pods: 0
  pod_objects: 0
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  rollout-stalled:/Deployment/yyy:
    severity: warning
    cause: deadline
    how: observed
    summary: Its rollout is past its progress deadline.
    figures: {}
found: [rollout-stalled]
clear: [unexplained]
unknown:
  churn: 'Cannot tell for Deployment/yyy: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell: the data shows no pod to judge.'
  quota-stall: 'Cannot tell for Deployment/yyy: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/yyy: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell: the data shows no pod to judge.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell: the data shows no pod to judge.'
  probe-kill: 'Cannot tell: the data shows no pod to judge.'
  image-pull: 'Cannot tell: the data shows no pod to judge.'
  unschedulable: 'Cannot tell: the data shows no pod to judge.'
  start-blocked: 'Cannot tell: the data shows no pod to judge.'
  eviction: 'Cannot tell: the data shows no pod to judge.'
  not-ready: 'Cannot tell: the data shows no pod to judge.'
  init-stuck: 'Cannot tell: the data shows no pod to judge.'
  create-denied: 'Cannot tell for Deployment/yyy: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/yyy: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell: the data shows no pod to judge.'
  slow-shutdown: 'Cannot tell: the data shows no pod to judge.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell: the data shows no pod to judge.'
