capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: '2021-02-01T12:29:17Z'
  now_how: inferred
skipped: []
findings:
  stale-status:/Pod/naptime:
    severity: error
    cause: kubelet
    how: inferred
    summary: naptime is Failed (DeadlineExceeded, after 3 min 20 s), yet its container naptime is reported running.
    pods: [naptime]
    end: '2021-02-01T12:29:17Z'
    figures:
      containers: 1
      active_deadline_s: 200
found: [stale-status]
clear: [rollout-availability, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, rollout-stalled, create-denied, drain-blocked,
  unexplained]
unknown:
  churn: 'Cannot tell for Pod/naptime: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for naptime: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Pod/naptime: refusals show in events, and no list of events was read.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for naptime: only a list of events or a watch would show what came before, and there is neither.'
  job-failed: 'Cannot tell for Pod/naptime: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for naptime: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for naptime: only a watch, a recording or an audit log with bodies shows each status that it had.'
