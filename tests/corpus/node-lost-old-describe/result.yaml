capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 1
  now: null
  now_how: inferred
skipped: []
findings:
  node-lost:/Node/demo-pool-group-hbtr:
    severity: error
    cause: unreachable
    how: observed
    summary: 'demo-pool-group-hbtr has been unreachable. It still lists 1 pod as Running: its last report, not a live state.'
    pods: [status-board-2093817465-x4kq7]
    nodes: [demo-pool-group-hbtr]
    figures:
      pods_shown_running: 1
found: [node-lost]
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/status-board: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/status-board: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/status-board: only a watch or a list of events would show an earlier rollout, and there is neither.'
  eviction: 'Cannot tell for status-board-2093817465-x4kq7: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for status-board-2093817465-x4kq7: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/status-board: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/status-board: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/status-board: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for status-board-2093817465-x4kq7: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for status-board-2093817465-x4kq7: only a watch, a recording or an audit log with bodies shows each status that it had.'
