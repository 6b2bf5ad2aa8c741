capture:
  pods: 2
  pod_objects: 0
  events: 2
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  crash-loop:logs/Pod/(unnamed):
    severity: warning
    cause: unknown
    how: inferred
    summary: (unnamed) is failing. The data does not show why.
    pods: [(unnamed)]
    figures:
      affected_pods: 1
found: [crash-loop]
clear: []
unknown:
  churn: 'Cannot tell for Pod/(unnamed) and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for collector-0: events do not say whether a deleted pod is still there.'
  quota-stall: 'Cannot tell for Pod/(unnamed) and 1 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Pod/(unnamed) and 1 more: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for (unnamed) and 1 more: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  probe-kill: 'Cannot tell for (unnamed) and 1 more: the data does not show its state.'
  image-pull: 'Cannot tell for (unnamed) and 1 more: the data does not show its state.'
  unschedulable: 'Cannot tell for collector-0: it is too early to tell.'
  start-blocked: 'Cannot tell for (unnamed) and 1 more: the data does not show its state.'
  eviction: 'Cannot tell for (unnamed) and 1 more: the data does not show its state.'
  not-ready: 'Cannot tell for (unnamed) and 1 more: the data does not show its state.'
  init-stuck: 'Cannot tell for (unnamed) and 1 more: the data does not show its state.'
  rollout-stalled: 'Cannot tell for Pod/(unnamed) and 1 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Pod/(unnamed) and 1 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Pod/(unnamed) and 1 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for (unnamed): the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for (unnamed): only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for (unnamed) and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for collector-0: the data does not show its state.'
