capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 1
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  quota-stall:orchard/Deployment/cider:
    severity: warning
    cause: not-retried-yet
    how: observed
    summary: Quota budget refused its pod. It has room now, and has had for 90 s (3 of 4 requests.cpu in use), yet after 3 h there is still no pod. At the refusal
      it was held by Deployment/cider.
    pods: [cider-6d5f7c9b84-k2x7p]
    start: '2026-03-04T09:00:00Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      idle_s: 90.0
      blocked_s: 10800.0
      room_after_s: 10710.0
      used: 3.0
      hard: 4.0
found: [quota-stall]
clear: [stuck-terminating, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, create-denied, drain-blocked,
  unexplained]
unknown:
  churn: 'Cannot tell for Deployment/cider: only a list of events or a watch would show what came before, and there is neither.'
  rollout-availability: 'Cannot tell for Deployment/cider: only a watch or a list of events would show an earlier rollout, and there is neither.'
  eviction: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  job-failed: 'Cannot tell for Deployment/cider: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a watch, a recording or an audit log with bodies shows each status that it had.'
