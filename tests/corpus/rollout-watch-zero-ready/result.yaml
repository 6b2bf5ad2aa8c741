capture:
  pods: 2
  pod_objects: 2
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  rollout-availability:/Deployment/resolver:
    severity: warning
    cause: counts-terminating
    how: assumed
    summary: Available pods were under the floor of 1 for 4 s, and fell to 0. Counting Terminating pods, 1 looked Ready. The floor is 1 replica (as counted) less
      maxUnavailable 25% (the default, assumed).
    pods: [resolver-3571920846-e07io, resolver-286104937-ua31k]
    figures:
      floor: 1
      min_available: 0
      below_floor_s: 4.0
      pods_under_floor: 1
      max_terminating_ready: 1
      naive_ready: 1
      replicas: 1
found: [rollout-availability]
clear: [stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/resolver: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for resolver-3571920846-e07io: it is Terminating with no deadline given, and AGE is not time spent Terminating.'
  quota-stall: 'Cannot tell for Deployment/resolver: refusals show in events, and no list of events was read.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for resolver-3571920846-e07io: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/resolver: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/resolver: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/resolver: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for resolver-286104937-ua31k: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for resolver-3571920846-e07io: it is still stopping.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for resolver-286104937-ua31k and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
