capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  stale-status:/Pod/cider:
    severity: warning
    cause: kubelet
    how: observed
    summary: cider was Failed (Evicted), yet its container was reported running, for 17 s.
    pods: [cider]
    figures:
      containers: 1
      stale_s: 17.0
  eviction:/Pod/cider:
    severity: warning
    cause: pressure
    how: inferred
    summary: 1 pod evicted by the kubelet.
    pods: [cider]
    figures:
      evicted_pods: 1
      pressure: 1
      preemption: 0
      taint: 0
found: [stale-status, eviction]
clear: [stuck-terminating, rollout-availability, crash-loop, image-pull, unschedulable, start-blocked, not-ready, init-stuck, rollout-stalled, create-denied, slow-shutdown,
  unexplained]
unknown:
  churn: 'Cannot tell for Pod/cider: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Pod/cider: refusals show in events, and no list of events was read.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  probe-kill: 'Cannot tell for cider: it has restarted, and only its own events would show whether a probe did that.'
  job-failed: 'Cannot tell for Pod/cider: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for cider: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for cider: only a watch, a recording or an audit log with bodies shows each status that it had.'
