capture:
  pods: 1
  pod_objects: 0
  events: 3
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  job-failed:/Job/accel-webhook-patch:
    severity: warning
    cause: backoff-limit
    how: observed
    summary: Job accel-webhook-patch failed at its back-off limit.
    figures:
      failed_runs: 1
found: [job-failed]
clear: [rollout-stalled, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for Job/accel-webhook-patch: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for accel-webhook-patch--1-w7t4q: events do not say whether a deleted pod is still there.'
  quota-stall: 'Cannot tell for Job/accel-webhook-patch: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Job/accel-webhook-patch: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for accel-webhook-patch--1-w7t4q: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for accel-webhook-patch--1-w7t4q: the data does not show its state.'
  probe-kill: 'Cannot tell for accel-webhook-patch--1-w7t4q: the data does not show its state.'
  image-pull: 'Cannot tell for accel-webhook-patch--1-w7t4q: the data does not show its state.'
  unschedulable: 'Cannot tell for accel-webhook-patch--1-w7t4q: the data does not show its state.'
  start-blocked: 'Cannot tell for accel-webhook-patch--1-w7t4q: the data does not show its state.'
  eviction: 'Cannot tell for accel-webhook-patch--1-w7t4q: the data does not show its state.'
  not-ready: 'Cannot tell for accel-webhook-patch--1-w7t4q: the data does not show its state.'
  init-stuck: 'Cannot tell for accel-webhook-patch--1-w7t4q: the data does not show its state.'
  create-denied: 'Cannot tell for Job/accel-webhook-patch: refusals show in events, and no list of events was read.'
  slow-shutdown: 'Cannot tell for accel-webhook-patch--1-w7t4q: only a watch shows how a deleted pod''s containers ended.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for accel-webhook-patch--1-w7t4q: only a watch, a recording or an audit log with bodies shows each status that it had.'
