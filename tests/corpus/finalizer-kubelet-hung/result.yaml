capture:
  pods: 1
  pod_objects: 1
  events: 6
  nodes: 1
  now: '2026-03-04T12:00:00Z'
  now_how: inferred
skipped: []
findings:
  stuck-terminating:orchard/Job/press:
    severity: warning
    cause: kubelet
    how: inferred
    summary: 'press-x7k2p is Terminating 30 min past its deadline, waiting for the kubelet on plum-1, which failed to kill it 12 times: error killing pod: failed
      to "KillContainer" for "app" with KillContainerError: "rpc error: code = DeadlineExceeded desc = context deadline exceeded".'
    pods: [press-x7k2p]
    nodes: [plum-1]
    start: '2026-03-04T11:30:00Z'
    end: '2026-03-04T12:00:00Z'
    figures:
      overdue_s: 1770.0
      replaced: false
      stuck_pods: 1
found: [stuck-terminating]
clear: [churn, quota-stall, rollout-availability, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction, not-ready,
  init-stuck, rollout-stalled, create-denied, drain-blocked, unexplained]
unknown:
  job-failed: 'Cannot tell for Job/press: it has neither a pod nor an end.'
  slow-shutdown: 'Cannot tell for press-x7k2p: it is still stopping.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for press-x7k2p: only a watch, a recording or an audit log with bodies shows each status that it had.'
