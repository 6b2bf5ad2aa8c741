capture:
  pods: 6
  pod_objects: 0
  events: 12
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  churn:/DaemonSet/vol-agent:
    severity: warning
    cause: failed
    how: observed
    summary: 3 pods lived about 1 s each, one every 1 s. Deleted by DaemonSet/vol-agent. Each had failed.
    pods: [vol-agent-xq8vd, vol-agent-m2jfs, vol-agent-t9c6h]
    figures:
      short_lived_pods: 3
      median_lifetime_s: 1.0
      median_gap_s: 1.0
      pod_seconds: 3.0
      rounds: 3
found: [churn]
clear: [drain-blocked]
unknown:
  stuck-terminating: 'Cannot tell for vol-agent-m2jfs and 2 more: events do not say whether a deleted pod is still there.'
  quota-stall: 'Cannot tell for DaemonSet/vol-agent: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for DaemonSet/vol-agent: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for vol-agent-5gplr and 5 more: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for vol-agent-5gplr and 5 more: the data does not show its state.'
  probe-kill: 'Cannot tell for vol-agent-5gplr and 5 more: the data does not show its state.'
  image-pull: 'Cannot tell for vol-agent-5gplr and 5 more: the data does not show its state.'
  unschedulable: 'Cannot tell for vol-agent-5gplr and 5 more: it is too early to tell.'
  start-blocked: 'Cannot tell for vol-agent-5gplr and 5 more: the data does not show its state.'
  eviction: 'Cannot tell for vol-agent-5gplr and 5 more: the data does not show its state.'
  not-ready: 'Cannot tell for vol-agent-5gplr and 5 more: the data does not show its state.'
  init-stuck: 'Cannot tell for vol-agent-5gplr and 5 more: the data does not show its state.'
  rollout-stalled: 'Cannot tell for DaemonSet/vol-agent: only its own object''s status would show that.'
  create-denied: 'Cannot tell for DaemonSet/vol-agent: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for DaemonSet/vol-agent: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for vol-agent-5gplr and 2 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for vol-agent-5gplr and 5 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for vol-agent-5gplr and 2 more: the data does not show its state.'
