capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  crash-loop:/Deployment/basket:
    severity: error
    cause: unknown
    how: inferred
    summary: Container basket of (unnamed) has restarted 9 times. The data does not show why.
    pods: [(unnamed)]
    figures:
      restarts: 9
      affected_pods: 1
found: [crash-loop]
clear: [stuck-terminating, stale-status, image-pull, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/basket: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/basket: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/basket: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  probe-kill: 'Cannot tell for (unnamed): it has restarted, and only its own events would show whether a probe did that.'
  eviction: 'Cannot tell for (unnamed): only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for (unnamed): the data does not show its state.'
  rollout-stalled: 'Cannot tell for Deployment/basket: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/basket: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/basket: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for (unnamed): the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for (unnamed): only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for (unnamed): only a watch, a recording or an audit log with bodies shows each status that it had.'
