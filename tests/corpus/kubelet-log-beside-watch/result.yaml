capture:
  pods: 25
  pod_objects: 25
  events: 177
  nodes: 2
  now: '2026-12-25T16:19:22Z'
  now_how: inferred
skipped: []
findings:
  node-lost:/Node/node-2:
    severity: error
    cause: unreachable
    how: observed
    summary: 'node-2 has been unreachable for 5 min 12 s. It still lists 1 pod as Running (1 Terminating): its last report, not a live state.'
    pods: [store-0]
    nodes: [node-2]
    start: '2026-12-25T16:14:10Z'
    end: '2026-12-25T16:19:22Z'
    figures:
      lost_s: 312.0
      pods_shown_running: 1
  stuck-terminating:vault/StatefulSet/store:
    severity: error
    cause: node
    caused_by: node-lost:/Node/node-2
    how: inferred
    summary: 'store-0 is Terminating 4 min 52 s past its deadline, on node node-2, which is down. Its StatefulSet cannot replace it: the member has been down for
      5 min 12 s.'
    pods: [store-0]
    nodes: [node-2]
    start: '2026-12-25T16:14:20Z'
    end: '2026-12-25T16:19:22Z'
    figures:
      overdue_s: 292.0
      unavailable_s: 312.0
      replaced: false
      stuck_pods: 1
      eviction_delay_s: 10.0
      toleration_s: 10
  eviction:vault/StatefulSet/store:
    severity: info
    cause: taint
    caused_by: node-lost:/Node/node-2
    how: observed
    summary: 1 pod evicted by a taint on node-2.
    pods: [store-0]
    nodes: [node-2]
    start: '2026-12-25T16:14:20Z'
    end: '2026-12-25T16:14:20Z'
    figures:
      evicted_pods: 1
      nodes: 1
      pressure: 0
      preemption: 0
      taint: 1
  probe-kill:well/Deployment/pump:
    severity: error
    cause: liveness
    how: observed
    summary: The liveness probe killed container app 6 times, after 18 failures in all. The probe allows 15 s.
    pods: [pump-6dc79cf446-qzx7q]
    nodes: [node-1]
    start: '2026-12-25T16:12:02Z'
    end: '2026-12-25T16:19:22Z'
    figures:
      kills: 6
      failures: 18
      failure_threshold: 3
      budget_s: 15
  crash-loop:well/Deployment/pump:
    severity: error
    cause: probe
    caused_by: probe-kill:well/Deployment/pump
    how: observed
    summary: Container app of pump-6dc79cf446-qzx7q has restarted 7 times in 7 min 34 s. A failing probe kills it.
    pods: [pump-6dc79cf446-qzx7q]
    nodes: [node-1]
    start: '2026-12-25T16:12:47Z'
    end: '2026-12-25T16:19:22Z'
    figures:
      restarts: 7
      restarts_per_hour: 55.5
      exit_code: 0
      last_run_s: 11.0
      backoff_s: 366.0
      affected_pods: 1
  image-pull:forge/Deployment/anvil:
    severity: error
    cause: network
    how: observed
    summary: 'anvil-868cc7c84c-zfkv2 cannot pull the image localhost/absent:1: the registry could not be reached. It has gone on for 7 min 35 s. The error: failed
      to do request: Head "http://localhost/v2/absent/manifests/1": dial tcp 127.0.0.1:80: connect: connection refused.'
    pods: [anvil-868cc7c84c-zfkv2]
    nodes: [node-1]
    start: '2026-12-25T16:11:47Z'
    end: '2026-12-25T16:19:22Z'
    figures:
      affected_pods: 1
      failing_s: 455.0
      attempts: 5
  not-ready:dock/Deployment/crane:
    severity: error
    cause: probe
    how: observed
    summary: 2 pods ran without being Ready for 7 min 35 s. Readiness probe failed.
    pods: [crane-d48785b85-lmzpz, crane-d48785b85-9trlg]
    nodes: [node-1]
    start: '2026-12-25T16:11:47Z'
    end: '2026-12-25T16:19:22Z'
    figures:
      affected_pods: 2
      unready_s: 455.0
      failures: 127
  churn:orchard/feed:
    severity: warning
    cause: deleted
    how: observed
    summary: 6 pods lived about 45 s each, one every 70 s.
    pods: [feed-pd7vg, feed-pf7hb, feed-g6sxh, feed-9djr7, feed-gs9gl, feed-jbgmh]
    nodes: [node-1]
    start: '2026-12-25T16:12:06Z'
    end: '2026-12-25T16:18:41Z'
    figures:
      short_lived_pods: 6
      median_lifetime_s: 45.0
      median_gap_s: 70.0
      pod_seconds: 270.0
      rounds: 6
      probe_failures: 0
      probe_kills: 0
  crash-loop:mill/Deployment/grinder:
    severity: warning
    cause: exit
    how: observed
    summary: Container app of grinder-6b5f8c98c8-gvlt6 has restarted 5 times in 3 min 29 s. It exits by itself, with code 2.
    pods: [grinder-6b5f8c98c8-gvlt6]
    nodes: [node-1]
    start: '2026-12-25T16:11:57Z'
    end: '2026-12-25T16:15:16Z'
    figures:
      restarts: 5
      restarts_per_hour: 86.1
      exit_code: 2
      last_run_s: 4.0
      backoff_s: 185.0
      affected_pods: 1
  job-failed:kiln/Job/firing:
    severity: warning
    cause: backoff-limit
    how: observed
    summary: Job firing failed at its back-off limit, leaving 3 failed pods. The last exit code was 1.
    pods: [firing-8mrlg, firing-k5z6t, firing-hlgx2]
    start: '2026-12-25T16:12:35Z'
    end: '2026-12-25T16:12:35Z'
    figures:
      failed_runs: 1
      failed_pods: 3
      exit_code: 1
  slow-shutdown:barn/Deployment/baler:
    severity: warning
    cause: killed
    how: observed
    summary: 2 pods did not stop within the grace period of 30 s, and container app was killed.
    pods: [baler-697dcc9ddf-ff6vn, baler-697dcc9ddf-vd97t]
    nodes: [node-1]
    start: '2026-12-25T16:13:17Z'
    end: '2026-12-25T16:13:48Z'
    figures:
      killed_pods: 2
      stopping_s: 30.0
      grace_s: 30.0
  rollout-availability:barn/Deployment/baler:
    severity: info
    how: observed
    summary: The floor of 2 held, with no fewer than 2 pods available. Up to 2 old pods showed Ready while Terminating.
    pods: [baler-697dcc9ddf-ff6vn, baler-697dcc9ddf-vd97t, baler-dbf59bf4d-42rw9, baler-dbf59bf4d-hfqxv]
    nodes: [node-1]
    start: '2026-12-25T16:13:17Z'
    end: '2026-12-25T16:13:18Z'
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
    summary: The floor of 3 held, with no fewer than 3 pods available.
    pods: [mower-776bbcc598-vnggq, mower-776bbcc598-fc6d5, mower-776bbcc598-qdcx2, mower-6979b5bb7-ftf5j, mower-6979b5bb7-lqcx5, mower-6979b5bb7-n87br]
    nodes: [node-1]
    start: '2026-12-25T16:13:28Z'
    end: '2026-12-25T16:13:52Z'
    figures:
      floor: 3
      min_available: 3
      below_floor_s: 0.0
      pods_under_floor: 0
      max_terminating_ready: 0
      naive_ready: 3
      replicas: 3
found: [churn, stuck-terminating, node-lost, crash-loop, probe-kill, image-pull, not-ready, job-failed, slow-shutdown]
clear: [quota-stall, rollout-availability, stale-status, unschedulable, start-blocked, eviction, init-stuck, create-denied, drain-blocked, invariant, unexplained]
unknown:
  rollout-stalled: 'Cannot tell for Deployment/crane and 1 more: its update has not ended, and nothing shows that it is overdue.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
