capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unexplained:/Deployment/greeter:
    severity: info
    cause: unready
    how: inferred
    summary: 'greeter-5c9d7b8f64-b6n3k stayed unready, shown as Pending. This does not count yet: it is too early to tell.'
    pods: [greeter-5c9d7b8f64-b6n3k]
    figures:
      affected: 1
      lasted_s: 0.0
found: []
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, start-blocked, not-ready, init-stuck]
unknown:
  churn: 'Cannot tell for Deployment/greeter: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/greeter: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/greeter: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  unschedulable: 'Cannot tell for greeter-5c9d7b8f64-b6n3k: it is too early to tell.'
  eviction: 'Cannot tell for greeter-5c9d7b8f64-b6n3k: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/greeter: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/greeter: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/greeter: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for greeter-5c9d7b8f64-b6n3k: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for greeter-5c9d7b8f64-b6n3k: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for greeter-5c9d7b8f64-b6n3k: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for greeter-5c9d7b8f64-b6n3k: it is too early to tell.'
