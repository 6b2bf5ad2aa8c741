capture:
  pods: 2
  pod_objects: 0
  events: 2
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unschedulable:/Deployment/store:
    severity: warning
    cause: volume
    how: inferred
    summary: '2 pods found no node for 4 min. 3 nodes exceed max volume count; 2 nodes had untolerated taint {pool: batch}.'
    pods: [store-6d5c7b9f48-x9bwz, store-6d5c7b9f48-b7kq2]
    figures:
      affected_pods: 2
      pending_s: 240.0
      nodes: 5
      nodes_lost: 0
      nodes_affinity: 0
      nodes_volume: 3
      nodes_resources: 0
      nodes_ports: 0
      nodes_taint: 2
found: [unschedulable]
clear: [churn, quota-stall, create-denied, job-failed, slow-shutdown, unexplained]
unknown:
  stuck-terminating: 'Cannot tell for store-6d5c7b9f48-b7kq2 and 1 more: the data does not show whether it is being deleted.'
  rollout-availability: 'Cannot tell for Deployment/store: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for store-6d5c7b9f48-b7kq2 and 1 more: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for store-6d5c7b9f48-b7kq2 and 1 more: the data does not show its state.'
  probe-kill: 'Cannot tell for store-6d5c7b9f48-b7kq2 and 1 more: the data does not show its state.'
  image-pull: 'Cannot tell for store-6d5c7b9f48-b7kq2 and 1 more: the data does not show its state.'
  start-blocked: 'Cannot tell for store-6d5c7b9f48-b7kq2 and 1 more: the data does not show its state.'
  eviction: 'Cannot tell for store-6d5c7b9f48-b7kq2 and 1 more: the data does not show its state.'
  not-ready: 'Cannot tell for store-6d5c7b9f48-b7kq2 and 1 more: the data does not show its state.'
  init-stuck: 'Cannot tell for store-6d5c7b9f48-b7kq2 and 1 more: the data does not show its state.'
  rollout-stalled: 'Cannot tell for Deployment/store: only its own object''s status would show that.'
  drain-blocked: 'Cannot tell for store-6d5c7b9f48-b7kq2 and 1 more: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for store-6d5c7b9f48-b7kq2 and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
