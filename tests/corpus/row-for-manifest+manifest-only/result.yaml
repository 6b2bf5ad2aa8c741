capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: '1970-01-01T00:00:00Z'
  now_how: observed
skipped: []
findings:
  crash-loop:depot/Deployment/sorter:
    severity: error
    cause: oom
    how: inferred
    summary: Container app of sorter-5d8f7c6b94-m9q2z has restarted 5 times in 6 min. It runs out of memory (limit 64Mi).
    pods: [sorter-5d8f7c6b94-m9q2z]
    end: '1970-01-01T00:00:00Z'
    figures:
      restarts: 5
      restarts_per_hour: 50.0
      affected_pods: 1
found: [crash-loop]
clear: [stuck-terminating, stale-status, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/sorter: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/sorter: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/sorter: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: an evicted pod may print with that STATUS.'
  rollout-stalled: 'Cannot tell for Deployment/sorter: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/sorter: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/sorter: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: only a watch, a recording or an audit log with bodies shows each status that it had.'
