capture:
  pods: 1
  pod_objects: 1
  events: 6
  nodes: 0
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  image-pull:orchard/Deployment/cider:
    severity: error
    cause: throttled
    how: observed
    summary: 'cider-6d5f7c9b84-k2x7p cannot pull the image registry.example/app:1: the kubelet''s own limit on pulls was hit. It has gone on for 115 s. The error:
      pull QPS exceeded.'
    pods: [cider-6d5f7c9b84-k2x7p]
    nodes: [plum-1]
    start: '2026-03-04T11:58:05Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      affected_pods: 1
      failing_s: 115.0
      attempts: 4
found: [image-pull]
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, crash-loop, probe-kill, unschedulable, start-blocked, eviction, not-ready, init-stuck,
  create-denied, job-failed, slow-shutdown, unexplained]
unknown:
  node-lost: 'Cannot tell for Node/plum-1: its object was not read.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a watch, a recording or an audit log with bodies shows each status that it had.'
