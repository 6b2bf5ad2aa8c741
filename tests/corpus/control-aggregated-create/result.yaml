capture:
  pods: 3
  pod_objects: 0
  events: 14
  nodes: 0
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  churn:orchard/Deployment/cider:
    severity: warning
    cause: deleted
    how: inferred
    summary: 3 pods lived about 30 s each, one every 60 s.
    pods: [cider-6d5f7c9b84-k2x7p, cider-6d5f7c9b84-m4q9z, cider-6d5f7c9b84-t8w5n]
    nodes: [plum-1]
    start: '2026-03-04T11:55:00Z'
    end: '2026-03-04T11:57:30Z'
    figures:
      short_lived_pods: 3
      median_lifetime_s: 30.0
      median_gap_s: 60.0
      pod_seconds: 90.0
      rounds: 3
      probe_failures: 0
      probe_kills: 0
found: [churn]
clear: [quota-stall, create-denied, job-failed]
unknown:
  stuck-terminating: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: events do not say whether a deleted pod is still there.'
  rollout-availability: 'Cannot tell for Deployment/cider: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell: the data shows no pod to judge.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell: the data shows no pod to judge.'
  probe-kill: 'Cannot tell: the data shows no pod to judge.'
  image-pull: 'Cannot tell: the data shows no pod to judge.'
  unschedulable: 'Cannot tell: the data shows no pod to judge.'
  start-blocked: 'Cannot tell: the data shows no pod to judge.'
  eviction: 'Cannot tell: the data shows no pod to judge.'
  not-ready: 'Cannot tell: the data shows no pod to judge.'
  init-stuck: 'Cannot tell: the data shows no pod to judge.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  drain-blocked: 'Cannot tell: the data shows no pod to judge.'
  slow-shutdown: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 2 more: only a watch shows how a deleted pod''s containers ended.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell: the data shows no pod to judge.'
  unexplained: 'Cannot tell: the data shows no object to judge.'
