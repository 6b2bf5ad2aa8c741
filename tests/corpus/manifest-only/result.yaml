capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: inferred
skipped: []
findings: {}
found: []
clear: [rollout-stalled, create-denied]
unknown:
  churn: 'Cannot tell for Pod/sorter-5d8f7c6b94-m9q2z: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Pod/sorter-5d8f7c6b94-m9q2z: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Pod/sorter-5d8f7c6b94-m9q2z: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: the data does not show its state.'
  probe-kill: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: the data does not show its state.'
  image-pull: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: the data does not show its state.'
  unschedulable: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: the data does not show its state.'
  start-blocked: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: the data does not show its state.'
  eviction: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: the data does not show its state.'
  not-ready: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: the data does not show its state.'
  init-stuck: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: the data does not show its state.'
  job-failed: 'Cannot tell for Pod/sorter-5d8f7c6b94-m9q2z: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for sorter-5d8f7c6b94-m9q2z: the data does not show its state.'
