capture:
  pods: 1
  pod_objects: 1
  events: 6
  nodes: 0
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  crash-loop:orchard/Deployment/cider:
    severity: error
    cause: start-error
    how: observed
    summary: Container app of cider-6d5f7c9b84-k2x7p has restarted 6 times in 6 min 12 s. Its command is not in the image, so it has no log.
    pods: [cider-6d5f7c9b84-k2x7p]
    nodes: [plum-1]
    start: '2026-03-04T11:54:00Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      restarts: 6
      restarts_per_hour: 58.1
      exit_code: 128
      affected_pods: 1
found: [crash-loop]
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, probe-kill, image-pull, unschedulable, start-blocked, eviction, not-ready, init-stuck,
  create-denied, job-failed, slow-shutdown, unexplained]
unknown:
  node-lost: 'Cannot tell for Node/plum-1: its object was not read.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a watch, a recording or an audit log with bodies shows each status that it had.'
