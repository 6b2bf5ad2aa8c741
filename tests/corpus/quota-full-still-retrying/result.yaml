capture:
  pods: 0
  pod_objects: 0
  events: 4
  nodes: 0
  now: '2020-03-02T06:08:16Z'
  now_how: inferred
skipped: []
findings:
  create-denied:/Job/render-batch-7:
    severity: warning
    cause: quota
    how: observed
    summary: 'Its pods were refused 4 times by a full quota, starting 70 s ago. exceeded quota: team-cap, requested: pods=1, used: pods=9, limited: pods=9.'
    start: '2020-03-02T06:07:06Z'
    end: '2020-03-02T06:08:16Z'
    figures:
      refused_workloads: 1
      refusals: 4
      refused_s: 70.0
  quota-stall:/Job/render-batch-7:
    severity: info
    cause: unknown
    how: observed
    summary: 'Quota team-cap refused its pod 4 times. This does not count yet: the data does not show whether room went unused after its refusal.'
    start: '2020-03-02T06:07:06Z'
    end: '2020-03-02T06:08:16Z'
    figures:
      blocked_s: 70.0
      refusals: 4
      used: 9.0
      hard: 9.0
found: [create-denied]
clear: []
unknown:
  churn: 'Cannot tell: the data shows no workload to judge.'
  stuck-terminating: 'Cannot tell: the data shows no pod to judge.'
  quota-stall: 'Cannot tell for Job/render-batch-7: the data does not show whether room went unused after its refusal.'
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
  unexplained: 'Cannot tell: the data shows no object to judge.'
