capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  stuck-terminating:/CronJob/rollup:
    severity: warning
    cause: unknown
    how: inferred
    summary: rollup-29531400-0-b7kq2 is Terminating 3 d past its deadline.
    pods: [rollup-29531400-0-b7kq2]
    figures:
      overdue_s: 259200.0
      replaced: false
      stuck_pods: 1
  crash-loop:/CronJob/rollup:
    severity: info
    cause: unknown
    how: inferred
    summary: Container rollup of rollup-29531400-0-b7kq2 failed, and is not looping now.
    pods: [rollup-29531400-0-b7kq2]
    figures:
      exit_code: 137
      affected_pods: 1
found: [stuck-terminating]
clear: [rollout-availability, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, rollout-stalled, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for CronJob/rollup: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for CronJob/rollup: refusals show in events, and no list of events was read.'
  stale-status: 'Cannot tell for rollup-29531400-0-b7kq2: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for rollup-29531400-0-b7kq2: only a list of events or a watch would show what came before, and there is neither.'
  create-denied: 'Cannot tell for CronJob/rollup: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for CronJob/rollup: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for rollup-29531400-0-b7kq2: a container was killed, and the data does not show what grace period it had.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for rollup-29531400-0-b7kq2: only a watch, a recording or an audit log with bodies shows each status that it had.'
