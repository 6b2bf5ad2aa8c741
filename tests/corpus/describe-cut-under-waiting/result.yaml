capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: '2026-03-03T08:13:02Z'
  now_how: inferred
skipped: []
findings:
  crash-loop:/Pod/(unnamed):
    severity: error
    cause: exit
    how: inferred
    summary: (unnamed) has restarted 212 times. It exits by itself, with code -1073741819.
    pods: [(unnamed)]
    start: '2026-03-03T08:12:40Z'
    end: '2026-03-03T08:13:02Z'
    figures:
      restarts: 212
      exit_code: -1073741819
      last_run_s: 22.0
      affected_pods: 1
found: [crash-loop]
clear: [unschedulable, unexplained]
unknown:
  churn: 'Cannot tell for Pod/(unnamed): only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for (unnamed): the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for Pod/(unnamed): refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Pod/(unnamed): only a watch or a list of events would show an earlier rollout, and there is neither.'
  stale-status: 'Cannot tell for (unnamed): the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  probe-kill: 'Cannot tell for (unnamed): it has restarted, and only its own events would show whether a probe did that.'
  image-pull: 'Cannot tell for (unnamed): the data does not show its state.'
  start-blocked: 'Cannot tell for (unnamed): the data does not show its state.'
  eviction: 'Cannot tell for (unnamed): only a list of events or a watch would show what came before, and there is neither.'
  not-ready: 'Cannot tell for (unnamed): the data does not show its state.'
  init-stuck: 'Cannot tell for (unnamed): the data does not show its state.'
  rollout-stalled: 'Cannot tell for Pod/(unnamed): only its own object''s status would show that.'
  create-denied: 'Cannot tell for Pod/(unnamed): refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Pod/(unnamed): a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for (unnamed): the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for (unnamed): only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for (unnamed): only a watch, a recording or an audit log with bodies shows each status that it had.'
