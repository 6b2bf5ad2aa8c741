capture:
  pods: 2
  pod_objects: 2
  events: 0
  nodes: 0
  now: '2025-03-01T01:16:50Z'
  now_how: observed
skipped: []
findings:
  crash-loop:shop/Deployment/web:
    severity: info
    cause: exit
    how: observed
    summary: Container c of web-5cd86b96f5-bbbbb restarted 9 times in 19 s, and is not looping now.
    pods: [web-5cd86b96f5-bbbbb]
    nodes: [n1]
    start: '2025-03-01T00:16:31Z'
    end: '2025-03-01T00:16:50Z'
    figures:
      restarts: 9
      restarts_per_hour: 1705.3
      exit_code: 1
      last_run_s: 8.0
      backoff_s: 0.0
      affected_pods: 1
found: []
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, rollout-stalled, create-denied,
  job-failed, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/web: the recording has a gap, in which it may have come and gone.'
  quota-stall: 'Cannot tell for Deployment/web: the recording has a gap, in which it may have come and gone.'
  rollout-availability: 'Cannot tell for Deployment/web: the recording has a gap, in which it may have come and gone.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for web-5cd86b96f5-bbbbb and 1 more: the recording has a gap, in which it may have come and gone.'
  slow-shutdown: 'Cannot tell for web-5cd86b96f5-bbbbb and 1 more: the recording has a gap, in which it may have come and gone.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for web-5cd86b96f5-bbbbb and 1 more: the recording has a gap, in which it may have come and gone.'
