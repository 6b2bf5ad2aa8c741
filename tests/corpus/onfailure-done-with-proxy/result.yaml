capture:
  pods: 1
  pod_objects: 1
  events: 5
  nodes: 0
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  job-failed:orchard/Job/press:
    severity: warning
    cause: held-open
    how: observed
    summary: Container app of press-x7k2p ended 116 min ago, and proxy runs on and keeps the Job open.
    pods: [press-x7k2p]
    start: '2026-03-04T10:04:10Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      held_s: 6950.0
found: [job-failed]
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction, not-ready,
  init-stuck, rollout-stalled, create-denied, slow-shutdown, unexplained]
unknown:
  node-lost: 'Cannot tell for Node/plum-1: its object was not read.'
  drain-blocked: 'Cannot tell for press-x7k2p: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for press-x7k2p: only a watch, a recording or an audit log with bodies shows each status that it had.'
