capture:
  pods: 1
  pod_objects: 0
  events: 11
  nodes: 0
  now: '2021-07-01T13:59:15Z'
  now_how: inferred
skipped: []
findings:
  probe-kill:tracing/tracer:
    severity: warning
    cause: liveness
    how: inferred
    summary: The liveness probe killed container tracer once, after 3 failures in all.
    pods: [tracer-w6hqd]
    nodes: [devbox]
    start: '2021-07-01T13:58:59Z'
    end: '2021-07-01T13:59:15Z'
    figures:
      kills: 1
      failures: 3
found: [probe-kill]
clear: [unexplained]
unknown:
  churn: 'Cannot tell for tracer: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for tracer-w6hqd: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for tracer: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for tracer: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for tracer-w6hqd: the data does not show its phase.'
  node-lost: 'Cannot tell for Node/devbox: its object was not read.'
  crash-loop: 'Cannot tell for tracer-w6hqd: the data does not show its state.'
  image-pull: 'Cannot tell for tracer-w6hqd: the data does not show its state.'
  unschedulable: 'Cannot tell for tracer-w6hqd: the data does not show its state.'
  start-blocked: 'Cannot tell for tracer-w6hqd: the data does not show its state.'
  eviction: 'Cannot tell for tracer-w6hqd: the data does not show its state.'
  not-ready: 'Cannot tell for tracer-w6hqd: the data does not show its state.'
  init-stuck: 'Cannot tell for tracer-w6hqd: the data does not show its state.'
  rollout-stalled: 'Cannot tell for tracer: only its own object''s status would show that.'
  create-denied: 'Cannot tell for tracer: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for tracer: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for tracer-w6hqd: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for tracer-w6hqd: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for tracer-w6hqd: only a watch, a recording or an audit log with bodies shows each status that it had.'
