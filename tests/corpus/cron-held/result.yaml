capture:
  pods: 2
  pod_objects: 2
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings: {}
found: []
clear: [rollout-availability, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, rollout-stalled, unexplained]
unknown:
  churn: 'Cannot tell for CronJob/report: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for report-29012100-x7k2p: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for CronJob/report: refusals show in events, and no list of events was read.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for report-29012100-x7k2p and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for report-29012160-b4n8q: the data does not show its state.'
  create-denied: 'Cannot tell for CronJob/report: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for CronJob/report: one of its containers may have ended, and the data does not show them.'
  drain-blocked: 'Cannot tell for report-29012160-b4n8q: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for report-29012100-x7k2p and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for report-29012100-x7k2p and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
