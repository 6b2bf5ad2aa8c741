capture:
  pods: 36
  pod_objects: 28
  events: 285
  nodes: 2
  now: '2026-12-26T07:42:07Z'
  now_how: inferred
skipped: []
findings:
  not-ready:gate/Deployment/edge:
    severity: error
    cause: gate
    how: inferred
    summary: 'edge-7d48b44544-vpcxd ran without being Ready, at an age of 8 min 58 s. It waits for a readiness gate: example.com/in-balancer.'
    pods: [edge-7d48b44544-vpcxd]
    nodes: [node-1]
    start: '2026-12-26T07:33:12Z'
    end: '2026-12-26T07:42:07Z'
    figures:
      affected_pods: 1
  init-stuck:sidecar/Deployment/mesh:
    severity: error
    cause: running
    how: inferred
    summary: mesh-69d89d4499-zrk22 waited 8 min 57 s for the init container agent, which is still running.
    pods: [mesh-69d89d4499-zrk22]
    nodes: [node-2]
    start: '2026-12-26T07:33:10Z'
    end: '2026-12-26T07:42:07Z'
    figures:
      affected_pods: 1
      waiting_s: 537.0
  create-denied:class/DaemonSet/agent:
    severity: error
    cause: priority-class
    how: observed
    summary: Its pods were refused 18 times for want of their priority class, starting 8 min 57 s ago. no PriorityClass with name absent was found.
    start: '2026-12-26T07:33:10Z'
    end: '2026-12-26T07:42:07Z'
    figures:
      refused_workloads: 1
      refusals: 18
      refused_s: 537.0
  create-denied:limits/Job/big:
    severity: error
    cause: policy
    how: observed
    summary: Its pods were refused 14 times by a LimitRange, starting 8 min 56 s ago. maximum memory usage per Container is 64Mi, but limit is 1Gi.
    start: '2026-12-26T07:33:11Z'
    end: '2026-12-26T07:42:07Z'
    figures:
      refused_workloads: 1
      refusals: 14
      refused_s: 536.0
  create-denied:webhook/Deployment/hooked:
    severity: error
    cause: webhook
    how: observed
    summary: 'Its pods were refused since the webhook pods.guard.example.com cannot be called, starting 3 min 26 s ago. Internal error occurred: failed calling webhook
      "pods.guard.example.com": failed to call webhook: Post "https://guard.webhook.svc:443/?timeout=10s": service "guard" not found.'
    start: '2026-12-26T07:38:41Z'
    end: '2026-12-26T07:42:07Z'
    figures:
      refused_workloads: 1
      refusals: 1
      refused_s: 206.0
  unexplained:sidecar-hook/Deployment/tunnel:
    severity: error
    cause: unready
    how: inferred
    summary: tunnel-cc56566f4-5qzcj stayed unready for 8 min 59 s, shown as Init:0/1.
    pods: [tunnel-cc56566f4-5qzcj]
    nodes: [node-1]
    start: '2026-12-26T07:33:08Z'
    end: '2026-12-26T07:42:07Z'
    figures:
      affected: 1
      lasted_s: 539.0
  not-ready:daemon/DaemonSet/logger:
    severity: warning
    cause: probe
    how: inferred
    summary: logger-clgtt ran without being Ready for 5 min 54 s. Readiness probe failed.
    pods: [logger-clgtt]
    nodes: [node-2]
    start: '2026-12-26T07:36:13Z'
    end: '2026-12-26T07:42:07Z'
    figures:
      affected_pods: 1
      unready_s: 354.0
      failures: 22
  rollout-stalled:daemon/DaemonSet/logger:
    severity: warning
    cause: new-pods-unready
    caused_by: not-ready:daemon/DaemonSet/logger
    how: observed
    summary: 'Its rollout has stood still for 6 min 1 s, with 1 of 2 pods updated. Not Ready: logger-clgtt.'
    pods: [logger-clgtt]
    nodes: [node-2]
    start: '2026-12-26T07:36:06Z'
    end: '2026-12-26T07:42:07Z'
    figures:
      stalled_s: 361.0
      not_updated: 1
      updated: 1
      replicas: 2
  not-ready:member/StatefulSet/db:
    severity: warning
    cause: probe
    how: inferred
    summary: db-1 ran without being Ready for 5 min 50 s. Readiness probe failed.
    pods: [db-1]
    nodes: [node-2]
    start: '2026-12-26T07:36:17Z'
    end: '2026-12-26T07:42:07Z'
    figures:
      affected_pods: 1
      unready_s: 350.0
      failures: 22
  rollout-stalled:member/StatefulSet/db:
    severity: warning
    cause: new-pods-unready
    caused_by: not-ready:member/StatefulSet/db
    how: inferred
    summary: 'Its rollout has stood still for 5 min 59 s. Not Ready: db-1.'
    pods: [db-1]
    nodes: [node-2]
    start: '2026-12-26T07:36:08Z'
    end: '2026-12-26T07:42:07Z'
    figures:
      stalled_s: 359.0
      replicas: 2
  create-denied:scoped/Deployment/free:
    severity: warning
    cause: quota
    how: observed
    summary: 'Its pods were refused 10 times by a full quota, starting 8 min 53 s ago. exceeded quota: free, requested: pods=1, used: pods=1, limited: pods=1.'
    start: '2026-12-26T07:33:14Z'
    end: '2026-12-26T07:42:07Z'
    figures:
      refused_workloads: 1
      refusals: 10
      refused_s: 533.0
  job-failed:cron/CronJob/nightly:
    severity: warning
    cause: backoff-limit
    how: observed
    summary: Its last 5 runs failed, the latest at its back-off limit, leaving 3 failed pods. The last exit code was 4.
    pods: [nightly-29971182-cdqh9, nightly-29971180-gplxb, nightly-29971178-jkftg]
    start: '2026-12-26T07:42:02Z'
    end: '2026-12-26T07:42:02Z'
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
    start: '2026-12-26T07:33:26Z'
    end: '2026-12-26T07:33:26Z'
    figures:
      failed_runs: 1
      failed_pods: 1
      exit_code: 42
  drain-blocked:budget/Deployment/locked:
    severity: warning
    cause: budget
    how: inferred
    summary: Budget keep-all keeps locked-76c8484cd7-lmb8m from being evicted from node-2. It refused 9 times. It needs 1 healthy pod and has 1.
    pods: [locked-76c8484cd7-lmb8m]
    nodes: [node-2]
    end: '2026-12-26T07:42:07Z'
    figures:
      blocked_pods: 1
      refusals: 9
  quota-stall:scoped/Deployment/free:
    severity: info
    cause: still-full
    how: observed
    summary: Quota free refused its pod 10 times, and has had no room for it since, or only briefly (1 of 1 pods in use). At the refusal it was held by Deployment/free,
      Deployment/paid.
    pods: [free-56f5c4c9f-q82m9, paid-c44d886db-2tp52]
    start: '2026-12-26T07:33:14Z'
    end: '2026-12-26T07:42:07Z'
    figures:
      idle_s: 0.0
      blocked_s: 533.0
      refusals: 10
      used: 1.0
      hard: 1.0
  job-failed:ok-cron/CronJob/mended:
    severity: info
    cause: backoff-limit
    how: observed
    summary: Job mended-29971176 failed at its back-off limit. A later run made it good, or it is suspended.
    pods: [mended-29971176-ljwdr]
    start: '2026-12-26T07:36:17Z'
    end: '2026-12-26T07:36:17Z'
    figures:
      failed_runs: 0
      failed_pods: 1
      exit_code: 1
  drain-blocked:ok-budget/Deployment/single:
    severity: info
    cause: budget
    how: inferred
    summary: Budget one allows no eviction, so it would block a drain.
    pods: [single-68cf576bf4-98wh4]
    nodes: [node-1]
    figures:
      blocked_pods: 1
found: [not-ready, init-stuck, rollout-stalled, create-denied, job-failed, drain-blocked, unexplained]
clear: [churn, stale-status, node-lost, crash-loop, image-pull, unschedulable, eviction]
unknown:
  stuck-terminating: 'Cannot tell for nightly-29971178-jkftg and 7 more: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Deployment/hooked: it is refused pods, and the data does not say why.'
  rollout-availability: 'Cannot tell for DaemonSet/logger and 4 more: some of its pods were replaced, and only a watch shows the readiness of pods that are gone.'
  probe-kill: 'Cannot tell for mesh-69d89d4499-zrk22: its probe is failing, and has not killed it yet.'
  start-blocked: 'Cannot tell for tunnel-cc56566f4-5qzcj: it is being created, and the data does not show what it waits for.'
  slow-shutdown: 'Cannot tell for logger-bdrj7 and 4 more: only a watch shows how a deleted pod''s containers ended.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for vault-0 and 27 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
