capture:
  pods: 54
  pod_objects: 0
  events: 0
  nodes: 0
  now: '2026-12-25T15:57:06Z'
  now_how: inferred
skipped: []
findings:
  create-denied:ginkgo/billing-6fddfb99dc:
    severity: warning
    cause: policy
    how: observed
    summary: 'Its pods were refused 17 times by a security policy, starting 8 min 17 s ago. violates PodSecurity "restricted:latest": allowPrivilegeEscalation !=
      false (container "app" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (container "app" must set securityContext.capabilities.drop=["ALL"]),
      runAsNonRoot != true (pod or container "app" must set securityContext.runAsNonRoot=true), seccompProfile (pod or container "app" must set securityContext.seccompProfile.type
      to "RuntimeDefault" or "Localhost").'
    start: '2026-12-25T15:48:49Z'
    end: '2026-12-25T15:57:06Z'
    figures:
      refused_workloads: 1
      refusals: 17
      refused_s: 496.7
  drain-blocked:juniper/Deployment/sessions:
    severity: warning
    cause: budget
    how: inferred
    summary: Budget sessions keeps sessions-9b75fc5c-4p7jg, sessions-9b75fc5c-jglv4 from being evicted, for 2 min 45 s. It refused 68 times.
    pods: [sessions-9b75fc5c-4p7jg, sessions-9b75fc5c-jglv4]
    start: '2026-12-25T15:52:48Z'
    end: '2026-12-25T15:55:33Z'
    figures:
      blocked_pods: 2
      refusals: 68
      blocked_s: 165.4
found: [create-denied, drain-blocked]
clear: [churn]
unknown:
  stuck-terminating: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 35 more: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Deployment/storefront and 18 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/storefront and 18 more: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 41 more: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 41 more: the data does not show its state.'
  probe-kill: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 41 more: the data does not show its state.'
  image-pull: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 41 more: the data does not show its state.'
  unschedulable: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 41 more: the data does not show its state.'
  start-blocked: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 41 more: the data does not show its state.'
  eviction: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 41 more: the data does not show its state.'
  not-ready: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 41 more: the data does not show its state.'
  init-stuck: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 41 more: the data does not show its state.'
  rollout-stalled: 'Cannot tell for Deployment/storefront and 17 more: only its own object''s status would show that.'
  job-failed: 'Cannot tell for Deployment/storefront and 17 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 35 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 41 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for storefront-68dbf9cb89-jrcjn and 39 more: the data does not show its state.'
