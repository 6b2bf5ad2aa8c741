capture:
  pods: 0
  pod_objects: 0
  events: 0
  nodes: 0
  now: '2023-02-08T07:53:56Z'
  now_how: inferred
skipped: []
findings:
  create-denied:/ReplicaSet/(unnamed):
    severity: warning
    cause: webhook
    how: observed
    summary: 'Its pods were refused since the webhook namespace.injector.mesh.example cannot be called. Internal error occurred: failed calling webhook "namespace.injector.mesh.example":
      failed to call webhook: Post "https://meshd.mesh-system.svc:443/inject?timeout=10s": context deadline exceeded.'
    start: '2023-02-08T07:53:56Z'
    end: '2023-02-08T07:53:56Z'
    figures:
      refused_workloads: 1
found: [create-denied]
clear: [rollout-stalled, unexplained]
unknown:
  churn: 'Cannot tell for ReplicaSet/(unnamed): only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell: the data shows no pod to judge.'
  quota-stall: 'Cannot tell for ReplicaSet/(unnamed): refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for ReplicaSet/(unnamed): the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell: the data shows no pod to judge.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell: the data shows no pod to judge.'
  probe-kill: 'Cannot tell: the data shows no pod to judge.'
  image-pull: 'Cannot tell: the data shows no pod to judge.'
  unschedulable: 'Cannot tell: the data shows no pod to judge.'
  start-blocked: 'Cannot tell: the data shows no pod to judge.'
  eviction: 'Cannot tell: the data shows no pod to judge.'
  not-ready: 'Cannot tell: the data shows no pod to judge.'
  init-stuck: 'Cannot tell: the data shows no pod to judge.'
  job-failed: 'Cannot tell for ReplicaSet/(unnamed): a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell: the data shows no pod to judge.'
  slow-shutdown: 'Cannot tell: the data shows no pod to judge.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell: the data shows no pod to judge.'
