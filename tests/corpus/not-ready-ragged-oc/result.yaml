capture:
  pods: 8
  pod_objects: 8
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  not-ready:/Pod/netmgr-p8x3v:
    severity: error
    cause: probe
    how: inferred
    summary: netmgr-p8x3v ran without being Ready, at an age of 4 h 57 min.
    pods: [netmgr-p8x3v]
    figures:
      affected_pods: 1
  not-ready:/net-fast-forwarder:
    severity: error
    cause: probe
    how: inferred
    summary: 3 pods ran without being Ready, at an age of 4 h 57 min.
    pods: [net-fast-forwarder-8k4zt, net-fast-forwarder-c7m2x, net-fast-forwarder-j9r5b]
    figures:
      affected_pods: 3
  not-ready:/netmgr:
    severity: error
    cause: probe
    how: inferred
    summary: 2 pods ran without being Ready, at an age of 4 h 57 min.
    pods: [netmgr-4hw6d, netmgr-t2n7q]
    figures:
      affected_pods: 2
found: [not-ready]
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/net-admission-webhook and 4 more: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/net-admission-webhook and 4 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/net-admission-webhook and 3 more: only a watch or a list of events would show an earlier rollout, and there is
    neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for net-admission-webhook-6b7d94c8f5-q2w8n and 7 more: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/net-admission-webhook and 3 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/net-admission-webhook and 3 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/net-admission-webhook and 4 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for net-admission-webhook-6b7d94c8f5-q2w8n and 7 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for net-admission-webhook-6b7d94c8f5-q2w8n and 7 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for net-admission-webhook-6b7d94c8f5-q2w8n and 7 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
