capture:
  pods: 1
  pod_objects: 0
  events: 3
  nodes: 0
  now: null
  now_how: assumed
skipped: ['is wrapped, and how to join the lines had to be guessed']
findings:
  churn:/Deployment/certsync:
    severity: warning
    cause: rollouts
    how: inferred
    summary: Its ReplicaSets were scaled 681 times in 27 h 57 min, once every 2 min 28 s. That counts events; the pods are not named.
    figures:
      mean_gap_s: 147.8
      scalings: 681
found: [churn]
clear: []
unknown:
  stuck-terminating: 'Cannot tell for certsync-b7c94d6f-m8tzq: events do not say whether a deleted pod is still there.'
  quota-stall: 'Cannot tell for Deployment/certsync: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/certsync: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for certsync-b7c94d6f-m8tzq: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for certsync-b7c94d6f-m8tzq: the data does not show its state.'
  probe-kill: 'Cannot tell for certsync-b7c94d6f-m8tzq: the data does not show its state.'
  image-pull: 'Cannot tell for certsync-b7c94d6f-m8tzq: the data does not show its state.'
  unschedulable: 'Cannot tell for certsync-b7c94d6f-m8tzq: the data does not show its state.'
  start-blocked: 'Cannot tell for certsync-b7c94d6f-m8tzq: the data does not show its state.'
  eviction: 'Cannot tell for certsync-b7c94d6f-m8tzq: the data does not show its state.'
  not-ready: 'Cannot tell for certsync-b7c94d6f-m8tzq: the data does not show its state.'
  init-stuck: 'Cannot tell for certsync-b7c94d6f-m8tzq: the data does not show its state.'
  rollout-stalled: 'Cannot tell for Deployment/certsync: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/certsync: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/certsync: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for certsync-b7c94d6f-m8tzq: 1 part of the input could not be read.'
  slow-shutdown: 'Cannot tell for certsync-b7c94d6f-m8tzq: only a watch shows how a deleted pod''s containers ended.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for certsync-b7c94d6f-m8tzq: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for certsync-b7c94d6f-m8tzq: 1 part of the input could not be read.'
