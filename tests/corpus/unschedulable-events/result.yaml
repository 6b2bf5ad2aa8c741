capture:
  pods: 2
  pod_objects: 0
  events: 6
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unschedulable:/Deployment/ledger:
    severity: warning
    cause: taint
    how: inferred
    summary: 'ledger-6b8c5f9d47-v4ktz found no node for 39 h. 1 node had untolerated taint {node.kubernetes.io/unreachable: }.'
    pods: [ledger-6b8c5f9d47-v4ktz]
    figures:
      affected_pods: 1
      pending_s: 140400.0
      nodes: 1
      nodes_lost: 1
      nodes_affinity: 0
      nodes_volume: 0
      nodes_resources: 0
      nodes_ports: 0
      nodes_taint: 1
  unschedulable:/CronJob/policy-audit-scheduler:
    severity: info
    cause: taint
    how: inferred
    summary: 'policy-audit-scheduler-29018065-n8wqc found no node for 39 h. 1 node had untolerated taint {node.kubernetes.io/unreachable: }. This does not count yet:
      the data does not show its state.'
    pods: [policy-audit-scheduler-29018065-n8wqc]
    figures:
      affected_pods: 1
      pending_s: 140400.0
      nodes: 1
      nodes_lost: 1
      nodes_affinity: 0
      nodes_volume: 0
      nodes_resources: 0
      nodes_ports: 0
      nodes_taint: 1
found: [unschedulable]
clear: []
unknown:
  churn: 'Cannot tell for CronJob/policy-audit-scheduler and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for policy-audit-scheduler-29018065-n8wqc and 1 more: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for CronJob/policy-audit-scheduler and 1 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for CronJob/policy-audit-scheduler and 1 more: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for policy-audit-scheduler-29018065-n8wqc and 1 more: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for policy-audit-scheduler-29018065-n8wqc and 1 more: the data does not show its state.'
  probe-kill: 'Cannot tell for policy-audit-scheduler-29018065-n8wqc and 1 more: the data does not show its state.'
  image-pull: 'Cannot tell for policy-audit-scheduler-29018065-n8wqc and 1 more: the data does not show its state.'
  start-blocked: 'Cannot tell for policy-audit-scheduler-29018065-n8wqc and 1 more: the data does not show its state.'
  eviction: 'Cannot tell for policy-audit-scheduler-29018065-n8wqc and 1 more: the data does not show its state.'
  not-ready: 'Cannot tell for policy-audit-scheduler-29018065-n8wqc and 1 more: the data does not show its state.'
  init-stuck: 'Cannot tell for policy-audit-scheduler-29018065-n8wqc and 1 more: the data does not show its state.'
  rollout-stalled: 'Cannot tell for Deployment/ledger: only its own object''s status would show that.'
  create-denied: 'Cannot tell for CronJob/policy-audit-scheduler and 1 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/ledger: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for policy-audit-scheduler-29018065-n8wqc and 1 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for policy-audit-scheduler-29018065-n8wqc and 1 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for policy-audit-scheduler-29018065-n8wqc and 1 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for policy-audit-scheduler-29018065-n8wqc: the data does not show its state.'
