capture:
  pods: 1
  pod_objects: 0
  events: 2
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unschedulable:/Pod/(unnamed):
    severity: warning
    cause: volume
    how: inferred
    summary: '(unnamed) found no node for 11 min. 3 nodes ruled out: pod has unbound immediate PersistentVolumeClaims.'
    pods: [(unnamed)]
    figures:
      affected_pods: 1
      pending_s: 660.0
      nodes: 3
      nodes_lost: 0
      nodes_affinity: 0
      nodes_volume: 3
      nodes_resources: 0
      nodes_ports: 0
      nodes_taint: 0
found: [unschedulable]
clear: [unexplained]
unknown:
  churn: 'Cannot tell for Pod/(unnamed): only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for (unnamed): the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Pod/(unnamed): refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Pod/(unnamed): the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for (unnamed): the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for (unnamed): the data does not show its state.'
  probe-kill: 'Cannot tell for (unnamed): the data does not show its state.'
  image-pull: 'Cannot tell for (unnamed): the data does not show its state.'
  start-blocked: 'Cannot tell for (unnamed): the data does not show its state.'
  eviction: 'Cannot tell for (unnamed): the data does not show its state.'
  not-ready: 'Cannot tell for (unnamed): the data does not show its state.'
  init-stuck: 'Cannot tell for (unnamed): the data does not show its state.'
  rollout-stalled: 'Cannot tell for Pod/(unnamed): only its own object''s status would show that.'
  create-denied: 'Cannot tell for Pod/(unnamed): refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Pod/(unnamed): a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for (unnamed): the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for (unnamed): only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for (unnamed): only a watch, a recording or an audit log with bodies shows each status that it had.'
