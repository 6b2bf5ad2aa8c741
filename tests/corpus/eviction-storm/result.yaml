capture:
  pods: 6
  pod_objects: 6
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  eviction:vm-platform/Deployment/upload-api:
    severity: warning
    cause: pressure
    how: inferred
    summary: 6 pods evicted by the kubelet on rack2-07-compute (DiskPressure, ephemeral-storage). Container upload-api was using 68Ki, against a request of 0.
    pods: [upload-api-7c9d6f58b4-s9clf, upload-api-7c9d6f58b4-5qwzt, upload-api-7c9d6f58b4-b8hnk, upload-api-7c9d6f58b4-g2vrc, upload-api-7c9d6f58b4-k7mxd, upload-api-7c9d6f58b4-n4tjp]
    nodes: [rack2-07-compute]
    figures:
      evicted_pods: 6
      nodes: 1
      pressure: 6
      preemption: 0
      taint: 0
found: [eviction]
clear: [stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/upload-api: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for upload-api-7c9d6f58b4-5qwzt and 5 more: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Deployment/upload-api: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/upload-api: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  rollout-stalled: 'Cannot tell for Deployment/upload-api: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/upload-api: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/upload-api: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for upload-api-7c9d6f58b4-5qwzt and 5 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for upload-api-7c9d6f58b4-5qwzt and 5 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
