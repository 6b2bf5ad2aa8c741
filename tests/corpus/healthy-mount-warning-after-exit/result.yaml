capture:
  pods: 1
  pod_objects: 0
  events: 6
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  start-blocked:team-sandbox/CronJob/tidy:
    severity: info
    cause: mount
    how: inferred
    summary: 'tidy-27190112--1-w8k4n had mount errors. MountVolume.SetUp failed for volume "kube-api-access-q5t7z" : object "team-sandbox"/"kube-root-ca.crt" not
      registered. This does not count yet: the data does not show its state.'
    pods: [tidy-27190112--1-w8k4n]
    nodes: [pool-a-x7c2]
    figures:
      affected_pods: 1
      blocked_s: 1.0
      errors: 3
found: []
clear: [rollout-stalled]
unknown:
  churn: 'Cannot tell for CronJob/tidy: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for tidy-27190112--1-w8k4n: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for CronJob/tidy: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for CronJob/tidy: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for tidy-27190112--1-w8k4n: the data does not show its phase.'
  node-lost: 'Cannot tell for Node/pool-a-x7c2: its object was not read.'
  crash-loop: 'Cannot tell for tidy-27190112--1-w8k4n: the data does not show its state.'
  probe-kill: 'Cannot tell for tidy-27190112--1-w8k4n: the data does not show its state.'
  image-pull: 'Cannot tell for tidy-27190112--1-w8k4n: the data does not show its state.'
  unschedulable: 'Cannot tell for tidy-27190112--1-w8k4n: the data does not show its state.'
  start-blocked: 'Cannot tell for tidy-27190112--1-w8k4n: the data does not show its state.'
  eviction: 'Cannot tell for tidy-27190112--1-w8k4n: the data does not show its state.'
  not-ready: 'Cannot tell for tidy-27190112--1-w8k4n: the data does not show its state.'
  init-stuck: 'Cannot tell for tidy-27190112--1-w8k4n: the data does not show its state.'
  create-denied: 'Cannot tell for CronJob/tidy: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for CronJob/tidy: the data does not show its state.'
  drain-blocked: 'Cannot tell for tidy-27190112--1-w8k4n: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for tidy-27190112--1-w8k4n: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for tidy-27190112--1-w8k4n: only a watch, a recording or an audit log with bodies shows each status that it had.'
  unexplained: 'Cannot tell for tidy-27190112--1-w8k4n: the data does not show its state.'
