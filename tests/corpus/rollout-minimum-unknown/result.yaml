capture:
  pods: 8
  pod_objects: 8
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  rollout-availability:/ranker-serving:
    severity: info
    how: assumed
    summary: 'The floor of 3 held, with no fewer than 3 pods available. Up to 1 old pod showed Ready while Terminating. This does not count yet: its pods were replaced,
      and the data does not show what floor it promises. Give one as `floor`.'
    pods: [ranker-serving-00003-deployment-5f9c7d84b6-t4gjm, ranker-serving-00003-deployment-5f9c7d84b6-h2nzt, ranker-serving-00003-deployment-5f9c7d84b6-b7wqk, ranker-serving-00003-deployment-5f9c7d84b6-p8xcv,
      ranker-serving-00005-deployment-8c6b59d7f-z2cbn, ranker-serving-00005-deployment-8c6b59d7f-5lrds, ranker-serving-00005-deployment-8c6b59d7f-m6tqh, ranker-serving-00005-deployment-8c6b59d7f-f9kvw]
    figures:
      floor: 3
      min_available: 3
      below_floor_s: 0.0
      pods_under_floor: 0
      max_terminating_ready: 1
      naive_ready: 4
      replicas: 4
found: []
clear: [stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck]
unknown:
  churn: 'Cannot tell for ranker-serving: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for ranker-serving-00003-deployment-5f9c7d84b6-b7wqk and 3 more: it is Terminating with no deadline given, and AGE is not time spent
    Terminating.'
  quota-stall: 'Cannot tell for ranker-serving: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for ranker-serving: its pods were replaced, and the data does not show what floor it promises. Give one as `floor`.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for ranker-serving-00003-deployment-5f9c7d84b6-b7wqk and 7 more: only a list of events or a watch would show what came before, and there
    is neither.'
  not-ready: 'Cannot tell for ranker-serving-00005-deployment-8c6b59d7f-f9kvw: it is not Ready yet, and may still be starting.'
  rollout-stalled: 'Cannot tell for ranker-serving: only its own object''s status would show that.'
  create-denied: 'Cannot tell for ranker-serving: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for ranker-serving: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for ranker-serving-00005-deployment-8c6b59d7f-5lrds and 3 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for ranker-serving-00003-deployment-5f9c7d84b6-b7wqk and 3 more: it is still stopping.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for ranker-serving-00003-deployment-5f9c7d84b6-b7wqk and 7 more: only a watch, a recording or an audit log with bodies shows each status
    that it had.'
  unexplained: 'Cannot tell for ranker-serving-00005-deployment-8c6b59d7f-f9kvw: it is too early to tell.'
