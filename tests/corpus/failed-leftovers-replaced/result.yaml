capture:
  pods: 4
  pod_objects: 4
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unexplained:/Deployment/gate:
    severity: info
    cause: rejected
    how: inferred
    summary: gate-6d5c7b9f48-m2xwz failed (NodeAffinity), and only the record of that is left.
    pods: [gate-6d5c7b9f48-m2xwz]
    figures:
      affected: 1
  unexplained:/Deployment/mailer:
    severity: info
    cause: shutdown
    how: inferred
    summary: mailer-79f8c6d5b4-r8vzl failed (Shutdown), and only the record of that is left.
    pods: [mailer-79f8c6d5b4-r8vzl]
    figures:
      affected: 1
found: []
clear: [crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/gate and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for gate-6d5c7b9f48-m2xwz and 1 more: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Deployment/gate and 1 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/gate and 1 more: only a watch or a list of events would show an earlier rollout, and there is neither.'
  stale-status: 'Cannot tell for mailer-79f8c6d5b4-r8vzl: it has finished, and the data does not show its containers.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for gate-6d5c7b9f48-b7kq2 and 3 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for gate-6d5c7b9f48-b7kq2 and 1 more: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/gate and 1 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/gate and 1 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/gate and 1 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for gate-6d5c7b9f48-b7kq2 and 1 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for gate-6d5c7b9f48-b7kq2 and 3 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for gate-6d5c7b9f48-b7kq2 and 3 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
