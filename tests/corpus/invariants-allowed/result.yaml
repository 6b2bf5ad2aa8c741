capture:
  pods: 15
  pod_objects: 15
  events: 1
  nodes: 1
  now: '2025-03-01T12:05:00Z'
  now_how: observed
skipped: []
findings:
  unexplained:shop/Pod/namesake:
    severity: error
    cause: unready
    how: observed
    summary: namesake stayed unready for 4 min 40 s, shown as ContainerCreating. 4 workloads began to fail on node-a, while other nodes' pods are fine (also Pod/deleted-unheard,
      Pod/terminal-in-time, Pod/unstarted-as-it-stops).
    pods: [namesake]
    nodes: [node-a]
    start: '2025-03-01T12:00:20Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      affected: 1
      lasted_s: 280.0
  stuck-terminating:shop/Pod/deleted-unheard:
    severity: warning
    cause: kubelet
    caused_by: unexplained:shop/Pod/namesake
    how: observed
    summary: deleted-unheard is Terminating 4 min 10 s past its deadline, waiting for the kubelet on node-a.
    pods: [deleted-unheard]
    nodes: [node-a]
    start: '2025-03-01T12:00:20Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      overdue_s: 250.0
      stuck_pods: 1
  stuck-terminating:shop/Pod/terminal-in-time:
    severity: warning
    cause: kubelet
    caused_by: unexplained:shop/Pod/namesake
    how: observed
    summary: terminal-in-time is Terminating 4 min 20 s past its deadline, waiting for the kubelet on node-a.
    pods: [terminal-in-time]
    nodes: [node-a]
    start: '2025-03-01T12:00:10Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      overdue_s: 260.0
      stuck_pods: 1
  stuck-terminating:shop/Pod/unstarted-as-it-stops:
    severity: warning
    cause: kubelet
    caused_by: unexplained:shop/Pod/namesake
    how: observed
    summary: unstarted-as-it-stops is Terminating 4 min 18 s past its deadline, waiting for the kubelet on node-a.
    pods: [unstarted-as-it-stops]
    nodes: [node-a]
    start: '2025-03-01T12:00:12Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      overdue_s: 258.0
      stuck_pods: 1
  node-lost:/Node/lost:
    severity: error
    cause: unreachable
    how: observed
    summary: 'lost has been unreachable for 4 min. It still lists 1 pod as Running (1 Terminating): its last report, not a live state.'
    pods: [stopped-on-a-lost-node]
    nodes: [lost]
    start: '2025-03-01T12:01:00Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      lost_s: 240.0
      pods_shown_running: 1
  stuck-terminating:shop/Pod/stopped-on-a-lost-node:
    severity: warning
    cause: node
    caused_by: node-lost:/Node/lost
    how: observed
    summary: stopped-on-a-lost-node is Terminating 4 min 20 s past its deadline, on node lost, which is down.
    pods: [stopped-on-a-lost-node]
    nodes: [lost]
    start: '2025-03-01T12:00:10Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      overdue_s: 260.0
      stuck_pods: 1
  crash-loop:shop/Pod/deleted-unheard:
    severity: info
    cause: exit
    how: observed
    summary: 'Container app of deleted-unheard has failed. It exits by itself, with code 3. This does not count yet: it was failing when it ended, and nothing shows
      a working successor.'
    pods: [deleted-unheard]
    nodes: [node-a]
    start: '2025-03-01T12:00:01Z'
    end: '2025-03-01T12:00:20Z'
    figures:
      restarts: 0
      exit_code: 3
      last_run_s: 8.0
      affected_pods: 1
  crash-loop:shop/Pod/last-state-cleared:
    severity: info
    cause: exit
    how: observed
    summary: 'Container app of last-state-cleared has restarted once in 4 min 59 s. It exits by itself, with code 3. This does not count yet: it is too early to tell.'
    pods: [last-state-cleared]
    nodes: [node-a]
    start: '2025-03-01T12:00:01Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      restarts: 1
      restarts_per_hour: 12.0
      exit_code: 3
      last_run_s: 8.0
      backoff_s: 283.0
      affected_pods: 1
  crash-loop:shop/Pod/namesake:
    severity: info
    cause: exit
    how: observed
    summary: 'Container app of namesake has restarted twice in 9 s. It exits by itself, with code 3. This does not count yet: it was failing when it ended, and nothing
      shows a working successor.'
    pods: [namesake]
    nodes: [node-a]
    start: '2025-03-01T12:00:00Z'
    end: '2025-03-01T12:00:09Z'
    figures:
      restarts: 2
      restarts_per_hour: 800.0
      exit_code: 3
      last_run_s: 8.0
      backoff_s: 0.0
      affected_pods: 1
  crash-loop:shop/Pod/rerun-under-one-count:
    severity: info
    cause: unknown
    how: observed
    summary: 'Container app of rerun-under-one-count has failed. It was killed (exit code 137), which alone proves neither OOM nor a probe. This does not count yet:
      it is too early to tell.'
    pods: [rerun-under-one-count]
    nodes: [node-a]
    start: '2025-03-01T12:00:01Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      restarts: 0
      exit_code: 137
      affected_pods: 1
  crash-loop:shop/Pod/restarted-by-rule:
    severity: info
    cause: exit
    how: observed
    summary: 'Container app of restarted-by-rule has restarted once in 4 min 59 s. It exits by itself, with code 3. This does not count yet: it is too early to tell.'
    pods: [restarted-by-rule]
    nodes: [node-a]
    start: '2025-03-01T12:00:01Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      restarts: 1
      restarts_per_hour: 12.0
      exit_code: 3
      last_run_s: 8.0
      backoff_s: 283.0
      affected_pods: 1
  crash-loop:shop/Pod/retried:
    severity: info
    cause: exit
    how: observed
    summary: 'Container app of retried has restarted once in 4 min 59 s. It exits by itself, with code 3. This does not count yet: it is too early to tell.'
    pods: [retried]
    nodes: [node-a]
    start: '2025-03-01T12:00:01Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      restarts: 1
      restarts_per_hour: 12.0
      exit_code: 3
      last_run_s: 8.0
      backoff_s: 283.0
      affected_pods: 1
  crash-loop:shop/Pod/two-runs-in-a-second:
    severity: info
    cause: exit
    how: observed
    summary: 'Container app of two-runs-in-a-second has restarted once in 4 min 59 s. It ends without an error, with code 0, and is started again. This does not count
      yet: it is too early to tell.'
    pods: [two-runs-in-a-second]
    nodes: [node-a]
    start: '2025-03-01T12:00:01Z'
    end: '2025-03-01T12:05:00Z'
    figures:
      restarts: 1
      restarts_per_hour: 12.0
      exit_code: 0
      last_run_s: 8.0
      backoff_s: 283.0
      affected_pods: 1
found: [stuck-terminating, node-lost, unexplained]
clear: [churn, rollout-availability, stale-status, unschedulable, not-ready, rollout-stalled, create-denied, invariant]
unknown:
  quota-stall: 'Cannot tell for Pod/count-lost-in-reboot and 13 more: refusals show in events, and no list of events was read.'
  crash-loop: 'Cannot tell for last-state-cleared and 4 more: it is too early to tell.'
  probe-kill: 'Cannot tell for restarted-by-rule: it has restarted, and only its own events would show whether a probe did that.'
  image-pull: 'Cannot tell for namesake: it is being created, and the data does not show what it waits for.'
  start-blocked: 'Cannot tell for namesake: it is being created, and the data does not show what it waits for.'
  eviction: 'Cannot tell for unstarted-as-it-stops: only a list of events or a watch would show what came before, and there is neither.'
  init-stuck: 'Cannot tell for new-sandbox: it is too early to tell.'
  job-failed: 'Cannot tell for Pod/count-lost-in-reboot and 13 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for count-lost-in-reboot and 8 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for unstarted-as-it-stops: it is still stopping.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
