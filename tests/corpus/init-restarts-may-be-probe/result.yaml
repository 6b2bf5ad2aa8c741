capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  crash-loop:/Deployment/relay:
    severity: error
    cause: unknown
    how: inferred
    summary: An init container of relay-6d5c7b9f48-b7kq2 has restarted 30 times in 3 h. The data does not show why.
    pods: [relay-6d5c7b9f48-b7kq2]
    figures:
      restarts: 30
      restarts_per_hour: 10.0
      affected_pods: 1
found: [crash-loop]
clear: [stuck-terminating, unschedulable, not-ready, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/relay: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/relay: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/relay: only a watch or a list of events would show an earlier rollout, and there is neither.'
  stale-status: 'Cannot tell for relay-6d5c7b9f48-b7kq2: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  probe-kill: 'Cannot tell for relay-6d5c7b9f48-b7kq2: it has restarted, and only its own events would show whether a probe did that.'
  image-pull: 'Cannot tell for relay-6d5c7b9f48-b7kq2: it is being created, and the data does not show what it waits for.'
  start-blocked: 'Cannot tell for relay-6d5c7b9f48-b7kq2: it is being created, and the data does not show what it waits for.'
  eviction: 'Cannot tell for relay-6d5c7b9f48-b7kq2: only a list of events or a watch would show what came before, and there is neither.'
  init-stuck: 'Cannot tell for relay-6d5c7b9f48-b7kq2: its STATUS does not tell a running init container from a pod that cannot be set up.'
  rollout-stalled: 'Cannot tell for Deployment/relay: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/relay: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/relay: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for relay-6d5c7b9f48-b7kq2: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for relay-6d5c7b9f48-b7kq2: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for relay-6d5c7b9f48-b7kq2: only a watch, a recording or an audit log with bodies shows each status that it had.'
