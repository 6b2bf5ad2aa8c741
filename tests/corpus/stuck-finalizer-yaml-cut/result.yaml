capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: '2023-04-12T03:12:21Z'
  now_how: inferred
skipped: []
findings: {}
found: []
clear: [rollout-stalled, drain-blocked, slow-shutdown]
unknown:
  churn: 'Cannot tell for Job/load-51204-20230411-1: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for load-51204-20230411-1-w9kd4: events do not say whether a deleted pod is still there.'
  quota-stall: 'Cannot tell for Job/load-51204-20230411-1: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Job/load-51204-20230411-1: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for load-51204-20230411-1-w9kd4: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for load-51204-20230411-1-w9kd4: the data does not show its state.'
  probe-kill: 'Cannot tell for load-51204-20230411-1-w9kd4: the data does not show its state.'
  image-pull: 'Cannot tell for load-51204-20230411-1-w9kd4: the data does not show its state.'
  unschedulable: 'Cannot tell for load-51204-20230411-1-w9kd4: the data does not show its state.'
  start-blocked: 'Cannot tell for load-51204-20230411-1-w9kd4: the data does not show its state.'
  eviction: 'Cannot tell for load-51204-20230411-1-w9kd4: the data does not show its state.'
  not-ready: 'Cannot tell for load-51204-20230411-1-w9kd4: the data does not show its state.'
  init-stuck: 'Cannot tell for load-51204-20230411-1-w9kd4: the data does not show its state.'
  create-denied: 'Cannot tell for Job/load-51204-20230411-1: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Job/load-51204-20230411-1: it has neither a pod nor an end.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for load-51204-20230411-1-w9kd4: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for load-51204-20230411-1-w9kd4: the data does not show its state.'
