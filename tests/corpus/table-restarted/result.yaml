capture:
  pods: 2
  pod_objects: 2
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  crash-loop:shop/Deployment/web:
    severity: info
    cause: unknown
    how: inferred
    summary: 'web-7d9c8b6f5d-x7k2p has restarted once in 5 d. This does not count yet: it is too early to tell. The data does not show why.'
    pods: [web-7d9c8b6f5d-x7k2p]
    figures:
      restarts: 1
      restarts_per_hour: 0.0
      affected_pods: 1
found: []
clear: [stuck-terminating, stale-status, image-pull, unschedulable, start-blocked, init-stuck]
unknown:
  churn: 'Cannot tell for Deployment/web: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/web: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/web: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for web-7d9c8b6f5d-x7k2p: it is too early to tell.'
  probe-kill: 'Cannot tell for web-7d9c8b6f5d-x7k2p: it has restarted, and only its own events would show whether a probe did that.'
  eviction: 'Cannot tell for web-7d9c8b6f5d-b4n8q and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for web-7d9c8b6f5d-x7k2p: it is not Ready yet, and may still be starting.'
  rollout-stalled: 'Cannot tell for Deployment/web: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/web: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/web: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for web-7d9c8b6f5d-b4n8q and 1 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for web-7d9c8b6f5d-b4n8q and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for web-7d9c8b6f5d-b4n8q and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for web-7d9c8b6f5d-x7k2p: it is too early to tell.'
