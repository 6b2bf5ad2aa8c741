capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  no-endpoints:trade/Service/quotes:
    severity: error
    cause: port
    how: observed
    summary: Its port 7400 leads to a port named grpc-api, which the pods of Deployment/quotes do not have. They declare 7400/TCP.
    figures:
      selected_pods: 1
      ready_pods: 1
found: [no-endpoints]
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, rollout-stalled, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/quotes: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/quotes: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/quotes: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for quotes-6c7d94b5f8-k2v9x: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for quotes-6c7d94b5f8-k2v9x: only its events or a watch would show whether it keeps losing readiness.'
  create-denied: 'Cannot tell for Deployment/quotes: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/quotes: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for quotes-6c7d94b5f8-k2v9x: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for quotes-6c7d94b5f8-k2v9x: only a list of events or a watch would show what came before, and there is neither.'
  invariant: 'Cannot tell for quotes-6c7d94b5f8-k2v9x: only a watch, a recording or an audit log with bodies shows each status that it had.'
