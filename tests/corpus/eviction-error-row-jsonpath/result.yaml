capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  eviction:ops/Deployment/log-shipper:
    severity: warning
    cause: pressure
    how: inferred
    summary: 1 pod evicted by the kubelet on 192.0.2.55 (ephemeral-storage). Container log-shipper was using 2.4Mi, against a request of 0.
    pods: [log-shipper-c69d57b8f-v7q4n]
    nodes: [192.0.2.55]
    figures:
      evicted_pods: 1
      nodes: 1
      pressure: 1
      preemption: 0
      taint: 0
found: [eviction]
clear: [stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, drain-blocked, slow-shutdown, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/log-shipper: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for log-shipper-c69d57b8f-v7q4n: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Deployment/log-shipper: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/log-shipper: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  rollout-stalled: 'Cannot tell for Deployment/log-shipper: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/log-shipper: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/log-shipper: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for log-shipper-c69d57b8f-v7q4n: only a watch, a recording or an audit log with bodies shows each status that it had.'
