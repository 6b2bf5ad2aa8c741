capture:
  pods: 0
  pod_objects: 0
  events: 6
  nodes: 0
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  create-denied:orchard/DaemonSet/sprayer:
    severity: warning
    cause: quota
    how: observed
    summary: 'Its pods were refused 19 times by a quota that they do not fit, starting 30 min ago. insufficient quota to match these scopes: [{PriorityClass In [system-node-critical
      system-cluster-critical]}].'
    start: '2026-03-04T11:30:00Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      refused_workloads: 1
      refusals: 19
      refused_s: 1800.0
  quota-stall:orchard/DaemonSet/sprayer:
    severity: info
    cause: unknown
    how: observed
    summary: 'A quota refused its pod 19 times. This does not count yet: the data does not show whether room went unused after its refusal.'
    start: '2026-03-04T11:30:00Z'
    end: '2026-03-04T11:52:00Z'
    figures:
      blocked_s: 1320.0
      refusals: 19
found: [create-denied]
clear: [churn, job-failed, unexplained]
unknown:
  stuck-terminating: 'Cannot tell: the data shows no pod to judge.'
  quota-stall: 'Cannot tell for DaemonSet/sprayer: the data does not show whether room went unused after its refusal.'
  rollout-availability: 'Cannot tell for DaemonSet/sprayer: the data does not show its pods'' readiness.'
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
  rollout-stalled: 'Cannot tell for DaemonSet/sprayer: only its own object''s status would show that.'
  drain-blocked: 'Cannot tell: the data shows no pod to judge.'
  slow-shutdown: 'Cannot tell: the data shows no pod to judge.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell: the data shows no pod to judge.'
