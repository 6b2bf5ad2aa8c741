capture:
  pods: 2
  pod_objects: 2
  events: 13
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings: {}
found: []
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction, init-stuck,
  rollout-stalled, create-denied, job-failed, slow-shutdown, unexplained]
unknown:
  node-lost: 'Cannot tell for Node/node-1 and 1 more: its object was not read.'
  not-ready: 'Cannot tell for gateway-54dfc46c76-ctvfk and 1 more: its readiness probe fails, and only a watch shows if it loses readiness.'
  drain-blocked: 'Cannot tell for gateway-54dfc46c76-ctvfk and 1 more: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for gateway-54dfc46c76-ctvfk and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
