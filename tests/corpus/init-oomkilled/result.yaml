capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  crash-loop:/Deployment/importer:
    severity: error
    cause: oom
    how: inferred
    summary: An init container of importer-6b7c9d5f48-k2w8n has restarted 4 times in 3 min. It runs out of memory.
    pods: [importer-6b7c9d5f48-k2w8n]
    figures:
      restarts: 4
      restarts_per_hour: 80.0
      affected_pods: 1
found: [crash-loop]
clear: [stuck-terminating, unschedulable, not-ready, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/importer: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/importer: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/importer: only a watch or a list of events would show an earlier rollout, and there is neither.'
  stale-status: 'Cannot tell for importer-6b7c9d5f48-k2w8n: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  probe-kill: 'Cannot tell for importer-6b7c9d5f48-k2w8n: it has restarted, and only its own events would show whether a probe did that.'
  image-pull: 'Cannot tell for importer-6b7c9d5f48-k2w8n: it is being created, and the data does not show what it waits for.'
  start-blocked: 'Cannot tell for importer-6b7c9d5f48-k2w8n: it is being created, and the data does not show what it waits for.'
  eviction: 'Cannot tell for importer-6b7c9d5f48-k2w8n: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/importer: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/importer: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/importer: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for importer-6b7c9d5f48-k2w8n: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for importer-6b7c9d5f48-k2w8n: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for importer-6b7c9d5f48-k2w8n: only a watch, a recording or an audit log with bodies shows each status that it had.'
