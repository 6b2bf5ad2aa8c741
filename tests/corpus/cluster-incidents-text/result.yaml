capture:
  pods: 56
  pod_objects: 40
  events: 405
  nodes: 0
  now: '2026-12-25T15:55:50Z'
  now_how: inferred
skipped: []
findings:
  crash-loop:maple/Deployment/mailer:
    severity: error
    cause: hook
    how: inferred
    summary: Container app of mailer-74b449c568-b4dgl has restarted 6 times in 6 min 57 s. Its postStart hook fails, so the kubelet kills it.
    pods: [mailer-74b449c568-b4dgl]
    nodes: [node-1]
    start: '2026-12-25T15:48:56Z'
    end: '2026-12-25T15:55:50Z'
    figures:
      restarts: 6
      restarts_per_hour: 51.8
      exit_code: 0
      last_run_s: 0.0
      backoff_s: 417.0
      affected_pods: 1
  unschedulable:nutmeg/Deployment/archive:
    severity: error
    cause: volume
    how: inferred
    summary: 'archive-7445d5889d-gbcph found no node for 6 min 57 s. 0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found. Its claim
      data is not bound. storageclass.storage.k8s.io "fast-ssd" not found.'
    pods: [archive-7445d5889d-gbcph]
    start: '2026-12-25T15:48:53Z'
    end: '2026-12-25T15:55:50Z'
    figures:
      affected_pods: 1
      pending_s: 417.0
      nodes: 2
      nodes_lost: 0
  unschedulable:quince/Deployment/trainer:
    severity: error
    cause: gate
    how: inferred
    summary: trainer-585cdf8b76-7hbzh waited 6 min 56 s behind a scheduling gate.
    pods: [trainer-585cdf8b76-7hbzh]
    start: '2026-12-25T15:48:54Z'
    end: '2026-12-25T15:55:50Z'
    figures:
      affected_pods: 1
      pending_s: 416.0
  not-ready:alder/Deployment/storefront:
    severity: error
    cause: probe
    how: inferred
    summary: '2 pods ran without being Ready for 7 min. Readiness probe failed: Get "http://10.244.2.2:8081/ok": dial tcp 10.244.2.2:8081: connect: connection refused.'
    pods: [storefront-68dbf9cb89-jrcjn, storefront-68dbf9cb89-sj7hm]
    nodes: [node-2, node-1]
    start: '2026-12-25T15:48:50Z'
    end: '2026-12-25T15:55:50Z'
    figures:
      affected_pods: 2
      unready_s: 420.0
      failures: 209
  init-stuck:cedar/Deployment/orders:
    severity: error
    cause: running
    how: inferred
    summary: orders-7d67fcc49d-sd987 waited 7 min for the init container setup, which is still running.
    pods: [orders-7d67fcc49d-sd987]
    nodes: [node-2]
    start: '2026-12-25T15:48:50Z'
    end: '2026-12-25T15:55:50Z'
    figures:
      affected_pods: 1
      waiting_s: 420.0
  eviction:oak/Deployment/render:
    severity: warning
    cause: preemption
    how: inferred
    summary: 2 pods preempted on node-1, for the pod d8c733e4-43bb-46d7-a712-da5985e8b27f.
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
    how: inferred
    summary: 2 pods found no node for 4 min 51 s. Insufficient example.com/slot on 1 node; 1 node was cordoned (unschedulable).
    pods: [render-745d5898c8-2m4jf, render-745d5898c8-ztxzm]
    start: '2026-12-25T15:50:59Z'
    end: '2026-12-25T15:55:50Z'
    figures:
      affected_pods: 2
      pending_s: 291.0
      nodes: 2
      nodes_lost: 1
      nodes_affinity: 0
      nodes_volume: 0
      nodes_resources: 1
      nodes_ports: 0
      nodes_taint: 1
  image-pull:fir/StatefulSet/ledger:
    severity: warning
    cause: network
    how: inferred
    summary: 'ledger-2 cannot pull the image localhost/busybox:v2: the registry could not be reached. It has gone on for 5 min 41 s. The error: failed to do request:
      Head "http://localhost/v2/busybox/manifests/v2": dial tcp 127.0.0.1:80: connect: connection refused.'
    pods: [ledger-2]
    nodes: [node-2]
    start: '2026-12-25T15:50:09Z'
    end: '2026-12-25T15:55:50Z'
    figures:
      affected_pods: 1
      failing_s: 341.0
      attempts: 5
  rollout-stalled:fir/StatefulSet/ledger:
    severity: warning
    cause: new-pods-unready
    caused_by: image-pull:fir/StatefulSet/ledger
    how: inferred
    summary: 'Its rollout has stood still for 5 min 41 s. Not Ready: ledger-2.'
    pods: [ledger-2]
    nodes: [node-2]
    start: '2026-12-25T15:50:09Z'
    end: '2026-12-25T15:55:50Z'
    figures:
      stalled_s: 341.0
  not-ready:elm/Deployment/search:
    severity: warning
    cause: probe
    how: inferred
    summary: 'search-6559645cc-p2qqx ran without being Ready for 5 min 41 s. Readiness probe failed: Get "http://10.244.2.20:8080/ok": dial tcp 10.244.2.20:8080:
      connect: connection refused.'
    pods: [search-6559645cc-p2qqx]
    nodes: [node-2]
    start: '2026-12-25T15:50:09Z'
    end: '2026-12-25T15:55:50Z'
    figures:
      affected_pods: 1
      unready_s: 341.0
      failures: 103
  create-denied:ginkgo/Deployment/billing:
    severity: warning
    cause: policy
    how: observed
    summary: 'Its pods were refused 10 times by a security policy, starting 7 min 1 s ago. violates PodSecurity "restricted:latest": allowPrivilegeEscalation != false
      (container "app" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (container "app" must set securityContext.capabilities.drop=["ALL"]),
      runAsNonRoot != true (pod or container "app" must set securityContext.runAsNonRoot=true), seccompProfile (pod or container "app" must set securityContext.seccompProfile.type
      to "RuntimeDefault" or "Localhost").'
    start: '2026-12-25T15:48:49Z'
    end: '2026-12-25T15:55:50Z'
    figures:
      refused_workloads: 1
      refusals: 10
      refused_s: 421.0
  job-failed:dogwood/Job/export:
    severity: warning
    cause: held-open
    how: observed
    summary: Container app of export-kq2l5 ended 6 min 50 s ago, and proxy runs on and keeps the Job open.
    pods: [export-kq2l5]
    start: '2026-12-25T15:49:00Z'
    end: '2026-12-25T15:55:50Z'
    figures:
      held_s: 410.0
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
    summary: Job reindex failed at its deadline.
    start: '2026-12-25T15:49:51Z'
    end: '2026-12-25T15:49:51Z'
    figures:
      failed_runs: 1
  drain-blocked:juniper/Deployment/sessions:
    severity: warning
    cause: budget
    how: inferred
    summary: A disruption budget keeps sessions-9b75fc5c-4p7jg, sessions-9b75fc5c-jglv4 from being evicted from node-2. It refused 68 times.
    pods: [sessions-9b75fc5c-4p7jg, sessions-9b75fc5c-jglv4]
    nodes: [node-2]
    figures:
      blocked_pods: 2
      refusals: 68
  slow-shutdown:larch/Deployment/checkout:
    severity: warning
    cause: hook
    how: inferred
    summary: The preStop hook failed in 2 pods.
    pods: [checkout-7c7f856788-8jn82, checkout-7c7f856788-qsfk9]
    nodes: [node-1, node-2]
    start: '2026-12-25T15:50:10Z'
    end: '2026-12-25T15:50:12Z'
    figures:
      failed_hooks: 2
  unschedulable:oak/Deployment/scoring:
    severity: info
    cause: resources
    how: inferred
    summary: 2 pods waited for a node for 1 s, earlier. Insufficient example.com/slot on 2 nodes.
    pods: [scoring-67c4784bc9-62shd, scoring-67c4784bc9-sn2tj]
    nodes: [node-1]
    start: '2026-12-25T15:50:58Z'
    end: '2026-12-25T15:50:59Z'
    figures:
      affected_pods: 2
      pending_s: 1.0
      nodes: 2
      nodes_lost: 0
      nodes_affinity: 0
      nodes_volume: 0
      nodes_resources: 2
      nodes_ports: 0
      nodes_taint: 0
found: [crash-loop, image-pull, unschedulable, eviction, not-ready, init-stuck, rollout-stalled, create-denied, job-failed, drain-blocked, slow-shutdown]
clear: [churn, quota-stall]
unknown:
  stuck-terminating: 'Cannot tell for ledger-2 and 11 more: events do not say whether a deleted pod is still there.'
  rollout-availability: 'Cannot tell for StatefulSet/ledger and 4 more: some of its pods were replaced, and only a watch shows the readiness of pods that are gone.'
  stale-status: 'Cannot tell for digest-29970229-qzb9l and 3 more: the data does not show its phase.'
  node-lost: 'Cannot tell for Node/node-1 and 1 more: its object was not read.'
  probe-kill: 'Cannot tell for digest-29970229-qzb9l and 3 more: the data does not show its state.'
  start-blocked: 'Cannot tell for digest-29970229-qzb9l and 3 more: the data does not show its state.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 43 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for digest-29970229-qzb9l and 3 more: the data does not show its state.'
