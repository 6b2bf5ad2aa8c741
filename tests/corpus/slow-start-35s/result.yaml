capture:
  pods: 1
  pod_objects: 1
  events: 5
  nodes: 0
  now: '2025-03-01T12:00:35Z'
  now_how: inferred
skipped: []
findings:
  not-ready:shop/Deployment/web:
    severity: info
    cause: probe
    how: inferred
    summary: 'web-7d9c8b6f5d-x7k2p ran without being Ready for 23 s. Readiness probe failed: Get "http://10.0.1.4:8080/ready": dial tcp 10.0.1.4:8080: connect: connection
      refused. This does not count yet: it is not Ready yet, and may still be starting.'
    pods: [web-7d9c8b6f5d-x7k2p]
    nodes: [node-a]
    start: '2025-03-01T12:00:12Z'
    end: '2025-03-01T12:00:35Z'
    figures:
      affected_pods: 1
      unready_s: 23.0
      failures: 5
found: []
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck]
unknown:
  churn: 'Cannot tell for Deployment/web: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/web: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/web: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell for Node/node-a: its object was not read.'
  eviction: 'Cannot tell for web-7d9c8b6f5d-x7k2p: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for web-7d9c8b6f5d-x7k2p: it is not Ready yet, and may still be starting.'
  rollout-stalled: 'Cannot tell for Deployment/web: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/web: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/web: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for web-7d9c8b6f5d-x7k2p: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for web-7d9c8b6f5d-x7k2p: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for web-7d9c8b6f5d-x7k2p: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for web-7d9c8b6f5d-x7k2p: it is too early to tell.'
