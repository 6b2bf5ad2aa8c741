capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  crash-loop:/Deployment/forms:
    severity: error
    cause: oom
    how: inferred
    summary: forms-6d5c7b9f48-b7kq2 has restarted 5 times in 4 min 10 s. It runs out of memory.
    pods: [forms-6d5c7b9f48-b7kq2]
    figures:
      restarts: 5
      restarts_per_hour: 72.0
      affected_pods: 1
found: [crash-loop]
clear: [stuck-terminating, stale-status, image-pull, unschedulable, start-blocked, not-ready, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/forms: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/forms: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/forms: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  probe-kill: 'Cannot tell for forms-6d5c7b9f48-b7kq2: it has restarted, and only its own events would show whether a probe did that.'
  eviction: 'Cannot tell for forms-6d5c7b9f48-b7kq2: an evicted pod may print with that STATUS.'
  rollout-stalled: 'Cannot tell for Deployment/forms: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/forms: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/forms: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for forms-6d5c7b9f48-b7kq2: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for forms-6d5c7b9f48-b7kq2: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for forms-6d5c7b9f48-b7kq2: only a watch, a recording or an audit log with bodies shows each status that it had.'
