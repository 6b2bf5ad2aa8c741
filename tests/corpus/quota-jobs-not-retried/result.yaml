capture:
  pods: 0
  pod_objects: 0
  events: 1
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  quota-stall:lab7/Job/c41e7a02-55d9-4b7e-9f10-3ab86d2c7e95-10:
    severity: error
    cause: never-retried
    how: inferred
    summary: Quota batch-cap refused its pod once. It has room now (0 of 4 pods in use), yet after 9 min there is still no pod.
    figures:
      blocked_s: 540.0
      refusals: 1
      used: 0.0
      hard: 4.0
found: [quota-stall]
clear: [rollout-stalled]
unknown:
  churn: 'Cannot tell for Job/c41e7a02-55d9-4b7e-9f10-3ab86d2c7e95-0 and 5 more: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell: the data shows no pod to judge.'
  rollout-availability: 'Cannot tell for Job/c41e7a02-55d9-4b7e-9f10-3ab86d2c7e95-0 and 5 more: the data does not show its pods'' readiness.'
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
  create-denied: 'Cannot tell for Job/c41e7a02-55d9-4b7e-9f10-3ab86d2c7e95-0 and 4 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Job/c41e7a02-55d9-4b7e-9f10-3ab86d2c7e95-10 and 1 more: it has neither a pod nor an end.'
  drain-blocked: 'Cannot tell: the data shows no pod to judge.'
  slow-shutdown: 'Cannot tell: the data shows no pod to judge.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell: the data shows no pod to judge.'
  unexplained: 'Cannot tell: the data shows no object to judge.'
