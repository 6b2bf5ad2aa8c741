capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: '2026-12-25T10:34:50Z'
  now_how: inferred
skipped: []
findings:
  stale-status:default/Pod/warmup:
    severity: error
    cause: kubelet
    how: inferred
    summary: warmup is Failed (DeadlineExceeded, after 15 s), yet its init container init is reported running.
    pods: [warmup]
    nodes: [node-1]
    end: '2026-12-25T10:34:50Z'
    figures:
      containers: 1
      active_deadline_s: 15
found: [stale-status]
clear: [stuck-terminating, rollout-availability, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, rollout-stalled, create-denied,
  drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for Pod/warmup: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Pod/warmup: refusals show in events, and no list of events was read.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for warmup: only a list of events or a watch would show what came before, and there is neither.'
  job-failed: 'Cannot tell for Pod/warmup: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for warmup: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for warmup: only a watch, a recording or an audit log with bodies shows each status that it had.'
