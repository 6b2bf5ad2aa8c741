capture:
  pods: 25
  pod_objects: 25
  events: 0
  nodes: 2
  now: '2026-12-25T16:20:02Z'
  now_how: observed
skipped: []
findings:
  node-lost:/Node/node-2:
    severity: error
    cause: unreachable
    how: observed
    summary: 'node-2 has been unreachable for 5 min 45 s. It still lists 1 pod as Running (1 Terminating): its last report, not a live state.'
    pods: [store-0]
    nodes: [node-2]
    start: '2026-12-25T16:14:17Z'
    end: '2026-12-25T16:20:02Z'
    figures:
      lost_s: 345.0
      pods_shown_running: 1
  stuck-terminating:vault/StatefulSet/store:
    severity: error
    cause: node
    caused_by: node-lost:/Node/node-2
    how: observed
    summary: 'store-0 is Terminating 5 min 33 s past its deadline, on node node-2, which is down. Its StatefulSet cannot replace it: the member has been down for
      5 min 45 s.'
    pods: [store-0]
    nodes: [node-2]
    start: '2026-12-25T16:14:30Z'
    end: '2026-12-25T16:20:02Z'
    figures:
      overdue_s: 333.0
      unavailable_s: 345.0
      replaced: false
      stuck_pods: 1
      eviction_delay_s: 12.0
      toleration_s: 10
  crash-loop:well/Deployment/pump:
    severity: error
    cause: unknown
    how: inferred
    summary: Container app of pump-6dc79cf446-qzx7q has restarted 7 times in 8 min 15 s. The data does not show why.
    pods: [pump-6dc79cf446-qzx7q]
    nodes: [node-1]
    start: '2026-12-25T16:11:48Z'
    end: '2026-12-25T16:20:02Z'
    figures:
      restarts: 7
      restarts_per_hour: 50.9
      exit_code: 0
      last_run_s: 11.0
      backoff_s: 407.0
      affected_pods: 1
  image-pull:forge/Deployment/anvil:
    severity: error
    cause: unknown
    how: inferred
    summary: 'anvil-868cc7c84c-zfkv2 cannot pull the image localhost/absent:1: the data does not show why. It has gone on for 8 min 16 s.'
    pods: [anvil-868cc7c84c-zfkv2]
    nodes: [node-1]
    start: '2026-12-25T16:11:47Z'
    end: '2026-12-25T16:20:02Z'
    figures:
      affected_pods: 1
      failing_s: 496.0
  not-ready:dock/Deployment/crane:
    severity: error
    cause: probe
    how: inferred
    summary: 2 pods ran without being Ready for 8 min 15 s.
    pods: [crane-d48785b85-9trlg, crane-d48785b85-lmzpz]
    nodes: [node-1]
    start: '2026-12-25T16:11:47Z'
    end: '2026-12-25T16:20:02Z'
    figures:
      affected_pods: 2
      unready_s: 495.0
  churn:orchard/feed:
    severity: warning
    cause: deleted
    how: inferred
    summary: 6 pods lived about 51 s each, one every 70 s.
    pods: [feed-pd7vg, feed-pf7hb, feed-g6sxh, feed-9djr7, feed-gs9gl, feed-jbgmh]
    nodes: [node-1]
    start: '2026-12-25T16:12:06Z'
    end: '2026-12-25T16:18:47Z'
    figures:
      short_lived_pods: 6
      median_lifetime_s: 51.0
      median_gap_s: 70.0
      pod_seconds: 306.0
      rounds: 6
  crash-loop:mill/Deployment/grinder:
    severity: warning
    cause: exit
    how: inferred
    summary: Container app of grinder-6b5f8c98c8-gvlt6 has restarted 5 times in 5 min 41 s. It exits by itself, with code 2.
    pods: [grinder-6b5f8c98c8-gvlt6]
    nodes: [node-1]
    start: '2026-12-25T16:11:52Z'
    end: '2026-12-25T16:17:32Z'
    figures:
      restarts: 5
      restarts_per_hour: 52.8
      exit_code: 2
      last_run_s: 4.0
      backoff_s: 317.0
      affected_pods: 1
  job-failed:kiln/Job/firing:
    severity: warning
    cause: backoff-limit
    how: observed
    summary: Job firing failed at its back-off limit, leaving 3 failed pods.
    pods: [firing-8mrlg, firing-k5z6t, firing-hlgx2]
    start: '2026-12-25T16:12:47Z'
    end: '2026-12-25T16:12:47Z'
    figures:
      failed_runs: 1
      failed_pods: 3
  rollout-availability:barn/Deployment/baler:
    severity: info
    how: observed
    summary: 'The floor of 2 held, with no fewer than 2 pods available. Up to 2 old pods showed Ready while Terminating. This does not count yet: some of its pods
      were replaced, and only a watch shows the readiness of pods that are gone.'
    pods: [baler-697dcc9ddf-ff6vn, baler-697dcc9ddf-vd97t, baler-dbf59bf4d-42rw9, baler-dbf59bf4d-hfqxv]
    nodes: [node-1]
    start: '2026-12-25T16:13:17Z'
    end: '2026-12-25T16:13:32Z'
    figures:
      floor: 2
      min_available: 2
      below_floor_s: 0.0
      pods_under_floor: 0
      max_terminating_ready: 2
      naive_ready: 3
      replicas: 2
  rollout-availability:lawn/Deployment/mower:
    severity: info
    how: observed
    summary: 'The floor of 3 held, with no fewer than 3 pods available. This does not count yet: some of its pods were replaced, and only a watch shows the readiness
      of pods that are gone.'
    pods: [mower-776bbcc598-vnggq, mower-776bbcc598-fc6d5, mower-776bbcc598-qdcx2, mower-6979b5bb7-ftf5j, mower-6979b5bb7-lqcx5, mower-6979b5bb7-n87br]
    nodes: [node-1]
    start: '2026-12-25T16:13:32Z'
    end: '2026-12-25T16:14:02Z'
    figures:
      floor: 3
      min_available: 3
      below_floor_s: 0.0
      pods_under_floor: 0
      max_terminating_ready: 0
      naive_ready: 3
      replicas: 3
found: [churn, stuck-terminating, node-lost, crash-loop, image-pull, not-ready, job-failed]
clear: [stale-status, unschedulable, start-blocked, init-stuck, drain-blocked, unexplained]
unknown:
  quota-stall: 'Cannot tell for Deployment/baler and 8 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/baler and 4 more: some of its pods were replaced, and only a watch shows the readiness of pods that are gone.'
  probe-kill: 'Cannot tell for pump-6dc79cf446-qzx7q: it has restarted, and only its own events would show whether a probe did that.'
  eviction: 'Cannot tell for baler-697dcc9ddf-ff6vn and 24 more: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/crane and 1 more: its update has not ended, and nothing shows that it is overdue.'
  create-denied: 'Cannot tell for Deployment/baler and 7 more: refusals show in events, and no list of events was read.'
  slow-shutdown: 'Cannot tell for baler-dbf59bf4d-42rw9 and 11 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for baler-697dcc9ddf-ff6vn and 24 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
