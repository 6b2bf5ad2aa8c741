capture:
  pods: 9
  pod_objects: 9
  events: 1
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unschedulable:/svclb-mesh-gateway:
    severity: error
    cause: ports
    how: inferred
    summary: svclb-mesh-gateway-k8d2f found no node for 2 min 59 s. 1 node didn't have free ports for the requested pod ports.
    pods: [svclb-mesh-gateway-k8d2f]
    figures:
      affected_pods: 1
      pending_s: 179.0
      nodes: 1
      nodes_lost: 0
      nodes_affinity: 0
      nodes_volume: 0
      nodes_resources: 0
      nodes_ports: 1
      nodes_taint: 0
found: [unschedulable]
clear: [stale-status, image-pull, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/charts and 7 more: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for mesh-init-crd-10-5tq9j and 1 more: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Deployment/charts and 7 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/charts and 7 more: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for mesh-metrics-67c5d9f8b6-b9w4s and 1 more: it has restarted often, and the data does not say when it last did.'
  probe-kill: 'Cannot tell for mesh-metrics-67c5d9f8b6-b9w4s and 1 more: it has restarted, and only its own events would show whether a probe did that.'
  eviction: 'Cannot tell for charts-5d7c8b96f4-hq2vn and 6 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for charts-5d7c8b96f4-hq2vn and 5 more: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/charts and 7 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/charts and 7 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/charts and 7 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for charts-5d7c8b96f4-hq2vn and 6 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for charts-5d7c8b96f4-hq2vn and 8 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for charts-5d7c8b96f4-hq2vn and 8 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
