capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings: {}
found: []
clear: [stuck-terminating, rollout-availability, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, rollout-stalled,
  unexplained]
unknown:
  churn: 'Cannot tell for Job/export: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Job/export: refusals show in events, and no list of events was read.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for export-b7kq2: only a list of events or a watch would show what came before, and there is neither.'
  create-denied: 'Cannot tell for Job/export: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Job/export: one of its containers may have ended, and the data does not show them.'
  drain-blocked: 'Cannot tell for export-b7kq2: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for export-b7kq2: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for export-b7kq2: only a watch, a recording or an audit log with bodies shows each status that it had.'
