capture:
  pods: 8
  pod_objects: 8
  events: 10
  nodes: 1
  now: '2025-03-01T12:10:00Z'
  now_how: inferred
skipped: []
findings:
  stuck-terminating:shop/DaemonSet/agent:
    severity: warning
    cause: kubelet
    how: inferred
    summary: agent-c5m9r is Terminating 30 min past its deadline, waiting for the kubelet on node-a.
    pods: [agent-c5m9r]
    nodes: [node-a]
    start: '2025-03-01T11:40:00Z'
    end: '2025-03-01T12:10:00Z'
    figures:
      overdue_s: 1770.0
      replaced: false
      stuck_pods: 1
found: [stuck-terminating]
clear: [churn, quota-stall, stale-status, node-lost, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, eviction, not-ready, init-stuck, create-denied,
  job-failed, drain-blocked, unexplained]
unknown:
  rollout-availability: 'Cannot tell for DaemonSet/agent: some of its pods were replaced, and only a watch shows the readiness of pods that are gone.'
  rollout-stalled: 'Cannot tell for DaemonSet/agent: only its own object''s status would show that.'
  slow-shutdown: 'Cannot tell for agent-c5m9r: it is still stopping.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for agent-b4n8q and 7 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
