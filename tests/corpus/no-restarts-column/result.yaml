capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  not-ready:/Deployment/beacon:
    severity: error
    cause: probe
    how: inferred
    summary: beacon-7c5d8b6f94-p4x7t ran without being Ready, at an age of 52 min.
    pods: [beacon-7c5d8b6f94-p4x7t]
    figures:
      affected_pods: 1
found: [not-ready]
clear: [stuck-terminating, stale-status, image-pull, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/beacon: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/beacon: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/beacon: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for beacon-7c5d8b6f94-p4x7t: the data does not show its restarts.'
  probe-kill: 'Cannot tell for beacon-7c5d8b6f94-p4x7t: the data does not show its restarts.'
  eviction: 'Cannot tell for beacon-7c5d8b6f94-p4x7t: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/beacon: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/beacon: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/beacon: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for beacon-7c5d8b6f94-p4x7t: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for beacon-7c5d8b6f94-p4x7t: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for beacon-7c5d8b6f94-p4x7t: only a watch, a recording or an audit log with bodies shows each status that it had.'
