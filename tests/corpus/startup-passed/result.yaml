capture:
  pods: 6
  pod_objects: 6
  events: 15
  nodes: 1
  now: '2025-03-01T12:25:00Z'
  now_how: inferred
skipped: []
findings:
  not-ready:shop/Deployment/web:
    severity: error
    cause: probe
    how: observed
    summary: 'web-7d9c8b6f5d-x7k2p ran without being Ready for 23 min. Readiness probe failed: HTTP probe failed with statuscode: 503.'
    pods: [web-7d9c8b6f5d-x7k2p]
    nodes: [node-a]
    start: '2025-03-01T12:01:40Z'
    end: '2025-03-01T12:25:00Z'
    figures:
      affected_pods: 1
      unready_s: 1400.0
      failures: 143
found: [not-ready]
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction,
  init-stuck, create-denied, job-failed, drain-blocked, slow-shutdown, unexplained]
unknown:
  rollout-stalled: 'Cannot tell for Deployment/web: only its own object''s status would show that.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for web-7d9c8b6f5d-x7k2p and 5 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
