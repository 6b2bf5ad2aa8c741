capture:
  pods: 3
  pod_objects: 3
  events: 1
  nodes: 2
  now: null
  now_how: assumed
skipped: []
findings: {}
found: []
clear: [stuck-terminating, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for StatefulSet/journal: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for StatefulSet/journal: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for StatefulSet/journal: some of its pods were replaced, and only a watch shows the readiness of pods that are gone.'
  eviction: 'Cannot tell for journal-0 and 2 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for journal-0 and 1 more: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for StatefulSet/journal: only its own object''s status would show that.'
  create-denied: 'Cannot tell for StatefulSet/journal: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for StatefulSet/journal: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for journal-0 and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for journal-0 and 2 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
