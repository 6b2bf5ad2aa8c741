capture:
  pods: 1
  pod_objects: 0
  events: 3
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  probe-kill:ledger-dev/DeploymentConfig/ledger-terms-dev:
    severity: warning
    cause: liveness
    how: inferred
    summary: 'The liveness probe killed container ledger-terms-dev twice, after 6 failures in all. Its last failure: HTTP probe failed with statuscode: 404.'
    pods: [ledger-terms-dev-3-w5hq8]
    nodes: [wrk044.lab.example]
    figures:
      kills: 2
      failures: 6
found: [probe-kill]
clear: [unexplained]
unknown:
  churn: 'Cannot tell for DeploymentConfig/ledger-terms-dev: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for ledger-terms-dev-3-w5hq8: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for DeploymentConfig/ledger-terms-dev: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for DeploymentConfig/ledger-terms-dev: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for ledger-terms-dev-3-w5hq8: the data does not show its phase.'
  node-lost: 'Cannot tell for Node/wrk044.lab.example: its object was not read.'
  crash-loop: 'Cannot tell for ledger-terms-dev-3-w5hq8: the data does not show its state.'
  image-pull: 'Cannot tell for ledger-terms-dev-3-w5hq8: the data does not show its state.'
  unschedulable: 'Cannot tell for ledger-terms-dev-3-w5hq8: the data does not show its state.'
  start-blocked: 'Cannot tell for ledger-terms-dev-3-w5hq8: the data does not show its state.'
  eviction: 'Cannot tell for ledger-terms-dev-3-w5hq8: the data does not show its state.'
  not-ready: 'Cannot tell for ledger-terms-dev-3-w5hq8: its readiness probe has failed, and the data does not show its state.'
  init-stuck: 'Cannot tell for ledger-terms-dev-3-w5hq8: the data does not show its state.'
  rollout-stalled: 'Cannot tell for DeploymentConfig/ledger-terms-dev: only its own object''s status would show that.'
  create-denied: 'Cannot tell for DeploymentConfig/ledger-terms-dev: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for DeploymentConfig/ledger-terms-dev: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for ledger-terms-dev-3-w5hq8: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for ledger-terms-dev-3-w5hq8: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for ledger-terms-dev-3-w5hq8: only a watch, a recording or an audit log with bodies shows each status that it had.'
