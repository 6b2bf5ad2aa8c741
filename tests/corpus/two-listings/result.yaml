capture:
  pods: 8
  pod_objects: 8
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  rollout-availability:/Deployment/ticker:
    severity: warning
    cause: unknown
    how: assumed
    summary: Available pods were under the floor of 3, and fell to 0. The floor is 4 replicas (as counted) less maxUnavailable 25% (the default, assumed).
    pods: [ticker-6d9c8b7f54-2hx8w, ticker-6d9c8b7f54-9kq4n, ticker-6d9c8b7f54-c7vzt, ticker-6d9c8b7f54-w5m2p, ticker-85b7f6c9d4-4tj6l, ticker-85b7f6c9d4-8rn5b, ticker-85b7f6c9d4-g2d9s,
      ticker-85b7f6c9d4-x6k7f]
    figures:
      floor: 3
      min_available: 0
      below_floor_s: 0.0
      pods_under_floor: 3
      max_terminating_ready: 0
      naive_ready: 0
      replicas: 4
found: [rollout-availability]
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, slow-shutdown, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/ticker: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/ticker: refusals show in events, and no list of events was read.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for ticker-6d9c8b7f54-2hx8w and 3 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for ticker-85b7f6c9d4-4tj6l and 3 more: it is not Ready yet, and may still be starting.'
  rollout-stalled: 'Cannot tell for Deployment/ticker: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/ticker: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/ticker: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for ticker-85b7f6c9d4-4tj6l and 3 more: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for ticker-6d9c8b7f54-2hx8w and 7 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
