capture:
  pods: 10
  pod_objects: 10
  events: 0
  nodes: 0
  now: '2025-03-01T12:05:00Z'
  now_how: observed
skipped: []
findings:
  stuck-terminating:shop/Pod/deletion-undone:
    severity: warning
    cause: kubelet
    how: observed
    summary: deletion-undone is Terminating 4 min 20 s past its deadline, waiting for the kubelet on node-9.
    pods: [deletion-undone]
    nodes: [node-9]
    start: '2025-03-01T12:00:10Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      overdue_s: 260.0
      stuck_pods: 1
  stuck-terminating:shop/Pod/never-terminal:
    severity: warning
    cause: kubelet
    how: observed
    summary: never-terminal is Terminating 4 min 20 s past its deadline, waiting for the kubelet on node-5.
    pods: [never-terminal]
    nodes: [node-5]
    start: '2025-03-01T12:00:10Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      overdue_s: 260.0
      stuck_pods: 1
  invariant:shop/Pod/deletion-undone:deletion-undone:
    severity: warning
    cause: deletion-undone
    how: observed
    summary: deletion-undone was being deleted, and then no longer.
    pods: [deletion-undone]
    nodes: [node-9]
    start: '2025-03-01T12:00:10Z'
    end: '2025-03-01T12:00:20Z'
    figures:
      affected_pods: 1
      apart_s: 10.0
  invariant:shop/Pod/exit-rewritten:exit-rewritten:
    severity: warning
    cause: exit-rewritten
    how: observed
    summary: exit-rewritten reported one run of app with the exit code 137 (ContainerStatusUnknown), and then with 3 (Error).
    pods: [exit-rewritten]
    nodes: [node-3]
    start: '2025-03-01T12:00:10Z'
    end: '2025-03-01T12:00:20Z'
    figures:
      affected_pods: 1
      apart_s: 10.0
  invariant:shop/Pod/false-start:false-start:
    severity: warning
    cause: false-start
    how: observed
    summary: false-start briefly reported app as started, though its startup probe is not seen to pass.
    pods: [false-start]
    nodes: [node-4]
    start: '2025-03-01T12:00:10Z'
    end: '2025-03-01T12:00:12Z'
    figures:
      affected_pods: 1
      apart_s: 2.0
  invariant:shop/Pod/init-skipped:init-skipped:
    severity: warning
    cause: init-skipped
    how: observed
    summary: init-skipped reported app as running while it should still be waiting for setup.
    pods: [init-skipped]
    nodes: [node-6]
    start: '2025-03-01T12:00:10Z'
    end: '2025-03-01T12:00:20Z'
    figures:
      affected_pods: 1
      apart_s: 10.0
  invariant:shop/Pod/never-terminal:never-terminal:
    severity: warning
    cause: never-terminal
    how: observed
    summary: never-terminal was deleted, and was still Running 4 min 40 s after its containers had stopped.
    pods: [never-terminal]
    nodes: [node-5]
    start: '2025-03-01T12:00:20Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      affected_pods: 1
      apart_s: 280.0
  invariant:shop/Pod/node-changed:node-changed:
    severity: warning
    cause: node-changed
    how: observed
    summary: node-changed moved from the node node-8 to node-z.
    pods: [node-changed]
    nodes: [node-z]
    start: '2025-03-01T12:00:10Z'
    end: '2025-03-01T12:00:20Z'
    figures:
      affected_pods: 1
      apart_s: 10.0
  invariant:shop/Pod/phase-regressed:phase-regressed:
    severity: warning
    cause: phase-regressed
    how: observed
    summary: phase-regressed went from Failed to Pending.
    pods: [phase-regressed]
    nodes: [node-0]
    start: '2025-03-01T12:00:10Z'
    end: '2025-03-01T12:00:20Z'
    figures:
      affected_pods: 1
      apart_s: 10.0
  invariant:shop/Pod/restarts-fell:restarts-fell:
    severity: warning
    cause: restarts-fell
    how: observed
    summary: restarts-fell had the restart count of app fall from 3 to 1.
    pods: [restarts-fell]
    nodes: [node-1]
    start: '2025-03-01T12:00:10Z'
    end: '2025-03-01T12:00:20Z'
    figures:
      affected_pods: 1
      apart_s: 10.0
  invariant:shop/Pod/revived:revived:
    severity: warning
    cause: revived
    how: observed
    summary: revived reported app, which may not restart, as terminated with 0 (Completed) and then as waiting (ContainerCreating).
    pods: [revived]
    nodes: [node-2]
    start: '2025-03-01T12:00:10Z'
    end: '2025-03-01T12:00:20Z'
    figures:
      affected_pods: 1
      apart_s: 10.0
  invariant:shop/Pod/statuses-removed:statuses-removed:
    severity: warning
    cause: statuses-removed
    how: observed
    summary: statuses-removed had the number of its container statuses fall from 1 to 0.
    pods: [statuses-removed]
    nodes: [node-7]
    start: '2025-03-01T12:00:10Z'
    end: '2025-03-01T12:00:20Z'
    figures:
      affected_pods: 1
      apart_s: 10.0
  crash-loop:shop/Pod/exit-rewritten:
    severity: info
    cause: exit
    how: observed
    summary: 'Container app of exit-rewritten has failed. It exits by itself, with code 3. This does not count yet: it was failing when it ended, and nothing shows
      a working successor.'
    pods: [exit-rewritten]
    nodes: [node-3]
    start: '2025-03-01T12:00:01Z'
    end: '2025-03-01T12:00:05Z'
    figures:
      restarts: 0
      exit_code: 3
      last_run_s: 4.0
      affected_pods: 1
  crash-loop:shop/Pod/restarts-fell:
    severity: info
    cause: unknown
    how: observed
    summary: 'Container app of restarts-fell has restarted once in 4 min 55 s. This does not count yet: it is too early to tell. The data does not show why.'
    pods: [restarts-fell]
    nodes: [node-1]
    start: '2025-03-01T12:00:05Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      restarts: 1
      restarts_per_hour: 12.2
      affected_pods: 1
found: [stuck-terminating, invariant]
clear: [churn, rollout-availability, stale-status, probe-kill, unschedulable, eviction, not-ready, init-stuck, rollout-stalled, create-denied, unexplained]
unknown:
  quota-stall: 'Cannot tell for Pod/deletion-undone and 9 more: refusals show in events, and no list of events was read.'
  node-lost: 'Cannot tell for Node/node-0 and 6 more: its object was not read.'
  crash-loop: 'Cannot tell for restarts-fell: it is too early to tell.'
  image-pull: 'Cannot tell for phase-regressed: it is being created, and the data does not show what it waits for.'
  start-blocked: 'Cannot tell for phase-regressed: it is too early to tell.'
  job-failed: 'Cannot tell for Pod/deletion-undone and 9 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for false-start and 6 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for deletion-undone: it is still stopping.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
