capture:
  pods: 2
  pod_objects: 2
  events: 5
  nodes: 1
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  eviction:orchard/Deployment/cider:
    severity: warning
    cause: pressure
    how: observed
    summary: '1 pod evicted by the kubelet on plum-1 (ephemeral-storage). The node was low on resource: ephemeral-storage. Threshold quantity: 1Gi, available: 800Mi.'
    pods: [cider-6d5f7c9b84-k2x7p]
    nodes: [plum-1]
    start: '2026-03-04T11:54:58Z'
    end: '2026-03-04T11:54:58Z'
    figures:
      evicted_pods: 1
      nodes: 1
      pressure: 1
      preemption: 0
      taint: 0
found: [eviction]
clear: [stuck-terminating, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/cider: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/cider: only a watch or a list of events would show an earlier rollout, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/cider: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
