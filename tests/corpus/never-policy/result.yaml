capture:
  pods: 6
  pod_objects: 6
  events: 10
  nodes: 1
  now: '2025-03-01T14:00:00Z'
  now_how: inferred
skipped: []
findings:
  not-ready:shop/RayCluster/ray:
    severity: error
    cause: probe
    how: observed
    summary: ray-head-x7k2p ran without being Ready for 2 h.
    pods: [ray-head-x7k2p]
    nodes: [node-a]
    start: '2025-03-01T12:00:00Z'
    end: '2025-03-01T14:00:00Z'
    figures:
      affected_pods: 1
      unready_s: 7200.0
found: [not-ready]
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction,
  init-stuck, rollout-stalled, create-denied, job-failed, drain-blocked, slow-shutdown, unexplained]
unknown:
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for bg0 and 5 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
