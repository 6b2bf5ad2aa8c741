capture:
  pods: 2
  pod_objects: 0
  events: 4
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  image-pull:/Deployment/yyy-yyy-audit:
    severity: warning
    cause: network
    how: inferred
    summary: 'yyy-yyy-audit-74d6c8b9f7-t5qzn cannot pull the image localhost:5111/docker.io/yyycorp/yyy-db-waiter:1.0.4: the registry speaks plain HTTP, and the runtime
      wants HTTPS. The error: failed to do request: Head "https://localhost:5111/v2/docker.io/yyycorp/yyy-db-waiter/manifests/1.0.4": http: server gave HTTP response
      to HTTPS client.'
    pods: [yyy-yyy-audit-74d6c8b9f7-t5qzn]
    figures:
      affected_pods: 1
      failing_s: 0.0
      attempts: 1
  image-pull:/Deployment/yyy-yyy-cache:
    severity: warning
    cause: network
    how: inferred
    summary: 'yyy-yyy-cache-5b7c9d86f4-m3k8v cannot pull the image localhost:5111/docker.io/yyycorp/yyy-cache:2023.1.2: the registry speaks plain HTTP, and the runtime
      wants HTTPS. The error: failed to do request: Head "https://localhost:5111/v2/docker.io/yyycorp/yyy-cache/manifests/2023.1.2": http: server gave HTTP response
      to HTTPS client.'
    pods: [yyy-yyy-cache-5b7c9d86f4-m3k8v]
    figures:
      affected_pods: 1
      failing_s: 0.0
      attempts: 1
found: [image-pull]
clear: [unexplained]
unknown:
  churn: 'Cannot tell for Deployment/yyy-yyy-audit and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for yyy-yyy-audit-74d6c8b9f7-t5qzn and 1 more: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Deployment/yyy-yyy-audit and 1 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/yyy-yyy-audit and 1 more: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for yyy-yyy-audit-74d6c8b9f7-t5qzn and 1 more: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for yyy-yyy-audit-74d6c8b9f7-t5qzn and 1 more: the data does not show its state.'
  probe-kill: 'Cannot tell for yyy-yyy-audit-74d6c8b9f7-t5qzn and 1 more: the data does not show its state.'
  unschedulable: 'Cannot tell for yyy-yyy-audit-74d6c8b9f7-t5qzn and 1 more: the data does not show its state.'
  start-blocked: 'Cannot tell for yyy-yyy-audit-74d6c8b9f7-t5qzn and 1 more: the data does not show its state.'
  eviction: 'Cannot tell for yyy-yyy-audit-74d6c8b9f7-t5qzn and 1 more: the data does not show its state.'
  not-ready: 'Cannot tell for yyy-yyy-audit-74d6c8b9f7-t5qzn and 1 more: the data does not show its state.'
  init-stuck: 'Cannot tell for yyy-yyy-audit-74d6c8b9f7-t5qzn and 1 more: the data does not show its state.'
  rollout-stalled: 'Cannot tell for Deployment/yyy-yyy-audit and 1 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/yyy-yyy-audit and 1 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/yyy-yyy-audit and 1 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for yyy-yyy-audit-74d6c8b9f7-t5qzn and 1 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for yyy-yyy-audit-74d6c8b9f7-t5qzn and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for yyy-yyy-audit-74d6c8b9f7-t5qzn and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
