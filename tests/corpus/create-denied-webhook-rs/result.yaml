capture:
  pods: 0
  pod_objects: 0
  events: 1
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  create-denied:default/Deployment/specs-v1:
    severity: warning
    cause: webhook
    how: observed
    summary: 'Its pods were refused 15 times since the webhook injector.mesh.example cannot be called, starting 9 min ago. Internal error occurred: failed calling
      webhook "injector.mesh.example": Post https://mesh-injector.mesh-system.svc:443/inject?timeout=30s: context deadline exceeded.'
    figures:
      refused_workloads: 1
      refusals: 15
      refused_s: 540.0
found: [create-denied]
clear: [unexplained]
unknown:
  churn: 'Cannot tell for Deployment/specs-v1: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell: the data shows no pod to judge.'
  quota-stall: 'Cannot tell for Deployment/specs-v1: it is refused pods, and the data does not say why.'
  rollout-availability: 'Cannot tell for Deployment/specs-v1: the data does not show its pods'' readiness.'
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
  rollout-stalled: 'Cannot tell for Deployment/specs-v1: only its own object''s status would show that.'
  job-failed: 'Cannot tell for Deployment/specs-v1: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell: the data shows no pod to judge.'
  slow-shutdown: 'Cannot tell: the data shows no pod to judge.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell: the data shows no pod to judge.'
