capture:
  pods: 3
  pod_objects: 3
  events: 0
  nodes: 2
  now: null
  now_how: assumed
skipped: []
findings:
  unexplained:shop/Deployment/web:
    severity: info
    cause: unready
    how: inferred
    summary: 'web-7d9c8b6f5d-c5m9r stayed unready, at an age of 8 s, shown as Running. This does not count yet: it is too early to tell.'
    pods: [web-7d9c8b6f5d-c5m9r]
    nodes: [node-b]
    figures:
      affected: 1
found: []
clear: [stuck-terminating, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck]
unknown:
  churn: 'Cannot tell for Deployment/web: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/web: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/web: only a watch or a list of events would show an earlier rollout, and there is neither.'
  eviction: 'Cannot tell for web-7d9c8b6f5d-b4n8q and 2 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for web-7d9c8b6f5d-c5m9r: it is not Ready yet, and may still be starting.'
  rollout-stalled: 'Cannot tell for Deployment/web: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/web: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/web: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for web-7d9c8b6f5d-x7k2p: it is too early to tell.'
  slow-shutdown: 'Cannot tell for web-7d9c8b6f5d-b4n8q and 2 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for web-7d9c8b6f5d-b4n8q and 2 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for web-7d9c8b6f5d-c5m9r: it is too early to tell.'
