capture:
  pods: 1
  pod_objects: 0
  events: 2
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unexplained:lab/Pod/trainer:
    severity: warning
    cause: rejected
    how: inferred
    summary: 'The kubelet refused trainer (UnexpectedAdmissionError), and no working pod is seen to take over. It says: Allocate failed due to no healthy devices
      present, which is unexpected.'
    pods: [trainer]
    nodes: [accel-2]
    figures:
      affected: 1
      lasted_s: 0.0
found: [unexplained]
clear: [rollout-stalled, create-denied, drain-blocked]
unknown:
  churn: 'Cannot tell for Pod/trainer: it is too early to tell.'
  stuck-terminating: 'Cannot tell for trainer: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Pod/trainer: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Pod/trainer: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for trainer: it has finished, and the data does not show its containers.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for trainer: the data does not show its state.'
  probe-kill: 'Cannot tell for trainer: the data does not show its state.'
  image-pull: 'Cannot tell for trainer: the data does not show its state.'
  unschedulable: 'Cannot tell for trainer: the data does not show its state.'
  start-blocked: 'Cannot tell for trainer: the data does not show its state.'
  eviction: 'Cannot tell for trainer: the data does not show its state.'
  not-ready: 'Cannot tell for trainer: the data does not show its state.'
  init-stuck: 'Cannot tell for trainer: the data does not show its state.'
  job-failed: 'Cannot tell for Pod/trainer: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for trainer: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for trainer: only a watch, a recording or an audit log with bodies shows each status that it had.'
