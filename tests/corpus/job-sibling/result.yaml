capture:
  pods: 5
  pod_objects: 5
  events: 10
  nodes: 1
  now: '2025-03-01T12:10:00Z'
  now_how: inferred
skipped: []
findings:
  job-failed:shop/Job/backup-db1:
    severity: warning
    cause: backoff-limit
    how: observed
    summary: Job backup-db1 failed at its back-off limit, leaving 7 failed pods.
    start: '2025-03-01T12:01:40Z'
    end: '2025-03-01T12:01:40Z'
    figures:
      failed_runs: 1
      failed_pods: 7
found: [job-failed]
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction,
  not-ready, init-stuck, rollout-stalled, create-denied, drain-blocked, slow-shutdown, unexplained]
unknown:
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for bg0 and 4 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
