capture:
  pods: 9
  pod_objects: 9
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  churn:kube-system/Deployment/resolver:
    severity: warning
    cause: rejected
    how: inferred
    summary: 6 pods were created and then rejected by the kubelet (OutOfcpu), one every 2 s.
    pods: [resolver-2904816357-20ubr, resolver-2904816357-1i8wd, resolver-2904816357-2e7jx, resolver-2904816357-01kqa, resolver-2904816357-13ezm, resolver-2904816357-1yo4n]
    figures:
      short_lived_pods: 6
      median_gap_s: 2.0
      rounds: 6
found: [churn]
clear: [stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, unexplained]
unknown:
  stuck-terminating: 'Cannot tell for resolver-2904816357-01kqa and 5 more: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Deployment/placeholder and 3 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/placeholder and 1 more: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for placeholder-1873402956-a0ute and 8 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for placeholder-1873402956-a0ute and 2 more: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/placeholder and 1 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/placeholder and 1 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/placeholder and 3 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for placeholder-1873402956-a0ute and 2 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for placeholder-1873402956-a0ute and 8 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for placeholder-1873402956-a0ute and 8 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
