capture:
  pods: 1
  pod_objects: 1
  events: 1
  nodes: 0
  now: null
  now_how: inferred
skipped: []
findings:
  probe-kill:edge/Deployment/tunnel:
    severity: error
    cause: liveness
    how: inferred
    summary: 'The last run of container tunnel ended just when its liveness probe would kill it, after 5,150 failures. The probe allows 12 min. Its last failure:
      no route to the control plane.'
    pods: [tunnel-69d7c8b5f4-z8w2r]
    figures:
      failures: 5150
      failure_threshold: 12
      budget_s: 730
  crash-loop:edge/Deployment/tunnel:
    severity: error
    cause: probe
    caused_by: probe-kill:edge/Deployment/tunnel
    how: inferred
    summary: 'Container tunnel of tunnel-69d7c8b5f4-z8w2r has restarted 429 times in 3 d 14 h. A probe probably kills it, having failed 5,150 times. Liveness probe
      failed: no route to the control plane.'
    pods: [tunnel-69d7c8b5f4-z8w2r]
    figures:
      restarts: 429
      restarts_per_hour: 5.0
      exit_code: 137
      last_run_s: 719.0
      backoff_s: 0.0
      affected_pods: 1
found: [crash-loop, probe-kill]
clear: [stuck-terminating, stale-status, image-pull, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/tunnel: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/tunnel: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/tunnel: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for tunnel-69d7c8b5f4-z8w2r: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for tunnel-69d7c8b5f4-z8w2r: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/tunnel: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/tunnel: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/tunnel: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for tunnel-69d7c8b5f4-z8w2r: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for tunnel-69d7c8b5f4-z8w2r: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for tunnel-69d7c8b5f4-z8w2r: only a watch, a recording or an audit log with bodies shows each status that it had.'
