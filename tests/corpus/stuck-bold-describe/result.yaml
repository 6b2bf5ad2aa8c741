capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: '2023-05-10T05:11:42Z'
  now_how: inferred
skipped: []
findings:
  stuck-terminating:default/StatefulSet/bench-sts-disk:
    severity: error
    cause: kubelet
    how: inferred
    summary: 'bench-sts-disk-4 is Terminating 14 h past its deadline, waiting for the kubelet on metal17. Its StatefulSet cannot replace it: the member has been down
      for 14 h.'
    pods: [bench-sts-disk-4]
    nodes: [metal17]
    start: '2023-05-09T15:11:12Z'
    end: '2023-05-10T05:11:42Z'
    figures:
      overdue_s: 50400.0
      unavailable_s: 50430.0
      replaced: false
      stuck_pods: 1
found: [stuck-terminating]
clear: [stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for StatefulSet/bench-sts-disk: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for StatefulSet/bench-sts-disk: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for StatefulSet/bench-sts-disk: some of its pods were replaced, and only a watch shows the readiness of pods that are gone.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for bench-sts-disk-4: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for StatefulSet/bench-sts-disk: only its own object''s status would show that.'
  create-denied: 'Cannot tell for StatefulSet/bench-sts-disk: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for StatefulSet/bench-sts-disk: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for bench-sts-disk-4: it is still stopping.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for bench-sts-disk-4: only a watch, a recording or an audit log with bodies shows each status that it had.'
