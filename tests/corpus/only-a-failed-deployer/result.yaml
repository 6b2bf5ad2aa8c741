capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unexplained:/DeploymentConfig/press:
    severity: error
    cause: short
    how: inferred
    summary: It has 0 of 2 pods Ready.
    pods: [press-1-deploy]
    figures:
      affected: 2
      lasted_s: 259200.0
found: [unexplained]
clear: [crash-loop, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, drain-blocked]
unknown:
  churn: 'Cannot tell for DeploymentConfig/press: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for press-1-deploy: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for DeploymentConfig/press: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for DeploymentConfig/press: only a watch or a list of events would show an earlier rollout, and there is neither.'
  stale-status: 'Cannot tell for press-1-deploy: it has finished, and the data does not show its containers.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  eviction: 'Cannot tell for press-1-deploy: an evicted pod may print with that STATUS.'
  rollout-stalled: 'Cannot tell for DeploymentConfig/press: only its own object''s status would show that.'
  create-denied: 'Cannot tell for DeploymentConfig/press: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for DeploymentConfig/press: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  slow-shutdown: 'Cannot tell for press-1-deploy: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for press-1-deploy: only a watch, a recording or an audit log with bodies shows each status that it had.'
