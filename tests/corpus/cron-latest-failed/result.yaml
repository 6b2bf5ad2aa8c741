capture:
  pods: 5
  pod_objects: 5
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unexplained:shop/CronJob/report:
    severity: warning
    cause: failed
    how: inferred
    summary: 4 pods failed (Error), and no working pod is seen to take over.
    pods: [report-29012160-b4n8q, report-29012160-c5m9r, report-29012220-d6l2s, report-29012220-f7k4t]
    figures:
      affected: 4
found: [unexplained]
clear: [rollout-availability, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, rollout-stalled, drain-blocked]
unknown:
  churn: 'Cannot tell for CronJob/report: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for report-29012100-x7k2p and 4 more: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for CronJob/report: refusals show in events, and no list of events was read.'
  stale-status: 'Cannot tell for report-29012160-b4n8q and 3 more: it has finished, and the data does not show its containers.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for report-29012160-b4n8q and 3 more: an evicted pod may print with that STATUS.'
  create-denied: 'Cannot tell for CronJob/report: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for CronJob/report: its latest pods failed, and the data does not show the Job''s end.'
  slow-shutdown: 'Cannot tell for report-29012100-x7k2p and 4 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for report-29012100-x7k2p and 4 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
