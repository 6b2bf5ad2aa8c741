capture:
  pods: 1
  pod_objects: 1
  events: 1
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  crash-loop:/Deployment/beacon:
    severity: error
    cause: unknown
    how: inferred
    summary: beacon-7c5d8b6f94-p4x7t has restarted 14 times in 52 min. The data does not show why.
    pods: [beacon-7c5d8b6f94-p4x7t]
    figures:
      restarts: 14
      restarts_per_hour: 16.2
      affected_pods: 1
found: [crash-loop]
clear: [stuck-terminating, stale-status, image-pull, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/beacon: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/beacon: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/beacon: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  probe-kill: 'Cannot tell for beacon-7c5d8b6f94-p4x7t: it has restarted, and only its own events would show whether a probe did that.'
  eviction: 'Cannot tell for beacon-7c5d8b6f94-p4x7t: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for beacon-7c5d8b6f94-p4x7t: it is not Ready yet, and may still be starting.'
  rollout-stalled: 'Cannot tell for Deployment/beacon: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/beacon: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/beacon: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for beacon-7c5d8b6f94-p4x7t: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for beacon-7c5d8b6f94-p4x7t: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for beacon-7c5d8b6f94-p4x7t: only a watch, a recording or an audit log with bodies shows each status that it had.'
