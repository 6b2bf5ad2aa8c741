capture:
  pods: 6
  pod_objects: 6
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  churn:/Deployment/storefront:
    severity: warning
    cause: rollouts
    how: inferred
    summary: 4 pods lived about 25 s each, in 4 rounds over 118 s.
    pods: [storefront-6c7d94b5f8-k2wzn, storefront-8b4f67c9d-hm5vd, storefront-5d9b7c4f66-x7pjl, storefront-79c6f5d8b4-c9gts]
    figures:
      short_lived_pods: 4
      median_lifetime_s: 25.0
      median_gap_s: 52.0
      pod_seconds: 103.0
      rounds: 4
  rollout-availability:/Deployment/storefront:
    severity: info
    how: assumed
    summary: 'Its pods were replaced, with no fewer than 0 pods available. Up to 1 old pod showed Ready while Terminating. This does not count yet: its pods were
      replaced, and the data does not show what floor it promises. Give one as `floor`.'
    pods: [storefront-6c7d94b5f8-k2wzn, storefront-8b4f67c9d-hm5vd, storefront-5d9b7c4f66-x7pjl, storefront-79c6f5d8b4-c9gts, storefront-64f8d9c7b5-nr4bw]
    figures:
      floor: 1
      min_available: 0
      below_floor_s: 0.0
      pods_under_floor: 1
      max_terminating_ready: 1
      naive_ready: 1
      replicas: 1
found: [churn]
clear: [stale-status, crash-loop, probe-kill, image-pull, start-blocked, not-ready, init-stuck]
unknown:
  stuck-terminating: 'Cannot tell for storefront-5d9b7c4f66-x7pjl and 2 more: it is Terminating with no deadline given, and AGE is not time spent Terminating.'
  quota-stall: 'Cannot tell for Deployment/storefront and 1 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/storefront: its pods were replaced, and the data does not show what floor it promises. Give one as `floor`.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  unschedulable: 'Cannot tell for storefront-64f8d9c7b5-nr4bw: it is too early to tell.'
  eviction: 'Cannot tell for storefront-5d9b7c4f66-x7pjl and 3 more: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/storefront and 1 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/storefront and 1 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/storefront and 1 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for storefront-64f8d9c7b5-nr4bw and 1 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for storefront-5d9b7c4f66-x7pjl: it is still stopping.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for storefront-5d9b7c4f66-x7pjl and 5 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for storefront-64f8d9c7b5-nr4bw: it is too early to tell.'
