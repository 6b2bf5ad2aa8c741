capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  crash-loop:/db:
    severity: warning
    cause: unknown
    how: inferred
    summary: db-0 has restarted 9 times in 21 min. The data does not show why.
    pods: [db-0]
    figures:
      restarts: 9
      restarts_per_hour: 25.7
      affected_pods: 1
found: [crash-loop]
clear: [churn, stuck-terminating, rollout-availability, stale-status, image-pull, unschedulable, start-blocked, eviction, not-ready, init-stuck, slow-shutdown, unexplained]
unknown:
  quota-stall: 'Cannot tell for db: refusals show in events, and no list of events was read.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  probe-kill: 'Cannot tell for db-0: it has restarted, and only its own events would show whether a probe did that.'
  rollout-stalled: 'Cannot tell for db: only its own object''s status would show that.'
  create-denied: 'Cannot tell for db: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for db: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for db-0: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for db-0: only a watch, a recording or an audit log with bodies shows each status that it had.'
