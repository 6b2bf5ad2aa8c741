capture:
  pods: 0
  pod_objects: 0
  events: 0
  nodes: 1
  now: '2026-03-03T10:00:00Z'
  now_how: inferred
skipped: []
findings:
  node-lost:/Node/rack-7:
    severity: warning
    cause: not-ready
    how: observed
    summary: 'rack-7 has been NotReady for 2 h, though its kubelet still reports. PLEG is not healthy: pleg was last seen active 2h3m ago; threshold is 3m0s.'
    nodes: [rack-7]
    start: '2026-03-03T08:00:00Z'
    end: '2026-03-03T10:00:00Z'
    figures:
      lost_s: 7200.0
found: [node-lost]
clear: []
unknown:
  churn: 'Cannot tell: the data shows no workload to judge.'
  stuck-terminating: 'Cannot tell: the data shows no pod to judge.'
  quota-stall: 'Cannot tell: the data shows no workload to judge.'
  rollout-availability: 'Cannot tell: the data shows no workload to judge.'
  stale-status: 'Cannot tell: the data shows no pod to judge.'
  crash-loop: 'Cannot tell: the data shows no pod to judge.'
  probe-kill: 'Cannot tell: the data shows no pod to judge.'
  image-pull: 'Cannot tell: the data shows no pod to judge.'
  unschedulable: 'Cannot tell: the data shows no pod to judge.'
  start-blocked: 'Cannot tell: the data shows no pod to judge.'
  eviction: 'Cannot tell: the data shows no pod to judge.'
  not-ready: 'Cannot tell: the data shows no pod to judge.'
  init-stuck: 'Cannot tell: the data shows no pod to judge.'
  rollout-stalled: 'Cannot tell: the data shows no workload to judge.'
  create-denied: 'Cannot tell: the data shows no workload to judge.'
  job-failed: 'Cannot tell: the data shows no workload to judge.'
  drain-blocked: 'Cannot tell: the data shows no pod to judge.'
  slow-shutdown: 'Cannot tell: the data shows no pod to judge.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell: the data shows no pod to judge.'
  unexplained: 'Cannot tell: the data shows no object to judge.'
