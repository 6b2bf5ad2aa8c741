capture:
  pods: 36
  pod_objects: 28
  events: 284
  nodes: 2
  now: '2026-12-26T07:42:04Z'
  now_how: inferred
skipped: []
findings:
  not-ready:gate/Deployment/edge:
    severity: error
    cause: gate
    how: observed
    summary: 'edge-7d48b44544-vpcxd ran without being Ready for 8 min 55 s. It waits for a readiness gate: example.com/in-balancer.'
    pods: [edge-7d48b44544-vpcxd]
    nodes: [node-1]
    start: '2026-12-26T07:33:09Z'
    end: '2026-12-26T07:42:04Z'
    figures:
      affected_pods: 1
      unready_s: 535.0
  init-stuck:sidecar-hook/Deployment/tunnel:
    severity: error
    cause: sidecar
    how: observed
    summary: tunnel-cc56566f4-5qzcj waited 8 min 53 s for the sidecar agent, which has not passed its startup probe or postStart hook.
    pods: [tunnel-cc56566f4-5qzcj]
    nodes: [node-1]
    start: '2026-12-26T07:33:11Z'
    end: '2026-12-26T07:42:04Z'
    figures:
      affected_pods: 1
      waiting_s: 533.0
  init-stuck:sidecar/Deployment/mesh:
    severity: error
    cause: sidecar
    how: observed
    summary: mesh-69d89d4499-zrk22 waited 8 min 54 s for the sidecar agent, which has not passed its startup probe or postStart hook.
    pods: [mesh-69d89d4499-zrk22]
    nodes: [node-2]
    start: '2026-12-26T07:33:10Z'
    end: '2026-12-26T07:42:04Z'
    figures:
      affected_pods: 1
      waiting_s: 534.0
  create-denied:class/DaemonSet/agent:
    severity: error
    cause: priority-class
    how: observed
    summary: Its pods were refused 18 times for want of their priority class, starting 8 min 53 s ago. no PriorityClass with name absent was found.
    start: '2026-12-26T07:33:11Z'
    end: '2026-12-26T07:42:04Z'
    figures:
      refused_workloads: 1
      refusals: 18
      refused_s: 533.0
  create-denied:limits/Job/big:
    severity: error
    cause: policy
    how: observed
    summary: Its pods were refused 14 times by a LimitRange, starting 8 min 52 s ago. maximum memory usage per Container is 64Mi, but limit is 1Gi.
    start: '2026-12-26T07:33:12Z'
    end: '2026-12-26T07:42:04Z'
    figures:
      refused_workloads: 1
      refusals: 14
      refused_s: 532.0
  create-denied:webhook/Deployment/hooked:
    severity: error
    cause: webhook
    how: observed
    summary: 'Its pods were refused 17 times since the webhook pods.guard.example.com cannot be called, starting 8 min 54 s ago. Internal error occurred: failed calling
      webhook "pods.guard.example.com": failed to call webhook: Post "https://guard.webhook.svc:443/?timeout=10s": service "guard" not found.'
    start: '2026-12-26T07:33:10Z'
    end: '2026-12-26T07:42:04Z'
    figures:
      refused_workloads: 1
      refusals: 17
      refused_s: 534.0
  not-ready:daemon/DaemonSet/logger:
    severity: warning
    cause: probe
    how: observed
    summary: logger-clgtt ran without being Ready for 5 min 58 s. Readiness probe failed.
    pods: [logger-clgtt]
    nodes: [node-2]
    start: '2026-12-26T07:36:06Z'
    end: '2026-12-26T07:42:04Z'
    figures:
      affected_pods: 1
      unready_s: 358.0
      failures: 22
  rollout-stalled:daemon/DaemonSet/logger:
    severity: warning
    cause: new-pods-unready
    caused_by: not-ready:daemon/DaemonSet/logger
    how: observed
    summary: 'Its rollout has stood still for 5 min 58 s, with 1 of 2 pods updated. Not Ready: logger-clgtt.'
    pods: [logger-clgtt]
    nodes: [node-2]
    start: '2026-12-26T07:36:06Z'
    end: '2026-12-26T07:42:04Z'
    figures:
      stalled_s: 358.0
      not_updated: 1
      updated: 1
      replicas: 2
  not-ready:member/StatefulSet/db:
    severity: warning
    cause: probe
    how: observed
    summary: db-1 ran without being Ready for 5 min 56 s. Readiness probe failed.
    pods: [db-1]
    nodes: [node-2]
    start: '2026-12-26T07:36:08Z'
    end: '2026-12-26T07:42:04Z'
    figures:
      affected_pods: 1
      unready_s: 356.0
      failures: 22
  rollout-stalled:member/StatefulSet/db:
    severity: warning
    cause: new-pods-unready
    caused_by: not-ready:member/StatefulSet/db
    how: observed
    summary: 'Its rollout has stood still for 5 min 56 s, with 1 of 2 pods updated. Not Ready: db-1.'
    pods: [db-1]
    nodes: [node-2]
    start: '2026-12-26T07:36:08Z'
    end: '2026-12-26T07:42:04Z'
    figures:
      stalled_s: 356.0
      not_updated: 1
      updated: 1
      replicas: 2
  create-denied:scoped/Deployment/free:
    severity: warning
    cause: quota
    how: observed
    summary: 'Its pods were refused 17 times by a full quota, starting 8 min 50 s ago. exceeded quota: free, requested: pods=1, used: pods=1, limited: pods=1.'
    start: '2026-12-26T07:33:14Z'
    end: '2026-12-26T07:42:04Z'
    figures:
      refused_workloads: 1
      refusals: 17
      refused_s: 530.0
  job-failed:cron/CronJob/nightly:
    severity: warning
    cause: backoff-limit
    how: observed
    summary: Its last 5 runs failed, the latest at its back-off limit, leaving 3 failed pods. The last exit code was 4.
    pods: [nightly-29971182-cdqh9, nightly-29971180-gplxb, nightly-29971178-jkftg]
    start: '2026-12-26T07:42:03Z'
    end: '2026-12-26T07:42:03Z'
    figures:
      failed_runs: 5
      failed_pods: 3
      exit_code: 4
  job-failed:policy/Job/strict:
    severity: warning
    cause: policy
    how: observed
    summary: Job strict failed by its podFailurePolicy, leaving 1 failed pod. The last exit code was 42.
    pods: [strict-vgqvx]
    start: '2026-12-26T07:33:27Z'
    end: '2026-12-26T07:33:27Z'
    figures:
      failed_runs: 1
      failed_pods: 1
      exit_code: 42
  drain-blocked:budget/Deployment/locked:
    severity: warning
    cause: budget
    how: observed
    summary: Budget keep-all keeps locked-76c8484cd7-lmb8m from being evicted from node-2, for 60 s. It needs 1 healthy pod and has 1.
    pods: [locked-76c8484cd7-lmb8m]
    nodes: [node-2]
    start: '2026-12-26T07:41:04Z'
    end: '2026-12-26T07:42:04Z'
    figures:
      blocked_pods: 1
      blocked_s: 60.0
  quota-stall:scoped/Deployment/free:
    severity: info
    cause: still-full
    how: observed
    summary: Quota free refused its pod 17 times, and has had no room for it since, or only briefly (1 of 1 pods in use). At the refusal it was held by Deployment/free.
    pods: [free-56f5c4c9f-q82m9]
    start: '2026-12-26T07:33:14Z'
    end: '2026-12-26T07:42:04Z'
    figures:
      idle_s: 0.0
      blocked_s: 530.0
      refusals: 17
      used: 1.0
      hard: 1.0
  job-failed:ok-cron/CronJob/mended:
    severity: info
    cause: backoff-limit
    how: observed
    summary: Job mended-29971176 failed at its back-off limit. A later run made it good, or it is suspended.
    pods: [mended-29971176-ljwdr]
    start: '2026-12-26T07:36:18Z'
    end: '2026-12-26T07:36:18Z'
    figures:
      failed_runs: 0
      failed_pods: 1
      exit_code: 1
  drain-blocked:ok-budget/Deployment/single:
    severity: info
    cause: budget
    how: observed
    summary: Budget one allows no eviction, so it would block a drain.
    pods: [single-68cf576bf4-98wh4]
    nodes: [node-1]
    figures:
      blocked_pods: 1
found: [not-ready, init-stuck, rollout-stalled, create-denied, job-failed, drain-blocked]
clear: [churn, stuck-terminating, quota-stall, stale-status, node-lost, crash-loop, image-pull, unschedulable, eviction, unexplained]
unknown:
  rollout-availability: 'Cannot tell for DaemonSet/logger and 4 more: some of its pods were replaced, and only a watch shows the readiness of pods that are gone.'
  probe-kill: 'Cannot tell for mesh-69d89d4499-zrk22: its probe is failing, and has not killed it yet.'
  start-blocked: 'Cannot tell for tunnel-cc56566f4-5qzcj: it is being created, and the data does not show what it waits for.'
  slow-shutdown: 'Cannot tell for logger-bdrj7 and 4 more: only a watch shows how a deleted pod''s containers ended.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for vault-0 and 27 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
