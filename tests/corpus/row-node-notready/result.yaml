capture:
  pods: 2
  pod_objects: 2
  events: 0
  nodes: 1
  now: null
  now_how: assumed
skipped: []
findings:
  node-lost:/Node/plum-1:
    severity: error
    cause: unknown
    how: observed
    summary: plum-1 is NotReady. It still lists 2 pods as Running.
    pods: [etcd-plum-1, kube-proxy-x7k2p]
    nodes: [plum-1]
    figures:
      pods_shown_running: 2
found: [node-lost]
clear: [stuck-terminating, stale-status, crash-loop, probe-kill, image-pull, unschedulable, start-blocked, init-stuck, drain-blocked, unexplained]
unknown:
  churn: 'Cannot tell for etcd and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for etcd and 1 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for etcd and 1 more: only a watch or a list of events would show an earlier rollout, and there is neither.'
  eviction: 'Cannot tell for etcd-plum-1 and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for etcd-plum-1 and 1 more: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for etcd and 1 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for etcd and 1 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for etcd and 1 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for etcd-plum-1 and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for etcd-plum-1 and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
