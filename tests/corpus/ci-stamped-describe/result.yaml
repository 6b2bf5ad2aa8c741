capture:
  pods: 1
  pod_objects: 1
  events: 6
  nodes: 0
  now: '2026-12-25T10:36:28Z'
  now_how: inferred
skipped: []
findings:
  stale-status:default/Pod/warmup:
    severity: error
    cause: kubelet
    how: inferred
    summary: warmup is Failed (DeadlineExceeded), yet its init container init is reported running, for 83 s.
    pods: [warmup]
    nodes: [node-1]
    start: '2026-12-25T10:35:05Z'
    end: '2026-12-25T10:36:28Z'
    figures:
      containers: 1
      stale_s: 83.0
found: [stale-status]
clear: [rollout-availability, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, rollout-stalled, create-denied, drain-blocked,
  unexplained]
unknown:
  churn: 'Cannot tell for Pod/warmup: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for warmup: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Pod/warmup: refusals show in events, and no list of events was read.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for warmup: only a list of events or a watch would show what came before, and there is neither.'
  job-failed: 'Cannot tell for Pod/warmup: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for warmup: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for warmup: only a watch, a recording or an audit log with bodies shows each status that it had.'
