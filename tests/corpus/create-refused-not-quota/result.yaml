capture:
  pods: 1
  pod_objects: 1
  events: 6
  nodes: 1
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  create-denied:orchard/Deployment/cider:
    severity: error
    cause: policy
    how: observed
    summary: 'Its pods were refused 19 times by a security policy, starting 30 min ago. violates PodSecurity "restricted:latest": runAsNonRoot != true.'
    start: '2026-03-04T11:30:00Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      refused_workloads: 1
      refusals: 19
      refused_s: 1800.0
found: [create-denied]
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction,
  not-ready, init-stuck, job-failed, drain-blocked, slow-shutdown, unexplained]
unknown:
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for perry-7f8d6c5b49-h3j6k: only a watch, a recording or an audit log with bodies shows each status that it had.'
