capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unexplained:/Deployment/trainer:
    severity: error
    cause: status
    how: inferred
    summary: trainer-7f8d6c5b49-h3s8q shows AcceleratorHalted, which is not one of Kubernetes' usual words.
    pods: [trainer-7f8d6c5b49-h3s8q]
    figures:
      affected: 1
      lasted_s: 7200.0
found: [unexplained]
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck]
unknown:
  churn: 'Cannot tell for Deployment/trainer: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/trainer: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/trainer: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for trainer-7f8d6c5b49-h3s8q: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/trainer: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/trainer: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/trainer: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for trainer-7f8d6c5b49-h3s8q: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for trainer-7f8d6c5b49-h3s8q: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for trainer-7f8d6c5b49-h3s8q: only a watch, a recording or an audit log with bodies shows each status that it had.'
