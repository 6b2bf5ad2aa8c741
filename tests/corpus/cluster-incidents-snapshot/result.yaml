capture:
  pods: 56
  pod_objects: 40
  events: 405
  nodes: 2
  now: '2026-12-25T15:55:47Z'
  now_how: inferred
skipped: []
findings:
  crash-loop:maple/Deployment/mailer:
    severity: error
    cause: hook
    how: observed
    summary: Container app of mailer-74b449c568-b4dgl has restarted 6 times in 6 min 54 s. Its postStart hook fails, so the kubelet kills it.
    pods: [mailer-74b449c568-b4dgl]
    nodes: [node-1]
    start: '2026-12-25T15:48:56Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      restarts: 6
      restarts_per_hour: 52.2
      exit_code: 0
      last_run_s: 0.0
      backoff_s: 414.0
      affected_pods: 1
  unschedulable:nutmeg/Deployment/archive:
    severity: error
    cause: volume
    how: observed
    summary: 'archive-7445d5889d-gbcph found no node for 6 min 54 s. 0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found. Its claim
      data is not bound. It asks for the StorageClass fast-ssd. storageclass.storage.k8s.io "fast-ssd" not found.'
    pods: [archive-7445d5889d-gbcph]
    start: '2026-12-25T15:48:53Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      affected_pods: 1
      pending_s: 413.7
      nodes: 2
      nodes_lost: 0
  unschedulable:quince/Deployment/trainer:
    severity: error
    cause: gate
    how: observed
    summary: 'trainer-585cdf8b76-7hbzh waited 6 min 53 s behind a scheduling gate: example.com/approval.'
    pods: [trainer-585cdf8b76-7hbzh]
    start: '2026-12-25T15:48:54Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      affected_pods: 1
      pending_s: 413.0
      nodes_lost: 0
  not-ready:alder/Deployment/storefront:
    severity: error
    cause: probe
    how: observed
    summary: '2 pods ran without being Ready for 6 min 59 s. Readiness probe failed: Get "http://10.244.2.2:8081/ok": dial tcp 10.244.2.2:8081: connect: connection
      refused.'
    pods: [storefront-68dbf9cb89-jrcjn, storefront-68dbf9cb89-sj7hm]
    nodes: [node-2, node-1]
    start: '2026-12-25T15:48:48Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      affected_pods: 2
      unready_s: 419.0
      failures: 209
  init-stuck:cedar/Deployment/orders:
    severity: error
    cause: running
    how: observed
    summary: orders-7d67fcc49d-sd987 waited 6 min 57 s for the init container setup, which is still running.
    pods: [orders-7d67fcc49d-sd987]
    nodes: [node-2]
    start: '2026-12-25T15:48:50Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      affected_pods: 1
      waiting_s: 417.0
  create-denied:ginkgo/Deployment/billing:
    severity: error
    cause: policy
    how: observed
    summary: 'Its pods were refused 17 times by a security policy, starting 6 min 58 s ago. violates PodSecurity "restricted:latest": allowPrivilegeEscalation !=
      false (container "app" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (container "app" must set securityContext.capabilities.drop=["ALL"]),
      runAsNonRoot != true (pod or container "app" must set securityContext.runAsNonRoot=true), seccompProfile (pod or container "app" must set securityContext.seccompProfile.type
      to "RuntimeDefault" or "Localhost").'
    start: '2026-12-25T15:48:49Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      refused_workloads: 1
      refusals: 17
      refused_s: 418.0
  eviction:oak/Deployment/render:
    severity: warning
    cause: preemption
    how: inferred
    summary: 2 pods preempted on node-1, for scoring-67c4784bc9-62shd (Deployment/scoring).
    pods: [render-745d5898c8-chdz9, render-745d5898c8-xv4lw]
    nodes: [node-1]
    start: '2026-12-25T15:50:58Z'
    end: '2026-12-25T15:50:58Z'
    figures:
      evicted_pods: 2
      nodes: 1
      pressure: 0
      preemption: 2
      taint: 0
  unschedulable:oak/Deployment/render:
    severity: error
    cause: resources
    caused_by: eviction:oak/Deployment/render
    how: observed
    summary: 2 pods found no node for 4 min 48 s. Insufficient example.com/slot on 1 node; 1 node was cordoned (unschedulable).
    pods: [render-745d5898c8-2m4jf, render-745d5898c8-ztxzm]
    start: '2026-12-25T15:50:58Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      affected_pods: 2
      pending_s: 288.3
      nodes: 2
      nodes_lost: 1
      nodes_affinity: 0
      nodes_volume: 0
      nodes_resources: 1
      nodes_ports: 0
      nodes_taint: 1
  not-ready:elm/Deployment/search:
    severity: warning
    cause: probe
    how: observed
    summary: 'search-6559645cc-p2qqx ran without being Ready for 5 min 39 s. Readiness probe failed: Get "http://10.244.2.20:8080/ok": dial tcp 10.244.2.20:8080:
      connect: connection refused. Revision 1 is healthy, with 2 Ready pods, and differs only in command of app, env V of app.'
    pods: [search-6559645cc-p2qqx]
    nodes: [node-2]
    start: '2026-12-25T15:50:08Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      affected_pods: 1
      unready_s: 339.0
      failures: 103
  rollout-stalled:elm/Deployment/search:
    severity: warning
    cause: deadline
    caused_by: not-ready:elm/Deployment/search
    how: observed
    summary: 'Its rollout is past its progress deadline, with 1 of 2 pods updated. Not Ready: search-6559645cc-p2qqx.'
    pods: [search-6559645cc-p2qqx]
    nodes: [node-2]
    start: '2026-12-25T15:50:08Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      stalled_s: 339.0
      not_updated: 1
      updated: 1
      replicas: 2
  rollout-stalled:fir/StatefulSet/ledger:
    severity: warning
    cause: abandoned-revision
    how: observed
    summary: ledger-2 is not Ready, and is held on a revision that the StatefulSet has left, for 5 min 38 s.
    pods: [ledger-2]
    nodes: [node-2]
    start: '2026-12-25T15:50:09Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      stalled_s: 338.0
      not_updated: 1
      updated: 2
      replicas: 3
  image-pull:fir/StatefulSet/ledger:
    severity: warning
    cause: network
    caused_by: rollout-stalled:fir/StatefulSet/ledger
    how: observed
    summary: 'ledger-2 cannot pull the image localhost/busybox:v2: the registry could not be reached. It has gone on for 5 min 38 s. The error: failed to do request:
      Head "http://localhost/v2/busybox/manifests/v2": dial tcp 127.0.0.1:80: connect: connection refused.'
    pods: [ledger-2]
    nodes: [node-2]
    start: '2026-12-25T15:50:09Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      affected_pods: 1
      failing_s: 338.0
      attempts: 5
  not-ready:birch/Deployment/gateway:
    severity: warning
    cause: flapping
    how: inferred
    summary: '2 pods kept losing readiness, to judge by 98 failures of its probe. Readiness probe failed: HTTP probe failed with statuscode: 404.'
    pods: [gateway-54dfc46c76-ctvfk, gateway-54dfc46c76-j2ws6]
    nodes: [node-2, node-1]
    start: '2026-12-25T15:49:17Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      affected_pods: 2
      failures: 98
  job-failed:dogwood/Job/export:
    severity: warning
    cause: held-open
    how: observed
    summary: Container app of export-kq2l5 ended 6 min 47 s ago, and proxy runs on and keeps the Job open.
    pods: [export-kq2l5]
    start: '2026-12-25T15:49:00Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      held_s: 407.0
  job-failed:hazel/Job/migrate:
    severity: warning
    cause: backoff-limit
    how: observed
    summary: Job migrate failed at its back-off limit, leaving 3 failed pods. The last exit code was 3.
    pods: [migrate-bzhdf, migrate-qwbnd, migrate-27rvc]
    start: '2026-12-25T15:49:33Z'
    end: '2026-12-25T15:49:33Z'
    figures:
      failed_runs: 1
      failed_pods: 3
      exit_code: 3
  job-failed:ivy/Job/reindex:
    severity: warning
    cause: deadline
    how: observed
    summary: Job reindex failed at its deadline, leaving 1 failed pod.
    start: '2026-12-25T15:49:51Z'
    end: '2026-12-25T15:49:51Z'
    figures:
      failed_runs: 1
      failed_pods: 1
  drain-blocked:juniper/Deployment/sessions:
    severity: warning
    cause: budget
    how: observed
    summary: Budget sessions keeps sessions-9b75fc5c-4p7jg, sessions-9b75fc5c-jglv4 from being evicted from node-2, for 2 min 59 s. It needs 2 healthy pods and has
      2.
    pods: [sessions-9b75fc5c-4p7jg, sessions-9b75fc5c-jglv4]
    nodes: [node-2]
    start: '2026-12-25T15:52:48Z'
    end: '2026-12-25T15:55:47Z'
    figures:
      blocked_pods: 2
      blocked_s: 179.0
  slow-shutdown:larch/Deployment/checkout:
    severity: warning
    cause: hook
    how: inferred
    summary: The preStop hook of container app failed in 2 pods.
    pods: [checkout-7c7f856788-8jn82, checkout-7c7f856788-qsfk9]
    nodes: [node-1, node-2]
    start: '2026-12-25T15:50:10Z'
    end: '2026-12-25T15:50:12Z'
    figures:
      failed_hooks: 2
  unschedulable:oak/Deployment/scoring:
    severity: info
    cause: resources
    how: observed
    summary: 2 pods waited for a node, earlier. Insufficient example.com/slot on 2 nodes.
    pods: [scoring-67c4784bc9-62shd, scoring-67c4784bc9-sn2tj]
    nodes: [node-1]
    start: '2026-12-25T15:50:58Z'
    end: '2026-12-25T15:50:58Z'
    figures:
      affected_pods: 2
      pending_s: 0.0
      nodes: 2
      nodes_lost: 0
      nodes_affinity: 0
      nodes_volume: 0
      nodes_resources: 2
      nodes_ports: 0
      nodes_taint: 0
found: [crash-loop, image-pull, unschedulable, eviction, not-ready, init-stuck, rollout-stalled, create-denied, job-failed, drain-blocked, slow-shutdown]
clear: [churn, stuck-terminating, quota-stall, stale-status, node-lost, probe-kill, start-blocked, unexplained]
unknown:
  rollout-availability: 'Cannot tell for StatefulSet/ledger and 4 more: some of its pods were replaced, and only a watch shows the readiness of pods that are gone.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 39 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
