capture:
  pods: 9
  pod_objects: 9
  events: 0
  nodes: 0
  now: '2020-02-21T11:11:50Z'
  now_how: inferred
skipped: []
findings:
  init-stuck:funcs/Deployment/fndev-queuefeed:
    severity: error
    cause: running
    how: inferred
    summary: fndev-queuefeed-c97d586b4-x5m7r waited 12 min for the init container await-controller, which is still running.
    pods: [fndev-queuefeed-c97d586b4-x5m7r]
    nodes: [agent1]
    start: '2020-02-21T10:59:56Z'
    end: '2020-02-21T11:11:50Z'
    figures:
      affected_pods: 1
      waiting_s: 714.0
  unexplained:funcs/Deployment/fndev-timerfeed:
    severity: error
    cause: unready
    how: inferred
    summary: fndev-timerfeed-75c8d96bf4-h6t2k stayed unready for 12 min, shown as Init:0/1.
    pods: [fndev-timerfeed-75c8d96bf4-h6t2k]
    nodes: [agent1]
    start: '2020-02-21T10:59:50Z'
    end: '2020-02-21T11:11:50Z'
    figures:
      affected: 1
      lasted_s: 720.0
  unexplained:funcs/fndev-controller:
    severity: error
    cause: unready
    how: inferred
    summary: fndev-controller-0 stayed unready for 12 min, shown as Init:0/2.
    pods: [fndev-controller-0]
    nodes: [agent1]
    start: '2020-02-21T10:59:50Z'
    end: '2020-02-21T11:11:50Z'
    figures:
      affected: 1
      lasted_s: 720.0
  unexplained:funcs/fndev-load-packages:
    severity: error
    cause: unready
    how: inferred
    summary: fndev-load-packages-p4z6w stayed unready for 12 min, shown as Init:0/1.
    pods: [fndev-load-packages-p4z6w]
    nodes: [agent1]
    start: '2020-02-21T10:59:50Z'
    end: '2020-02-21T11:11:50Z'
    figures:
      affected: 1
      lasted_s: 720.0
  unexplained:funcs/fndev-runner:
    severity: error
    cause: unready
    how: inferred
    summary: fndev-runner-0 stayed unready for 12 min, shown as Init:0/1.
    pods: [fndev-runner-0]
    nodes: [agent1]
    start: '2020-02-21T10:59:50Z'
    end: '2020-02-21T11:11:50Z'
    figures:
      affected: 1
      lasted_s: 720.0
found: [init-stuck, unexplained]
clear: [crash-loop, probe-kill, unschedulable]
unknown:
  churn: 'Cannot tell for Deployment/fndev-docdb and 8 more: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for fndev-make-certs-7kq4d: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Deployment/fndev-docdb and 8 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/fndev-docdb and 7 more: only a watch or a list of events would show an earlier rollout, and there is neither.'
  stale-status: 'Cannot tell for fndev-timerfeed-75c8d96bf4-h6t2k and 3 more: the data does not show its phase.'
  node-lost: 'Cannot tell for Node/agent1: its object was not read.'
  image-pull: 'Cannot tell for fndev-timerfeed-75c8d96bf4-h6t2k and 3 more: it is being created, and the data does not show what it waits for.'
  start-blocked: 'Cannot tell for fndev-timerfeed-75c8d96bf4-h6t2k and 3 more: it is being created, and the data does not show what it waits for.'
  eviction: 'Cannot tell for fndev-docdb-68f4c7d9b5-b2v9z and 8 more: only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for fndev-docdb-68f4c7d9b5-b2v9z and 2 more: only its events or a watch would show whether it keeps losing readiness.'
  rollout-stalled: 'Cannot tell for Deployment/fndev-docdb and 7 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/fndev-docdb and 8 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/fndev-docdb and 8 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for fndev-docdb-68f4c7d9b5-b2v9z and 7 more: the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for fndev-docdb-68f4c7d9b5-b2v9z and 8 more: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for fndev-docdb-68f4c7d9b5-b2v9z and 8 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
