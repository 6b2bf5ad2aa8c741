capture:
  pods: 4
  pod_objects: 0
  events: 4
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  drain-blocked:mesh-system/Deployment/meshd:
    severity: warning
    cause: budget
    how: inferred
    summary: A disruption budget keeps meshd-c7d95b864-t6w2k from being evicted. It refused 6 times.
    pods: [meshd-c7d95b864-t6w2k]
    figures:
      blocked_pods: 1
      refusals: 6
found: [drain-blocked]
clear: []
unknown:
  churn: 'Cannot tell for Deployment/gitops-server and 3 more: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for gitops-server-d58c76b94-z4n8v and 3 more: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Deployment/gitops-server and 3 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/gitops-server and 3 more: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for gitops-server-d58c76b94-z4n8v and 3 more: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for gitops-server-d58c76b94-z4n8v and 3 more: the data does not show its state.'
  probe-kill: 'Cannot tell for gitops-server-d58c76b94-z4n8v and 3 more: the data does not show its state.'
  image-pull: 'Cannot tell for gitops-server-d58c76b94-z4n8v and 3 more: the data does not show its state.'
  unschedulable: 'Cannot tell for gitops-server-d58c76b94-z4n8v and 3 more: the data does not show its state.'
  start-blocked: 'Cannot tell for gitops-server-d58c76b94-z4n8v and 3 more: the data does not show its state.'
  eviction: 'Cannot tell for gitops-server-d58c76b94-z4n8v and 3 more: the data does not show its state.'
  not-ready: 'Cannot tell for gitops-server-d58c76b94-z4n8v and 3 more: the data does not show its state.'
  init-stuck: 'Cannot tell for gitops-server-d58c76b94-z4n8v and 3 more: the data does not show its state.'
  rollout-stalled: 'Cannot tell for Deployment/gitops-server and 3 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/gitops-server and 3 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/gitops-server and 3 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for gitops-server-d58c76b94-z4n8v and 3 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for gitops-server-d58c76b94-z4n8v and 3 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for gitops-server-d58c76b94-z4n8v and 2 more: the data does not show its state.'
