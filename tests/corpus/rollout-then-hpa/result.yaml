capture:
  pods: 9
  pod_objects: 9
  events: 6
  nodes: 0
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  rollout-availability:orchard/Deployment/cider:
    severity: info
    how: observed
    summary: 'The floor of 3 held, with no fewer than 4 pods available. Up to 1 old pod showed Ready while Terminating. This does not count yet: some of its pods
      were replaced, and only a watch shows the readiness of pods that are gone.'
    pods: [cider-6d5f7c9b84-k2x7p, cider-7b9c8d6f54-b2c4d, cider-7b9c8d6f54-f5g6h, cider-7b9c8d6f54-j7k8l, cider-7b9c8d6f54-m9n2p, cider-7b9c8d6f54-c2d4f, cider-7b9c8d6f54-q4r5s,
      cider-7b9c8d6f54-t6v7w, cider-7b9c8d6f54-x8z9b]
    nodes: [plum-1]
    start: '2026-03-04T12:00:00Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      floor: 3
      min_available: 4
      below_floor_s: 0.0
      pods_under_floor: 0
      max_terminating_ready: 1
      naive_ready: 5
      replicas: 4
found: []
clear: [stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, create-denied]
unknown:
  churn: 'Cannot tell for Deployment/cider: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for cider-6d5f7c9b84-k2x7p: it is within its grace period, and its node''s state is not in the data.'
  quota-stall: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/cider: some of its pods were replaced, and only a watch shows the readiness of pods that are gone.'
  node-lost: 'Cannot tell for Node/plum-1: its object was not read.'
  eviction: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 8 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for cider-7b9c8d6f54-c2d4f and 3 more: it is not Ready yet, and may still be starting.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  job-failed: 'Cannot tell for Deployment/cider: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for cider-7b9c8d6f54-b2c4d and 7 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for cider-7b9c8d6f54-b2c4d and 7 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 8 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for cider-7b9c8d6f54-c2d4f and 3 more: it is too early to tell.'
