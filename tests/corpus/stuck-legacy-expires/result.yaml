capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: '2016-09-13T23:31:22Z'
  now_how: inferred
skipped: []
findings:
  stuck-terminating:default/Pod/sandbox-worker-91c4e07ab25d3:
    severity: warning
    cause: unknown
    how: inferred
    summary: sandbox-worker-91c4e07ab25d3 is Terminating 5 d past its deadline.
    pods: [sandbox-worker-91c4e07ab25d3]
    nodes: [ip-192-0-2-110.example.internal]
    start: '2016-09-08T23:33:32Z'
    end: '2016-09-13T23:31:22Z'
    figures:
      overdue_s: 431840.0
      stuck_pods: 1
found: [stuck-terminating]
clear: [rollout-availability, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, rollout-stalled, create-denied, drain-blocked,
  unexplained]
unknown:
  churn: 'Cannot tell for Pod/sandbox-worker-91c4e07ab25d3: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Pod/sandbox-worker-91c4e07ab25d3: refusals show in events, and no list of events was read.'
  stale-status: 'Cannot tell for sandbox-worker-91c4e07ab25d3: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for sandbox-worker-91c4e07ab25d3: only a list of events or a watch would show what came before, and there is neither.'
  job-failed: 'Cannot tell for Pod/sandbox-worker-91c4e07ab25d3: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for sandbox-worker-91c4e07ab25d3: it is still stopping.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for sandbox-worker-91c4e07ab25d3: only a watch, a recording or an audit log with bodies shows each status that it had.'
