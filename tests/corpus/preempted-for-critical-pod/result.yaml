capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: '2026-03-03T08:12:40Z'
  now_how: inferred
skipped: []
findings:
  eviction:search/Pod/indexer:
    severity: warning
    cause: preemption
    how: inferred
    summary: 1 pod preempted.
    pods: [indexer]
    figures:
      evicted_pods: 1
      pressure: 0
      preemption: 1
      taint: 0
found: [eviction]
clear: [rollout-availability, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, rollout-stalled, create-denied, drain-blocked,
  unexplained]
unknown:
  churn: 'Cannot tell for Pod/indexer: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for indexer: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Pod/indexer: refusals show in events, and no list of events was read.'
  stale-status: 'Cannot tell for indexer: it has finished, and the data does not show its containers.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  job-failed: 'Cannot tell for Pod/indexer: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for indexer: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for indexer: only a watch, a recording or an audit log with bodies shows each status that it had.'
