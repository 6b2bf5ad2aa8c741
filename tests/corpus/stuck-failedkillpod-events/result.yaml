capture:
  pods: 1
  pod_objects: 0
  events: 3
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  stuck-terminating:/Pod/(unnamed):
    severity: warning
    cause: kubelet
    how: inferred
    summary: '(unnamed) is Terminating, waiting for the kubelet on 198.51.100.8, which failed to kill it 81 times: error killing pod: [failed to "KillContainer" for
      "quorum" with KillContainerError: "rpc error: code = Unknown desc = Error response from daemon: Cannot stop container 5a6b7c8d9e01f0c6a7d52e94b3388aa01c7d2e5f6b7098c1d2e3f40516273849:
      Cannot kill container 5a6b7c8d9e01f0c6a7d52e94b3388aa01c7d2e5f6b7098c1d2e3f40516273849: rpc error: code = 14 desc = grpc: the connection is unavailable".'
    pods: [(unnamed)]
    nodes: [198.51.100.8]
    figures:
      stuck_pods: 1
  probe-kill:/Pod/(unnamed):
    severity: info
    cause: liveness
    how: inferred
    summary: 'The liveness probe killed a container 65,928 times. This does not count yet: the data does not show its state.'
    pods: [(unnamed)]
    nodes: [198.51.100.8]
    figures:
      kills: 65928
found: [stuck-terminating]
clear: []
unknown:
  churn: 'Cannot tell for Pod/(unnamed): only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Pod/(unnamed): refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Pod/(unnamed): the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell: the data shows no pod to judge.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell: the data shows no pod to judge.'
  probe-kill: 'Cannot tell for (unnamed): the data does not show its state.'
  image-pull: 'Cannot tell: the data shows no pod to judge.'
  unschedulable: 'Cannot tell: the data shows no pod to judge.'
  start-blocked: 'Cannot tell: the data shows no pod to judge.'
  eviction: 'Cannot tell: the data shows no pod to judge.'
  not-ready: 'Cannot tell: the data shows no pod to judge.'
  init-stuck: 'Cannot tell: the data shows no pod to judge.'
  rollout-stalled: 'Cannot tell for Pod/(unnamed): only its own object''s status would show that.'
  create-denied: 'Cannot tell for Pod/(unnamed): refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Pod/(unnamed): a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell: the data shows no pod to judge.'
  slow-shutdown: 'Cannot tell for (unnamed): only a watch shows how a deleted pod''s containers ended.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell: the data shows no pod to judge.'
  unexplained: 'Cannot tell: the data shows no object to judge.'
