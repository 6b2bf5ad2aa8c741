capture:
  pods: 1
  pod_objects: 0
  events: 1
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  slow-shutdown:default/Deployment/web:
    severity: warning
    cause: hook
    how: inferred
    summary: The preStop hook failed in web-5c7d96b8f4-n4k8w.
    pods: [web-5c7d96b8f4-n4k8w]
    figures:
      failed_hooks: 1
found: [slow-shutdown]
clear: [unexplained]
unknown:
  churn: 'Cannot tell for Deployment/web: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for web-5c7d96b8f4-n4k8w: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Deployment/web: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/web: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for web-5c7d96b8f4-n4k8w: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for web-5c7d96b8f4-n4k8w: the data does not show its state.'
  probe-kill: 'Cannot tell for web-5c7d96b8f4-n4k8w: the data does not show its state.'
  image-pull: 'Cannot tell for web-5c7d96b8f4-n4k8w: the data does not show its state.'
  unschedulable: 'Cannot tell for web-5c7d96b8f4-n4k8w: the data does not show its state.'
  start-blocked: 'Cannot tell for web-5c7d96b8f4-n4k8w: the data does not show its state.'
  eviction: 'Cannot tell for web-5c7d96b8f4-n4k8w: the data does not show its state.'
  not-ready: 'Cannot tell for web-5c7d96b8f4-n4k8w: the data does not show its state.'
  init-stuck: 'Cannot tell for web-5c7d96b8f4-n4k8w: the data does not show its state.'
  rollout-stalled: 'Cannot tell for Deployment/web: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/web: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/web: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for web-5c7d96b8f4-n4k8w: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for web-5c7d96b8f4-n4k8w: only a watch, a recording or an audit log with bodies shows each status that it had.'
