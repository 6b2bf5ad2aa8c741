capture:
  pods: 2
  pod_objects: 0
  events: 3
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  quota-stall:/Deployment/booking-portal:
    severity: info
    cause: unknown
    how: observed
    summary: 'Quota team-quota refused its pod 124 times. At the refusal it was held by Deployment/booking-portal. This does not count yet: the data does not show
      whether room went unused after its refusal.'
    pods: [booking-portal-5d8c7b96f4-c8vkw, booking-portal-5d8c7b96f4-qz7tn]
    figures:
      blocked_s: 518400.0
      refusals: 124
      used: 6.0
      hard: 6.0
found: []
clear: []
unknown:
  churn: 'Cannot tell for Deployment/booking-portal: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for booking-portal-5d8c7b96f4-qz7tn: events do not say whether a deleted pod is still there.'
  quota-stall: 'Cannot tell for Deployment/booking-portal: the data does not show whether room went unused after its refusal.'
  rollout-availability: 'Cannot tell for Deployment/booking-portal: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for booking-portal-5d8c7b96f4-c8vkw: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for booking-portal-5d8c7b96f4-c8vkw: the data does not show its state.'
  probe-kill: 'Cannot tell for booking-portal-5d8c7b96f4-c8vkw: the data does not show its state.'
  image-pull: 'Cannot tell for booking-portal-5d8c7b96f4-c8vkw: the data does not show its state.'
  unschedulable: 'Cannot tell for booking-portal-5d8c7b96f4-c8vkw: the data does not show its state.'
  start-blocked: 'Cannot tell for booking-portal-5d8c7b96f4-c8vkw: the data does not show its state.'
  eviction: 'Cannot tell for booking-portal-5d8c7b96f4-c8vkw: the data does not show its state.'
  not-ready: 'Cannot tell for booking-portal-5d8c7b96f4-c8vkw: the data does not show its state.'
  init-stuck: 'Cannot tell for booking-portal-5d8c7b96f4-c8vkw: the data does not show its state.'
  rollout-stalled: 'Cannot tell for Deployment/booking-portal: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/booking-portal: it was refused, and the data does not show whether it still lacks a pod.'
  job-failed: 'Cannot tell for Deployment/booking-portal: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for booking-portal-5d8c7b96f4-c8vkw: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for booking-portal-5d8c7b96f4-c8vkw: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for booking-portal-5d8c7b96f4-c8vkw: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for booking-portal-5d8c7b96f4-c8vkw: the data does not show its state.'
