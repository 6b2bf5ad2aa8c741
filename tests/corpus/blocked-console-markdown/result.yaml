capture:
  pods: 1
  pod_objects: 0
  events: 3
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  start-blocked:watchtower/pager-pager-main:
    severity: warning
    cause: mount
    how: inferred
    summary: 'pager-pager-main-0 could not start for 3 min: a volume cannot be mounted. MountVolume.SetUp failed for volume "config-volume" : secrets "pager-pager-main"
      not found.'
    pods: [pager-pager-main-0]
    nodes: [okdlab-1]
    figures:
      affected_pods: 1
      blocked_s: 180.0
      errors: 10
found: [start-blocked]
clear: [unexplained]
unknown:
  churn: 'Cannot tell for pager-pager-main: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for pager-pager-main-0: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for pager-pager-main: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for pager-pager-main: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for pager-pager-main-0: the data does not show its phase.'
  node-lost: 'Cannot tell for Node/okdlab-1: its object was not read.'
  crash-loop: 'Cannot tell for pager-pager-main-0: the data does not show its state.'
  probe-kill: 'Cannot tell for pager-pager-main-0: the data does not show its state.'
  image-pull: 'Cannot tell for pager-pager-main-0: the data does not show its state.'
  unschedulable: 'Cannot tell for pager-pager-main-0: the data does not show its state.'
  eviction: 'Cannot tell for pager-pager-main-0: the data does not show its state.'
  not-ready: 'Cannot tell for pager-pager-main-0: the data does not show its state.'
  init-stuck: 'Cannot tell for pager-pager-main-0: the data does not show its state.'
  rollout-stalled: 'Cannot tell for pager-pager-main: only its own object''s status would show that.'
  create-denied: 'Cannot tell for pager-pager-main: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for pager-pager-main: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for pager-pager-main-0: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for pager-pager-main-0: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for pager-pager-main-0: only a watch, a recording or an audit log with bodies shows each status that it had.'
