capture:
  pods: 5
  pod_objects: 5
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  image-pull:addon-catalogs/partner-index:
    severity: error
    cause: unknown
    how: inferred
    summary: 'partner-index-t6wqz cannot pull the image: the data does not show why. It has gone on for 40 min.'
    pods: [partner-index-t6wqz]
    figures:
      affected_pods: 1
      failing_s: 2400.0
  image-pull:addon-catalogs/public-index:
    severity: error
    cause: unknown
    how: inferred
    summary: 'public-index-h4ncv cannot pull the image: the data does not show why. It has gone on for 40 min.'
    pods: [public-index-h4ncv]
    figures:
      affected_pods: 1
      failing_s: 2400.0
  image-pull:addon-catalogs/vendor-index:
    severity: error
    cause: unknown
    how: inferred
    summary: 'vendor-index-g8pfd cannot pull the image: the data does not show why. It has gone on for 40 min.'
    pods: [vendor-index-g8pfd]
    figures:
      affected_pods: 1
      failing_s: 2400.0
  image-pull:addon-catalogs/vendor-store:
    severity: error
    cause: unknown
    how: inferred
    summary: 'vendor-store-b9jsl cannot pull the image: the data does not show why. It has gone on for 40 min.'
    pods: [vendor-store-b9jsl]
    figures:
      affected_pods: 1
      failing_s: 2400.0
found: [image-pull]
clear: [stuck-terminating, crash-loop, probe-kill, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/catalog-manager and 4 more: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/catalog-manager and 4 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/catalog-manager and 4 more: only a watch or a list of events would show an earlier rollout, and there is neither.'
  stale-status: 'Cannot tell for partner-index-t6wqz and 3 more: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for catalog-manager-7d6c98b5f4-x2rkm and 4 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for catalog-manager-7d6c98b5f4-x2rkm: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/catalog-manager and 4 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/catalog-manager and 4 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/catalog-manager and 4 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for catalog-manager-7d6c98b5f4-x2rkm and 4 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for catalog-manager-7d6c98b5f4-x2rkm and 4 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for catalog-manager-7d6c98b5f4-x2rkm and 4 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
