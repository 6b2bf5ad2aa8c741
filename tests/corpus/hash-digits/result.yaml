capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  not-ready:shop/Deployment/web:
    severity: error
    cause: probe
    how: inferred
    summary: web-58967544-x7k2p ran without being Ready, at an age of 40 min.
    pods: [web-58967544-x7k2p]
    figures:
      affected_pods: 1
found: [not-ready]
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/web: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/web: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/web: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for web-58967544-x7k2p: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/web: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/web: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/web: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for web-58967544-x7k2p: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for web-58967544-x7k2p: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for web-58967544-x7k2p: only a watch, a recording or an audit log with bodies shows each status that it had.'
