capture:
  pods: 8
  pod_objects: 8
  events: 10
  nodes: 1
  now: '2025-03-01T12:10:00Z'
  now_how: inferred
skipped: []
findings:
  unexplained:shop/StatefulSet/db:
    severity: info
    cause: unready
    how: observed
    summary: 'db-0 stayed unready for 10 s, shown as Running. This does not count yet: it is too early to tell.'
    pods: [db-0]
    nodes: [node-a]
    start: '2025-03-01T12:09:50Z'
    end: '2025-03-01T12:10:00Z'
    figures:
      affected: 1
      lasted_s: 10.0
found: []
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction,
  init-stuck, rollout-stalled, create-denied, job-failed, drain-blocked, slow-shutdown]
unknown:
  not-ready: 'Cannot tell for db-0: it is too early to tell.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for bg0 and 7 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for db-0: it is too early to tell.'
