capture:
  pods: 7
  pod_objects: 7
  events: 10
  nodes: 2
  now: '2025-03-01T12:10:00Z'
  now_how: inferred
skipped: []
findings:
  not-ready:shop/Deployment/web:
    severity: warning
    cause: probe
    how: observed
    summary: web-7d9c8b6f5d-x7k2p ran without being Ready for 10 min.
    pods: [web-7d9c8b6f5d-x7k2p]
    nodes: [node-k]
    start: '2025-03-01T12:00:00Z'
    end: '2025-03-01T12:10:00Z'
    figures:
      affected_pods: 1
      unready_s: 600.0
found: [not-ready]
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction,
  init-stuck, create-denied, job-failed, drain-blocked, slow-shutdown, unexplained]
unknown:
  rollout-stalled: 'Cannot tell for Deployment/web: only its own object''s status would show that.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for web-7d9c8b6f5d-b4n8q and 6 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
