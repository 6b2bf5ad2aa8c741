capture:
  pods: 1
  pod_objects: 0
  events: 5
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unexplained:default/demo-small-cluster:
    severity: info
    cause: warning
    how: observed
    summary: 'The warning Unhealthy came 13 times in 3 min 50 s, and goes on. It says: Readiness probe failed: HTTP probe failed with statuscode: 503. This does not
      count yet: its warnings may have stopped.'
    pods: [demo-small-cluster-1]
    nodes: [ip-10-8-6-72.eu-west-3.compute.internal]
    figures:
      affected: 1
      lasted_s: 230.0
found: []
clear: []
unknown:
  churn: 'Cannot tell for demo-small-cluster: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for demo-small-cluster-1: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for demo-small-cluster: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for demo-small-cluster: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for demo-small-cluster-1: the data does not show its phase.'
  node-lost: 'Cannot tell for Node/ip-10-8-6-72.eu-west-3.compute.internal: its object was not read.'
  crash-loop: 'Cannot tell for demo-small-cluster-1: the data does not show its state.'
  probe-kill: 'Cannot tell for demo-small-cluster-1: the data does not show its state.'
  image-pull: 'Cannot tell for demo-small-cluster-1: the data does not show its state.'
  unschedulable: 'Cannot tell for demo-small-cluster-1: the data does not show its state.'
  start-blocked: 'Cannot tell for demo-small-cluster-1: the data does not show its state.'
  eviction: 'Cannot tell for demo-small-cluster-1: the data does not show its state.'
  not-ready: 'Cannot tell for demo-small-cluster-1: its readiness probe has failed, and the data does not show its state.'
  init-stuck: 'Cannot tell for demo-small-cluster-1: the data does not show its state.'
  rollout-stalled: 'Cannot tell for demo-small-cluster: only its own object''s status would show that.'
  create-denied: 'Cannot tell for demo-small-cluster: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for demo-small-cluster: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for demo-small-cluster-1: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for demo-small-cluster-1: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for demo-small-cluster-1: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for demo-small-cluster-1: its warnings may have stopped.'
