capture:
  pods: 1
  pod_objects: 0
  events: 6
  nodes: 0
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  unschedulable:orchard/Deployment/cider:
    severity: info
    cause: resources
    how: inferred
    summary: 'cider-6d5f7c9b84-k2x7p found no node for 40 min. Insufficient cpu on 3 nodes. This does not count yet: the data does not show its state.'
    pods: [cider-6d5f7c9b84-k2x7p]
    start: '2026-03-04T11:20:00Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      affected_pods: 1
      pending_s: 2400.0
      nodes: 3
      nodes_lost: 0
      nodes_affinity: 0
      nodes_volume: 0
      nodes_resources: 3
      nodes_ports: 0
      nodes_taint: 0
found: []
clear: [churn, quota-stall, create-denied, job-failed, slow-shutdown]
unknown:
  stuck-terminating: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show whether it is being deleted.'
  rollout-availability: 'Cannot tell for Deployment/cider: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  probe-kill: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  image-pull: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  unschedulable: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  start-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  eviction: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  not-ready: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  init-stuck: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  drain-blocked: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for cider-6d5f7c9b84-k2x7p: the data does not show its state.'
