capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: '2021-01-01T10:02:02Z'
  now_how: inferred
skipped: []
findings:
  crash-loop:orchard/Deployment/cider:
    severity: error
    cause: oom
    how: inferred
    summary: Container app of cider-6d5f7c9b84-k2x7p has restarted 9 times in 61 d 2 h. It runs out of memory.
    pods: [cider-6d5f7c9b84-k2x7p]
    start: '2020-11-01T08:00:00Z'
    end: '2021-01-01T10:02:02Z'
    figures:
      restarts: 9
      restarts_per_hour: 0.0
      exit_code: 137
      last_run_s: 120.0
      backoff_s: 3000.0
      affected_pods: 1
found: [crash-loop]
clear: [stuck-terminating, stale-status, image-pull, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/cider: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/cider: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  probe-kill: 'Cannot tell for cider-6d5f7c9b84-k2x7p: it has restarted, and only its own events would show whether a probe did that.'
  eviction: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/cider: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a watch, a recording or an audit log with bodies shows each status that it had.'
