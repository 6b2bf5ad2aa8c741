capture:
  pods: 8
  pod_objects: 7
  events: 11
  nodes: 1
  now: '2025-03-01T12:10:00Z'
  now_how: inferred
skipped: []
findings:
  slow-shutdown:shop/Deployment/web:
    severity: warning
    cause: hook
    how: inferred
    summary: The preStop hook failed in web-7d9c8b6f5d-zzzzz.
    pods: [web-7d9c8b6f5d-zzzzz]
    start: '2025-03-01T12:00:00Z'
    end: '2025-03-01T12:00:00Z'
    figures:
      failed_hooks: 1
  unexplained:shop/Deployment/web:
    severity: warning
    cause: status
    how: observed
    summary: 'web-7d9c8b6f5d-b4n8q shows FooBarError, which is not one of Kubernetes'' usual words. It says: boom.'
    pods: [web-7d9c8b6f5d-b4n8q]
    nodes: [node-a]
    start: '2025-03-01T09:30:00Z'
    end: '2025-03-01T12:10:00Z'
    figures:
      affected: 1
      lasted_s: 9600.0
found: [slow-shutdown, unexplained]
clear: [churn, stuck-terminating, quota-stall, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction, not-ready, init-stuck,
  create-denied, job-failed, drain-blocked]
unknown:
  rollout-availability: 'Cannot tell for Deployment/web: some of its pods were replaced, and only a watch shows the readiness of pods that are gone.'
  rollout-stalled: 'Cannot tell for Deployment/web: only its own object''s status would show that.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for web-7d9c8b6f5d-b4n8q and 6 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
