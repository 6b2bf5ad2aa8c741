capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: '2021-05-03T09:41:10Z'
  now_how: inferred
skipped: []
findings:
  stale-status:/Pod/(unnamed):
    severity: error
    cause: kubelet
    how: inferred
    summary: (unnamed) is Failed (DeadlineExceeded), yet its container wait is reported running. In all, 2 containers.
    pods: [(unnamed)]
    end: '2021-05-03T09:41:10Z'
    figures:
      containers: 2
found: [stale-status]
clear: [crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for Pod/(unnamed): only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for (unnamed): the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Pod/(unnamed): refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Pod/(unnamed): only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for (unnamed): only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Pod/(unnamed): only its own object''s status would show that.'
  create-denied: 'Cannot tell for Pod/(unnamed): refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Pod/(unnamed): a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for (unnamed): only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for (unnamed): only a watch, a recording or an audit log with bodies shows each status that it had.'
