capture:
  pods: 0
  pod_objects: 0
  events: 4
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  quota-stall:tenant42-ci/DeploymentConfig/artifact-store:
    severity: error
    cause: gave-up
    how: inferred
    summary: Quota idle-lock refused its pod 16 times, and the controller has stopped retrying. Freeing room will not start it.
    figures:
      idle_s: 0.0
      blocked_s: 600.0
      refusals: 16
      used: 0.0
      hard: 0.0
  quota-stall:tenant42-ci/DeploymentConfig/buildmaster:
    severity: error
    cause: gave-up
    how: inferred
    summary: Quota idle-lock refused its pod 16 times, and the controller has stopped retrying. Freeing room will not start it.
    figures:
      idle_s: 0.0
      blocked_s: 600.0
      refusals: 16
      used: 0.0
      hard: 0.0
found: [quota-stall]
clear: [create-denied, unexplained]
unknown:
  churn: 'Cannot tell: the data shows no workload to judge.'
  stuck-terminating: 'Cannot tell: the data shows no pod to judge.'
  rollout-availability: 'Cannot tell: the data shows no workload to judge.'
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
  rollout-stalled: 'Cannot tell: the data shows no workload to judge.'
  job-failed: 'Cannot tell: the data shows no workload to judge.'
  drain-blocked: 'Cannot tell: the data shows no pod to judge.'
  slow-shutdown: 'Cannot tell: the data shows no pod to judge.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell: the data shows no pod to judge.'
