capture:
  pods: 6
  pod_objects: 6
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings: {}
found: []
clear: [churn, rollout-availability, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, rollout-stalled, drain-blocked, slow-shutdown,
  unexplained]
unknown:
  stuck-terminating: 'Cannot tell for report-sweep-28934100-h7wqz and 2 more: it is Terminating with no deadline given, and AGE is not time spent Terminating.'
  quota-stall: 'Cannot tell for CronJob/report-sweep: refusals show in events, and no list of events was read.'
  stale-status: 'Cannot tell for report-sweep-28934100-h7wqz and 2 more: it has finished, and the data does not show its containers.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for report-sweep-28934100-h7wqz and 2 more: only a list of events or a watch would show what came before, and there is neither.'
  create-denied: 'Cannot tell for CronJob/report-sweep: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for CronJob/report-sweep: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for report-sweep-28934100-h7wqz and 5 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
