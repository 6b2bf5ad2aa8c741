capture:
  pods: 58
  pod_objects: 58
  events: 423
  nodes: 2
  now: '2026-12-25T15:57:20Z'
  now_how: inferred
skipped: []
findings:
  crash-loop:maple/Deployment/mailer:
    severity: error
    cause: hook
    how: observed
    summary: Container app of mailer-74b449c568-b4dgl has restarted 6 times in 8 min 27 s. Its postStart hook fails, so the kubelet kills it.
    pods: [mailer-74b449c568-b4dgl]
    nodes: [node-1]
    start: '2026-12-25T15:48:56Z'
    end: '2026-12-25T15:57:20Z'
    figures:
      restarts: 6
      restarts_per_hour: 42.6
      exit_code: 0
      last_run_s: 0.0
      backoff_s: 507.0
      affected_pods: 1
  unschedulable:nutmeg/Deployment/archive:
    severity: error
    cause: volume
    how: observed
    summary: 'archive-7445d5889d-gbcph found no node for 8 min 27 s. 0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found. Its claim
      data is not bound. It asks for the StorageClass fast-ssd. storageclass.storage.k8s.io "fast-ssd" not found.'
    pods: [archive-7445d5889d-gbcph]
    start: '2026-12-25T15:48:53Z'
    end: '2026-12-25T15:57:20Z'
    figures:
      affected_pods: 1
      pending_s: 506.7
      nodes: 2
      nodes_lost: 0
  unschedulable:quince/Deployment/trainer:
    severity: error
    cause: gate
    how: observed
    summary: 'trainer-585cdf8b76-7hbzh waited 8 min 26 s behind a scheduling gate: example.com/approval.'
    pods: [trainer-585cdf8b76-7hbzh]
    start: '2026-12-25T15:48:54Z'
    end: '2026-12-25T15:57:20Z'
    figures:
      affected_pods: 1
      pending_s: 506.0
      nodes_lost: 0
  not-ready:alder/Deployment/storefront:
    severity: error
    cause: probe
    how: observed
    summary: '2 pods ran without being Ready for 8 min 32 s. Readiness probe failed: Get "http://10.244.2.2:8081/ok": dial tcp 10.244.2.2:8081: connect: connection
      refused.'
    pods: [storefront-68dbf9cb89-jrcjn, storefront-68dbf9cb89-sj7hm]
    nodes: [node-2, node-1]
    start: '2026-12-25T15:48:48Z'
    end: '2026-12-25T15:57:20Z'
    figures:
      affected_pods: 2
      unready_s: 512.0
      failures: 209
  not-ready:birch/Deployment/gateway:
    severity: error
    cause: flapping
    how: observed
    summary: '2 pods kept losing readiness, 26 times in all. Readiness probe failed: HTTP probe failed with statuscode: 404.'
    pods: [gateway-54dfc46c76-ctvfk, gateway-54dfc46c76-j2ws6]
    nodes: [node-2, node-1]
    start: '2026-12-25T15:49:20Z'
    end: '2026-12-25T15:57:20Z'
    figures:
      affected_pods: 2
      unready_s: 144.0
      flaps: 26
      failures: 98
  init-stuck:cedar/Deployment/orders:
    severity: error
    cause: running
    how: observed
    summary: orders-7d67fcc49d-sd987 waited 8 min 30 s for the init container setup, which is still running.
    pods: [orders-7d67fcc49d-sd987]
    nodes: [node-2]
    start: '2026-12-25T15:48:50Z'
    end: '2026-12-25T15:57:20Z'
    figures:
      affected_pods: 1
      waiting_s: 510.0
  create-denied:ginkgo/Deployment/billing:
    severity: error
    cause: policy
    how: observed
    summary: 'Its pods were refused 17 times by a security policy, starting 8 min 31 s ago. violates PodSecurity "restricted:latest": allowPrivilegeEscalation !=
      false (container "app" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (container "app" must set securityContext.capabilities.drop=["ALL"]),
      runAsNonRoot != true (pod or container "app" must set securityContext.runAsNonRoot=true), seccompProfile (pod or container "app" must set securityContext.seccompProfile.type
      to "RuntimeDefault" or "Localhost").'
    start: '2026-12-25T15:48:49Z'
    end: '2026-12-25T15:57:20Z'
    figures:
      refused_workloads: 1
      refusals: 17
      refused_s: 511.0
  eviction:oak/Deployment/render:
    severity: warning
    cause: preemption
    how: observed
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
    summary: 2 pods found no node for 6 min 21 s. Insufficient example.com/slot on 1 node; 1 node was cordoned (unschedulable).
    pods: [render-745d5898c8-2m4jf, render-745d5898c8-ztxzm]
    start: '2026-12-25T15:50:58Z'
    end: '2026-12-25T15:57:20Z'
    figures:
      affected_pods: 2
      pending_s: 381.3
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
    summary: 'search-6559645cc-p2qqx ran without being Ready for 7 min 12 s. Readiness probe failed: Get "http://10.244.2.20:8080/ok": dial tcp 10.244.2.20:8080:
      connect: connection refused. Revision 1 is healthy, with 2 Ready pods, and differs only in command of app, env V of app.'
    pods: [search-6559645cc-p2qqx]
    nodes: [node-2]
    start: '2026-12-25T15:50:08Z'
    end: '2026-12-25T15:57:20Z'
    figures:
      affected_pods: 1
      unready_s: 432.0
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
    end: '2026-12-25T15:57:20Z'
    figures:
      stalled_s: 432.0
      not_updated: 1
      updated: 1
      replicas: 2
  rollout-stalled:fir/StatefulSet/ledger:
    severity: warning
    cause: abandoned-revision
    how: observed
    summary: ledger-2 is not Ready, and is held on a revision that the StatefulSet has left, for 7 min 11 s.
    pods: [ledger-2]
    nodes: [node-2]
    start: '2026-12-25T15:50:09Z'
    end: '2026-12-25T15:57:20Z'
    figures:
      stalled_s: 431.0
      not_updated: 1
      updated: 2
      replicas: 3
  image-pull:fir/StatefulSet/ledger:
    severity: warning
    cause: network
    caused_by: rollout-stalled:fir/StatefulSet/ledger
    how: observed
    summary: 'ledger-2 cannot pull the image localhost/busybox:v2: the registry could not be reached. It has gone on for 7 min 11 s. The error: failed to do request:
      Head "http://localhost/v2/busybox/manifests/v2": dial tcp 127.0.0.1:80: connect: connection refused.'
    pods: [ledger-2]
    nodes: [node-2]
    start: '2026-12-25T15:50:09Z'
    end: '2026-12-25T15:57:20Z'
    figures:
      affected_pods: 1
      failing_s: 431.0
      attempts: 5
  job-failed:dogwood/Job/export:
    severity: warning
    cause: held-open
    how: observed
    summary: Container app of export-kq2l5 ended 8 min 20 s ago, and proxy runs on and keeps the Job open.
    pods: [export-kq2l5]
    start: '2026-12-25T15:49:00Z'
    end: '2026-12-25T15:57:20Z'
    figures:
      held_s: 500.0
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
    summary: Budget sessions keeps sessions-9b75fc5c-4p7jg, sessions-9b75fc5c-jglv4 from being evicted from node-2, for 4 min 32 s. It needs 2 healthy pods and has
      2.
    pods: [sessions-9b75fc5c-4p7jg, sessions-9b75fc5c-jglv4]
    nodes: [node-2]
    start: '2026-12-25T15:52:48Z'
    end: '2026-12-25T15:57:20Z'
    figures:
      blocked_pods: 2
      blocked_s: 272.0
  slow-shutdown:kapok/Deployment/worker:
    severity: warning
    cause: killed
    how: observed
    summary: 3 pods did not stop within the grace period of 30 s, and container app was killed.
    pods: [worker-785bddd9f9-85dmm, worker-785bddd9f9-92sgq, worker-785bddd9f9-jhgkx]
    nodes: [node-1, node-2]
    start: '2026-12-25T15:50:09Z'
    end: '2026-12-25T15:50:42Z'
    figures:
      killed_pods: 3
      stopping_s: 31.0
      grace_s: 30.0
  slow-shutdown:larch/Deployment/checkout:
    severity: warning
    cause: hook
    how: observed
    summary: The preStop hook of container app failed in 2 pods.
    pods: [checkout-7c7f856788-8jn82, checkout-7c7f856788-qsfk9]
    nodes: [node-1, node-2]
    start: '2026-12-25T15:50:10Z'
    end: '2026-12-25T15:50:12Z'
    figures:
      killed_pods: 0
      failed_hooks: 2
      stopping_s: 0.0
      grace_s: 30.0
  rollout-availability:fir/StatefulSet/ledger:
    severity: info
    how: observed
    summary: The floor of 2 held, with no fewer than 2 pods available.
    pods: [ledger-0, ledger-1, ledger-2]
    nodes: [node-2, node-1]
    start: '2026-12-25T15:50:08Z'
    end: '2026-12-25T15:50:08Z'
    figures:
      floor: 2
      min_available: 2
      below_floor_s: 0.0
      pods_under_floor: 0
      max_terminating_ready: 0
      naive_ready: 2
      replicas: 3
  rollout-availability:kapok/Deployment/worker:
    severity: info
    how: observed
    summary: The floor of 3 held, with no fewer than 3 pods available. Up to 3 old pods showed Ready while Terminating.
    pods: [worker-785bddd9f9-85dmm, worker-785bddd9f9-92sgq, worker-785bddd9f9-jhgkx, worker-6958f4d579-pqj6c, worker-6958f4d579-f7428, worker-6958f4d579-mpwkv]
    nodes: [node-1, node-2]
    start: '2026-12-25T15:50:09Z'
    end: '2026-12-25T15:50:12Z'
    figures:
      floor: 3
      min_available: 3
      below_floor_s: 0.0
      pods_under_floor: 0
      max_terminating_ready: 3
      naive_ready: 4
      replicas: 3
  rollout-availability:larch/Deployment/checkout:
    severity: info
    how: observed
    summary: The floor of 2 held, with no fewer than 2 pods available.
    pods: [checkout-7c7f856788-8jn82, checkout-7c7f856788-qsfk9, checkout-786dc65c46-5429c, checkout-786dc65c46-xlqnj]
    nodes: [node-1, node-2]
    start: '2026-12-25T15:50:10Z'
    end: '2026-12-25T15:50:12Z'
    figures:
      floor: 2
      min_available: 2
      below_floor_s: 0.0
      pods_under_floor: 0
      max_terminating_ready: 0
      naive_ready: 2
      replicas: 2
  rollout-availability:rowan/Deployment/catalog:
    severity: info
    how: observed
    summary: The floor of 3 held, with no fewer than 3 pods available.
    pods: [catalog-55bc85bf9-hvdn2, catalog-55bc85bf9-m8d88, catalog-55bc85bf9-x59pg, catalog-984dcbccf-n2b4l, catalog-984dcbccf-9c7l6, catalog-984dcbccf-xmjrt]
    nodes: [node-1, node-2]
    start: '2026-12-25T15:50:09Z'
    end: '2026-12-25T15:50:11Z'
    figures:
      floor: 3
      min_available: 3
      below_floor_s: 0.0
      pods_under_floor: 0
      max_terminating_ready: 0
      naive_ready: 3
      replicas: 3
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
clear: [churn, stuck-terminating, quota-stall, rollout-availability, stale-status, node-lost, probe-kill, start-blocked, invariant, unexplained]
unknown:
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
