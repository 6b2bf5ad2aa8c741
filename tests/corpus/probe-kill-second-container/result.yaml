capture:
  pods: 1
  pod_objects: 1
  events: 6
  nodes: 0
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  probe-kill:orchard/Deployment/cider:
    severity: error
    cause: liveness
    how: observed
    summary: The liveness probe killed container proxy 6 times.
    pods: [cider-6d5f7c9b84-k2x7p]
    nodes: [plum-1]
    start: '2026-03-04T11:45:40Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      kills: 6
  crash-loop:orchard/Deployment/cider:
    severity: error
    cause: probe
    caused_by: probe-kill:orchard/Deployment/cider
    how: observed
    summary: Container proxy of cider-6d5f7c9b84-k2x7p has restarted 6 times in 15 min. A failing probe kills it.
    pods: [cider-6d5f7c9b84-k2x7p]
    nodes: [plum-1]
    start: '2026-03-04T11:45:05Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      restarts: 6
      restarts_per_hour: 24.1
      exit_code: 137
      last_run_s: 60.0
      backoff_s: 475.0
      affected_pods: 1
found: [crash-loop, probe-kill]
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, image-pull, unschedulable, start-blocked, eviction, not-ready, init-stuck, create-denied,
  job-failed, slow-shutdown, unexplained]
unknown:
  node-lost: 'Cannot tell for Node/plum-1: its object was not read.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a watch, a recording or an audit log with bodies shows each status that it had.'
