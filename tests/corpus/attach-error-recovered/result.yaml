capture:
  pods: 1
  pod_objects: 0
  events: 5
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  start-blocked:/Pod/(unnamed):
    severity: info
    cause: attach
    how: inferred
    summary: '(unnamed) had attach errors. Multi-Attach error for volume "pvc-0d3c52e1-7a44-4c19-b6f2-91e8a7d0c355" Volume is already exclusively attached to one
      node and can''t be attached to another. This does not count yet: the data does not show its state.'
    pods: [(unnamed)]
    nodes: [192.0.2.14]
    figures:
      affected_pods: 1
      blocked_s: 0.0
      errors: 1
found: []
clear: []
unknown:
  churn: 'Cannot tell for Pod/(unnamed): only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for (unnamed): the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Pod/(unnamed): refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Pod/(unnamed): the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for (unnamed): the data does not show its phase.'
  node-lost: 'Cannot tell for Node/192.0.2.14: its object was not read.'
  crash-loop: 'Cannot tell for (unnamed): the data does not show its state.'
  probe-kill: 'Cannot tell for (unnamed): the data does not show its state.'
  image-pull: 'Cannot tell for (unnamed): the data does not show its state.'
  unschedulable: 'Cannot tell for (unnamed): the data does not show its state.'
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
  unexplained: 'Cannot tell for (unnamed): the data does not show its state.'
