capture:
  pods: 2
  pod_objects: 2
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings: {}
found: []
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, rollout-stalled, drain-blocked]
unknown:
  churn: 'Cannot tell for DaemonSet/resolver: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for DaemonSet/resolver: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for DaemonSet/resolver: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for resolver-7kq2m and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for resolver-7kq2m and 1 more: only its events or a watch would show whether it keeps losing readiness.'
  create-denied: 'Cannot tell for DaemonSet/resolver: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for DaemonSet/resolver: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for resolver-7kq2m and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for resolver-7kq2m and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for DaemonSet/resolver: it counts fewer pods Ready than the pods themselves show.'
