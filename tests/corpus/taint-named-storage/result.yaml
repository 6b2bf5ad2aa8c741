capture:
  pods: 1
  pod_objects: 1
  events: 5
  nodes: 0
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  unschedulable:orchard/Deployment/cider:
    severity: error
    cause: taint
    how: observed
    summary: 'cider-6d5f7c9b84-k2x7p found no node for 10 min. 3 nodes had untolerated taint {node-role.kubernetes.io/master: }; 3 nodes had untolerated taint {node.ocs.openshift.io/storage:
      true}.'
    pods: [cider-6d5f7c9b84-k2x7p]
    start: '2026-03-04T11:50:00Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      affected_pods: 1
      pending_s: 600.0
      nodes: 6
      nodes_lost: 0
      nodes_affinity: 0
      nodes_volume: 0
      nodes_resources: 0
      nodes_ports: 0
      nodes_taint: 6
found: [unschedulable]
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, start-blocked, not-ready, init-stuck, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/cider: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/cider: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/cider: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/cider: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/cider: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider-6d5f7c9b84-k2x7p: only a watch, a recording or an audit log with bodies shows each status that it had.'
