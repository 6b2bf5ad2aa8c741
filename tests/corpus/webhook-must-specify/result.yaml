capture:
  pods: 5
  pod_objects: 5
  events: 11
  nodes: 1
  now: '2025-03-01T12:10:00Z'
  now_how: inferred
skipped: []
findings:
  create-denied:shop/Deployment/web:
    severity: error
    cause: webhook
    how: observed
    summary: 'Its pods were refused 15 times by the webhook validation.gatekeeper.sh, starting 10 min ago. admission webhook "validation.gatekeeper.sh" denied the
      request: [psp-users] container app must specify runAsNonRoot.'
    start: '2025-03-01T12:00:00Z'
    end: '2025-03-01T12:10:00Z'
    figures:
      refused_workloads: 1
      refusals: 15
      refused_s: 600.0
found: [create-denied]
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction,
  not-ready, init-stuck, job-failed, drain-blocked, slow-shutdown, unexplained]
unknown:
  rollout-stalled: 'Cannot tell for Deployment/web: only its own object''s status would show that.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for bg0 and 4 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
