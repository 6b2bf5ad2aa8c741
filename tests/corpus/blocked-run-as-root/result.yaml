capture:
  pods: 4
  pod_objects: 4
  events: 1
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  start-blocked:ci-hooks/Deployment/ci-hooks-controller:
    severity: error
    cause: config
    how: inferred
    summary: 'ci-hooks-controller-7f6c58d9b4-t8w2k could not start for 9 min 4 s: a container cannot be configured. Error: container has runAsNonRoot and image will
      run as root (pod: "ci-hooks-controller-7f6c58d9b4-t8w2k_ci-hooks(4b5c6d7e-1111-4222-8333-944455566677)", container: hooks-controller).'
    pods: [ci-hooks-controller-7f6c58d9b4-t8w2k]
    figures:
      affected_pods: 1
      blocked_s: 544.0
      errors: 8
  start-blocked:ci-hooks/Deployment/ci-hooks-watcher:
    severity: error
    cause: config
    how: inferred
    summary: 'ci-hooks-watcher-58b9d7c6f4-j4n6x could not start for 8 min 49 s: a container cannot be configured.'
    pods: [ci-hooks-watcher-58b9d7c6f4-j4n6x]
    figures:
      affected_pods: 1
      blocked_s: 529.0
  start-blocked:ci-hooks/Deployment/ci-hooks-webhook:
    severity: error
    cause: config
    how: inferred
    summary: 'ci-hooks-webhook-6d47c9b8f5-q7z3v could not start for 8 min 49 s: a container cannot be configured.'
    pods: [ci-hooks-webhook-6d47c9b8f5-q7z3v]
    figures:
      affected_pods: 1
      blocked_s: 529.0
found: [start-blocked]
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/ci-hooks-controller and 3 more: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/ci-hooks-controller and 3 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/ci-hooks-controller and 3 more: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for ci-hooks-controller-7f6c58d9b4-t8w2k and 3 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for relay-84f5c7d6b9-m2h9p: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/ci-hooks-controller and 3 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/ci-hooks-controller and 3 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/ci-hooks-controller and 3 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for ci-hooks-controller-7f6c58d9b4-t8w2k and 3 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for ci-hooks-controller-7f6c58d9b4-t8w2k and 3 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for ci-hooks-controller-7f6c58d9b4-t8w2k and 3 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
